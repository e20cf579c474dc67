"""A known mistake: what it is, and the faulty solves that it makes of a puzzle."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from solvers.steps.solve import Solve


@dataclass(frozen=True)
class Replay:
    """A faulty solve, beside the correct one that makes the same free choices: `variant`."""

    correct: Solve[Any]
    faulty: Solve[Any]
    rule: Callable[..., object] | None = None  # the function that was swapped in
    variant: str = ""

    @property
    def bites(self) -> bool:
        """Whether the result is wrong."""
        theirs, right = self.faulty.result, self.correct.result
        return any(theirs.get(key) != right.get(key) for key in ("part1", "part2", "picture"))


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
