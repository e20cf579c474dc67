"""A known mistake: what it is, and the faulty solves that it makes of a puzzle."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

from solvers.steps.step import CHAPTER, Step

Solve = Callable[[int], Iterator[Step[Any]]]  # from a level to the steps


def last_step(solve: Solve) -> Step[Any]:
    return deque(solve(CHAPTER), maxlen=1).pop()


@dataclass(frozen=True)
class Replay:
    """A faulty solve, beside the correct one that makes the same free choices: `variant`."""

    correct: Solve
    faulty: Solve
    variant: str = ""

    @cached_property
    def end(self) -> Step[Any]:
        """The faulty solve's last step."""
        return last_step(self.faulty)

    @cached_property
    def bites(self) -> bool:
        """Whether the result is wrong."""
        right = last_step(self.correct).fields
        return any(
            self.end.fields.get(key) != right.get(key) for key in ("part1", "part2", "picture")
        )


@dataclass(frozen=True)
class Mistake:
    """`hidden` ones pass the puzzle's small example, and fail on real inputs."""

    name: str
    replays: Callable[[Any], Iterable[Replay]]
    wrong: str
    sign: str
    mend: str
    hidden: bool = False

    @property
    def text(self) -> str:
        return f"{self.wrong} {self.sign} Mend: {self.mend}"

    def telling(self, model: Any) -> Replay:
        """The first variant that goes wrong on this puzzle, or failing that the first."""
        replays = list(self.replays(model))
        return next((replay for replay in replays if replay.bites), replays[0])


def amended(solve: Solve, change: Callable[[Step[Any]], Step[Any]], kind: str = "done") -> Solve:
    """The same solve, with its steps of one kind changed."""
    return lambda level: (change(step) if step.kind == kind else step for step in solve(level))


def restated(step: Step[Any], text: str, **fields: Any) -> Step[Any]:
    return replace(step, text=text, fields=MappingProxyType({**step.fields, **fields}))
