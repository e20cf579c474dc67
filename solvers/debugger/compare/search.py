"""Find the first entry at which each line of a program does something else than in an older run."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from solvers.debugger.compare.chance import (
    ChanceTracker,
    reads_a_set,
    reads_a_shuffled_dict,
    without_timings,
)
from solvers.debugger.compare.difference import Difference, DifferenceKind, place_at
from solvers.debugger.compare.run_alignment import AlignedRun
from solvers.debugger.compare.unpaired import UnpairedSteps
from solvers.debugger.history.equality import ValueComparer
from solvers.debugger.history.history import Entries, Frame

_MOST_EXCUSED = 20  # parts of one value that may differ by chance


class _Mismatch(NamedTuple):
    """The new and old `values` of something, and the first `parts` of them that differ."""

    kind: DifferenceKind
    name: str
    values: tuple[Any, Any]
    parts: tuple[Any, Any]


class DifferenceSearch:
    """One pass over two aligned runs."""

    def __init__(self, new: AlignedRun, old: AlignedRun) -> None:
        self._new, self._old = new, old
        self._comparer = ValueComparer(new.history, old.history)
        self._chance = ChanceTracker(new.log.sources.values())
        self._printed = _lines_printed(new), _lines_printed(old)
        self._timing_lines: set[str] = set()
        #: The entry, if any, at which the runs took a set's members in different orders.
        self.shuffled: int | None = None

    def differences(self) -> list[Difference]:
        """Return the differences in order."""
        new, old = self._new, self._old
        found = list(self._unequal_pairs())
        found += UnpairedSteps(new, old, self._comparer).differences()
        is_cut = new.cut < new.history.length or old.cut < old.history.length
        outcome = [] if is_cut else [*self._other_output(), *self._other_ending()]
        if self.shuffled is not None and any(it.entry < self.shuffled for it in found):
            self.shuffled = None
        if self.shuffled is not None:  # then anything may differ by chance, except the outcome
            is_edited = new.version.is_in_edited_function
            found = [it for it in found if outcome and is_edited(it.place.file, it.place.line)]
        # Of two at one entry, the one that the old run came to first is the cause.
        return sorted(
            found + outcome,
            key=lambda it: (it.entry, it.kind is DifferenceKind.ENDING, it.old_entry),
        )

    def _candidates(self) -> tuple[Entries, Entries]:
        """Return the pairs to compare. The same data is the same value, except for a new object."""
        new, old = self._new, self._old
        entries = np.flatnonzero((new.counterparts >= 0) & ~new.is_unsure)
        entries = entries[~old.is_unsure[new.counterparts[entries]]]
        others = new.counterparts[entries]
        may_differ = self._comparer.encodings_differ(entries, others)

        writes = np.flatnonzero(new.history.entries_where(["write"])[entries])
        targets = new.log.target[entries[writes]].astype(int) << 32 | old.log.target[others[writes]]
        may_differ[writes[np.unique(targets, return_index=True)[1]]] = True
        may_differ |= new.history.entries_where(["print", "return", "entry"])[entries]
        follows_a_copy = (new.log.site[entries - 1] < 0) | (old.log.site[others - 1] < 0)
        return entries[may_differ | follows_a_copy], others[may_differ | follows_a_copy]

    def _unequal_pairs(self) -> Iterator[Difference]:
        new, reported = self._new, set[int]()
        entries, others = self._candidates()
        for entry, other, site in np.stack([entries, others, new.log.site[entries]], 1).tolist():
            if site in reported or not (found := self._mismatch(entry, other)):
                continue
            place = place_at(new, entry)
            for _ in range(_MOST_EXCUSED):
                if not found or not self._excuse_if_chance(entry, place, found):
                    break
                found = self._mismatch(entry, other)
            if found:
                reported.add(site)
                if self.shuffled is None and self._is_shuffled(entry, other, place):
                    self.shuffled = entry
                else:
                    places = place, place_at(self._old, other)
                    yield Difference(entry, other, found.kind, *places, found.name, found.values)

    def _mismatch(self, entry: int, other: int) -> _Mismatch | None:
        new, old, comparer = self._new.history, self._old.history, self._comparer
        site = new.log.site_of(entry)
        if site.kind == "print":
            texts = (
                "\n".join(self._printed[0].get(entry, ())),
                "\n".join(self._printed[1].get(other, ())),
            )
            if without_timings(texts[0]) == without_timings(texts[1]) or texts in comparer.excused:
                return None
            return _Mismatch(DifferenceKind.OUTPUT, "output", texts, texts)
        if site.kind == "write":
            if comparer.is_same_write(entry, other):
                return None
            target = new.object_at(new.log.target.item(entry), entry)
            former = old.object_at(old.log.target.item(other), other)
            parts = comparer.first_unequal(target, former, afresh=True)
            return parts and _Mismatch(DifferenceKind.OBJECT, site.label, (target, former), parts)

        values, old_values = new.given_by(entry), old.given_by(other)
        names = [site.function] if site.kind in ("return", "yield") else site.names
        by_name = dict(zip(old.log.site_of(other).names, old_values, strict=False))
        if len(values) == len(old_values):  # so they are paired in order, and may be renamed
            by_name = dict(zip(names, old_values, strict=True))
        for name, value in zip(names, values, strict=True):
            if name in by_name and (parts := comparer.first_unequal(value, by_name[name])):
                return _Mismatch(DifferenceKind.VALUE, name, (value, by_name[name]), parts)
        return None

    def _excuse_if_chance(self, entry: int, place: Frame, found: _Mismatch) -> bool:
        """Return whether the parts differ only by chance, and if so ignore them from now on."""
        version, at = self._new.version, (place.file, place.line)
        statement, code = version.statement(*at), self._new.log.code_at(*at)
        if not statement or {*map(type, found.parts)} - {int, float, str}:
            return False
        if not self._chance.explains(place, statement, code, version.is_edited(*at)):
            return False
        site = self._new.log.site_of(entry)
        if site.kind == "print":
            # Only a decimal, or the last number on the line, can be a timing.
            if len({re.sub(r"\d*\.\d+|(?<![\d.])\d+(?=\D*$)", "", it) for it in found.parts}) > 1:
                return False
            lines = (line for text in found.parts for line in text.split("\n"))
            self._timing_lines |= set(map(without_timings, lines))
        self._comparer.excused.add(found.parts)
        self._chance.spread(site.function, [found.name, found.name.rpartition(".")[2]])
        return True

    def _is_shuffled(self, entry: int, other: int, place: Frame) -> bool:
        new, at = self._new, (place.file, place.line)
        if not (statement := new.version.statement(*at)) or new.version.is_edited(*at):
            return False
        return reads_a_set(new.history, entry, statement) or reads_a_shuffled_dict(
            new.history, self._old.history, (entry, other), statement.syntax.words
        )

    def _other_output(self) -> Iterator[Difference]:
        """Yield a line printed in place of another. One that is only added is for debugging."""
        lines, old_lines = (
            {without_timings(line): (n, line) for n, some in printed.items() for line in some}
            for printed in self._printed
        )
        added = [
            it
            for key, it in lines.items()
            if key not in old_lines and key not in self._timing_lines
        ]
        gone = [
            it
            for key, it in old_lines.items()
            if key not in lines and key not in self._timing_lines
        ]
        if added and gone:
            (entry, line), (other, former) = added[-1], gone[-1]
            places = place_at(self._new, entry), place_at(self._old, other)
            yield Difference(entry, other, DifferenceKind.OUTPUT, *places, "output", (line, former))

    def _other_ending(self) -> Iterator[Difference]:
        new, old = self._new, self._old
        if (endings := (new.log.run.ending, old.log.run.ending))[0] != endings[1]:
            lasts, place = (new.history.length - 1, old.history.length - 1), _last_place(new)
            places = place, _last_place(old)
            yield Difference(*lasts, DifferenceKind.ENDING, *places, place.function, endings)


def _last_place(run: AlignedRun) -> Frame:
    places = run.log.last_places
    return Frame(0, *places[-1]) if places else place_at(run, run.history.length - 1)


def _lines_printed(run: AlignedRun) -> dict[int, list[str]]:
    """Return the lines that each entry added to stdout."""
    history, stdout, found, start = run.history, run.log.run.stdout.data, {}, 0
    entries = np.flatnonzero(history.entries_where(["print", "output"])).tolist()
    ends = [(entry, history.output_sizes(entry)[0]) for entry in entries]
    for entry, end in [*ends, (history.length - 1, len(stdout))]:
        if end > start:
            found[entry] = stdout[start:end].decode(errors="replace").splitlines()
            start = end
    return found
