"""The step that shows best what a program does."""

from collections.abc import Callable, Sequence

from solvers.debugger.trace.picture.composer import Selection
from solvers.debugger.trace.picture.layers import CellsLayer
from solvers.grids.arrays import Ints

_LONG, _PHASES = 10, 6  # moves that make a phase long, and how many such are looked at
_LATE = (0, 0.01, 0.1, 0.4)  # shares of a phase, from its end
_REAL = 30  # cells along a side, which few examples have


def telling_step(
    moves: Ints, phases: Sequence[Ints], stage_of: Callable[[int], Selection], ends_well: bool
) -> int:
    """Return a step late in the first long phase on the real input; its last if it `ends_well`."""

    def size(phase: Ints) -> int:
        held = stage_of(phase.item(-1)).held
        return min(max((max(layer.figure.shape) for layer in held), default=_REAL), _REAL)

    def fullness(index: int) -> int:
        """Return the digits in the count of cells, so that the latest wins unless it has few."""
        layers = stage_of(index).composition.layers
        return len(str(sum(len(layer.cells) for layer in layers if isinstance(layer, CellsLayer))))

    long = [phase for phase in phases if len(phase) >= _LONG][:_PHASES]
    if not long:
        return int(moves.max(initial=0))
    phase = max(long, key=size)
    late: list[int] = [phase.item(-1 - int(share * len(phase))) for share in _LATE]
    return late[0] if ends_well else max(late, key=fullness)
