"""The `Solver`, which turns the facts that an algorithm yields into steps.

A fact is a small record of one thing that the algorithm did, such as `Placed(slot, pose)`. Facts
are cheap to make. Sentences and states cost more, so they are only made when a step is wanted.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, TypeAlias, TypeVar

from solvers.steps.step import CHAPTER, DETAIL, State, Step

Result = TypeVar("Result")
#: A generator that yields facts as it works, and then returns a result.
Work: TypeAlias = Generator[object, None, Result]
#: A step's kind, sentence and fields.
Wording = tuple[str, str, dict[str, Any]]
#: For each type of fact, its level and the function that words it, given the state and the fact.
Narration = Mapping[type, tuple[int, Callable[[Any, Any], Wording]]]


def wording(kind: str, text: str, /, **fields: Any) -> Wording:
    """Return a `Wording`, taking the step's fields as keyword arguments."""
    return kind, text, fields


def finish(generator: Work[Result]) -> Result:
    """Run a generator to its end, discarding its facts, and return its result."""
    try:
        while True:
            next(generator)
    except StopIteration as end:
        result: Result = end.value
        return result


@dataclass(frozen=True, eq=False)
class Solver(Generic[State]):
    """A puzzle's algorithm bound to one input. It can be run any number of times.

    A chapter or a move changes the state for all later steps. A detail changes it for its own step
    only, so details can be skipped at no cost.
    """

    #: Starts the algorithm. The last fact that it yields holds the answers.
    facts: Callable[[], Iterator[object]]
    #: The state before the first fact.
    start: State
    #: Returns the state after a fact, given the state before it.
    after: Callable[[State, Any], State]
    narration: Narration

    def step(self, fact: object, state: State) -> Step[State]:
        """Return the step for a fact. `state` must include every chapter and move up to it."""
        level, say = self.narration[type(fact)]
        state = self.after(state, fact) if level == DETAIL else state
        kind, text, fields = say(state, fact)
        return Step(level, kind, text, MappingProxyType(fields), state)

    def steps(self, deepest: int = DETAIL) -> Iterator[Step[State]]:
        """Run the algorithm, and yield its steps down to this level."""
        state = self.start
        for fact in self.facts():
            level = self.narration[type(fact)][0]
            if level < DETAIL:
                state = self.after(state, fact)
            if level <= deepest:
                yield self.step(fact, state)

    @cached_property
    def end(self) -> Step[State]:
        """The last step, with the final state."""
        return deque(self.steps(CHAPTER), maxlen=1).pop()

    @cached_property
    def result(self) -> Mapping[str, Any]:
        """The last step's fields. This is quicker than `end`, as it builds no states."""
        return self.step(deque(self.facts(), maxlen=1).pop(), self.start).fields
