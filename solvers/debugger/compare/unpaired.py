"""Find the steps that only one of two runs has, other than those of an added or deleted line."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from solvers.debugger.compare.difference import Difference, DifferenceKind, place_at
from solvers.debugger.compare.run_alignment import AlignedRun
from solvers.debugger.history.equality import ValueComparer
from solvers.debugger.history.history import Frame

_TRIED = 50  # writes of a line that the other run lacks, whose objects are then read whole


def _counterpart(run: AlignedRun, place: Frame, other: AlignedRun, entry: int) -> Frame:
    """Return the same statement in the other version, or else where that run then was."""
    label = run.version.label(place.file, place.line)
    for file, source in other.log.sources.items() if label else ():
        for line in range(1, source.count("\n") + 2):
            if other.version.label(file, line) == label:
                return place._replace(file=file, line=line)
    calls = (it for it in other.history.stack(entry) if it.function == place.function)
    return next(calls, None) or place_at(other, entry)


class UnpairedSteps:
    """The search for them. The `comparer` has seen all paired steps, so it can pair the objects."""

    def __init__(self, new: AlignedRun, old: AlignedRun, comparer: ValueComparer) -> None:
        self._new, self._old, self._comparer = new, old, comparer

    def differences(self) -> Iterator[Difference]:
        for run, other in ((self._new, self._old), (self._old, self._new)):
            yield from self._statements(run)
            yield from self._writes(run, other)

    def _difference(self, run: AlignedRun, entry: int, beside: int, name: str) -> Difference:
        """Return the difference for an entry that only this run has."""
        place = place_at(run, entry)
        if run is self._new:
            former = _counterpart(run, place, self._old, beside)
            return Difference(entry, beside, DifferenceKind.ONLY_NEW, place, former, name)
        here = _counterpart(run, place, self._new, beside)
        return Difference(beside, entry, DifferenceKind.ONLY_OLD, here, place, name)

    def _statements(self, run: AlignedRun) -> Iterator[Difference]:
        """Yield where a run first executes a statement that the other has too, but skips there."""
        log, beside = run.log, run.beside()
        is_unpaired = (
            (run.counterparts < 0) & (run.counterparts[run.parents] >= 0) & (run.parents >= 0)
        )
        is_unpaired &= (run.codes[log.site] > 0) & ~run.is_unsure
        is_unpaired &= ~run.history.entries_where(["print", "module"])
        is_unpaired[run.calls[run.call_codes == 0]] = False
        unpaired = np.flatnonzero(is_unpaired)
        for entry in unpaired[np.unique(log.site[unpaired], return_index=True)[1]].tolist():
            site, place = log.site_of(entry), place_at(run, entry)
            if site.kind in ("entry", "write") and run.version.is_reshaped(place.file, place.line):
                continue
            above = (log.code_at(site.file, line) for line in (site.line - 1, site.line))
            if site.kind == "entry" and any(re.match("@.*(cache|memo)", it) for it in above):
                continue
            name = ", ".join(site.names) or site.label
            is_call = site.kind in ("entry", "return", "yield")
            yield self._difference(
                run, entry, beside.item(entry), site.function if is_call or not name else name
            )

    def _writes(self, run: AlignedRun, other: AlignedRun) -> Iterator[Difference]:
        """Yield the unpaired writes that leave an object unequal to the other run's."""
        order = 1 if run is self._new else -1
        objects = {pair[::order][0]: pair[::order][1] for pair in self._comparer.matched}
        is_unpaired = run.history.entries_where(["write"]) & (run.counterparts < 0) & ~run.is_unsure
        unpaired = np.flatnonzero(is_unpaired & np.isin(run.log.target, list(objects)))
        paired, beside, tried = np.flatnonzero(run.counterparts >= 0), run.beside(), Counter[int]()
        for entry, site in zip(unpaired.tolist(), run.log.site[unpaired].tolist(), strict=True):
            tried[site] += 1
            if tried[site] > _TRIED:
                continue
            number, later = run.log.target.item(entry), paired.searchsorted(entry)
            at = run.history.length - 1, other.history.length - 1
            if later < len(paired):
                at = paired.item(later), run.counterparts.item(paired[later])
            own = run.history.object_at(number, at[0])
            new, old = (own, other.history.object_at(objects[number], at[1]))[::order]
            if self._comparer.first_unequal(new, old, afresh=True):
                tried[site], cause = _TRIED, entry
                while run.parents[cause] >= 0 and run.counterparts[run.parents[cause]] < 0:
                    cause = run.parents.item(cause)
                yield self._difference(run, cause, beside.item(cause), run.log.sites[site].label)
