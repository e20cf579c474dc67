"""The state that a step of a user's trace carries."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from solvers.debugger.history.history import Frame, History
from solvers.debugger.history.values import Value
from solvers.debugger.trace.changes import NEW, Change
from solvers.debugger.trace.layers import Arrangement, CellsLayer, Composition, GridLayer
from solvers.grids.arrays import Cell, Ints
from solvers.grids.grid import Grid
from solvers.jigsaw.model import Pose


@dataclass(eq=False)
class Shown:
    """A grid as one step brought it up: under a name, and by some change from an earlier one.

    `author` is the function that made the change, if it was seen to. `step` and a symmetric turn's
    name are settled while the trace is built, and nothing changes after that.
    """

    grid: Grid
    name: str = ""
    change: Change = NEW
    source: "Shown | None" = field(default=None, repr=False)
    source_name: str = ""
    author: str = ""
    pose: Pose | None = None
    step: int = 0


class Helper(NamedTuple):
    """One thing that a function was seen to do with grids, in the `times` that were recorded."""

    function: str
    does: str
    times: int
    more: bool  # whether it went on unrecorded


class Write(NamedTuple):
    """A write to one cell of a picture. `step` is the index of its step."""

    step: int
    name: str
    line: int
    text: str


class Program(Protocol):
    """What can be asked of a recorded program. `program.py` has the one that there is."""

    @property
    def history(self) -> History: ...

    @property
    def entries(self) -> Ints:
        """For each step, the journal's entry that it shows. They never decrease."""

    def compose(self, state: "Situation") -> Composition: ...

    def writes_at(self, state: "Situation", cell: Cell) -> list[Write]:
        """Every write to this cell of the state's picture, earlier or later, in order."""


class Whole(NamedTuple):
    """What is the same for every step. Printed frames have no `history`, and no `program`."""

    output: str = ""
    helpers: tuple[Helper, ...] = ()
    history: History | None = None
    program: Program | None = None


class Situation(NamedTuple):
    """`shown` is the latest grid that a step named, which `is_named_now` on that very step.

    `printed` counts characters of output. It `is_running` while there is a call stack to show.
    """

    whole: Whole
    entry: int = -1
    shown: Shown | None = None
    is_named_now: bool = False
    printed: int = 0
    is_running: bool = False
    changed: tuple[str, ...] = ()
    arrangement: Arrangement = Arrangement()

    @property
    def frames(self) -> list[Frame]:
        """The call stack from the inside out, and then the top level of any other file."""
        history = self.whole.history
        return history.in_scope(self.entry) if history else []

    def variables(self, frame: Frame) -> dict[str, Value]:
        return self.whole.history.variables(frame, self.entry) if self.whole.history else {}

    @property
    def composition(self) -> Composition:
        if self.whole.program:
            return self.whole.program.compose(self)
        return Composition((layer_of(self.shown),) if self.shown else ())


def layer_of(shown: Shown) -> GridLayer | CellsLayer:
    if shown.grid.cells is None:
        return CellsLayer(shown.name, shown.grid.dots)
    return GridLayer(shown.name, shown.grid)
