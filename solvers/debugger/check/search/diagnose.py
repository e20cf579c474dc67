"""Check a program: run it once, reach a verdict, and if it is faulty have that explained."""

import re
from collections.abc import Iterator
from dataclasses import replace

from solvers.debugger.check.experiment import Experiment, ProbeMode
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.outcome import NoAnswer, Raised, TimedOut, Unreadable
from solvers.debugger.check.result import Result
from solvers.debugger.check.search import circumstances
from solvers.debugger.check.search.circumstances import Reason
from solvers.debugger.check.search.divergence import recorded
from solvers.debugger.check.search.explain import explain, with_fixes
from solvers.debugger.check.search.population import Population
from solvers.debugger.check.search.readings import best_reading, open_parts
from solvers.debugger.check.search.report import Report, Section, Verdict
from solvers.debugger.running.run import Refused

_AS_LARGE = 1.1  # as boards of the same size may differ by a few characters
_MONSTER = re.compile(r"#[ .]{4}##[ .]{4}##|#\.\{4\}##|\(0, ?18\)|\(18, ?0\)")


def diagnose(lab: Lab, inside: bool = True, records: bool = False) -> Iterator[Report]:
    """Yield the report each time that it gains a section. The last is whole.

    If `inside`, a Python program's own code is examined too. If it `records`, it is traced.
    """
    for report in _diagnosed(lab, inside):
        if records and report.section is Section.DONE and report.sources:
            report = replace(report, traced=recorded(lab, report.example or lab.first))
        first = report.first or lab.first
        parts = [] if report.reason is Reason.REFUSED else sorted(first.answers)
        if report.reason in (Reason.SLOW, Reason.PROMPTS):  # its output so far may be anything
            parts = [n for n in parts[:1] if first.answers[n].is_labelled or n in first.right_parts]
        report = replace(report, first=first, judgement=replace(report.judgement, parts=parts))
        yield replace(report, question=lab.question, runs=lab.runs, faults=lab.faults)


def _diagnosed(lab: Lab, inside: bool) -> Iterator[Report]:
    first, population = lab.first, Population(lab)
    if first.run.ending == Refused() and not first.answers:
        yield Report(Verdict.UNREADABLE, reason=Reason.REFUSED)
    elif not lab.may_repeat:
        # Only smaller inputs could tell a slow program from one that hangs.
        verdict = Verdict.UNREADABLE if first.run.stopped else _verdict(first)
        yield Report(verdict, reason=None if first.is_right else Reason.UNCONFINED)
    elif first.is_right:
        yield from _without_fault(lab, population, inside)
    elif prompt := circumstances.prompt_of(lab):
        yield Report(Verdict.UNREADABLE, reason=Reason.PROMPTS, prompt=prompt)
    elif first.run.stopped and not _hangs(population):
        yield _only_slow(lab, population, inside)
    elif circumstances.ignores_the_input(lab, population.begin()):
        yield from _whatever_the_input(lab, population, inside)
    else:
        _settle_reading(lab, population)
        verdict = _verdict(lab.first)
        if verdict in (Verdict.WRONG, Verdict.CRASHED):
            yield from explain(lab, population, Report(verdict), inside)
        else:
            yield from _without_fault(lab, population, inside)


def _verdict(first: Result) -> Verdict:
    if first.is_right:
        return Verdict.RIGHT
    has_crashed = any(isinstance(it, Raised | TimedOut) for it in first.outcomes.values())
    gave_up = first.is_wrong and "assert" in first.stderr.text[-2000:].lower()
    if has_crashed and not gave_up:
        return Verdict.CRASHED
    return Verdict.WRONG if first.is_wrong else Verdict.UNREADABLE


def _settle_reading(lab: Lab, population: Population) -> None:
    if open_parts(lab.first, lab.question):
        first, others = lab.first, population.begin()
        if all(it.run.failed for it in others) and not first.run.failed:
            others = population.use_full_size()
        lab.ask(best_reading(first, others, lab.question))
    if lab.first.is_unplaced:
        lab.ask(lab.question._replace(likelier=min(lab.first.answers)))


def _hangs(population: Population) -> bool:
    """Slow is not faulty. It only hangs if it runs out of time where size is not the reason."""
    if not any(it.run.stopped for it in population.begin()):
        population.fill()
    ended = [len(it.data) for it in population.results if not it.run.stopped]
    stopped = [len(it.data) for it in population.results if it.run.stopped]
    return not ended or any(size <= _AS_LARGE * max(ended) for size in stopped)


def _only_slow(lab: Lab, population: Population, inside: bool) -> Report:
    """It is more than slow if it fails on small inputs, and one fix cures both that and this."""
    failing, passing = (list(filter(it, population.results)) for it in (lab.fails, lab.passes))
    if inside and failing:
        found = with_fixes(lab, Report(Verdict.CRASHED, failing_part=lab.part), failing, passing)
        if found.fixes:
            return replace(found, example=failing[0])
    best, part1 = max(population.results, key=lambda it: it.is_right), lab.first.answers.get(1)
    is_wrong = part1 is not None and part1.is_labelled and not part1.is_right
    return Report(Verdict.WRONG if is_wrong else Verdict.UNREADABLE, reason=Reason.SLOW, other=best)


def _whatever_the_input(lab: Lab, population: Population, inside: bool) -> Iterator[Report]:
    first, verdict = lab.first, _verdict(lab.first)
    if any(it.kind == "send" for it in first.run.refusals):  # it may have wanted its input
        yield Report(Verdict.UNREADABLE, reason=Reason.REFUSED)
    elif example := circumstances.own_example(lab) if inside else None:
        report = Report(verdict, first=first, seen=[example.finding])
        if lab.first.is_right:
            yield replace(report, reason=Reason.ALWAYS_FAILS)
        else:
            population = Population(lab)
            _settle_reading(lab, population)
            yield from explain(lab, population, report, inside)
    else:
        reason = Reason.ALWAYS_FAILS if first.run.failed else Reason.INPUT_UNREAD
        report = Report(verdict, reason=reason, failing_part=lab.part)
        yield replace(report, section=Section.VERDICT)
        failing = population.failing if first.run.failed else []
        if inside:
            report = with_fixes(lab, report, failing or [first], [], may_edit=bool(failing))
        yield report


def _without_fault(lab: Lab, population: Population, inside: bool) -> Iterator[Report]:
    first, verdict = lab.first, _verdict(lab.first)
    report = Report(verdict, reason=None if verdict is Verdict.RIGHT else Reason.NO_ANSWER)
    is_halfway = lab.case.puzzle.name == "jigsaw" and first.outcomes.get(2) == NoAnswer()
    if any(isinstance(it, Unreadable) and it.candidates for it in first.outcomes.values()):
        yield Report(verdict, reason=Reason.AMBIGUOUS)
    elif report.reason and _answers_others(lab, population):
        yield from explain(lab, population, Report(Verdict.WRONG, complete=False), inside)
    elif inside and (report.reason or (is_halfway and first.run.ending != Refused())):
        yield from _unfinished(lab, population, report)
    else:
        yield report


def _answers_others(lab: Lab, population: Population) -> bool:
    """A program that is right on other inputs is finished, and so at fault on this one."""
    is_silent = (
        isinstance(lab.first.outcomes[lab.part], NoAnswer) and lab.first.run.ending != Refused()
    )
    return is_silent and any(lab.part in it.right_parts for it in population.begin())


def _unfinished(lab: Lab, population: Population, report: Report) -> Iterator[Report]:
    """With no answer, it is only wrong if it holds an impossible state, or a fix gives it one."""
    first, outcome = lab.first, lab.first.outcomes[lab.part]
    events = lab.run(Experiment(lab.original, watch=ProbeMode.STATES), spare=True).run.events
    progress = lab.case.states.progress_in(lab.case.model, events)
    report = replace(report, seen=[progress.finding] if progress else [], first=first)
    sources = "".join(event[2] for event in events if event[0] == "file")
    has_tried = False
    if isinstance(outcome, NoAnswer) and not outcome.is_unwritten:
        has_tried = bool(outcome.instead or _MONSTER.search(sources))
    is_wrong = progress is not None and progress.is_wrong
    if is_wrong and not has_tried:
        lab.ask(lab.question._replace(by_state=True, parts=(1, 2)))
    accused = replace(report, verdict=Verdict.WRONG, reason=None, complete=False)
    if is_wrong:
        yield from explain(lab, population, accused, inside=True)
        return
    if sources and has_tried:
        population.begin()
        accused = with_fixes(lab, accused, population.failing or [first], [])
    example = next(iter(population.failing), None)
    if accused.fixes:
        yield replace(accused, example=example, failing_part=lab.part)
    else:
        yield replace(report, complete=progress is None)
