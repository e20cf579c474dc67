"""Find the step of a program's trace that shows a line, without making all the others."""

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.check.search.divergence import CodeLine
from solvers.steps.step import MOVE
from solvers.steps.trace import Trace, array_of

_CONFIRMED = 50  # of the nearest steps, since a column only guesses at some
_FAR = 1 << 24  # lines, so that another function is further than any line of this one


def step_at(place: CodeLine, trace: Trace, first: bool) -> int:
    """Return the first or the last step on the nearest line that has any, with a grid
    if it can be.
    """

    def distance(index: int) -> tuple[float, ...]:
        origin = trace.origins[index]
        if origin is None or origin.file != place.file:
            return (float("inf"),)
        return (
            # A comprehension on the very line may be a function of its own.
            origin.function != place.function and origin.line != place.line,
            abs(origin.line - place.line),
            trace.levels[index] != MOVE and first,
        )

    guessed = 2 * _guessed_distances(place, trace)
    if first:
        order = np.argsort(guessed + (array_of(trace.levels) != MOVE), kind="stable")
    else:
        order = trace.last - np.argsort(guessed[::-1], kind="stable")
    # The step that tells of a crash is on a line that the program never got to the end of.
    indices: set[int] = {*order[:_CONFIRMED].tolist(), *trace.chapters[-2:]}
    return 1 + min(sorted(indices, reverse=not first), key=distance)


def _guessed_distances(place: CodeLine, trace: Trace) -> NDArray[np.int32]:
    file, function, line = (trace.columns[name]() for name in ("file", "function", "line"))
    apart = np.array([abs(it - place.line) for it in line.values], np.int32)
    total: NDArray[np.int32] = apart[line.codes]
    is_elsewhere = np.array([it != place.function for it in function.values])[function.codes]
    total[is_elsewhere & (total > 0)] += _FAR
    total[np.array([it != place.file for it in file.values])[file.codes]] += 2 * _FAR
    return total
