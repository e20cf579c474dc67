"""The state that a step of a user's trace carries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from solvers.debugger.history.captions import Captions
from solvers.debugger.history.history import Frame, History
from solvers.debugger.history.values import Value
from solvers.debugger.trace.changes import NEW, Change
from solvers.debugger.trace.exhibit import Exhibit, Operand
from solvers.debugger.views.layers import CellsLayer, Composition, GridLayer
from solvers.debugger.views.spec import ViewSpec
from solvers.grids.arrays import Cell, Ints
from solvers.grids.grid import Grid
from solvers.grids.orientation import Orientation
from solvers.jigsaw.model import Pose


@dataclass(eq=False)
class GridEvent:
    """A whole grid that a step reports: its name, and its change from an earlier `source`.

    `author` is the function that made the change, if it was seen to. `step_number` and a symmetric
    turn's name are settled while the trace is built, and nothing changes after that.
    """

    grid: Grid
    name: str = ""
    change: Change = NEW
    source: "GridEvent | None" = field(default=None, repr=False)
    source_name: str = ""
    author: str = ""
    pose: Pose | None = None
    step_number: int = 0  # from 1, as on screen

    @cached_property
    def layer(self) -> GridLayer | CellsLayer:
        if self.grid.cells is None:
            return CellsLayer(self.name, self.grid.dots)
        return GridLayer(self.name, self.grid)


class Helper(NamedTuple):
    """One thing that a function was seen to do, in the `times` that were recorded."""

    function: str
    does: str
    times: int
    more: bool  # whether it went on unrecorded
    #: The index of a step that shows it.
    step: int = 0
    is_odd: bool = False


class CellWrite(NamedTuple):
    """A write to one cell of a picture. `step` is the index of its step."""

    step: int
    name: str
    line: int
    text: str


class Arrangement(NamedTuple):
    """The user's choices in the viewer."""

    #: Their own view, in place of the one that the program states or flipstep proposes.
    view: ViewSpec | None = None
    #: The variable whose changes are the moves.
    pinned: str = ""
    #: Whether pairs are read the other way round.
    is_swapped: bool = False
    #: How the whole picture is flipped.
    turn: Orientation = Orientation.IDENTITY
    #: How many loops further out the moves are counted; or further in, if it is negative.
    loop_shift: int = 0


class Program(Protocol):
    """What can be asked of a recorded program. `program.ProgramTrace` implements it."""

    @property
    def history(self) -> History: ...

    @property
    def entries(self) -> Ints:
        """For each step, the journal's entry that it shows. They never decrease."""

    def levels_for(self, view: ViewSpec | None, shift: int) -> tuple[bytes, list[int]]:
        """Return each step's level under a view, and the lines of the loops that count moves."""

    def step_of(self, entry: int) -> int:
        """Return the index of the step that tells of an entry."""

    def turning_lines(self) -> Sequence[Helper]:
        """Return what each line that turns a grid does."""

    def compared_at(self, state: "StepState") -> Sequence[Operand]:
        """Return the two edges or rows that a step's line compares, if it does."""

    def writes_at(self, state: "StepState", cell: Cell) -> list[CellWrite]:
        """Return every write to this cell of the state's picture, earlier or later, in order."""


class SharedState(NamedTuple):
    """What all steps share. Printed grids have no `history`, and only a program has a `program`."""

    output: str = ""
    helpers: tuple[Helper, ...] = ()
    history: History | None = None
    program: Program | None = None
    #: Returns the picture of a state. Without it, the picture is the state's grid.
    compose: "Callable[[StepState], Composition] | None" = None
    #: The names that a view may use.
    names: Sequence[str] = ()
    captions: Captions | None = None


class StepState(NamedTuple):
    """A moment of a user's run, at an `entry` of its journal.

    `grid_event` is the latest so far, and it is this step's own if it `is_grid_step`. `printed`
    counts the characters of output. It `is_running` while there is a call stack to show.
    """

    shared: SharedState
    entry: int = -1
    grid_event: GridEvent | None = None
    is_grid_step: bool = False
    printed: int = 0
    is_running: bool = False
    changed: tuple[str, ...] = ()
    arrangement: Arrangement = Arrangement()
    #: The index of the latest state that was yielded or printed.
    frame: int = -1
    exhibit: Exhibit | None = None

    @property
    def frames(self) -> list[Frame]:
        """The call stack from the inside out, and then the top level of any other file."""
        history = self.shared.history
        return history.in_scope(self.entry) if history else []

    def variables(self, frame: Frame) -> dict[str, Value]:
        return self.shared.history.variables(frame, self.entry) if self.shared.history else {}

    def text_of(
        self, value: Value, name: str = "", holders: Sequence[Value] = ()
    ) -> tuple[str, str]:
        """Return a value's short text, and any note on it. See `Captions`."""
        captions = self.shared.captions
        return (
            (captions.text(value), captions.note(value, name, holders))
            if captions
            else (value.text, "")
        )

    @property
    def composition(self) -> Composition:
        if self.shared.compose:
            return self.shared.compose(self)
        return Composition((self.grid_event.layer,) if self.grid_event else (), is_alone=True)

    @property
    def transformation(self) -> GridEvent | None:
        """This step's grid, if it has just been turned, folded or cropped."""
        event = self.grid_event if self.is_grid_step else None
        return event if event and event.change.kind in ("turn", "fold", "crop") else None

    def writes_at(self, cell: Cell) -> list[CellWrite]:
        program = self.shared.program
        return program.writes_at(self, cell) if program and not self.composition.is_alone else []
