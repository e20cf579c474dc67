"""Load the probe into any Python that a command starts, and read what it wrote."""

import marshal
import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from solvers.debugger.probe.events import read_events
from solvers.debugger.running.run import Event

Plan = Mapping[str, Any]  # what the probe is to do; `probe.start` lists the keys

_BOOT = Path(__file__).parent.parent / "probe" / "boot"


def with_probe(environment: Mapping[str, str], folder: Path, plan: Plan) -> dict[str, str]:
    """The environment in which a Python loads the probe, which then takes these out again."""
    (folder / "plan").write_bytes(marshal.dumps(dict(plan), 4))
    added = {"FLIPSTEP_PROBE": str(folder), "PYTHONUNBUFFERED": "1"}
    path = os.pathsep.join(filter(None, [str(_BOOT), environment.get("PYTHONPATH")]))
    names = " ".join(name for name in added if name not in environment)
    return {**environment, **added, "PYTHONPATH": path, "FLIPSTEP_ADDED": names}


def events_in(folder: Path, most: int | None = None) -> list[Event]:
    """The events up to any that is damaged, or that a killed program left half written."""
    with suppress(OSError), (folder / "events").open("rb") as file:
        return list(islice(read_events(file), most))
    return []
