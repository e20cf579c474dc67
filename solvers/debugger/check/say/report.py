"""Put a report into words: its cause and proof, its findings, and what else was seen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from solvers.debugger.check.judgement import Finding, Judgement, Match
from solvers.debugger.check.outcome import AnswerForm
from solvers.debugger.check.proof import Cause, RuledOut
from solvers.debugger.check.result import Result
from solvers.debugger.check.say import patches, runs
from solvers.debugger.check.search.divergence import CodeLine, Located
from solvers.debugger.check.search.interventions import Patched
from solvers.debugger.check.search.report import Report, Verdict
from solvers.debugger.check.search.stepping import step_at
from solvers.reading import encoding_of
from solvers.steps.trace import Trace
from solvers.words import plural

_CAUSE_SENTENCES = 2


class Standing(Enum):
    """How a finding bears on the cause, which decides where a report shows it."""

    CAUSE = auto()  # the sentence that gives the cause includes it
    SEEN = auto()  # observed in a program, but not proved to be the cause
    DETAIL = auto()  # one place where the fault shows, such as a misplaced tile


class Remark(NamedTuple):
    standing: Standing
    finding: Finding


@dataclass(frozen=True)
class ReportText:
    """A report in words, for the terminal and the JSON alike."""

    #: What was read from the answers, the grid or the program's output.
    readings: Sequence[str]
    remarks: Sequence[Remark]
    cause: str | None = None
    #: What flipstep refused the program, and where flipstep itself failed.
    hindrances: Sequence[str] = ()
    #: Why there may be no verdict, and more about the failure.
    explanation: Sequence[str] = ()
    #: The proof, as the JSON has it and as a sentence.
    proof: Mapping[str, Any] | None = None
    evidence: str = ""
    ruled_out: Sequence[str] = ()
    #: The program's trace, in which each `code` finding names a step.
    trace: Trace | None = None

    @property
    def notes(self) -> list[str]:
        return [*self.readings, *self.hindrances, *self.explanation]

    @property
    def findings(self) -> list[Finding]:
        """Those that the JSON lists."""
        return [remark.finding for remark in self.remarks if remark.finding.kind]

    def standing_as(self, standing: Standing) -> list[Finding]:
        """Return the findings that have this standing."""
        return [remark.finding for remark in self.remarks if remark.standing is standing]


def text_of(data: bytes) -> str:
    """Return an input as text, with its own line ends and byte order mark."""
    return data.decode(encoding_of(data))


def worded(report: Report, command: Sequence[str], is_brief: bool = False) -> ReportText:
    """Put a report into words. A brief one has only the notes that fit on one screen."""
    judged = report.judgement
    if report.first is None:
        return _without_a_program(judged)
    reason = runs.reason_for(report, command)
    if reason and report.verdict is Verdict.UNREADABLE:  # the reason says why the rest is missing
        readings = [runs.reading(report.first, part) for part in judged.parts]
    elif report.question.by_state:
        readings = [runs.reading(report.first, part) for part in judged.parts]
        readings.append("It gives no answer yet, but is left with a state that no true solve has.")
    else:
        readings = runs.notes_on(report.first, report.question, is_brief)
    trace = report.traced.trace if report.traced else None
    cause, proof, evidence, proved = (
        _proved(report.cause, trace) if report.cause else (None, None, "", [])
    )
    return ReportText(
        readings,
        _remarks(proved, judged.findings, _observed(report, trace)),
        cause,
        hindrances=runs.hindrances(report),
        explanation=reason if is_brief else [*reason, *judged.notes, *_shrunken(report)],
        proof=proof,
        evidence=evidence,
        ruled_out=[fact.what for fact in report.seen if isinstance(fact, RuledOut)],
        trace=trace,
    )


def _without_a_program(judged: Judgement) -> ReportText:
    """With nothing to experiment on, the cause is the known mistake and the first summaries."""
    known = [_mistake(judged.named)] if judged.named else []
    stated = judged.summaries[: _CAUSE_SENTENCES - len(known)]
    cause = " ".join([*known, *(finding.text for finding in stated)])
    remarks = [
        Remark(Standing.CAUSE if finding in stated else Standing.DETAIL, finding)
        for finding in judged.findings
    ]
    return ReportText(judged.notes, remarks, cause or None)


def _observed(report: Report, trace: Trace | None) -> list[Finding]:
    """Return what the experiments showed, other than the cause."""
    facts = [fact for fact in report.seen if not isinstance(fact, RuledOut)]
    observed = [fact.finding for fact in facts if not isinstance(fact, Located)]
    observed += [
        _code(fact.place, fact.finding.text, trace, proved=False)
        for fact in facts
        if isinstance(fact, Located)
    ]
    named = report.judgement.named
    if named and report.cause and named is not report.cause.claim:
        name, wrong = named.mistake.name, named.mistake.wrong
        observed.append(Finding("", f"The known mistake {name} gives the same results: {wrong}"))
    return observed


def _remarks(
    proved: Sequence[Finding], judged: Sequence[Finding], observed: Sequence[Finding]
) -> list[Remark]:
    """Return each finding once. `judged` are those that the first run's output shows by itself."""
    remarks: list[Remark] = []
    for finding in (*proved, *judged, *observed):
        if any(remark.finding == finding for remark in remarks):
            continue
        if finding in proved:
            standing = Standing.CAUSE
        elif finding.is_summary or finding in observed:
            standing = Standing.SEEN
        else:
            standing = Standing.DETAIL
        if not any(remark.finding.covers(finding) for remark in remarks):
            remarks.append(Remark(standing, finding))
        elif standing is Standing.SEEN:  # its fields add nothing to the JSON, but its words may
            remarks.append(Remark(standing, Finding("", finding.text)))
    return remarks


def _mistake(match: Match) -> str:
    return f"The known mistake {match.mistake.name}: {match.mistake.wrong}"


def _size(result: Result) -> str:
    return result.case.edits.size(result.case.model)


def _proved(cause: Cause, trace: Trace | None) -> tuple[str, dict[str, Any], str, list[Finding]]:
    """Return the cause's sentence, its proof for the JSON and in words, and its findings."""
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
    """Return the notes on the small input that reproduces the failure."""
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
