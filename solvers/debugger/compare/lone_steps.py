"""The steps that only one of two runs has, where that is more than an added line."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from solvers.debugger.compare.likeness import Likeness
from solvers.debugger.compare.partings import How, Parting, place_at
from solvers.debugger.compare.twins import Side
from solvers.debugger.history.history import Frame

_TRIED = 50  # writes of a line that the other run lacks, whose objects are then read whole


def _counterpart(side: Side, where: Frame, other: Side, entry: int) -> Frame:
    """The same statement in the other version, or else where that run then was."""
    label = side.version.label(where.file, where.line)
    for file, source in other.log.sources.items() if label else ():
        for line in range(1, source.count("\n") + 2):
            if other.version.label(file, line) == label:
                return where._replace(file=file, line=line)
    calls = (it for it in other.history.stack(entry) if it.function == where.function)
    return next(calls, None) or place_at(other, entry)


class LoneSteps:
    """`likeness` has already been through the twins, and so knows which objects go together."""

    def __init__(self, new: Side, old: Side, likeness: Likeness) -> None:
        self._new, self._old, self._likeness = new, old, likeness

    def partings(self) -> Iterator[Parting]:
        for side, other in ((self._new, self._old), (self._old, self._new)):
            yield from self._lone(side)
            yield from self._lone_writes(side, other)

    def _parting(self, side: Side, entry: int, beside: int, name: str) -> Parting:
        """At a step that only this side has."""
        where = place_at(side, entry)
        if side is self._new:
            former = _counterpart(side, where, self._old, beside)
            return Parting(entry, beside, How.ONLY_NEW, where, former, name)
        here = _counterpart(side, where, self._new, beside)
        return Parting(beside, entry, How.ONLY_OLD, here, where, name)

    def _lone(self, side: Side) -> Iterator[Parting]:
        """Where one run goes through a statement that the other has too, but passes by."""
        log, beside = side.log, side.beside()
        is_lone = (side.twins < 0) & (side.twins[side.parents] >= 0) & (side.parents >= 0)
        is_lone &= (side.codes[log.site] > 0) & ~side.is_unsure
        is_lone &= ~side.history.entries_where(["print", "module"])
        is_lone[side.births[side.call_codes == 0]] = False
        lone = np.flatnonzero(is_lone)
        for entry in lone[np.unique(log.site[lone], return_index=True)[1]].tolist():
            site, where = log.site_of(entry), place_at(side, entry)
            if site.kind in ("entry", "write") and side.version.is_reshaped(where.file, where.line):
                continue
            above = (log.code_at(site.file, line) for line in (site.line - 1, site.line))
            if site.kind == "entry" and any(re.match("@.*(cache|memo)", it) for it in above):
                continue
            name = ", ".join(site.names) or site.label
            is_call = site.kind in ("entry", "return", "yield")
            yield self._parting(
                side, entry, beside.item(entry), site.function if is_call or not name else name
            )

    def _lone_writes(self, side: Side, other: Side) -> Iterator[Parting]:
        """Those that leave an object unlike its twin when the runs next meet."""
        order = 1 if side is self._new else -1
        twins = {pair[::order][0]: pair[::order][1] for pair in self._likeness.matched}
        is_lone = side.history.entries_where(["write"]) & (side.twins < 0) & ~side.is_unsure
        lone = np.flatnonzero(is_lone & np.isin(side.log.target, list(twins)))
        met, beside, tried = np.flatnonzero(side.twins >= 0), side.beside(), Counter[int]()
        for entry, site in zip(lone.tolist(), side.log.site[lone].tolist(), strict=True):
            tried[site] += 1
            if tried[site] > _TRIED:
                continue
            number, place = side.log.target.item(entry), met.searchsorted(entry)
            at = side.history.length - 1, other.history.length - 1
            if place < len(met):
                at = met.item(place), side.twins.item(met[place])
            raws: Any = ((..., number), (..., twins[number]))[::order]
            if self._likeness.unlike(raws[0], raws[1], at[::order], afresh=True):  # type: ignore[arg-type]
                tried[site], cause = _TRIED, entry
                while side.parents[cause] >= 0 and side.twins[side.parents[cause]] < 0:
                    cause = side.parents.item(cause)
                yield self._parting(side, cause, beside.item(cause), side.log.sites[site].label)
