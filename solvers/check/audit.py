"""What any recorded program's grid helpers are seen to do wrong."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from solvers.check.report import Report
from solvers.check.trial import Trial
from solvers.orientation import PHRASE, Orientation
from solvers.recorder.changes import turns
from solvers.recorder.grid import Grid
from solvers.recorder.say import quoted, subject_of
from solvers.recorder.state import Result, Shown
from solvers.recorder.traced import Traced
from solvers.words import listed

_TURNING = re.compile(r"rot|turn|flip|transpos|^c?cw$|orient|variant", re.IGNORECASE)
_CALL_STEPS = 50  # that are searched, back from the end of a call


class Suspect(NamedTuple):
    """Where a trace first goes wrong, by its step's number, and the grid that should be there.

    `line` is given if it is not the step's own. It `is_cause` unless it may well be harmless.
    """

    step: int
    text: str
    truth: Grid | None = None
    line: int = 0
    is_cause: bool = True


class Evidence:
    """A failing run as it was recorded, and what has been found from outside."""

    def __init__(self, traced: Traced, trial: Trial, part: int, report: Report) -> None:
        self.traced, self.trace = traced, traced.trace(False)
        self.trial, self.model, self.part, self.report = trial, trial.case.model, part, report

    @cached_property
    def grids(self) -> list[Shown]:
        steps = (self.trace.steps[index] for index in self.trace.moves)
        return [step.state.shown for step in steps if step.kind == "grid"]

    @cached_property
    def calls(self) -> dict[str, list[Result]]:
        """By function, what came of each call that was given one grid."""
        calls: dict[str, list[Result]] = {}
        for result in self.trace.steps[0].state.whole.results:
            calls.setdefault(result.function, []).append(result)
        return calls

    @cached_property
    def helpers(self) -> dict[str, list[Result]]:
        """The same, without the arguments that were only left as they were."""
        made = {name: [*filter(_is_made, results)] for name, results in self.calls.items()}
        return {name: results for name, results in made.items() if results}

    def step_making(self, result: Result) -> int:
        """The first step of a call at which its result is in sight; its last line may do more."""
        made = result.step
        for number in range(result.step - 1, max(result.step - _CALL_STEPS, 0), -1):
            step, origin = self.trace.steps[number - 1], self.trace.origins[number - 1]
            if origin is None or origin.function != result.function or origin.line == origin.start:
                break
            made = number if step.kind == "grid" and step.state.shown.grid is result.grid else made
        return made

    def fields(self, step: int) -> Any:
        return self.trace.steps[step - 1].fields

    def source(self, step: int, line: int = 0) -> str:
        """The text of a step's line, or of another in its file."""
        fields = self.fields(step)
        lines = self.traced.sources[fields["file"]].split("\n")
        return "".join(lines[(line or fields["line"]) - 1 :][:1]).strip()


def _is_made(result: Result) -> bool:
    return not result.is_in_place or result.grid is not result.given.grid


def turned(grid: Grid, turn: Orientation) -> Grid | None:
    return None if grid.cells is None else Grid(turn.apply(grid.cells), grid.is_text)


def _turns_given(results: Sequence[Result]) -> set[Orientation]:
    """The orientations that a helper gives, going by the grids that are not symmetric."""
    returned = [each for each in results if not each.is_in_place] or results
    fits = [turns(each.given.grid, each.grid) for each in returned[:500]]
    return {each[0] for each in fits if len(each) == 1} if all(fits) else set()


def faulty_helpers(evidence: Evidence) -> Iterator[Suspect]:
    """Turning helpers whose result is no orientation, the innermost first; then those in place."""
    helpers = {name: each for name, each in evidence.helpers.items() if _TURNING.search(name)}
    wrong = [next(filter(_is_no_turn, results[:200]), None) for results in helpers.values()]
    for result in sorted(filter(None, wrong), key=lambda result: result.step)[:1]:
        given = result.given.grid
        text = (
            f"{quoted(result.function)} is no orientation at all: what it makes of "
            f"{subject_of(result.given)} is no turn or flip of it"
            f"{f', and is {result.grid}' * (sorted(given.shape) != sorted(result.grid.shape))}."
        )
        yield Suspect(evidence.step_making(result), text, nearest_turn(given, result.grid))
    for name, results in helpers.items():
        changed = {each.step for each in results if each.is_in_place and each.given.name}
        for result in results[:50]:
            if result.step in changed and not result.is_in_place and "." not in result.argument:
                text = f"{quoted(name)} changes its argument {quoted(result.argument)} as well."
                yield Suspect(result.step, text, is_cause=False)
                break


def _is_no_turn(result: Result) -> bool:
    old, new = result.given.grid, result.grid
    is_alike = (old.cells is None) == (new.cells is None) and old.is_text == new.is_text
    is_near = all(
        abs(a - b) <= 1 for a, b in zip(sorted(old.shape), sorted(new.shape), strict=True)
    )
    return (
        is_alike and is_near and min(old.shape) > 3 and not turns(old, new) and not result.is_tile
    )


def nearest_turn(old: Grid, new: Grid) -> Grid | None:
    if old.cells is None or new.cells is None:
        return None
    alike = [cells for turn in Orientation if (cells := turn.apply(old.cells)).shape == new.shape]
    best = max(alike, key=lambda cells: (cells == new.cells).sum(), default=None)
    return None if best is None else Grid(best, old.is_text)


def misnamed(evidence: Evidence, word: str, right: Sequence[Orientation]) -> Iterator[Suspect]:
    """A helper with this word in its name that never gives one of these orientations."""
    for name, results in evidence.helpers.items():
        given = _turns_given(results) if re.search(word, name, re.IGNORECASE) else set()
        # What is told how far to turn may well be told to turn twice, or not at all.
        asked = {Orientation.IDENTITY, *(turn.then(turn) for turn in right)}
        odd = given - asked if results[0].has_options else given
        if len(odd) == 1 and given.isdisjoint(right):
            first = next(r for r in results if odd.intersection(turns(r.given.grid, r.grid)))
            does = listed((PHRASE[turn] for turn in sorted(given)), last="or")
            text = f"{quoted(name)} gives its grid {does} every time, despite its name."
            truth = turned(first.given.grid, right[0])
            text = text.replace("kept as given", "back unchanged")
            yield Suspect(evidence.step_making(first), text, truth)
