"""What was put on the bench, and what it was seen to do."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from solvers.grids.arrays import Shape
from solvers.grids.motions import BitReversal, PairMotion
from solvers.grids.orientation import Orientation

Rows = tuple[str, ...]


class BenchSubject(NamedTuple):
    """A function of a file, or an expression, which may use that file's definitions."""

    file: str = ""
    name: str = ""
    expression: str = ""
    input: str = ""
    timeout: float = 10
    unconfined: bool = False

    def __str__(self) -> str:
        return self.expression or f"{self.file}:{self.name}"


class Reach(Enum):
    """The shapes of grid on which a helper does the same thing."""

    ALL = auto()
    SQUARES = auto()
    SOME_SIZES = auto()


class Doubt(Enum):
    """Why a helper gets no name."""

    NO_GRID = auto()
    NO_ORIENTATION = auto()
    MOVED = auto()  # the points have an orientation's shape, in the wrong place
    UNSTEADY = auto()
    STATEFUL = auto()  # it differs from one of the program's calls to another
    SEARCH = auto()  # it answers yes or no, so the turn may be only where it gave up
    UNRELATED = auto()  # it gives the same for every sample
    IDLE = auto()  # it changed no sample, but they may hold nothing that it acts on
    NO_MOTION = auto()  # it maps positions, but by no turn or flip
    UNTOUCHED = auto()  # an object may keep its orientation beside its grid


@dataclass(frozen=True)
class BenchResult:
    """What a helper was seen to do.

    `turns` has one item for each grid that it gives, and None for one that is no orientation.

    With a `doubt` they are only what was seen on `shapes`. If arguments choose between turns,
    `settings` has those of each turn; otherwise it has those that were tried.
    """

    subject: BenchSubject
    before: Rows
    after: Rows = ()
    turns: tuple[Orientation | None, ...] = ()
    doubt: Doubt | None = None
    reach: Reach = Reach.ALL
    shapes: tuple[Shape, ...] = ()
    is_several: bool = False
    is_chosen: bool = False
    is_cut: bool = False
    changes_argument: bool = False
    in_place: bool = False
    about_origin: bool = False
    result: str = ""  # what it gave, if that was no grid
    takes: str = ""
    is_recorded: bool = False
    pairs: str = ""
    settings: tuple[str, ...] = ()
    motion: PairMotion | BitReversal | None = None  # for a helper that takes no grid
    stale: str = ""  # what it does to a tile's stored edges, as a sentence
    refused: str = ""  # what flipstep did not let the code do, as a sentence

    @property
    def orientation(self) -> Orientation | None:
        return None if self.doubt or self.is_several else self.turns[0]

    @property
    def orientations(self) -> list[Orientation]:
        return [] if self.doubt else [turn for turn in Orientation if turn in self.turns]

    @property
    def missing(self) -> list[Orientation]:
        return [turn for turn in Orientation if turn not in self.orientations]

    @property
    def is_sound(self) -> bool:
        """Whether it is one orientation, or all eight and nothing else."""
        return not self.stale and (
            bool(self.orientation) or not (self.missing or None in self.turns)
        )
