"""flipstep's side of the probe: have any Python that a command starts load it, and read its events.

The two sides share one folder for each run, which holds the plan and the events.
"""

import marshal
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from solvers.debugger.probe import events
from solvers.debugger.running.run import Event

Plan = Mapping[str, Any]  # the probe's task; `probe.tasks.plan.Plan` lists the keys

# Python's arguments for a task that runs no ordinary script: a generator, a notebook or the bench.
RUN_TASK = ("-c", f"{events.RUN_TASK}()")

_BOOT = Path(events.__file__).parent / "boot"


class GuardLimits(NamedTuple):
    """What the guard enforces.

    It diverts writes outside the `writable` folders, unless that is None. If it `audits`, it also
    refuses connections, and the writes that it cannot divert.
    """

    writable: Sequence[Path] | None
    audits: bool


def with_probe(
    environment: Mapping[str, str],
    folder: Path,
    task: Plan | None = None,
    limits: GuardLimits | None = None,
    puzzle_input: Path | None = None,
) -> dict[str, str]:
    """Write the plan into `folder`, and return the environment in which Python loads the probe.

    `puzzle_input` is the file that advent-of-code-data is served.
    """
    if task is None and limits is None and puzzle_input is None:
        return dict(environment)
    # The journal places each print by the size of the output so far.
    added = {} if task is None else {"PYTHONUNBUFFERED": "1"}
    plan: dict[str, Any] = {
        "task": None if task is None else dict(task),
        "limits": None,
        "puzzle_input": puzzle_input and str(puzzle_input),
        "added_variables": [name for name in added if name not in environment],
    }
    if limits:
        writable = None if limits.writable is None else list(map(str, limits.writable))
        plan["limits"] = {"writable": writable, "audits": limits.audits}
    (folder / events.PLAN_FILE).write_bytes(marshal.dumps(plan, events.MARSHAL_VERSION))
    paths = [str(_BOOT), *filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))]
    python_path = os.pathsep.join(dict.fromkeys(paths))
    return {**environment, **added, "FLIPSTEP_PROBE": str(folder), "PYTHONPATH": python_path}


def events_in(folder: Path) -> list[Event]:
    """Return the events that the task has written so far."""
    return [event for event in _all_events_in(folder) if event[0] != "guard"]


def guard_reports_in(folder: Path) -> list[tuple[str, str]]:
    """Return the kind and the target of each of the guard's reports."""
    return [(event[1], event[2]) for event in _all_events_in(folder) if event[0] == "guard"]


def probed_pid(folder: Path) -> int | None:
    """Return the process id of the Python that has taken the task, if one has."""
    with suppress(OSError, ValueError):  # the file is empty for a moment
        return int((folder / events.PID_FILE).read_bytes())
    return None


def _all_events_in(folder: Path) -> list[Event]:
    with suppress(OSError), (folder / events.EVENTS_FILE).open("rb") as file:
        return list(events.read_events(file))
    return []
