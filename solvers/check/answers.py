"""Judge answers, and find the known mistakes that give exactly them."""

from solvers.check.case import Case, Given
from solvers.check.report import Match, Report
from solvers.words import clipped, listed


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
    notes = [verdict_on(part, given[part], case.expected[part]) for part in sorted(given)]
    report = Report(notes=notes, parts=sorted(given))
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
