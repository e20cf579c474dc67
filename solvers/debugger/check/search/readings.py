"""Choose how to read an unclear output: by what follows the truth as the input changes."""

from collections.abc import Sequence

from solvers.debugger.check.outcome import PartAnswer, Unreadable
from solvers.debugger.check.reading.places import Place, places_in
from solvers.debugger.check.reading.statements import StatedValue, Weight
from solvers.debugger.check.result import Question, Result

_FOLLOWED = 2  # other inputs on which a number must be right, since one may be chance
_USUALLY = 0.8


def is_unclear(first: Result) -> bool:
    """Return whether a run that is not right might be read in some other way."""
    return not first.is_right and any(_is_open(first, part) for part in first.outcomes)


def _is_open(first: Result, part: int) -> bool:
    outcome = first.outcomes[part]
    if not isinstance(first.case.expected[part], int):
        return False
    if not isinstance(outcome, PartAnswer):
        return isinstance(outcome, Unreadable) and bool(outcome.candidates)
    places = _places(first)
    own = [
        place
        for place, it in places.items()
        if (it.line, it.value) == (outcome.line, outcome.value)
    ]
    is_only_one = any(place.which == -1 for place in own) and any(place.which == 0 for place in own)
    # A program that calls one number its answer is believed.
    is_stated = is_only_one and places[own[0]].weight >= Weight.WORDED
    return not outcome.is_right and (first.is_unplaced or not is_stated)


def _places(result: Result) -> dict[Place, StatedValue]:
    return places_in(result.stdout) | places_in(result.stderr)


def best_reading(first: Result, others: Sequence[Result], question: Question) -> Question:
    """Return the question with a place for each open part, or with None if it has no answer."""
    parts = [part for part in question.parts if part not in question.patterns]
    parts = [part for part in parts if isinstance(first.case.expected[part], int)]
    if not first.is_unplaced:
        parts = [part for part in parts if _is_open(first, part)]
    evidence = _Evidence(first, others)
    places: dict[int, Place | None] = {}
    for part in sorted(parts, key=lambda it: -max(evidence.followed(it).values(), default=0)):
        taken = [evidence.own[it] for it in places.values() if it]
        counts = {
            it: n for it, n in evidence.followed(part).items() if evidence.own[it] not in taken
        }
        if max(counts.values(), default=0) >= _FOLLOWED:
            places[part] = max(counts, key=counts.__getitem__)
    if first.is_unplaced and question.likelier:  # the user or the program has said which it is
        places = {part: it for part, it in places.items() if part == question.likelier}
    for part in (part for part in parts if part not in places):
        taken = [evidence.own[it] for it in places.values() if it]
        places |= evidence.without_truth(part, taken, parts if not taken else [part])
    return question._replace(places=places)


class _Evidence:
    """The numbers at each place of the user's `own` run, in it and in the others."""

    def __init__(self, first: Result, others: Sequence[Result]) -> None:
        self._first, self.own = first, _places(first)
        self._others = [(it, found) for it in others if (found := _places(it))]

    def followed(self, part: int) -> dict[Place, int]:
        """Return, for each place, on how many other inputs it holds the true answer."""
        return {
            place: sum(value == it.case.expected[part] for it, value in self._values(place))
            for place in self.own
        }

    def _values(self, place: Place) -> list[tuple[Result, int | str]]:
        return [(it, found[place].value) for it, found in self._others if place in found]

    def _varies(self, place: Place) -> bool:
        return any(value != self.own[place].value for _, value in self._values(place))

    def _could_be(self, place: Place, part: int) -> bool:
        """Return whether its numbers change with the input, and are of the answer's size."""
        values = [(self._first, self.own[place].value), *self._values(place)]
        fits = [
            value in it.case.judging.expectation(it.case.model).ranges[part] for it, value in values
        ]
        return self._varies(place) and fits[0] and sum(fits) >= _USUALLY * len(fits)

    def without_truth(
        self, part: int, taken: Sequence[StatedValue], parts: Sequence[int]
    ) -> dict[int, Place | None]:
        """Return the place of a part that is never right, if only one number could be meant."""
        outcome = self._first.outcomes[part]
        if len(self._others) <= _FOLLOWED:
            return {}
        if isinstance(outcome, PartAnswer):
            own = [
                p
                for p, it in self.own.items()
                if (it.line, it.value) == (outcome.line, outcome.value)
            ]
            is_answer = any(self._varies(it) and self.own[it] not in taken for it in own)
            if is_answer or (not taken and self._first.run.failed):
                return {}
        elif not isinstance(outcome, Unreadable):
            return {part: None}
        free = [it for it in self.own if self.own[it] not in taken and self._could_be(it, part)]
        numbers = sorted({self.own[it] for it in free}, key=lambda it: (it.line, it.column))
        if len(numbers) > len(parts):
            return {}
        meant = (
            numbers[parts.index(part)] if len(numbers) == len(parts) else next(iter(numbers), None)
        )
        if 0 < len(numbers) < len(parts) and part != parts[-1]:
            meant = None
        return {part: next((it for it in free if self.own[it] == meant), None)}
