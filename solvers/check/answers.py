"""Judge answers, and find the known mistakes that give exactly them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from solvers.check.report import Match, Report
from solvers.puzzles import Puzzle, mistakes_of, part_of
from solvers.words import clipped, listed

Given = Mapping[int, int | str]


class Case:
    """A puzzle with its right answers, and what each known mistake makes of it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.model = puzzle, puzzle.model
        answers = puzzle.answers()
        self.expected: dict[int, Any] = {1: answers.part1, 2: answers.part2}
        self.diagnose = part_of(puzzle.name, "diagnose")

    @cached_property
    def suspects(self) -> list[Match]:
        """Every variant of every mistake."""
        mistakes = mistakes_of(self.puzzle.name).values()
        return [Match(m, replay) for m in mistakes for replay in m.replays(self.model)]

    def giving(self, given: Given) -> list[Match]:
        """The mistakes that give all these answers; failing that, any one of the wrong ones."""
        wrong = [{part: value} for part, value in given.items() if value != self.expected[part]]
        if not wrong:
            return []
        return distinct(self._giving(given)) or distinct(
            m._replace(only=min(one)) for one in wrong for m in self._giving(one)
        )

    def _giving(self, given: Given) -> Iterator[Match]:
        for match in self.suspects:
            if all(
                match.replay.end.fields[f"part{part}"] == value for part, value in given.items()
            ):
                yield match


def distinct(matches: Iterable[Match]) -> list[Match]:
    """The first variant of each mistake."""
    first: dict[str, Match] = {}
    for match in matches:
        first.setdefault(match.mistake.name, match)
    return list(first.values())


def verdict_on(part: int, value: int | str, expected: int | str | None) -> str:
    shown = f"Part {part}: {clipped(str(value))}"
    if value == expected:
        return f"{shown} is right."
    if isinstance(value, int) and isinstance(expected, int):
        way = "high" if value > expected else "low"
        return (
            f"{shown} is too {way}, by {clipped(str(abs(value - expected)))}; "
            f"it should be {expected}."
        )
    if expected is None:
        return f"{shown} is wrong: this sheet spells no letters."
    if isinstance(value, str) and isinstance(expected, str) and len(value) == len(expected):
        pairs = enumerate(zip(value, expected, strict=True), 1)
        misread = listed(
            (f"letter {n} is {right}, not {got}" for n, (got, right) in pairs if got != right), 3
        )
        return f"{shown} is wrong ({misread}); it should be {expected}."
    return f"{shown} is wrong; it should be {expected}."


def check_answers(case: Case, given: Given) -> Report:
    report = Report(
        notes=[verdict_on(part, given[part], case.expected[part]) for part in sorted(given)]
    )
    if any(value != case.expected[part] for part, value in given.items()):
        report.verdict = "wrong"
        for part, value in given.items():
            if value == case.expected[3 - part] != case.expected[part]:
                report.notes.append(
                    f"What you give for part {part} is the answer to part {3 - part}."
                )
        explain(case, case.giving(given), report)
    return report


def explain(case: Case, matches: list[Match], report: Report) -> None:
    """Add these mistakes, and the places where they bite if they agree on those."""
    places = [case.diagnose.bites(case.model, match) for match in matches]
    agreed = all(place.findings == places[0].findings for place in places)
    report.add(Report(matches=matches, findings=places[0].findings if places and agreed else []))
    for match, place in zip(matches, places, strict=True):
        report.notes += [f"{match.mistake.name} {note}" for note in place.notes]
