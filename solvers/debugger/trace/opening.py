"""The step that shows best what a program does."""

from collections.abc import Callable, Sequence

import numpy as np

from solvers.debugger.views.layers import BoardLayer, CellsLayer, Composition, GridLayer
from solvers.grids.arrays import Ints
from solvers.grids.points import Extent

_LONG, _PHASES = 10, 6  # moves that make a phase long, and how many such are looked at
_LATE = (0, 0.01, 0.1, 0.4)  # shares of a phase, from its end
_REAL = 30  # cells along a side, which few examples have


def telling_step(
    moves: Ints, phases: Sequence[Ints], picture_at: Callable[[int], Composition]
) -> int:
    """Return a step with much variety, late in the first long phase on the real input."""
    long = [phase for phase in phases if len(phase) >= _LONG][:_PHASES]
    if not long and not len(moves):
        return 0
    phase = max(long, key=lambda it: _size(picture_at(it.item(-1)))) if long else moves
    late: list[int] = [phase.item(-1 - int(share * len(phase))) for share in _LATE]
    return max(dict.fromkeys(late), key=lambda index: variety_of(picture_at(index)))


def _size(picture: Composition) -> tuple[bool, bool, int]:
    """Return a key that puts a real input before an example, and a search before its parsing."""
    sides = [0]
    for layer in picture.layers:
        sides += layer.grid.shape if isinstance(layer, GridLayer) else ()
        sides += Extent.of(layer.cells).shape if isinstance(layer, CellsLayer) else ()
    return max(sides) >= _REAL, len(picture.layers) > 1, min(max(sides), _REAL)


def variety_of(picture: Composition) -> int:
    """Return a coarse count of what there is to see, so that the latest wins unless it is dull."""
    count = 0
    for layer in picture.layers:
        if isinstance(layer, GridLayer) and layer.grid.cells is not None:
            _, counts = np.unique(layer.grid.cells, return_counts=True)
            count += 2 * (counts.max() < 0.98 * counts.sum())
        elif isinstance(layer, CellsLayer):
            count += (len(layer.cells) > 1) + (len(layer.cells) > _LONG)
        elif isinstance(layer, BoardLayer):
            count += len(layer.slots)
    return int(count)
