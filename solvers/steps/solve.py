"""A solver yields small facts. Here they become steps, and only when someone asks for them."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, TypeAlias, TypeVar

from solvers.steps.step import CHAPTER, DETAIL, State, Step

Result = TypeVar("Result")
Work: TypeAlias = Generator[object, None, Result]  # yields facts on the way to its result
Words = tuple[str, str, dict[str, Any]]  # a step's kind, sentence and fields
Sayings = Mapping[type, tuple[int, Callable[[Any, Any], Words]]]  # by type of fact, with its level


def words(kind: str, text: str, /, **fields: Any) -> Words:
    return kind, text, fields


def finish(work: Work[Result]) -> Result:
    """The result of some work, with nobody watching."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result


@dataclass(frozen=True, eq=False)
class Solve(Generic[State]):
    """A solver that is ready to run, as often as wanted.

    `after` gives the state that a fact leaves. What a detail does to it lasts for that step only,
    so details cost nothing until they are looked at. The last fact holds the whole result.
    """

    facts: Callable[[], Iterator[object]]
    start: State
    after: Callable[[State, Any], State]
    sayings: Sayings

    def step(self, fact: object, state: State) -> Step[State]:
        """The step for a fact, given the state as of the latest move."""
        level, say = self.sayings[type(fact)]
        state = self.after(state, fact) if level == DETAIL else state
        kind, text, fields = say(state, fact)
        return Step(level, kind, text, MappingProxyType(fields), state)

    def steps(self, deepest: int = DETAIL) -> Iterator[Step[State]]:
        state = self.start
        for fact in self.facts():
            level = self.sayings[type(fact)][0]
            if level < DETAIL:
                state = self.after(state, fact)
            if level <= deepest:
                yield self.step(fact, state)

    @cached_property
    def end(self) -> Step[State]:
        return deque(self.steps(CHAPTER), maxlen=1).pop()

    @cached_property
    def result(self) -> Mapping[str, Any]:
        """The last step's fields, without the cost of any state."""
        return self.step(deque(self.facts(), maxlen=1).pop(), self.start).fields
