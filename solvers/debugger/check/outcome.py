"""How each part of a run came out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from solvers.debugger.check.reading.statements import StatedValue
from solvers.debugger.check.reading.streams import Crash, Stream
from solvers.debugger.running.run import Ending


class AnswerForm(Enum):
    """An answer that is no number or word: the letters as drawn, or a state in the recording."""

    PICTURE = "a picture"
    STATE = "a state"


@dataclass(frozen=True)
class PartAnswer:
    """`is_high` is None unless it is a wrong number. `line` is where it stands in its stream."""

    value: int | str | AnswerForm
    is_right: bool
    is_high: bool | None = None
    stream: Stream = field(default=Stream(""), compare=False)
    line: int = field(default=0, compare=False)
    is_labelled: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class NoAnswer:
    """`instead` is a line that stands in its place, such as "Part 2: None"."""

    instead: str = field(default="", compare=False)
    is_unwritten: bool = False  # the program says so itself, by raising NotImplementedError


@dataclass(frozen=True)
class Raised:
    ending: Ending
    crash: Crash


@dataclass(frozen=True)
class TimedOut:
    pass


@dataclass(frozen=True)
class Unreadable:
    """Nothing is known: any of the `candidates` may be the answer, or the run was never made."""

    candidates: Sequence[StatedValue] = field(default=(), compare=False)
    stream: Stream = field(default=Stream(""), compare=False)


Outcome = PartAnswer | NoAnswer | Raised | TimedOut | Unreadable
