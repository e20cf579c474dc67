"""Pair the entries of two runs that are at the same place, for all entries at once.

A run is a tree whose inner nodes are calls and iterations of loops. An entry's key is a hash of its
path in that tree: the statement at each level, and how often that had run under its parent.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.compare.source_alignment import SourceVersion, align_sources
from solvers.debugger.history.history import Entries, History
from solvers.debugger.history.log import Log
from solvers.debugger.running.run import Refused
from solvers.steps.alignment import align, nearest, occurrence_numbers

Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

_COMPARED = ("module", "entry", "iteration", "line", "shared", "return", "yield", "write", "print")
_CALLED_BY_CHANCE = ("__hash__", "__eq__", "__lt__", "__repr__", "__str__", "__del__")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def align_runs(new_history: History, old_history: History) -> tuple["AlignedRun", "AlignedRun"]:
    """Return the new run and the old one, each aligned with the other. Neither may be empty."""
    codes: dict[Hashable, int] = {None: 0}
    versions = align_sources(new_history.log, old_history.log)
    new = AlignedRun(new_history, versions[0], codes)
    old = AlignedRun(old_history, versions[1], codes)
    shared = set(new.codes.tolist()) & set(old.codes.tolist())
    new.counterparts = align(new.keys(shared), old.keys(shared))
    paired = np.flatnonzero(new.counterparts >= 0)
    old.counterparts[new.counterparts[paired]] = paired
    new.find_unsure(old)
    old.find_unsure(new)
    return new, old


class AlignedRun:
    """One of two runs. `codes` is shared by both, and numbers the statements that they share."""

    def __init__(
        self, history: History, version: SourceVersion, codes: dict[Hashable, int]
    ) -> None:
        self.history, self.log, self.version = history, history.log, version

        def code_of(label: Hashable) -> int:
            return codes.setdefault(label, len(codes))

        #: For each site, a number that its counterpart has too; or 0 if it is not compared.
        self.codes = np.array(
            [
                code_of(label)
                if site.kind in _COMPARED and site.function not in _CALLED_BY_CHANCE
                else 0
                for site, label in zip(self.log.sites, version.site_labels(), strict=True)
            ]
        )
        #: The entries that begin a call or a module, and the code of the statement that made each.
        self.calls = np.flatnonzero(history.entries_where(["module", "entry"]))
        self._lines, self._line_of_call = self._calling_lines()
        labels = (version.label(file, line) if line else "" for file, line in self._lines)
        self.call_codes = np.array(list(map(code_of, labels)), int)[self._line_of_call]

        #: For each entry, the other run's entry at the same place; or -1.
        self.counterparts: Entries = np.full(history.length, -1)
        #: For each entry, the entry that began its call or its iteration; or -1.
        self.parents: Entries = np.full(history.length, -1)
        #: For each entry, whether either recording leaves out something around it.
        self.is_unsure = np.zeros(history.length, bool)
        #: The entry from which a send or a write that flipstep refused may have changed either run.
        self.cut = history.length
        self._loops: Entries = np.full(history.length, -1)

    def beside(self) -> Entries:
        """Return each entry's counterpart, or that of the latest entry before it that has one."""
        return nearest(self.counterparts)

    def _calling_lines(self) -> tuple[list[tuple[str, int]], Entries]:
        """Return each file and line that makes a call, and for each call, its index among them."""
        log, lines = self.log, dict[tuple[str, int], int]()
        frames, sites = log.frame[self.calls].tolist(), log.site[self.calls].tolist()
        files = {frame: log.sites[site].file for frame, site in zip(frames, sites, strict=True)}
        callers = map(self.history.caller_at, self.calls.tolist())
        indices = [lines.setdefault((files.get(by, ""), line), len(lines)) for by, line in callers]
        return list(lines), np.array(indices, np.intp)

    def keys(self, shared: set[int]) -> Hashes:
        """Return each entry's key, given the codes that both runs have. It is 0 if it has none.

        This also zeroes the other `codes`, and sets `parents`, which later methods need.
        """
        self.codes[~np.isin(self.codes, list(shared))] = 0
        self._loops = self._innermost_loops()
        self.parents = self._find_parents()
        labels = self.codes[self.log.site]
        labels[self.calls] *= self.call_codes > 0
        is_unpaired = self.with_descendants(labels == 0)
        # A call's label also holds the code of the statement that made it, in its high bits.
        labels[self.calls] += self.call_codes << 20
        # The offset keeps a label from hashing as an entry's number does.
        siblings = _hashed(_hashed(self.parents) + _hashed(labels + 7) * _MULTIPLIER)
        own = _hashed(_hashed(labels) + occurrence_numbers(siblings).astype(np.uint64))
        return np.where(is_unpaired, np.uint64(0), self._with_ancestors(own))

    def _innermost_loops(self) -> Entries:
        """Return, for each entry, the site of the innermost loop around it that both runs have."""
        sites = self.log.sites
        loops = {n: it for n, it in enumerate(sites) if it.kind == "iteration" and self.codes[n]}
        around_site = [
            max((block for block in site.blocks if block in loops and block != n), default=-1)
            for n, site in enumerate(sites)
        ]
        around_call = [
            max(
                (n for n, it in loops.items() if it.file == file and it.line < line <= it.last),
                default=-1,
            )
            for file, line in self._lines
        ]
        found = np.array(around_site)[self.log.site]
        found[self.calls] = np.array(around_call, int)[self._line_of_call]
        return np.asarray(found)

    def _find_parents(self) -> Entries:
        """Return each entry's parent: the current iteration of its loop, or else its call."""
        log, calls, length = self.log, self.calls, self.history.length
        frames = self.history.running.astype(np.intp)
        frames[calls] = self.history.callers[log.frame[calls]]
        call_of_frame = np.full(int(log.frame.max(initial=0)) + 1, -1)
        call_of_frame[log.frame[calls]] = calls
        iterations = np.flatnonzero(self.history.entries_where(["iteration"]))
        if not len(iterations):
            return np.asarray(call_of_frame[frames])

        # A frame, a loop and an entry are packed into one number, for a single search.
        per_frame, entries = len(log.sites) * length, np.arange(length)
        loops = log.site[iterations].astype(int)
        packed = np.sort(frames[iterations] * per_frame + loops * length + iterations)
        starts = frames * per_frame + self._loops * length
        latest = packed[packed.searchsorted(starts + entries) - 1] - starts
        is_in_loop = (self._loops >= 0) & (latest >= 0) & (latest < entries)
        return np.where(is_in_loop, latest, call_of_frame[frames])

    def _with_ancestors(self, hashes: Hashes) -> Hashes:
        """Mix the hashes of each entry's ancestors into its own, by pointer doubling."""
        above, factor = self.parents.copy(), np.array([_MULTIPLIER])
        while len(inner := np.flatnonzero(above >= 0)):
            hashes[inner] += hashes[above[inner]] * factor
            above[inner], factor = above[above[inner]], factor * factor
        return hashes

    def with_descendants(self, flags: Flags) -> Flags:
        """Set the flag of every entry that has a flagged ancestor."""
        above = self.parents.copy()
        while len(inner := np.flatnonzero((above >= 0) & ~flags)):
            flags[inner] = flags[above[inner]]
            above[inner] = above[above[inner]]
        return flags

    def closings(self, other: "AlignedRun") -> Entries:
        """Return, for each site, the entry of this run from which either run leaves it out."""
        found = np.full(len(self.log.sites), self.history.length)
        beside = other.beside() if other.log.closed else found
        for site, entry in other.log.closed.items():
            if other.codes[site]:
                found[self.codes == other.codes[site]] = beside[min(entry, len(beside)) - 1]
        for site, entry in self.log.closed.items():
            found[site] = min(found[site], entry)
        return found

    def find_unsure(self, other: "AlignedRun") -> None:
        """Set `is_unsure` and `cut`."""
        log, length, closings = self.log, self.history.length, self.closings(other)
        by_site = np.array([closings[[n, *site.blocks]].min() for n, site in enumerate(log.sites)])
        # Outside any loop, -1 picks the "unseen" site, which never closes.
        unsure_from = np.minimum(by_site[log.site], by_site[self._loops])

        # What a function calls once it is left out seems to be called by its own caller.
        first_closed = closings[[site.kind == "entry" for site in log.sites]].min(initial=length)
        for run, opposite in ((self, other), (other, self)):
            is_closed = run.closings(opposite) < run.history.length
            calling_codes = run.call_codes[is_closed[run.log.site[run.calls]]]
            indirect = self.calls[np.isin(self.call_codes, calling_codes)]
            unsure_from[indirect] = np.minimum(unsure_from[indirect], first_closed)

        is_unsure = self.with_descendants((np.arange(length) >= unsure_from) | (log.frame == 0))
        if other.log.run.stopped:
            is_unsure[other.beside()[-1] + 1 :] = True
        if (refused := _first_refused(log)) is not None:
            self.cut = refused
        if (refused := _first_refused(other.log)) is not None:
            self.cut = min(self.cut, other.beside().item(refused - 1) + 1 if refused else 0)
        is_unsure[self.cut :] = True
        self.is_unsure = is_unsure


def _first_refused(log: Log) -> int | None:
    """Return the earliest entry that a refusal may have changed. The system does not say which."""
    run, last = log.run, len(log.site) - 1
    is_send = any(refusal.kind != "write" for refusal in run.refusals)
    suspects = [event[1] for event in run.events if event[0] == "sent" and is_send]
    if "children" in log.notes and run.refusals:
        suspects.append(log.notes["children"])
    # Python's own writes are diverted, and so change nothing that it does.
    if suspects or is_send or run.ending == Refused():
        return min([*suspects, last])
    return None


def _hashed(numbers: NDArray[Any]) -> Hashes:
    """Scramble each number, with a shortened SplitMix64 mix."""
    mixed = (numbers.astype(np.uint64) + np.uint64(2)) * _MULTIPLIER
    mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray(mixed ^ (mixed >> np.uint64(29)))
