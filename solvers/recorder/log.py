"""The probe's events, sorted into tables and a stream of what happened."""

from contextlib import suppress
from functools import cache
from pathlib import PurePath
from typing import Any, NamedTuple

from solvers import limits
from solvers.recorder.grid import Grid
from solvers.recorder.puzzle_input import Known
from solvers.recorder.state import Call
from solvers.running.run import Event, Run


class Site(NamedTuple):
    """A probed place, as in `probe.rewrite`."""

    file: str
    kind: str
    line: int
    function: str
    start: int
    loop: int
    label: str
    names: list[str]
    changed: list[str]
    reads: list[str]


class Log:
    """`given` is the puzzle input, if the user named it. `swapped` reads pairs the other way."""

    def __init__(self, run: Run, given: bytes | None = None, swapped: bool = False) -> None:
        self.run = run
        self.sources: dict[str, str] = {}
        self.sites: list[Site] = []
        self.calls: list[Call] = []
        self.stream: list[Event] = []
        self.end: Event = ("end", "", -1, {})
        self._snapshots: list[Any] = []
        self.opened: list[str] = []
        for event in run.events:
            match event:
                case ("grid", snapshot):
                    self._snapshots.append(snapshot)
                case ("stack", number, file, line, function):
                    self.calls.append(_call(self.call(number), file, line, function))
                case ("site", file, fields):
                    self.sites.append(Site(file, *(fields[name] for name in Site._fields[1:])))
                case ("file", file, source):
                    self.sources[file] = source
                case ("opened", path):
                    self.opened.append(path)
                case ("end", *_):
                    self.end = event
                case _:
                    self.stream.append(event)
        self.known = Known([given] if given else [run.stdin, *map(_content, self.opened)])
        forms = {snapshot[0] for snapshot in self._snapshots} & {"pairs", "complex"}
        self._swaps = {form: self.known.swaps(self._snapshots, form) != swapped for form in forms}
        self.grid = cache(self._grid)

    @property
    def name(self) -> str:
        """Of the file that was run, which a package's may come before."""
        return min((PurePath(file).name for file in self.sources), key="__init__.py".__eq__)

    @property
    def has_pairs(self) -> bool:
        return bool(self._swaps)

    def _grid(self, number: int) -> Grid:
        snapshot = self._snapshots[number]
        return Grid.of_snapshot(snapshot, self._swaps.get(snapshot[0], False))

    def call(self, number: int) -> Call | None:
        return self.calls[number] if number >= 0 else None

    def code_at(self, file: str, line: int) -> str:
        return "".join(_lines(self.sources.get(file, ""))[line - 1 : line]).strip()


def _call(caller: Call | None, file: str, line: int, function: str) -> Call:
    # A comprehension has a frame of its own in some Pythons, and is no call to its author.
    if caller and caller.function.endswith(("comp>", "<genexpr>")):
        caller = caller.caller
    return Call(file, line, function, caller, caller.depth + 1 if caller else 0)


@cache
def _lines(source: str) -> list[str]:
    return source.split("\n")


def _content(path: str) -> bytes:
    with suppress(OSError), open(path, "rb") as file:
        return file.read(limits.FILE_BYTES + 1)
    return b""
