"""The state that a step of a user's trace carries."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from solvers.jigsaw.model import Pose
from solvers.recorder.changes import NEW, Change
from solvers.recorder.grid import Grid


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


@dataclass(frozen=True, eq=False)
class Call:
    """The line that a function is at, with the call that it came from."""

    file: str
    line: int
    function: str
    caller: "Call | None" = field(default=None, repr=False)
    depth: int = 0

    @property
    def chain(self) -> list["Call"]:
        """From this call out to the first."""
        calls = [self]
        while caller := calls[-1].caller:
            calls.append(caller)
        return calls


class Helper(NamedTuple):
    """One thing that a function was seen to do with grids, in the `times` that were recorded."""

    function: str
    does: str
    times: int
    more: bool  # whether it went on unrecorded


class Result(NamedTuple):
    """What a function made of its one grid `argument`: returned, or left in its place.

    It `has_options` if it takes other arguments too.
    """

    function: str
    step: int
    argument: str
    given: Shown
    grid: Grid
    is_in_place: bool
    is_tile: bool
    has_options: bool


class Whole(NamedTuple):
    """What is the same for every step."""

    output: str = ""
    helpers: tuple[Helper, ...] = ()
    results: tuple[Result, ...] = ()


class Situation(NamedTuple):
    """`held` has the grids that this step gave names to; `printed` counts characters of output."""

    whole: Whole
    shown: Shown | None = None
    call: Call | None = None
    variables: Mapping[str, str] = {}
    changed: tuple[str, ...] = ()
    printed: int = 0
    held: tuple[tuple[str, Shown], ...] = ()
    pinned: str = ""
