"""Which steps a page holds, when it cannot hold them all."""

import numpy as np

from solvers.grids.arrays import Ints
from solvers.steps.step import MOVE
from solvers.steps.trace import array_of
from tui.draw.motion import Floats
from tui.export.film import Film

_BEFORE_ERROR = 20  # a step before an error counts as this many times nearer
_AFTER_MOVE = 3  # a step after a move counts as this many times further


def steps_for(film: Film, most: int) -> list[int]:
    """Return about so many indices: the moves, and then the details nearest a move or an error."""
    recording, indices = film.recording, np.arange(film.first, film.last + 1)
    trace, versus = recording.trace, recording.versus
    if len(indices) <= most:
        return list(range(film.first, film.last + 1))
    errors = [it for it in trace.chapters[-2:] if trace.steps[it].kind == "error"]
    helpers = getattr(getattr(trace.steps[0].state, "shared", None), "helpers", ())
    needed = [film.first, film.last, recording.opening, *errors, *trace.notices]
    needed += [helper.step for helper in helpers]
    moves = np.flatnonzero(array_of(trace.levels) <= MOVE)
    moves = np.union1d(moves, np.array(versus.comparison.differences if versus else [], int))
    moves = moves[(moves >= film.first) & (moves <= film.last)]
    # Too many moves are thinned evenly, which leaves some room for the lines before an error.
    room = most - most // 10 * len(errors)
    moves = moves[:: -(-len(moves) // max(room, 1)) or 1]
    distances = _distances(indices, np.union1d(moves, [film.last]))
    for error in errors:
        distances = np.minimum(distances, np.abs(error - indices) / _BEFORE_ERROR)
    nearest = indices[np.argsort(distances, kind="stable")[:most]]
    return sorted({*nearest.tolist(), *(it for it in needed if film.first <= it <= film.last)})


def _distances(indices: Ints, moves: Ints) -> Floats:
    places = moves.searchsorted(indices)
    since = np.where(places > 0, indices - moves[places - 1], np.inf)
    return np.asarray(np.minimum(moves[places] - indices, _AFTER_MOVE * since))
