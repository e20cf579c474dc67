"""A report in words: its cause and proof, its findings, and what else was seen."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from solvers.debugger.check.judgement import Finding, Match
from solvers.debugger.check.outcome import AnswerForm
from solvers.debugger.check.proof import Cause, RuledOut
from solvers.debugger.check.result import Result
from solvers.debugger.check.say import patches, runs
from solvers.debugger.check.search.divergence import CodeLine, Located
from solvers.debugger.check.search.interventions import Patched
from solvers.debugger.check.search.report import Report
from solvers.debugger.check.search.stepping import step_at
from solvers.reading import encoding_of
from solvers.steps.trace import Trace
from solvers.words import plural


class Worded(NamedTuple):
    """`brief` is the few of the `notes` that a short report needs. `proof` is for the JSON."""

    notes: Sequence[str]
    brief: Sequence[str]
    findings: Sequence[Finding]
    cause: str | None = None
    proof: Mapping[str, Any] | None = None
    evidence: str = ""
    seen: Sequence[str] = ()
    ruled_out: Sequence[str] = ()
    trace: Trace | None = None


def text_of(data: bytes) -> str:
    return data.decode(encoding_of(data))


def worded(report: Report, command: Sequence[str]) -> Worded:
    judged, first = report.judgement, report.first
    if first is None:
        known = [_mistake(judged.named)] if judged.named else []
        cause = " ".join([*known, *judged.summaries][:2]) or None
        return Worded(judged.notes, judged.notes, judged.findings, cause)
    reason = runs.reason_for(report, command)
    is_moot = bool(reason) and report.verdict == "unreadable"
    notes, brief = (runs.notes_on(first, report.question, is_brief) for is_brief in (False, True))
    if report.question.by_state:
        notes = brief = [
            *(runs.reading(first, part) for part in judged.parts),
            "It gives no answer yet, but is left with a state that no true solve has.",
        ]
    if is_moot:
        notes = brief = [runs.reading(first, part) for part in judged.parts]
    reason = [*runs.hindrances(report), *reason]
    trace = report.traced.trace() if report.traced else None
    facts = [fact.finding for fact in report.seen if not isinstance(fact, RuledOut | Located)]
    located = [fact for fact in report.seen if isinstance(fact, Located)]
    code = [_code(fact.place, fact.finding.text, trace, proved=False) for fact in located]
    cause, proof, evidence, proved = (
        _proved(report.cause, trace) if report.cause else (None, None, "", [])
    )
    findings: list[Finding] = []
    for finding in (*proved, *judged.findings, *facts, *code):
        is_told = any(
            finding.kind == it.kind and finding.fields.items() <= it.fields.items()
            for it in findings
        )
        if finding.kind and not is_told:
            findings.append(finding)
    seen = [*judged.summaries, *(finding.text for finding in (*facts, *code))]
    if judged.named and report.cause and judged.named is not report.cause.claim:
        mistake = judged.named.mistake
        seen.append(f"The known mistake {mistake.name} gives the same results: {mistake.wrong}")
    ruled_out = [fact.what for fact in report.seen if isinstance(fact, RuledOut)]
    notes = [*notes, *reason, *judged.notes, *_shrunken(report)]
    return Worded(
        notes,
        [*brief, *reason],
        findings,
        cause,
        proof,
        evidence,
        [*dict.fromkeys(seen)],
        ruled_out,
        trace,
    )


def _mistake(match: Match) -> str:
    return f"The known mistake {match.mistake.name}: {match.mistake.wrong}"


def _size(result: Result) -> str:
    return result.case.edits.size(result.case.model)


def _proved(cause: Cause, trace: Trace | None) -> tuple[str, dict[str, Any], str, list[Finding]]:
    claim, failing, passing = cause.claim, cause.failing, cause.passing
    if isinstance(claim, Patched):
        findings = [*_patched(claim, trace)]
        fields = {key: value for key, value in findings[0].fields.items() if key != "with"}
        others = len({result.data for result in cause.further if result.is_right} - {failing.data})
        evidence = "It was run again on your input with only those results replaced"
        evidence += f", and on {plural(others, 'other board')}." if others else "."
        text = " ".join(finding.text for finding in findings if finding.kind == "mend")
        return text, {"kind": "mend", **fields}, evidence, findings
    if isinstance(claim, Match):
        inputs = [text_of(result.data) for result in (failing, *cause.further)]
        evidence = (
            f"It gives just what this mistake does on your input, and on {len(inputs) - 1} fresh "
            "ones where no other known mistake gives the same."
        )
        return (
            _mistake(claim),
            {"kind": "mistake", "name": claim.mistake.name, "inputs": inputs},
            evidence,
            [],
        )
    assert passing
    finding: Finding = claim.finding  # type: ignore[attr-defined]
    evidence = (
        f"It fails on {_size(failing)}, and is right on an input that differs only in this. "
        "The same holds for a second pair of inputs."
    )
    proof = {"kind": "input", "failing": text_of(failing.data), "passing": text_of(passing.data)}
    return finding.text, proof, evidence, [finding]


def _patched(claim: Patched, trace: Trace | None) -> Iterator[Finding]:
    for number, proposal in enumerate(claim.patches):
        span, line, text = proposal.span, patches.line_of(proposal), patches.sentence(claim, number)
        fields: dict[str, Any] = {"file": span.file, "line": line, "function": span.function}
        if variable := patches.variable_of(proposal):
            fields["variable"] = variable
        yield Finding(
            "mend", text, fields | {"with": patches.truth_of(proposal, claim.example(proposal))[0]}
        )
        place = CodeLine(span.file, line, span.function, claim.survey.line_at(span.file, line))
        yield _code(place, text, trace, proved=True)


def _code(place: CodeLine, text: str, trace: Trace | None, proved: bool) -> Finding:
    fields = {"file": place.file, "line": place.line, "function": place.function}
    step = step_at(place, trace, first=proved) if trace else 1
    return Finding("code", text, fields | {"step": step, "source": place.source, "proved": proved})


def _shrunken(report: Report) -> list[str]:
    small, first, part = report.reproducer, report.first, report.failing_part
    if small is None or first is None:
        return []
    wrong = {p: value for p, value in small.values.items() if p not in small.right_parts}
    if small.run.failed and not isinstance(small.case.expected[part], int):
        wrong[part] = AnswerForm.PICTURE.value
    notes = [runs.reading(small, number) for number in sorted(small.answers)]
    notes += first.case.judging.shrunken(first.case, small.case, wrong, small.stdout.text).notes
    if small.run.failed:
        expected = small.case.expected[part]
        should = "" if expected is None else f"; part {part} should be {expected}"
        notes.append(f"The program {small.run.ending}{should}.")
    return [f"It fails in the same way on {_size(small)}:", *(f"  {note}" for note in notes)]
