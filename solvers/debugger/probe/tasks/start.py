"""Start the parts of the probe that this run's plan needs.

Each part is imported only if it is needed, because imports delay the user's program.
"""

from __future__ import annotations

import builtins
import os
import sys

from ..events import PID_FILE, RUN_TASK
from .plan import Plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def start_guard(plan: Plan) -> None:
    if plan.has_guard:
        from ..guard.install import install_guard

        install_guard(plan.folder, plan.limits, plan.puzzle_input)


def start_task(plan: Plan) -> None:
    """Start the task, unless this Python is too old or another has already taken it."""
    if (task := plan.task) is None or sys.hexversion < 0x03090000:
        return
    if "bench" in task:
        vars(builtins)[RUN_TASK] = lambda: _run_bench(task["bench"], plan.folder)
    elif not os.path.exists(os.path.join(plan.folder, PID_FILE)):
        from .session import install

        install(plan)


def _run_bench(task: dict[str, Any], folder: str) -> None:
    sys.path[:] = filter(None, sys.path)  # so that the working folder hides no standard module
    from ..bench.task import run_bench

    run_bench(task, folder)
