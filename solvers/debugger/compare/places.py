"""A step's identity across runs, which holds when lines are added or variables renamed."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from solvers.debugger.compare.statements import Statement, aligned, statements_of
from solvers.debugger.history.history import OPENING, Entries, History

_LAST = -1
_ONCE_A_CALL = ("module", "entry", "return")  # so their line does not matter


class Call(NamedTuple):
    """`time` counts the earlier calls of this function from that statement, in that frame."""

    file: str
    function: str
    statement: Statement | None
    time: int


class Place(NamedTuple):
    """`calls` go from the outermost. `time` counts the like steps before it in the last of them."""

    calls: tuple[Call, ...]
    kind: str
    statement: Statement | None
    time: int


def place_of(history: History, entry: int) -> Place:
    if not history.length:
        return Place((), "module", None, 0)
    log, run = history.log, _Run(history)
    entry = min(max(entry, 0), history.length - 1)
    while log.site.item(entry) < 0 and entry < history.length - 1:  # to the step that it is part of
        entry += 1
    site, frame = log.site_of(entry), history.running.item(entry)
    statement = run.statement_of(log.site.item(entry))
    like = run.entries_in(frame, statement, site.kind)
    return Place(run.path_to(frame), site.kind, statement, int(np.searchsorted(like, entry)))


def nearest(history: History, place: Place) -> int:
    """The entry at that place; or else the closest before it that this run has."""
    if not history.length:
        return 0
    run, frame = _Run(history), 0
    for call in place.calls:
        callees = run.callees(frame, call.file, call.function)
        partner = _partner(call.statement, filter(None, callees))
        if not (frames := callees.get(partner)):
            return run.closest(frame, call.statement, "", 0)
        frame = frames[min(call.time, len(frames) - 1)]
    return run.closest(frame, place.statement, place.kind, place.time)


def _partner(old: Statement | None, offered: Iterable[Statement]) -> Statement | None:
    """What it has become, if that is among these."""
    if old is None:
        return None
    for new in offered:
        pairs = aligned(old.outline, new.outline) if new.function == old.function else {}
        if pairs.get(old.index) == new.index:
            return new
    return None


class _Run:
    def __init__(self, history: History) -> None:
        self._history, self._log = history, history.log
        self._births = np.flatnonzero(history.entries_where(OPENING))
        self._callers = history.callers[self._log.frame[self._births]]

    def _statement_at(self, file: str, line: int) -> Statement | None:
        return statements_of(self._log, file).get(line)

    def statement_of(self, number: int) -> Statement | None:
        site = self._log.sites[number]
        return None if site.kind in _ONCE_A_CALL else self._statement_at(site.file, site.line)

    def _birth_of(self, frame: int) -> int:
        return int(self._history.writes_to(frame).item(0)) if frame else 0

    def callees(self, caller: int, file: str, function: str) -> dict[Statement | None, list[int]]:
        """The frames of this function that the caller began, by the statement that did so."""
        log, found = self._log, defaultdict(list)
        callers_file = log.site_of(self._birth_of(caller)).file
        for birth in self._births[self._callers == caller].tolist():
            site = log.site_of(birth)
            if site.function == function and site.file.endswith(file):
                statement = self._statement_at(callers_file, log.written[birth][-1])
                found[statement].append(log.frame.item(birth))
        return dict(found)

    def path_to(self, frame: int) -> tuple[Call, ...]:
        calls = []
        while frame:
            site, caller = (
                self._log.site_of(self._birth_of(frame)),
                self._history.callers.item(frame),
            )
            file = PurePath(site.file).name
            for statement, frames in self.callees(caller, file, site.function).items():
                if frame in frames:
                    time = _LAST if site.kind == "halted" else frames.index(frame)
                    calls.append(Call(file, site.function, statement, time))
            frame = caller
        return tuple(calls[::-1])

    def entries_in(self, frame: int, statement: Statement | None, kind: str) -> Entries:
        """Those of this statement while that frame ran; without a `kind`, of any."""
        sites = [
            number
            for number, site in enumerate(self._log.sites[:-1])
            if kind in ("", site.kind) and self.statement_of(number) == statement
        ]
        entries = np.flatnonzero(self._history.running == frame)
        return entries[np.isin(self._log.site[entries], sites)]

    def closest(self, frame: int, old: Statement | None, kind: str, time: int) -> int:
        entries = np.flatnonzero(self._history.running == frame)
        numbers = np.unique(self._log.site[entries]).tolist()
        statement = _closest(old, list(filter(None, map(self.statement_of, numbers))))
        for wanted in (kind, "") if statement or not old else ():
            if len(like := self.entries_in(frame, statement, wanted)):
                return int(like.item(_LAST if kind == "halted" else min(time, len(like) - 1)))
        return self._history.birth_of(frame)


def _closest(old: Statement | None, ran: list[Statement]) -> Statement | None:
    """What it has become, or else the last statement before that which ran."""
    beside = [new for new in ran if old and new.function == old.function]
    if not old or not beside:
        return None
    pairs = aligned(old.outline, beside[0].outline)
    index = max((new for before, new in pairs.items() if before <= old.index), default=-1)
    return max(
        (new for new in beside if new.index <= index), key=lambda new: new.index, default=None
    )
