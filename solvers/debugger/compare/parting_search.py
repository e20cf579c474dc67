"""The first entry at which each line of a program does other than it did in an older run."""

import re
from collections.abc import Iterator
from operator import ne
from typing import Any

import numpy as np

from solvers.debugger.compare.chance import Chance, reads_a_set, reads_a_shuffled_dict, steady
from solvers.debugger.compare.likeness import Likeness
from solvers.debugger.compare.lone_steps import LoneSteps
from solvers.debugger.compare.partings import How, Parting, place_at
from solvers.debugger.compare.twins import Side
from solvers.debugger.history.history import Entries, Frame

_EXCUSED = 20  # parts of one value


def printed_by(side: Side) -> dict[int, list[str]]:
    """The lines that each entry added to stdout."""
    log, found, start = side.log, {}, 0
    entries = np.flatnonzero(side.history.entries_where(["print", "output"])).tolist()
    ends = [(entry, log.written[entry][0]) for entry in entries]
    for entry, end in [*ends, (side.history.length - 1, len(log.run.stdout.data))]:
        if end > start:
            found[entry] = log.run.stdout.data[start:end].decode(errors="replace").splitlines()
            start = end
    return found


class Search:
    """`shuffled` is the entry, if any, where the runs took a set's members in another order."""

    def __init__(self, new: Side, old: Side) -> None:
        self._new, self._old = new, old
        self._likeness = Likeness(new.history, old.history)
        self._chance = Chance(new.log.sources.values())
        self._printed = printed_by(new), printed_by(old)
        self._timings: set[str] = set()
        self.shuffled: int | None = None

    def partings(self) -> list[Parting]:
        new, old = self._new, self._old
        found = list(self._unlike_twins())
        found += LoneSteps(new, old, self._likeness).partings()
        is_cut = new.cut < new.history.length or old.cut < old.history.length
        outcome = [] if is_cut else [*self._other_output(), *self._other_ending()]
        if self.shuffled is not None and any(it.entry < self.shuffled for it in found):
            self.shuffled = None
        if self.shuffled is not None:
            is_edited = new.version.is_in_edited_function
            found = [it for it in found if outcome and is_edited(it.where.file, it.where.line)]
        # Of two at one entry, the one that the old run came to first is the cause.
        return sorted(found + outcome, key=lambda it: (it.entry, it.how is How.ENDING, it.other))

    def _candidates(self) -> tuple[Entries, Entries]:
        """Twins that wrote the very same need no look, unless an object is new to them."""
        new, old = self._new, self._old
        mine = np.flatnonzero((new.twins >= 0) & ~new.is_unsure)
        mine = mine[~old.is_unsure[new.twins[mine]]]
        theirs = new.twins[mine]
        written = map(new.log.written.__getitem__, mine.tolist())
        former = map(old.log.written.__getitem__, theirs.tolist())
        is_open = np.fromiter(map(ne, written, former), bool, len(mine))
        writes = np.flatnonzero(new.history.entries_where(["write"])[mine])
        targets = new.log.target[mine[writes]].astype(int) << 32 | old.log.target[theirs[writes]]
        is_open[writes[np.unique(targets, return_index=True)[1]]] = True
        is_open |= new.history.entries_where(["print", "return", "entry"])[mine]
        is_open |= (new.log.site[mine - 1] < 0) | (old.log.site[theirs - 1] < 0)
        return mine[is_open], theirs[is_open]

    def _unlike_twins(self) -> Iterator[Parting]:
        new, settled = self._new, set[int]()
        mine, theirs = self._candidates()
        for entry, other, site in np.stack([mine, theirs, new.log.site[mine]], 1).tolist():
            if site in settled or not (found := self._unlike(entry, other)):
                continue
            where = place_at(new, entry)
            for _ in range(_EXCUSED):
                if not found or not self._is_chance(entry, where, found[1], found[3]):
                    break
                found = self._unlike(entry, other)
            if found:
                settled.add(site)
                if self.shuffled is None and self._is_shuffled(entry, other, where):
                    self.shuffled = entry
                else:
                    former = place_at(self._old, other)
                    yield Parting(entry, other, found[0], where, former, found[1], found[2])

    def _unlike(self, entry: int, other: int) -> tuple[How, str, Any, Any] | None:
        """How they differ, under what name, the two values, and the parts of those that differ."""
        log, former, unlike = self._new.log, self._old.log, self._likeness.unlike
        site, mine, theirs = log.site_of(entry), log.written[entry], former.written[other]
        at = entry, other
        if site.kind == "print":
            texts = tuple("\n".join(it.get(n, ())) for it, n in zip(self._printed, at, strict=True))
            is_same = steady(texts[0]) == steady(texts[1]) or texts in self._likeness.excused
            return None if is_same else (How.OUTPUT, "output", texts, texts)
        if site.kind == "write":
            targets = log.target.item(entry), former.target.item(other)
            if targets in self._likeness.matched and not unlike(mine, theirs, at):
                return None
            raws = (..., targets[0]), (..., targets[1])
            parts = unlike(*raws, at, afresh=True)
            return parts and (How.OBJECT, site.label, raws, parts)
        if site.kind in ("return", "yield"):
            parts = unlike(mine[0], theirs[0], at)
            return parts and (How.VALUE, site.function, (mine[0], theirs[0]), parts)
        names = former.site_of(other).names
        if len(names) == len(site.names) and not unlike(
            mine[: len(names)], theirs[: len(names)], at
        ):
            return None
        for n, name in enumerate(site.names):
            if name in names or len(names) == len(site.names):
                raws = mine[n], theirs[names.index(name) if name in names else n]
                if parts := unlike(*raws, at):
                    return How.VALUE, name, raws, parts
        return None

    def _is_chance(self, entry: int, where: Frame, name: str, parts: tuple[Any, Any]) -> bool:
        """If so, these parts are excused from now on."""
        version, at = self._new.version, (where.file, where.line)
        statement, code = version.statement(*at), self._new.log.code_at(*at)
        if not statement or {*map(type, parts)} - {int, float, str}:
            return False
        if not self._chance.explains(where, statement, code, version.is_edited(*at)):
            return False
        site = self._new.log.site_of(entry)
        if site.kind == "print":
            if len({re.sub(r"\d*\.\d+|(?<![\d.])\d+(?=\D*$)", "", text) for text in parts}) > 1:
                return False
            self._timings |= {steady(line) for text in parts for line in text.split("\n")}
        self._likeness.excused.add(parts)
        self._chance.spread(site.function, [name, name.rpartition(".")[2]])
        return True

    def _is_shuffled(self, entry: int, other: int, where: Frame) -> bool:
        new, at = self._new, (where.file, where.line)
        if not (statement := new.version.statement(*at)) or new.version.is_edited(*at):
            return False
        return reads_a_set(new.history, entry, statement) or reads_a_shuffled_dict(
            new.history, self._old.history, (entry, other), statement.syntax.words
        )

    def _other_output(self) -> Iterator[Parting]:
        """A line printed in place of another. One only added or dropped is for debugging."""
        mine, theirs = (
            {steady(line): (n, line) for n, lines in printed.items() for line in lines}
            for printed in self._printed
        )
        added = [mine[line] for line in mine if line not in theirs and line not in self._timings]
        gone = [theirs[line] for line in theirs if line not in mine and line not in self._timings]
        if added and gone:
            (entry, line), (other, former) = added[-1], gone[-1]
            places = place_at(self._new, entry), place_at(self._old, other)
            yield Parting(entry, other, How.OUTPUT, *places, "output", (line, former))

    def _other_ending(self) -> Iterator[Parting]:
        new, old = self._new, self._old
        if new.log.run.ending != old.log.run.ending:
            lasts = new.history.length - 1, old.history.length - 1
            where, former = (
                Frame(0, *side.log.last_places[-1])
                if side.log.last_places
                else place_at(side, last)
                for side, last in zip((new, old), lasts, strict=True)
            )
            raws = new.log.run.ending, old.log.run.ending
            yield Parting(*lasts, How.ENDING, where, former, where.function, raws)
