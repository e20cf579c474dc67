"""Explain a failure: the smallest example, when it fails, what it gives instead, and where."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from solvers.debugger.check.experiment import Edit, Experiment, Patches, ProbeMode
from solvers.debugger.check.judgement import Finding, Judgement
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.outcome import AnswerForm
from solvers.debugger.check.result import Result
from solvers.debugger.check.search import circumstances
from solvers.debugger.check.search.behaviour import behaviour_of
from solvers.debugger.check.search.circumstances import Reason
from solvers.debugger.check.search.divergence import endings
from solvers.debugger.check.search.fixes import Fix, FixSearch
from solvers.debugger.check.search.population import Population, shrunk
from solvers.debugger.check.search.report import Report, Stage

_SHRINK_SECONDS, _SHRINK_OWN_SECONDS = 1, 10
_FIRST_BUGS = 2  # patches that are built on, in search of a second bug in the same part
_ODD_PAIRS = 3


def explain(lab: Lab, population: Population, report: Report, inside: bool) -> Iterator[Report]:
    """Yield the report as each section is added."""
    lab.ask(lab.question._replace(is_experiment=True))
    report = replace(report, judgement=_first_look(lab.first), failing_part=lab.part)
    yield replace(report, stage=Stage.VERDICT)

    example = _example(lab, population, inside)
    if again := circumstances.varies(lab, example):
        report = replace(report, reason=Reason.VARIES, other=again)
    else:
        report = replace(report, example=example)
    if example.data == lab.original and lab.passes(lab.on(lab.case.inputs.write(lab.case.model))):
        text = "It passes with the same puzzle in the site's own plain format."
        report = replace(report, seen=[*report.seen, Finding("cure", text, {"change": "format"})])
    yield replace(report, stage=Stage.EXAMPLE)

    population.vary(example)
    behaviour = behaviour_of(lab, population)
    report = replace(
        report, behaviour=behaviour, judgement=replace(report.judgement, matches=behaviour.mistakes)
    )
    cures = [it.as_cure(lab.saving) for it in population.savings[1:]]
    report = replace(
        report, seen=[*report.seen, *cures], ruled_out=[] if cures else ["how the file is saved"]
    )
    yield replace(report, stage=Stage.BEHAVIOUR)

    if inside:
        failing = list(dict.fromkeys([example, *(behaviour.failing or population.failing)]))
        report = with_fixes(lab, report, failing, behaviour.passing)
    patches = report.fixes[-1].patches if report.fixes else ()
    yield replace(report, oddity="" if population.is_full_size else _oddity(lab, patches))


def _first_look(first: Result) -> Judgement:
    """Return what the first run's numbers, and any picture that it printed, show by themselves."""
    case, wrong = first.case, dict[int, int | str]()
    for part, value in first.values.items():
        # What a crashing program printed on its way to part 2 may be no answer at all.
        is_answer = not isinstance(value, AnswerForm) and (part == 1 or not first.run.failed)
        if is_answer and part not in first.right_parts:
            wrong[part] = value
    account = case.judging.account_for(case, wrong, first.data)
    parts = [*first.outcomes]
    grid = first.picture or case.judging.judge_grid(case, first.stdout.text, parts, sure=True)
    return grid.joined(account) if grid and grid.is_wrong else account


def _example(lab: Lab, population: Population, inside: bool) -> Result:
    """Return the smallest input that is found to fail as the user's does."""
    population.begin()
    if not population.failing:
        population.fill()
    if not population.is_full_size and not any(map(lab.passes, population.results)):
        # Small inputs may then fail only for being small.
        if (
            not population.failing
            or (inside and _names_the_size(lab, population.failing[0]))
            or population.passes_at_full_size()
        ):
            population.use_full_size()
    elif not population.failing and not population.is_full_size:
        example = shrunk(lab, lab.first, _SHRINK_OWN_SECONDS)
        if not example.case.inputs.is_small(example.case.model):
            population.use_full_size()
        return example
    smallest = lab.first if population.is_full_size else population.failing[0]
    # Whole letters show more than a few dots do.
    is_drawn = smallest.values.get(lab.part) is AnswerForm.PICTURE
    return (
        smallest
        if is_drawn
        else shrunk(lab, smallest, _SHRINK_SECONDS * (1 + 3 * population.is_full_size))
    )


def _names_the_size(lab: Lab, small: Result) -> bool:
    """Return whether a Python program's source has the size of the user's input in it."""
    events = lab.run(Experiment(small.data, watch=ProbeMode.COVERAGE)).run.events
    source = re.sub(r"#[^\n\"']*", "", "".join(it[2] for it in events if it[0] == "file"))
    source = re.sub(r"(?s)(\"\"\"|\'\'\').*?\1", "", source)
    numbers = {*map(int, re.findall(r"\b\d{1,9}\b", source))}
    return not numbers.isdisjoint(lab.case.inputs.sizes(lab.case.model))


def with_fixes(
    lab: Lab,
    report: Report,
    failing: Sequence[Result],
    passing: Sequence[Result],
    may_edit: bool = True,
) -> Report:
    """Return the report with a fix for each of up to two bugs, and with where the program ends."""
    search = FixSearch(lab, failing, passing)
    fixes = [fix] if (fix := search.find(may_edit)) else []
    if fix and not lab.is_right(fix.after):
        fixes += _second_fix(lab, fix, [*failing, *passing], may_edit)
    for proposal in () if fix else search.steps_forward[:_FIRST_BUGS]:
        step = None if fixes else search.with_true_value(proposal, must_cure=False)
        if step and lab.part in step.after.answers:
            fixes = [step, *second] if (second := _second_fix(lab, step, failing, False)) else []
    if not search.coverage.sources:
        return report
    surveyed = search.surveyed.run  # which may be stopped only because the survey slows it
    ends_alike = bool(surveyed.stopped) == bool(failing[0].run.stopped)
    ruled_out = ["the search for monsters, as it is right on the true picture"]
    return replace(
        report,
        fixes=fixes,
        suspect=None if any(it.proposal for it in fixes) else search.suspect(),
        sources=search.coverage.sources,
        endings=list(endings(surveyed, search.survey)) if ends_alike else [],
        ruled_out=[*report.ruled_out, *ruled_out * search.is_cured_by_picture],
    )


def _second_fix(lab: Lab, first: Fix, inputs: Sequence[Result], may_edit: bool) -> list[Fix]:
    if any(isinstance(it, Edit) and "\n" in it.new for it in first.patches):
        return []  # as the lines below it have other numbers now
    ordered = sorted(inputs, key=lambda it: len(it.data))
    results = lab.run_all(
        (Experiment(it.data, first.patches) for it in ordered), _SHRINK_OWN_SECONDS
    )
    failing = [it for it in results if not lab.is_right(it)] or [first.after]
    fix = FixSearch(lab, failing, list(filter(lab.is_right, results)), first.patches).find(may_edit)
    return [fix] if fix else []


def _oddity(lab: Lab, patches: Patches) -> str:
    """Return what real inputs never have, if the program fails with it and passes without."""
    random = Random(0)
    made = (lab.case.inputs.oddity(lab.case.model, random) for _ in range(_ODD_PAIRS))
    pairs = list(filter(None, made))
    texts = (lab.saving.saved(text) for _, *both in pairs for text in both)
    results = lab.run_all((Experiment(it, patches) for it in texts), _SHRINK_SECONDS)
    usual, odd = results[::2], results[1::2]
    shown = [lab.fails(it) for plain, it in zip(usual, odd, strict=False) if lab.passes(plain)]
    return pairs[0][0] if len(shown) > 1 and all(shown) else ""
