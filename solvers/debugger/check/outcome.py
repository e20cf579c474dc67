"""The outcome of one part of the puzzle in one run: an answer, or why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from solvers.debugger.check.reading.statements import StatedValue
from solvers.debugger.check.reading.streams import Crash, Stream
from solvers.debugger.running.run import Ending


class AnswerForm(Enum):
    """The value of an answer that is no number or word: drawn letters, or a recorded state."""

    PICTURE = "a picture"
    STATE = "a state"


@dataclass(frozen=True)
class PartAnswer:
    """A program's answer to one part, and the `line` of the `stream` that it was read from.

    `is_high` is None unless it is a wrong number.
    """

    value: int | str | AnswerForm
    is_right: bool
    is_high: bool | None = None
    stream: Stream = field(default=Stream(""), compare=False)
    line: int = field(default=0, compare=False)
    is_labelled: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class NoAnswer:
    """The program gave no answer. It may have printed a line `instead`, such as "Part 2: None"."""

    instead: str = field(default="", compare=False)
    is_unwritten: bool = False  # the program says so itself, by raising NotImplementedError


@dataclass(frozen=True)
class Raised:
    """The program failed before it answered."""

    ending: Ending
    crash: Crash


@dataclass(frozen=True)
class TimedOut:
    """The program ran out of time before it answered."""


@dataclass(frozen=True)
class Unreadable:
    """The answer is unknown: any of the `candidates` may be it, or the run was never made."""

    candidates: Sequence[StatedValue] = field(default=(), compare=False)
    stream: Stream = field(default=Stream(""), compare=False)


Outcome = PartAnswer | NoAnswer | Raised | TimedOut | Unreadable
