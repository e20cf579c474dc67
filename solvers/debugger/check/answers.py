"""Judge answers, and find the known mistakes that give exactly them."""

from solvers.debugger.check.case import Case, Given
from solvers.debugger.check.judgement import Judgement
from solvers.words import clipped, listed

_TELLING = 10**20  # a difference beyond which its digits say nothing


def verdict_on(part: int, value: int | str, expected: int | str | None) -> str:
    shown = f"Part {part}: {clipped(str(value), 30)}"
    if value == expected:
        return f"{shown} is right."
    if isinstance(value, int) and isinstance(expected, int):
        way = "high" if value > expected else "low"
        by = f", by {gap}" if (gap := abs(value - expected)) < _TELLING else ""
        return f"{shown} is too {way}{by}; it should be {expected}."
    if expected is None:
        return f"{shown} is wrong: this sheet spells no letters."
    if isinstance(value, str) and isinstance(expected, str) and len(value) == len(expected):
        pairs = enumerate(zip(value, expected, strict=True), 1)
        misread = listed(
            (f"letter {n} is {right}, not {got}" for n, (got, right) in pairs if got != right), 3
        )
        return f"{shown} is wrong ({misread}); it should be {expected}."
    return f"{shown} is wrong; it should be {expected}."


def judge_answers(case: Case, given: Given, data: bytes = b"") -> Judgement:
    notes = [verdict_on(part, given[part], case.expected[part]) for part in sorted(given)]
    wrong = {part: value for part, value in given.items() if value != case.expected[part]}
    if not wrong:
        return Judgement(notes=notes, parts=sorted(given))
    for part, value in wrong.items():
        if value == case.expected[3 - part]:
            notes.append(f"What you give for part {part} is the answer to part {3 - part}.")
    if case.is_vast:
        notes.append("The known mistakes were not tried: this input is too large.")
    judged = Judgement(True, notes, matches=case.giving(given), parts=sorted(given))
    judged = judged.joined(case.judging.account_for(case, wrong, data))
    return judged.joined(_where_they_diverge(case, judged))


def _where_they_diverge(case: Case, judged: Judgement) -> Judgement:
    """Return where the mistake goes wrong, if one is named, or the places that all of them agree
    on.
    """
    places = [case.judging.first_divergence(case.model, match) for match in judged.matches]
    if not (judged.is_telling and places) or any(p.findings != places[0].findings for p in places):
        return Judgement()
    notes = (
        [f"{judged.named.mistake.name} {note}" for note in places[0].notes] if judged.named else []
    )
    return Judgement(notes=notes, findings=places[0].findings)
