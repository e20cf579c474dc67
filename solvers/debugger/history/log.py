"""The `Log`: the probe's events, sorted into tables."""

import marshal
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath
from typing import Any

import numpy as np

from solvers import limits
from solvers.caching import run_cache
from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.debugger.probe.events import COPY, UNSEEN
from solvers.debugger.probe.sites import Site
from solvers.debugger.running.run import Run

_MANY_KEYS = 1000


class Log:
    """All that the probe reported of one run. `given` is the puzzle input, if the user named it.

    The journal is four columns, with a row for each entry: `site`, `frame`, `target` and `written`.
    `probe/events.py` describes them, and the other events.
    """

    def __init__(self, run: Run, given: bytes | None = None) -> None:
        self.run, self._given = run, given
        self.sources: dict[str, str] = {}
        self.opened: list[str] = []
        self.sites: list[Site] = []
        self.closed: dict[int, int] = {}  # for a site, the entry from which it is left out
        #: For a site that indexes a container, a sample of its keys, each after its entry.
        self.indexed: dict[int, list[tuple[int, list[Any]]]] = {}
        self.notes: dict[str, int] = {}
        self.faults: dict[str, str] = {}  # why each of these files could not be instrumented
        self.offered: list[str] | None = None
        self.ending = ""
        self.last_places: list[tuple[str, int, str]] = []
        self.written: list[Any] = []
        chunks = [np.zeros((3, 0), np.int32)]
        keys_seen: dict[Any, Any] = {}
        for event in run.events:
            match event:
                case ("journal", data, first):
                    items = marshal.loads(data)[4 * (len(self.written) - first) :]
                    chunks.append(np.array([items[0::4], items[1::4], items[2::4]], np.int32))
                    written = items[3::4]
                    for place in np.flatnonzero(chunks[-1][0] == UNSEEN).tolist():
                        written[place] = _sharing_keys(written[place], keys_seen)
                    self.written += written
                case ("sites", sites, first):
                    self.sites[first : first + len(sites)] = [Site(**fields) for fields in sites]
                case ("file", file, source):
                    self.sources[file] = source
                case ("opened", path):
                    self.opened.append(path)
                case ("indexed", samples):
                    for site, entry, keys in samples:
                        self.indexed.setdefault(site, []).append((entry, keys))
                case ("closed", site, entry):
                    self.closed[site] = entry
                case ("note", word, entry):
                    self.notes[word] = entry
                case ("fault", path, reason):
                    self.faults[path] = reason
                case ("offered", names):
                    self.offered = names
                case ("end", how, places):
                    self.ending, self.last_places = how, places
        self.sites.append(Site("unseen", "", 0, ""))  # so that it has the number -1
        self.site, self.frame, self.target = np.concatenate(chunks, axis=1)

    @cached_property
    def puzzle_input(self) -> PuzzleInput:
        if self._given:
            return PuzzleInput([self._given])
        return PuzzleInput([self.run.stdin, *map(_content, self.opened)])

    @property
    def name(self) -> str:
        """The name of the script. A package's `__init__.py` may have been loaded before it."""
        return min((PurePath(file).name for file in self.sources), key="__init__.py".__eq__)

    def site_of(self, entry: int) -> Site:
        number: int = self.site.item(entry)
        return self.sites[number]

    def code_at(self, file: str, line: int) -> str:
        return "".join(_lines(self.sources.get(file, ""))[line - 1 : line]).strip()


def _sharing_keys(write: Any, seen: dict[Any, Any]) -> Any:
    """Return a write. Copies of a large dict share their keys, which would fill the memory."""
    if write[0] != COPY or write[1] != "dict" or len(write[3][0]) < _MANY_KEYS:
        return write
    keys, values = write[3]
    is_pairs = type(keys[0]) is tuple and set(map(type, keys[0])) == {int}
    return (*write[:3], (seen.setdefault(keys, keys) if is_pairs else keys, values))


@run_cache(64)
def _lines(source: str) -> list[str]:
    return source.split("\n")


def _content(path: str) -> bytes:
    with suppress(OSError), open(path, "rb") as file:
        return file.read(limits.FILE_BYTES + 1)
    return b""
