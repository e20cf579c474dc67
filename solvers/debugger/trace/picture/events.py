"""The entries of the journal at which the picture changes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np

from solvers.debugger.history.history import Entries
from solvers.debugger.history.values import Value
from solvers.debugger.history.writes import WriteKind, write_at
from solvers.debugger.probe.sites import Site
from solvers.debugger.trace.picture.boards import Boards, Seated
from solvers.debugger.trace.picture.figures import Figure, Figures, with_fields
from solvers.debugger.trace.picture.usage import variable_in

_SETTING = ("entry", "iteration", "line", "shared", "return", "yield")
_SAMPLES = 3


class PictureEvents:
    """The entries that change the picture. A few runs of each line stand for all of its runs.

    By site: `drawn` changes something that is drawn, `boards` a board, and `moved` a position.
    """

    def __init__(self, figures: Figures) -> None:
        self.figures, self.history = figures, figures.history
        tiles = self.history.log.puzzle_input.tile_set
        self.reader = Boards(self.history, tiles) if tiles else None
        self.drawn: dict[int, Entries] = {}
        self.boards: dict[int, Entries] = {}
        self.moved: dict[int, Entries] = {}
        self.names: set[tuple[str, str]] = set()  # each drawn variable, after its function
        self.sparse: set[str] = set()  # the names of those that hold positions
        self.small: set[int] = set()  # the sites that draw anything less than several tiles joined
        self._holders: defaultdict[int, set[str]] = defaultdict(set)
        self.fullest = 0  # an entry at which the board has the most tiles
        self._samples: list[tuple[int, Seated]] = []
        for number, site in enumerate(self.history.log.sites):
            entries = self.history.entries_of(number)
            if len(entries) and site.kind in (*_SETTING, "write"):
                self._classify(number, site, entries)
        self._settle_boards()
        self._drop_cells_ahead()
        self._drop_aliasing(self.drawn)
        self._drop_aliasing(self.boards)

    def _classify(self, number: int, site: Site, entries: Entries) -> None:
        places = np.linspace(0, len(entries) - 1, _SAMPLES).astype(int)
        for entry in np.unique(entries[places]).tolist():
            for name, value in self.touched_by(entry):
                if (
                    self.reader
                    and site.kind != "iteration"
                    and (seated := self.reader.seated(value))
                ):
                    self._samples.append((entry, seated))
                    self.boards[number] = entries
                    self._holders[number].add(variable_in(name))
                elif figure := self.figures.of(name, value):
                    self._note_figure(number, entry, name, figure)
                elif self.figures.position_of(value) and site.kind not in ("entry", "return"):
                    self.moved[number] = entries
        coordinates = self.figures.usage.functions[site.file, site.function].coordinates
        if site.kind != "entry" and coordinates.intersection(site.names):
            self.moved[number] = entries

    def _note_figure(self, number: int, entry: int, name: str, figure: Figure) -> None:
        log, entries = self.history.log, self.history.entries_of(number)
        is_write, own = log.sites[number].kind == "write", name.rpartition(".")[2]
        if not max(figure.shape) and not (is_write and own in self.sparse):
            return
        if figure.rows and is_write and write_at(self.history, entry).kind is WriteKind.APPEND:
            entries = self._last_of_each_object(entries)
        self.drawn[number] = entries
        self._holders[number].add(variable_in(name))
        self.names.add((log.sites[number].function if own == name else "<module>", own))
        if figure.rows is None:
            self.sparse.add(own)
        if not log.puzzle_input.is_joined(min(figure.shape)):
            self.small.add(number)

    def _last_of_each_object(self, entries: Entries) -> Entries:
        """Return a grid that is built row by row is one change, when it is whole."""
        targets = self.history.log.target[entries]
        return np.asarray(entries[np.append(targets[1:] != targets[:-1], True)])

    def touched_by(self, entry: int, at: int | None = None) -> Iterator[tuple[str, Value]]:
        """Yield what an entry sets or writes to, by name, as it is then or `at` a later entry."""
        history, site = self.history, self.history.log.site_of(entry)
        at = entry if at is None else at
        if site.kind != "write":
            for name, value in zip(
                site.names or [site.label], history.given_by(entry), strict=False
            ):
                yield from with_fields(name, value.at(at), 2)
            return
        write = write_at(history, entry)
        own, target = write.target.at(at), write.target.number
        held = list(self.figures.variables(history.in_scope(entry), at))
        if own.kind == "object":
            if write.key and (stored := own.get(write.key.atom)):
                yield f"{site.label}.{write.key.atom}", stored
            yield site.label, own
            return
        holders = [pair for pair in held if self._will_hold(pair[1], target)]
        yield from sorted(holders, key=lambda pair: pair[1].number == target)
        if not holders:
            yield site.label, own

    def _will_hold(self, value: Value, number: int) -> bool:
        if value.kind == "atom":
            return False
        last = value.at(self.history.length)
        return self.figures.holds(value, number) or bool(
            self.reader and self.figures.holds(last, number)
        )

    def _settle_boards(self) -> None:
        """Choose the boards' layout. A board of ids is left out if there is one of tiles."""
        if not self.reader or not self._samples:
            return
        posed = [pair for pair in self._samples if any(turn for _, turn in pair[1].values())]
        samples = posed or self._samples
        self.fullest, seated = max(
            sorted(samples, key=itemgetter(0)), key=lambda pair: len(pair[1])
        )
        self.reader.settle(seated)
        log = self.history.log
        times = Counter(log.site.item(entry) for entry, _ in samples)
        # A function that is mostly given other things is no place where tiles are seated.
        self.boards = {
            number: entries
            for number, entries in self.boards.items()
            if times[number] >= (min(len(entries), 2) if log.sites[number].kind == "entry" else 1)
        }
        self.drawn = {n: entries for n, entries in self.drawn.items() if n not in self.boards}

    def _drop_cells_ahead(self) -> None:
        """Ignore positions that are only worked out from another, as a neighbour is."""
        sites, functions = self.history.log.sites, self.figures.usage.functions
        positions = {(sites[n].function, name) for n in self.moved for name in sites[n].names}

        def is_ahead(site: Site) -> bool:
            made_from = functions[site.file, site.function].made_from
            origins = [made_from.get(name, set()) - {*site.names} for name in site.names]
            return bool(origins) and all(
                any((site.function, n) in positions for n in names) for names in origins
            )

        self.moved = {n: entries for n, entries in self.moved.items() if not is_ahead(sites[n])}

    def _drop_aliasing(self, by_site: dict[int, Entries]) -> None:
        """Ignore assignments that only alias an object."""
        log = self.history.log
        setting = {n: entries for n, entries in by_site.items() if log.sites[n].kind != "write"}
        seen: set[Any] = set()
        is_first = np.zeros(self.history.length, bool)
        places = {
            number: [
                n for n, name in enumerate(log.sites[number].names) if name in self._holders[number]
            ]
            or [0]
            for number in setting
        }
        for entry in merged(setting).tolist():
            values = self.history.given_by(entry)
            for place in places[log.site.item(entry)] if values else ():
                if values[place].identity not in seen:
                    seen.add(values[place].identity)
                    is_first[entry] = True
        for number, entries in setting.items():
            by_site[number] = entries[is_first[entries]]

    @cached_property
    def all_drawn(self) -> Entries:
        return merged(self.drawn)

    @cached_property
    def all_boards(self) -> Entries:
        return merged(self.boards)

    @cached_property
    def all_moved(self) -> Entries:
        return merged(self.moved)


def merged(by_site: dict[int, Entries]) -> Entries:
    return np.sort(np.concatenate([np.zeros(0, np.intp), *by_site.values()]))


def latest(entries: Entries, entry: int) -> int:
    """Return the last of them that is not after this one, or -1."""
    count = int(entries.searchsorted(entry, "right"))
    return int(entries[count - 1]) if count else -1
