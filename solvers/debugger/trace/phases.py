"""A program's phases: the calls and the outermost loops of what runs only once or twice."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from solvers.debugger.history.history import History

_RARE, _MOST = 2, 200


class Phase(NamedTuple):
    """A phase that begins at `entry`.

    Its `site` ran so many `times`; or more, unless `is_whole`.
    """

    entry: int
    site: int
    times: int
    is_whole: bool


def phases_of(history: History) -> list[Phase]:
    log = history.log
    loops = {
        n: site
        for n, site in enumerate(log.sites)
        if site.kind == "iteration" and len(site.blocks) == 2
    }
    calls: defaultdict[int, defaultdict[int, list[tuple[int, int]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for entry in np.flatnonzero(history.entries_where(["module", "entry"])).tolist():
        caller, line = history.caller_at(entry)
        calls[caller][log.site.item(entry)].append((entry, line))
    phases: list[Phase] = []
    waiting = [(0, -1)]
    for frame, opening in waiting:
        own = [number for number, site in loops.items() if site.blocks[0] == opening]
        for number in own:
            iterations = history.entries_of(number)
            iterations = iterations[log.frame[iterations] == frame]
            if len(iterations) > 1:
                # A call in its condition comes before its first iteration.
                tests = [
                    e
                    for made in calls[frame].values()
                    for e, line in made
                    if line == loops[number].line
                ]
                phases.append(
                    Phase(
                        min([iterations.item(0), *tests]),
                        number,
                        len(iterations),
                        number not in log.closed,
                    )
                )
        for number, made in calls[frame].items():
            spans = [(loops[loop].line, loops[loop].last) for loop in own]
            entries = [entry for entry, line in made if not any(a <= line <= b for a, b in spans)]
            if len(entries) > _RARE:
                phases.append(Phase(entries[0], number, len(entries), number not in log.closed))
            elif len(waiting) < _MOST:
                waiting += [(log.frame.item(entry), number) for entry in entries]
                phases += [Phase(entry, number, 1, True) for entry in entries]
    named = [phase for phase in phases if log.sites[phase.site].kind != "module"]
    named = [p for p in named if p.site in loops or not log.sites[p.site].function.startswith("__")]
    return sorted(named)[:_MOST]
