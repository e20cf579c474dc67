"""A known mistake: what it is, and the faulty solves that it makes of a puzzle."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from solvers.steps.solver import Solver


@dataclass(frozen=True)
class MistakeReplay:
    """A solver that makes a mistake, and the correct one to compare it with.

    Both make the same free choices, such as the starting corner, which `variant` describes.
    """

    correct: Solver[Any]
    faulty: Solver[Any]
    #: The function that was swapped in. Its faulty line ends with `# the mistake`, or is its last.
    rule: Callable[..., object] | None = None
    variant: str = ""

    @property
    def is_wrong(self) -> bool:
        """Whether the result is wrong."""
        return self.is_wrong_in(1) or self.is_wrong_in(2)

    def is_wrong_in(self, part: int) -> bool:
        theirs, right = self.faulty.result, self.correct.result
        keys = ("part1",) if part == 1 else ("part2", "picture")
        return any(theirs.get(key) != right.get(key) for key in keys)


@dataclass(frozen=True)
class Mistake:
    """A common mistake: what is `wrong`, the `sign` by which to recognise it, and its `fix`.

    A `hidden` one passes the puzzle's small example, and fails on real inputs.
    """

    name: str
    replays: Callable[[Any], Iterable[MistakeReplay]]
    wrong: str
    sign: str
    fix: str
    hidden: bool = False

    @property
    def text(self) -> str:
        return f"{self.wrong} {self.sign} Fix: {self.fix}"

    def telling(self, model: Any) -> MistakeReplay:
        """Return the first variant that goes wrong on this puzzle, or failing that the first."""
        replays = list(self.replays(model))
        return next((replay for replay in replays if replay.is_wrong), replays[0])
