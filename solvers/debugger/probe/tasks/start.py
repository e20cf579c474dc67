"""Read the plan that flipstep wrote for this run, and start the parts of the probe that it needs.

Each part is imported only if it is needed, because imports delay the user's program.
"""

from __future__ import annotations

import builtins
import marshal
import os
import sys

from ..events import PID_FILE, PLAN_FILE, RUN_TASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Plan:
    """What flipstep asks of the probe in one run. `running/probing.py` writes it.

    The guard works in every Python that the run starts, if one of these is set:

        limits         what the program may write, and whether the guard must refuse its sends
        puzzle_input   the path of the file that advent-of-code-data is served

    The `task`, if there is one, is done by only one Python. With none of the following keys it is
    to record the program, in more detail for the functions that `focus` lists.

        generator      record only what the generator of this name yields
        puzzle         record nothing, and run `check`'s hooks; see `patching/`
        bench          record nothing, and try a helper on sample grids; see `bench/`

    A recording may also have `old_folders` and `effects`, for which see `versions.py`, and
    `input_if_missing`: a file to open in place of an input file that does not exist.
    """

    def __init__(self, folder: str, boot: str) -> None:
        with open(os.path.join(folder, PLAN_FILE), "rb") as file:
            fields = marshal.load(file)
        self.folder, self.boot = folder, boot
        self.limits: dict[str, Any] | None = fields["limits"]
        self.puzzle_input: str | None = fields["puzzle_input"]
        self.task: dict[str, Any] | None = fields["task"]
        self._added_variables: list[str] = fields["added_variables"]

    @property
    def has_guard(self) -> bool:
        return self.limits is not None or self.puzzle_input is not None

    def restore_environment(self) -> None:
        """Remove what flipstep added to the environment, except what a child's guard needs."""
        for name in self._added_variables:
            os.environ.pop(name, None)
        if not self.has_guard:
            os.environ.pop("FLIPSTEP_PROBE", None)
            paths = os.environ.pop("PYTHONPATH", "").split(os.pathsep)
            if own := [path for path in paths if path != self.boot]:
                os.environ["PYTHONPATH"] = os.pathsep.join(own)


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
