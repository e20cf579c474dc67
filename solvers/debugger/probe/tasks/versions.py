"""What the probe adds for `--against` and `--watch`, which run several versions of a program.

The plan's `old_folders` maps the real path of a folder to its copy, which holds old modules.
With `effects`, the probe reports ("wrote", path, whether it existed), ("sent", entry of the
journal) and ("missing", [paths at which a module was not found]).
"""

from __future__ import annotations

import os
import sys
from _frozen_importlib_external import PathFinder

from ..encode import LIBRARY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


_SENDING = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_SENDING |= {"socket.getaddrinfo", "socket.gethostbyname"}


def follow_plan(
    plan: dict[str, Any], write: Callable[..., None], position: Callable[[], int]
) -> None:
    """Install what the plan asks for. `position` gives the length of the journal so far."""
    if plan.get("old_folders"):
        sys.meta_path.insert(0, _OldModules(plan["old_folders"]))
    if plan.get("effects"):
        sys.meta_path.append(_MissingModules(write))
        _report_effects(write, position)


def _searched(path: Any) -> list[str]:
    return [folder for folder in (sys.path if path is None else path) if type(folder) is str]


class _OldModules:
    """Imports from the copy what would come from the user's own folder, by any absolute path."""

    def __init__(self, copies: dict[str, str]) -> None:
        self._copies = copies

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (it.find_spec(name, path, target) for it in later if hasattr(it, "find_spec"))
        spec: Any = next(filter(None, specs), None)
        if spec and spec.has_location:
            is_package = spec.submodule_search_locations is not None
            folders = [os.path.dirname(os.path.dirname(spec.origin) if is_package else spec.origin)]
        elif spec and spec.submodule_search_locations is None:  # built in, or frozen
            return spec
        else:
            folders = _searched(path)
        copies = [self._copies.get(os.path.realpath(folder)) for folder in folders]
        old = PathFinder.find_spec(name, list(filter(None, copies)))
        return old if old and (old.has_location or not spec) else spec


class _MissingModules:
    """The last finder, which is asked only for what the others have not found."""

    def __init__(self, write: Callable[..., None]) -> None:
        self._write = write

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        for folder in _searched(path):
            if "-packages" in folder or (folder + os.sep).startswith(LIBRARY):
                continue
            stem = os.path.abspath(os.path.join(folder, name.rpartition(".")[2]))
            self._write("missing", [stem + ".py", os.path.join(stem, "__init__.py"), stem])


def _report_effects(write: Callable[..., None], position: Callable[[], int]) -> None:
    reported: set[str] = set()  # paths, and names of events

    def audit(event: str, args: Any) -> None:
        if event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR):
            path = args[0]
        elif event == "os.rename":
            path = args[1]
        else:
            if event in _SENDING and event not in reported:
                reported.add(event)
                write("sent", position())
            return
        if type(path) is not int and (path := os.path.abspath(os.fsdecode(path))) not in reported:
            reported.add(path)
            write("wrote", path, os.path.lexists(path))

    sys.addaudithook(audit)
