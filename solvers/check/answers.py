"""Judge answers, and find the known mistakes that give exactly them."""

from solvers.check.case import Case, Given
from solvers.check.report import Report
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


def check_answers(case: Case, given: Given, data: bytes = b"") -> Report:
    notes = [verdict_on(part, given[part], case.expected[part]) for part in sorted(given)]
    report = Report(notes=notes, parts=sorted(given))
    if any(value != case.expected[part] for part, value in given.items()):
        report.verdict = "wrong"
        for part, value in given.items():
            if value == case.expected[3 - part] != case.expected[part]:
                report.notes.append(
                    f"What you give for part {part} is the answer to part {3 - part}."
                )
        report.matches = case.giving(given)
        account_for(case, given, data, report)
        explain(case, report)
    return report


def account_for(case: Case, given: Given, data: bytes, report: Report) -> None:
    wrong = {part: value for part, value in given.items() if value != case.expected[part]}
    account = case.diagnose.account_for(case, wrong, data)
    report.add(account)
    report.is_certain = account.is_certain
    report.notes += ["The known mistakes were not tried: this input is too large."] * case.is_vast


def explain(case: Case, report: Report) -> None:
    """Add where the mistake bites, if one is named, or the places that all of them agree on."""
    places = [case.diagnose.bites(case.model, match) for match in report.matches]
    is_sure = report.is_certain and report.verdict == "wrong"
    if is_sure and places and all(each.findings == places[0].findings for each in places):
        report.add(Report(findings=places[0].findings))
    if report.named:
        report.notes += [f"{report.named.mistake.name} {note}" for note in places[0].notes]
