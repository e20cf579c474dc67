"""Choose how to read an unclear output: by what follows the truth as the input changes."""

from collections.abc import Sequence

from solvers.debugger.check.outcome import PartAnswer, Unreadable
from solvers.debugger.check.reading.places import Place, places_in
from solvers.debugger.check.reading.statements import StatedValue, Weight
from solvers.debugger.check.result import Question, Result

_FOLLOWED = 2  # other inputs on which a number must be right, since one may be chance
_USUALLY, _CLOSE = 0.8, 0.1


def open_parts(first: Result, question: Question) -> list[int]:
    """Return the parts of a run that might be read in some other way."""
    parts = [it for it in question.parts if isinstance(first.case.expected[it], int)]
    return [it for it in parts if it not in question.patterns and _is_open(first, it)]


def _is_open(first: Result, part: int) -> bool:
    outcome = first.outcomes[part]
    if first.is_unplaced:
        return not first.is_right
    if not isinstance(outcome, PartAnswer):
        return isinstance(outcome, Unreadable) and bool(outcome.candidates)
    # A program that calls one number its answer is believed.
    place = _place_of(first, outcome)
    is_only_one = place is not None and place._replace(which=1) not in _places(first)
    is_stated = place and is_only_one and _places(first)[place].weight >= Weight.WORDED
    return place is not None and not outcome.is_right and not is_stated


def _places(result: Result) -> dict[Place, StatedValue]:
    return places_in(result.stdout) | places_in(result.stderr)


def _place_of(result: Result, answer: PartAnswer) -> Place | None:
    found = places_in(answer.stream).items()
    return next(
        (at for at, it in found if (it.line, it.value) == (answer.line, answer.value)), None
    )


def best_reading(first: Result, others: Sequence[Result], question: Question) -> Question:
    """Return the question with a place for each open part, or with None if it has no answer."""
    evidence, parts = _Evidence(first, others), open_parts(first, question)
    places: dict[int, Place | None] = {}
    if question.likelier in parts:  # the user or the program has said which it answers
        true = first.case.expected[other := 3 - question.likelier]
        is_given = true in (it.value for it in _places(first).values())
        places = {other: None} if other in parts and (first.is_unplaced or not is_given) else {}
    evidence.take(*(_place_of(first, it) for n, it in first.answers.items() if n not in parts))
    # A faulty part 2 often gives part 1's answer, and seldom is it the other way round.
    for part in sorted(set(parts) - places.keys(), reverse=True):
        if place := evidence.follower(part):
            places[part] = evidence.take(place)
    left = [it for it in parts if it not in places]
    if first.is_unplaced:  # its one number, if it is any part's, is the only one's
        [(part, answer)] = first.answers.items()
        if first.case.puzzle.name == "mirrors" and not (question.likelier or _is_near(first, part)):
            part = 1  # which is where a program that has never been right most likely is

        lone = evidence.take(_place_of(first, answer))
        places |= {it: lone if it == part and not any(places.values()) else None for it in left}
    elif evidence.is_enough:
        places |= evidence.never_right(left)
    return question._replace(places=places)


def _is_near(first: Result, part: int) -> bool:
    """Return whether a wrong answer is close to this part's, or is one that a mistake gives."""
    is_close = abs(first.error(part) or 0) <= _CLOSE * first.case.expected[part]
    return bool(is_close or first.case.giving({part: first.values[part]}))


class _Evidence:
    """The numbers at each place of the user's own run, in it and in the others."""

    def __init__(self, first: Result, others: Sequence[Result]) -> None:
        self._first, self._free = first, _places(first)
        self._others = [(it, found) for it in others if (found := _places(it))]
        self._last = max(self._free.values(), key=lambda it: (it.line, it.column), default=None)
        self._has_right_part = bool(first.right_parts)
        self.is_enough = len(self._others) > _FOLLOWED

    def take(self, *places: Place | None) -> Place | None:
        """Keep these numbers from being read as another part, and return the first place."""
        taken = [self._free.get(it) for it in places if it]
        self._free = {at: it for at, it in self._free.items() if it not in taken}
        return next(iter(places), None)

    def _values(self, place: Place) -> list[tuple[Result, int | str]]:
        return [(it, found[place].value) for it, found in self._others if place in found]

    def _is_read(self, place: Place) -> bool:
        return place in (_place_of(self._first, it) for it in self._first.answers.values())

    def follower(self, part: int) -> Place | None:
        """Return the place that holds the true answer on most other inputs, if one may be meant."""
        ranks = {}
        for place, own in self._free.items():
            count = sum(value == it.case.expected[part] for it, value in self._values(place))
            is_right = own.value == self._first.case.expected[part]
            may_be_wrong = count > _FOLLOWED and (
                self._is_read(place) or self._could_be(place, part)
            )
            if may_be_wrong or (is_right and count >= _FOLLOWED):
                ranks[place] = is_right, count
        best = max(ranks, key=ranks.__getitem__, default=None)
        self._has_right_part |= bool(best and ranks[best][0])
        return best

    def _varies(self, place: Place) -> bool:
        return any(value != self._free[place].value for _, value in self._values(place))

    def _could_be(self, place: Place, part: int) -> bool:
        """Return whether its numbers change with the input, and are of the answer's size."""
        fits: list[bool] = []
        for it, value in ((self._first, self._free[place].value), *self._values(place)):
            expect = it.case.judging.expectation(it.case.model)
            is_in_range = value in expect.ranges[part] and value not in expect.strays
            fits.append(is_in_range or (bool(fits) and value == 0))  # as when nothing is found
        return self._varies(place) and fits[0] and sum(fits) >= _USUALLY * len(fits)

    def never_right(self, parts: Sequence[int]) -> dict[int, Place | None]:
        """Return the places of parts that no number follows, where only one reading is left."""
        found: dict[int, Place | None] = {}
        for part in parts:
            answer = self._first.answers.get(part)
            read = _place_of(self._first, answer) if answer else None
            read = read if read and read in self._free and self._varies(read) else None
            from_end = [it for it in self._free if isinstance(it.which, int) and it.which < 0]
            possible = {self._free[it]: it for it in from_end if self._could_be(it, part)}
            numbers = sorted(possible, key=lambda it: (it.line, it.column))
            # Beside a right answer, a number is only taken for a wrong one if it ends the output.
            is_meant = not self._has_right_part or (part == 2 and numbers[-1:] == [self._last])
            is_clear = is_meant and len(numbers) in (1, len(parts) - parts.index(part))
            is_alone = len({self._free[it] for it in from_end if self._varies(it)}) <= len(parts)
            if read and (self._free[read] in possible or (is_alone and not is_clear)):
                found[part] = self.take(read)
            elif is_clear:
                found[part] = self.take(possible[numbers[0]])
            elif not (is_meant and numbers):
                found[part] = None
        return found
