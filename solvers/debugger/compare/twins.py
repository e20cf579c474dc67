"""The entries of two runs that are at the same place, found for all of them at once.

A run is a tree of calls and turns of loops. An entry's key spells its way down that tree.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.compare.pairing import Version, versions_of
from solvers.debugger.history.history import Entries, History
from solvers.debugger.history.log import Log
from solvers.debugger.running.run import Refused

Flags = NDArray[np.bool_]

_COMPARED = ("module", "entry", "turn", "line", "shared", "return", "yield", "write", "print")
_CALLED_BY_CHANCE = ("__hash__", "__eq__", "__lt__", "__repr__", "__str__", "__del__")
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Side:
    """One run. For each entry, `twins` has the other run's, and `parents` its call or turn; or -1.

    Nothing is claimed of one that `is_unsure`, since a recording leaves out something around it.
    From the entry `cut`, flipstep's refusal of a send or a write may have changed either run.
    """

    def __init__(self, history: History, version: Version, codes: dict[Hashable, int]) -> None:
        self.history, self.log, self.version = history, history.log, version
        labels = zip(self.log.sites, version.site_labels(), strict=True)
        self.codes = np.array(
            [
                codes.setdefault(label, len(codes))
                if site.kind in _COMPARED and site.function not in _CALLED_BY_CHANCE
                else 0
                for site, label in labels
            ]
        )
        self.births = np.flatnonzero(history.entries_where(["module", "entry"]))
        self._calls, self._call_of = self._calling_lines()
        self.call_codes = np.array(
            [
                codes.setdefault(version.label(*at) if at[1] else "", len(codes))
                for at in self._calls
            ],
            int,
        )[self._call_of]
        self.twins = self.parents = self.loops = np.full(history.length, -1)
        self.is_unsure = np.zeros(history.length, bool)
        self.cut = history.length

    def _calling_lines(self) -> tuple[list[tuple[str, int]], Entries]:
        log, found = self.log, dict[tuple[str, int], int]()
        frames, sites = log.frame[self.births].tolist(), log.site[self.births].tolist()
        files = {frame: log.sites[site].file for frame, site in zip(frames, sites, strict=True)}
        tails = (log.written[birth][-2:] for birth in self.births.tolist())
        calls = [found.setdefault((files.get(by, ""), line), len(found)) for by, line in tails]
        return list(found), np.array(calls, np.intp)

    def keys(self, shared: set[int]) -> NDArray[np.uint64]:
        """0 for an entry that can have no twin."""
        log, births, length = self.log, self.births, self.history.length
        self.codes[~np.isin(self.codes, list(shared))] = 0
        frames = self.history.running.astype(np.intp)
        frames[births] = self.history.callers[log.frame[births]]
        born = np.full(int(log.frame.max(initial=0)) + 1, -1)
        born[log.frame[births]] = births
        self.loops, self.parents = self._loops(), born[frames]
        turns = np.flatnonzero(self.history.entries_where(["turn"]))
        if len(turns):
            span = len(log.sites) * length
            listed = np.sort(frames[turns] * span + log.site[turns].astype(int) * length + turns)
            starts = frames * span + self.loops * length
            latest = listed[listed.searchsorted(starts + np.arange(length)) - 1] - starts
            is_inside = (self.loops >= 0) & (latest >= 0) & (latest < np.arange(length))
            self.parents = np.where(is_inside, latest, self.parents)
        labels = self.codes[log.site]
        labels[births] *= self.call_codes > 0
        is_alone = self.with_descendants(labels == 0)
        labels[births] += self.call_codes << 20
        own = _mixed(
            _mixed(labels) + _ranks(_mixed(_mixed(self.parents) + _mixed(labels + 7) * _ODD))
        )
        return np.where(is_alone, np.uint64(0), self._paths(own))

    def _loops(self) -> Entries:
        """For each entry, the site of the innermost loop around it that both versions have."""
        sites = self.log.sites
        loops = {n: site for n, site in enumerate(sites) if site.kind == "turn" and self.codes[n]}
        around = [
            max((block for block in site.blocks if block in loops and block != n), default=-1)
            for n, site in enumerate(sites)
        ]
        calling = [
            max(
                (n for n, it in loops.items() if it.file == file and it.line < line <= it.last),
                default=-1,
            )
            for file, line in self._calls
        ]
        found = np.array(around)[self.log.site]
        found[self.births] = np.array(calling, int)[self._call_of]
        return np.asarray(found)

    def _paths(self, own: NDArray[np.uint64]) -> NDArray[np.uint64]:
        """Each round doubles the length of the way that is spelt."""
        above, factor = self.parents.copy(), np.array([_ODD])
        while len(inner := np.flatnonzero(above >= 0)):
            own[inner] += own[above[inner]] * factor
            above[inner], factor = above[above[inner]], factor * factor
        return own

    def with_descendants(self, flags: Flags) -> Flags:
        above = self.parents.copy()
        while len(inner := np.flatnonzero((above >= 0) & ~flags)):
            flags[inner] = flags[above[inner]]
            above[inner] = above[above[inner]]
        return flags

    def beside(self) -> Entries:
        """For each entry, the twin of the last one so far that has any."""
        latest = np.maximum.accumulate(np.where(self.twins >= 0, np.arange(len(self.twins)), 0))
        return np.asarray(self.twins[latest].clip(min=0))

    def horizons(self, other: "Side") -> Entries:
        """For each site, the entry of this run from which either run leaves it out."""
        found = np.full(len(self.log.sites), self.history.length)
        beside = other.beside() if other.log.closed else found
        for site, entry in other.log.closed.items():
            if other.codes[site]:
                found[self.codes == other.codes[site]] = beside[min(entry, len(beside)) - 1]
        for site, entry in self.log.closed.items():
            found[site] = min(found[site], entry)
        return found

    def doubt(self, other: "Side") -> None:
        log, entries, horizons = self.log, np.arange(self.history.length), self.horizons(other)
        within = [horizons[[n, *site.blocks]].min() for n, site in enumerate(log.sites)]
        since = np.minimum(np.array(within)[log.site], np.array(within)[self.loops])
        # What a function calls once it is left out seems to be called by its own caller.
        for side in (self, other):
            is_cut = side.horizons(self if side is other else other) < side.history.length
            cut = side.call_codes[is_cut[side.log.site[side.births]]]
            indirect = self.births[np.isin(self.call_codes, cut)]
            first = horizons[[site.kind == "entry" for site in log.sites]].min(initial=len(entries))
            since[indirect] = np.minimum(since[indirect], first)
        is_unsure = self.with_descendants((entries >= since) | (log.frame == 0))
        if other.log.run.stopped:
            is_unsure[other.beside()[-1] + 1 :] = True
        if (refused := _first_refused(log)) is not None:
            self.cut = refused
        if (refused := _first_refused(other.log)) is not None:
            self.cut = min(self.cut, other.beside().item(refused - 1) + 1 if refused else 0)
        is_unsure[self.cut :] = True
        self.is_unsure = is_unsure


def _first_refused(log: Log) -> int | None:
    """The earliest entry that a refusal may have changed. The system does not say which it was."""
    run, last = log.run, len(log.written) - 1
    is_send = any(refusal.kind != "write" for refusal in run.refusals)
    suspects = [event[1] for event in run.events if event[0] == "sent" and is_send]
    if "children" in log.notes and run.refusals:
        suspects.append(log.notes["children"])
    # Python's own writes are diverted, and so change nothing that it does.
    if suspects or is_send or run.ending == Refused():
        return min(min(suspects, default=last), last)
    return None


def _mixed(numbers: NDArray[Any]) -> NDArray[np.uint64]:
    mixed = (numbers.astype(np.uint64) + np.uint64(2)) * _ODD
    mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray(mixed ^ (mixed >> np.uint64(29)))


def _ranks(groups: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """How many of its group come before each."""
    order, places = np.argsort(groups, kind="stable"), np.arange(len(groups))
    is_first = np.append(True, np.diff(groups[order]) != 0)
    ranks = np.empty(len(groups), np.uint64)
    ranks[order] = places - np.maximum.accumulate(places * is_first)
    return ranks


def sides_of(new_history: History, old_history: History) -> tuple[Side, Side]:
    """Neither history is empty."""
    codes: dict[Hashable, int] = {None: 0}
    versions = versions_of(new_history.log, old_history.log)
    new, old = Side(new_history, versions[0], codes), Side(old_history, versions[1], codes)
    shared = set(new.codes.tolist()) & set(old.codes.tolist())
    keys, mine, theirs = np.intersect1d(new.keys(shared), old.keys(shared), return_indices=True)
    mine, theirs = mine[keys != 0], theirs[keys != 0]
    new.twins[mine], old.twins[theirs] = theirs, mine
    new.doubt(old)
    old.doubt(new)
    return new, old
