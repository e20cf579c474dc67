"""The `Case`: an input under check, and the interfaces that each puzzle implements for it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Protocol

from solvers import limits
from solvers.debugger.check.judgement import Finding, Judgement, Match
from solvers.debugger.check.mistake import Mistake
from solvers.debugger.check.reading.claims import Expectation
from solvers.debugger.running.run import Event
from solvers.puzzles import Puzzle

Given = Mapping[int, int | str]  # answers, by part


class Judging(Protocol):
    """A puzzle's `judging.py`: it judges printed grids, and explains wrong answers."""

    EXPECTS: str

    def expectation(self, model: Any, /) -> Expectation: ...
    def judge_grid(
        self, case: "Case", text: str, parts: Sequence[int], *, sure: bool = False
    ) -> Judgement | None: ...
    def account_for(self, case: "Case", wrong: Given, data: bytes) -> Judgement: ...
    def first_divergence(self, model: Any, match: Match, /) -> Judgement: ...


class Inputs(Protocol):
    """A puzzle's `inputs.py`: it makes other legal inputs, as text, for the user's `model`."""

    #: How many to run, if there is time, to learn from; and again to test what was learnt.
    POPULATION: int

    def write(self, model: Any, /) -> str: ...
    def size(self, model: Any, /) -> str: ...
    def effort(self, model: Any, /) -> int: ...
    def is_small(self, model: Any, /) -> bool: ...
    def is_cut_from(self, small: Any, model: Any, /) -> bool: ...

    def sizes(self, model: Any, /) -> set[int]:
        """Return the numbers by which a program would show that it counts on this size."""

    def member(self, model: Any, random: Random, is_least: bool, /) -> str:
        """Return a small input whose features are all random. It may have to be the least size."""

    def variation(self, model: Any, random: Random, /) -> str:
        """Return an input that is like this one, and as large."""

    def shrink(self, model: Any, fails: Callable[[str], bool], /) -> None:
        """Offer ever smaller parts of an input, for as long as one `fails`."""

    def oddity(self, model: Any, random: Random, /) -> tuple[str, str, str] | None:
        """Return something that real inputs never have, an input without it, and one with it."""


class Progress(Protocol):
    """How much of a program's final state, such as its board, is right."""

    @property
    def is_wrong(self) -> bool: ...
    @property
    def is_whole(self) -> bool: ...
    @property
    def finding(self) -> Finding: ...


class States(Protocol):
    """A puzzle's `states.py`: it describes the input to the probe, and judges reported states."""

    def world_of(self, model: Any, /) -> tuple[Any, ...]: ...
    def progress_in(self, model: Any, events: Sequence[Event], /) -> Progress | None: ...


class Case:
    """A puzzle input with its right answers, and its puzzle's own code for checking them."""

    def __init__(
        self,
        puzzle: Puzzle,
        judging: Judging,
        inputs: Inputs,
        states: States,
        mistakes: Iterable[Mistake],
    ) -> None:
        self.puzzle, self.model = puzzle, puzzle.model
        self.judging, self.inputs, self.states = judging, inputs, states
        self._mistakes = tuple(mistakes)
        self.answers = puzzle.answers()
        self.expected: dict[int, Any] = {1: self.answers.part1, 2: self.answers.part2}

    @property
    def is_vast(self) -> bool:
        """Whether making every known mistake on it would take minutes."""
        return self.inputs.effort(self.model) > limits.REPLAYED

    @cached_property
    def suspects(self) -> list[Match]:
        """Every variant of every mistake."""
        mistakes = () if self.is_vast else self._mistakes
        return [Match(m, replay) for m in mistakes for replay in m.replays(self.model)]

    def giving(self, given: Given) -> list[Match]:
        """Return the mistakes that give all these answers; failing that, any one of the
        wrong ones.
        """
        wrong = [{part: value} for part, value in given.items() if value != self.expected[part]]
        if not wrong:
            return []
        return distinct(self._giving(given)) or distinct(
            m._replace(only=min(one)) for one in wrong for m in self._giving(one)
        )

    def _giving(self, given: Given) -> Iterator[Match]:
        for match in self.suspects:
            if all(match.replay.faulty.result[f"part{n}"] == value for n, value in given.items()):
                yield match


def distinct(matches: Iterable[Match]) -> list[Match]:
    """Return the first variant of each mistake."""
    first: dict[str, Match] = {}
    for match in matches:
        first.setdefault(match.mistake.name, match)
    return list(first.values())
