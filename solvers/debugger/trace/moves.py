"""Group the changes to a picture into moves: one for each iteration of the loop that
advances it.
"""

from typing import NamedTuple

import numpy as np

from solvers.debugger.history.history import Entries, History, merged
from solvers.debugger.proposals.loops import SHORT, Loops
from solvers.debugger.trace.changing import Changes


class Moves(NamedTuple):
    """The last change of each move; those of them that end a sweep; and the loops that count."""

    ends: Entries
    sweep_ends: Entries
    loops: list[int]


def moves_of(history: History, loops: Loops, changes: Changes, shift: int = 0) -> Moves:
    """Return the moves. With a `shift`, they are counted so many loops further out, or in."""
    own = {site: _loop_of(loops, site, it.what) for site, it in changes.items()}
    groups: dict[tuple[int | None, int | None], list[int]] = {}
    for site, loop in own.items():
        around = [it for it in loops.around(site) if loops.iterations(it) > 1]
        if loop is None:  # a sweep is part of whatever move it lies in
            loop = next((it for it in around if it in own.values()), None)
        place = (around.index(loop) if loop in around else len(around)) + shift
        if place < 0 or not around:
            groups.setdefault((None, None), []).append(site)
        else:
            key = (around[place], None) if place < len(around) else (None, around[-1])
            groups.setdefault(key, []).append(site)
    ends, sweep_ends = [], []
    for (loop, sweep), sites in groups.items():
        entries = merged(changes[site].entries for site in sites)
        if loop is not None:
            moves = _starts_of(history, loop).searchsorted(entries, "right")
        elif sweep is not None:
            parents = map(history.entries_of, history.log.sites[sweep].blocks[-2:-1])
            moves = merged(parents).searchsorted(entries, "right")
        else:
            moves = np.arange(len(entries))
        lasts = np.flatnonzero(np.diff(moves, append=-1))
        ends.append(entries[lasts])
        sweep_ends.append(
            entries[lasts[(np.diff(lasts, prepend=-1) > 3 * SHORT) | (sweep is not None)]]
        )
    counting = [loop for loop, _ in groups if loop is not None]
    return Moves(np.unique(merged(ends)), np.unique(merged(sweep_ends)), counting)


def _loop_of(loops: Loops, site: int, what: str) -> int | None:
    innermost = next((it for it in loops.around(site) if loops.iterations(it) > 1), None)
    if what in ("board", "carried") or (
        what == "marker" and innermost is not None and loops.advances(innermost)
    ):
        return innermost
    return loops.move_loop(site, what == "whole")


def _starts_of(history: History, loop: int) -> Entries:
    """Return an entry at the start of each iteration.

    Once they are no longer recorded, a write that each one made exactly once marks them.
    """
    log, starts = history.log, history.entries_of(loop)
    if loop not in log.closed:
        return starts
    runs = (
        history.entries_of(n)
        for n, it in enumerate(log.sites)
        if it.kind == "write" and loop in it.blocks
    )
    marks = [(abs(int(it.searchsorted(starts[-1])) - len(starts)), it) for it in runs if len(it)]
    nearest = min(marks, key=lambda mark: mark[0], default=(0, starts))[1]
    return np.append(starts, nearest[nearest > log.closed[loop]])
