"""Put a report into words, section by section, for the terminal and the JSON alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from solvers.debugger.check.judgement import Finding, Judgement
from solvers.debugger.check.outcome import AnswerForm, NoAnswer, PartAnswer, Raised
from solvers.debugger.check.puzzles.table import TRAITS
from solvers.debugger.check.result import Result
from solvers.debugger.check.say import patches, runs
from solvers.debugger.check.search.behaviour import Behaviour, ConfirmedRule, Instead
from solvers.debugger.check.search.divergence import CodeLine
from solvers.debugger.check.search.fix import Fix
from solvers.debugger.check.search.report import Report, Verdict
from solvers.debugger.check.search.stepping import step_at
from solvers.grids.orientation import PHRASE
from solvers.reading import encoding_of
from solvers.steps.trace import Trace
from solvers.words import clipped, plural

_CAUSE_SENTENCES = 2
_NEARLY_ALL = 0.9
_NO_ANSWERS: dict[type, str] = {Raised: "crashes", NoAnswer: "has no answer"}


@dataclass(frozen=True)
class ReportText:
    """A report in words. A section that has nothing to say is empty."""

    #: What was read from the answers, the grid or the program's output.
    readings: Sequence[str]
    #: What flipstep refused the program, and where flipstep itself failed.
    hindrances: Sequence[str] = ()
    #: Why there may be no verdict, and more about the failure.
    explanation: Sequence[str] = ()
    example: str = ""
    drawing: Sequence[str] = ()
    #: The JSON's fields of these names.
    condition: Mapping[str, Any] | None = None
    instead: Mapping[str, Any] | None = None
    proof: Mapping[str, Any] | None = None
    cause: str | None = None
    #: The sentences for the terminal, with their counts.
    when: str = ""
    gives: str = ""
    also: str = ""
    #: What is wrong with a function that no fix touches.
    suspicion: str = ""
    #: Other edits that would do as well as a fix, and what --verbose adds.
    rivals: Sequence[str] = ()
    evidence: Sequence[str] = ()
    #: What was observed but not proved, and each place where the fault shows.
    seen: Sequence[Finding] = ()
    details: Sequence[Finding] = ()
    #: Those that the JSON lists.
    findings: Sequence[Finding] = ()
    #: The program's trace, in which each `code` finding names a step.
    trace: Trace | None = None

    @property
    def notes(self) -> list[str]:
        return [*self.readings, *self.hindrances, *self.explanation, *filter(None, [self.example])]


def text_of(data: bytes) -> str:
    """Return an input as text, with its own line ends and byte order mark."""
    return data.decode(encoding_of(data))


def worded(report: Report, command: Sequence[str], is_brief: bool = False) -> ReportText:
    """Put a report into words. A brief one has only the notes that fit on one screen."""
    judged, first = report.judgement, report.first
    if first is None:
        return _without_a_program(judged)
    reason = runs.reason_for(report, command)
    if report.question.by_state or (reason and report.verdict is Verdict.UNREADABLE):
        readings = [runs.reading(first, part) for part in judged.parts]
        if report.question.by_state:
            readings.append(
                "It gives no answer yet, but is left with a state that no true solve has."
            )
    else:
        readings = runs.notes_on(first, report.question, is_brief)
    trace = report.traced.trace if report.traced else None
    condition, instead = report.behaviour[:2]
    fixed, ended = list(_fixes(report, trace)), list(_endings(report, trace))
    causes = [it.text for it in fixed if it.kind == "mend"]
    causes += [f"It fails {_condition(condition)}."] if condition else []
    causes += [instead.description.text] if instead else []
    also = report.oddity and f"It also fails when {report.oddity}, which real inputs never show."
    seen = [*report.seen, *judged.summaries, *ended]
    found = [*fixed, *_about_inputs(report), *judged.findings, *report.seen, *ended]
    rivals = [f"Or else line {it.line}: {it.words}." for fix in report.fixes for it in fix.rivals]
    rate = "" if condition else _when(report.behaviour)
    example, part = report.example, report.failing_part
    drawing: Sequence[str] = ()
    if example and (report.reproducer or example.picture):
        drawing = TRAITS[first.case.puzzle.name].drawing(example, part)
    return ReportText(
        readings,
        hindrances=runs.hindrances(report),
        explanation=reason if is_brief else [*reason, *judged.notes],
        example=_example(report, example) if example else "",
        drawing=drawing,
        condition=condition and _condition_fields(condition),
        instead=instead and _instead_fields(instead),
        proof=_proof(report, fixed),
        cause=" ".join(causes) or None,
        when=_when(report.behaviour),
        gives=_gives(instead) if instead else "",
        also=also,
        suspicion=patches.suspicion(report.suspect, report.example) if report.suspect else "",
        rivals=rivals,
        evidence=list(_evidence(report)),
        seen=[*seen, *(Finding("", it) for it in (*rivals, also, rate) if it)],
        details=[it for it in judged.findings if not it.is_summary],
        findings=[
            it
            for n, it in enumerate(found)
            if it.kind and not any(own.covers(it) for own in found[:n])
        ],
        trace=trace,
    )


def _condition_fields(condition: ConfirmedRule) -> dict[str, Any]:
    return {
        "text": _condition(condition),
        "matching": condition.matching,
        "others": condition.others,
    }


def _instead_fields(instead: Instead) -> dict[str, Any]:
    return {"text": instead.description.text, "fits": (len(instead.fitted), instead.failed)}


def _without_a_program(judged: Judgement) -> ReportText:
    """With nothing to experiment on, the cause is the known mistake and the first summaries."""
    named = judged.named and judged.named.mistake
    known = [f"The known mistake {named.name}: {named.wrong}"] if named else []
    stated = judged.summaries[: _CAUSE_SENTENCES - len(known)]
    return ReportText(
        judged.notes,
        cause=" ".join([*known, *(finding.text for finding in stated)]) or None,
        details=[it for it in judged.findings if it not in stated],
        findings=[it for it in judged.findings if it.kind],
    )


def _example(report: Report, example: Result) -> str:
    part, size = report.failing_part, example.case.inputs.size(example.case.model)
    outcome, expected = example.outcomes[part], example.case.expected[part]
    if report.reproducer is None:
        return "No smaller input was found that fails in the same way."
    if not isinstance(outcome, PartAnswer):
        does = _NO_ANSWERS.get(type(outcome), "does not finish")
    elif outcome.value is AnswerForm.STATE:
        return f"On {size}, what it builds is wrong."
    elif outcome.value is AnswerForm.PICTURE:
        return f"On {size}, it should draw {expected or 'other dots'}."
    else:
        does = f"gives {clipped(str(outcome.value), 24)}"
    true = "" if expected is None else f"; part {part} should be {expected}"
    return f"On {size}, it {does}{true}."


def _evidence(report: Report) -> Iterator[str]:
    for mistake, *_ in report.judgement.matches:
        yield f"The known mistake {mistake.name} gives the same results: {mistake.wrong}"
    if count := report.behaviour.otherwise:
        yield f"It fails in some other way on {count} of the fresh inputs, which are not counted."
    for fix in (it for it in report.fixes if it.failing):
        cured = f"{fix.cured} of {plural(fix.failing, 'failing input')}"
        yield f"The fix cures {cured}, and keeps {fix.kept} others right."
    yield f"The program was started {plural(report.runs, 'time')}."


def _condition(condition: ConfirmedRule) -> str:
    if condition.matching.share == 1:
        return f"whenever {condition.rule}"
    return f"{'mostly' if condition.others.failed else 'only'} when {condition.rule}"


def _when(behaviour: Behaviour) -> str:
    condition, failed, passed = behaviour.condition, len(behaviour.failing), len(behaviour.passing)
    if condition:
        counts = f"{condition.matching} such inputs, and {condition.others} others"
        return f"It fails {_condition(condition)}: {counts}."
    if passed and failed >= _NEARLY_ALL * (failed + passed):
        return f"It fails on nearly all fresh inputs: {failed} of {failed + passed}."
    if failed and passed:
        return f"It fails on {failed} of {failed + passed} fresh inputs; no rule was found."
    return f"It fails on all {failed} fresh inputs that were tried." if failed else ""


def _gives(instead: Instead) -> str:
    counts = f"{len(instead.fitted)} of {instead.failed} failures"
    return f"{instead.description.text.rstrip('.')} ({counts})."


def _about_inputs(report: Report) -> Iterator[Finding]:
    """Yield the condition in the forms that scripts can match on."""
    condition = report.behaviour.condition
    for feature, values, _ in condition.rule.clauses if condition else ():
        text = _when(report.behaviour)
        yield Finding("when", text, {"when": feature.name})
        if feature.name == "picture":
            fails = [turn.value for turn, words in PHRASE.items() if words in values]
            yield Finding("turns", text, {"of": "picture", "fails": fails})


def _proof(report: Report, fixed: Sequence[Finding]) -> dict[str, Any] | None:
    condition, instead = report.behaviour[:2]
    if fixed:
        place = ("file", "line", "function", "variable")
        return {"kind": "mend", **{key: it for key, it in fixed[0].fields.items() if key in place}}
    if condition:
        failing, passing = text_of(condition.failing.data), text_of(condition.passing.data)
        return {"kind": "input", "failing": failing, "passing": passing}
    if instead:
        inputs = [text_of(it.data) for it in instead.fitted[:3]]
        return {"kind": "mistake", "name": instead.description.name, "inputs": inputs}
    return None


def _line_of(report: Report, fix: Fix) -> CodeLine:
    file, line, function = patches.place_of(fix)
    return CodeLine(
        file, line, function, "".join(report.sources[file].split("\n")[line - 1 : line])
    )


def _fixes(report: Report, trace: Trace | None) -> Iterator[Finding]:
    for number, fix in enumerate(report.fixes):
        file, line, function, source = place = _line_of(report, fix)
        text = patches.sentence(fix, report.example, number > 0, len(report.sources) > 1)
        fields: dict[str, Any] = {"file": file, "line": line, "function": function}
        if fix.proposal and not fix.edit and (variable := patches.variable_of(fix.proposal)):
            fields["variable"] = variable
        fields["with"] = patches.truth_of(fix.proposal)[0] if fix.proposal else "edit"
        if fix.edit and (edit := fix.edit.edit).line == line and edit.old.strip():
            fields["fixed"] = (
                source[: edit.column] + edit.new + source[edit.column + len(edit.old) :]
            ).strip()
        yield Finding("mend", text, fields | {"cures": (fix.cured, fix.failing), "keeps": fix.kept})
        yield _code(place, text, trace, proved=True)


def _endings(report: Report, trace: Trace | None) -> Iterator[Finding]:
    if report.suspect and (text := patches.suspicion(report.suspect, report.example)):
        yield _code(_line_of(report, report.suspect), text, trace, proved=False)
    yield from (_code(it.place, it.finding.text, trace, proved=False) for it in report.endings)


def _code(place: CodeLine, text: str, trace: Trace | None, proved: bool) -> Finding:
    fields = {"file": place.file, "line": place.line, "function": place.function}
    step = step_at(place, trace, first=proved) if trace else 1
    return Finding(
        "code", text, fields | {"step": step, "source": place.source.strip(), "proved": proved}
    )
