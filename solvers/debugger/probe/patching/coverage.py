"""Note which of the user's lines run, and what kinds of value each name holds. The event is:

("coverage", [(path, line), in the order of their first runs], {name: [kinds]}, [libraries])
"""

from __future__ import annotations

import sys

from ....grids.introspection import base_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from types import FrameType
    from typing import Any

_LOOKS = 2  # at the variables, for each line
_SLOW_TO_IMPORT = ("numpy", "scipy", "pandas", "networkx", "typing", "dataclasses", "re")


class LineFollower:
    """Follows the lines of the `files`, which grow as the program loads them."""

    def __init__(self, files: Collection[str], write: Callable[..., None]) -> None:
        self._files, self._write = files, write
        self._runs: dict[tuple[str, int], int] = {}
        self._kinds: dict[str, set[str]] = {}
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, *_: object) -> Any:
        return self._on_line if frame.f_code.co_filename in self._files else None

    def _on_line(self, frame: FrameType, *_: object) -> Any:
        place = frame.f_code.co_filename, frame.f_lineno or 0
        runs = self._runs[place] = self._runs.get(place, 0) + 1
        if runs <= _LOOKS:
            for name, value in list(frame.f_locals.items()):
                self._kinds.setdefault(name, set()).add(_kind_of(value))
        return self._on_line

    def end(self) -> None:
        sys.settrace(None)
        kinds = {name: sorted(found) for name, found in self._kinds.items()}
        libraries = [name for name in _SLOW_TO_IMPORT if name in sys.modules]
        self._write("coverage", list(self._runs), kinds, libraries)


def _kind_of(value: Any) -> str:
    kind = type(value)
    if kind is str or base_of(kind) in (list, tuple, "array"):
        return "sequence"
    return "int" if kind.__name__.startswith(("int", "uint")) else kind.__name__
