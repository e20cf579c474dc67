"""Explain a failure: the smallest example, when it fails, what it gives instead, and where."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from solvers.debugger.check.experiment import Experiment, Patches, ProbeMode
from solvers.debugger.check.judgement import Finding, Judgement
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.outcome import AnswerForm
from solvers.debugger.check.result import Result
from solvers.debugger.check.search import circumstances
from solvers.debugger.check.search.behaviour import behaviour_of
from solvers.debugger.check.search.circumstances import Reason
from solvers.debugger.check.search.divergence import endings
from solvers.debugger.check.search.fixes import FixSearch
from solvers.debugger.check.search.population import Population, shrunk
from solvers.debugger.check.search.report import Report, Section

_SHRINK_SECONDS, _SHRINK_OWN_SECONDS = 1, 4
_ODD_PAIRS = 3


def explain(lab: Lab, population: Population, report: Report, inside: bool) -> Iterator[Report]:
    """Yield the report as each section is added."""
    lab.ask(lab.question._replace(is_experiment=True))
    report = replace(report, judgement=_first_look(lab.first), failing_part=lab.part)
    yield replace(report, section=Section.VERDICT)

    example = _example(lab, population, inside)
    again = circumstances.varies(lab, example)
    if again:
        report = replace(report, reason=Reason.VARIES, other=again)
    report = replace(report, example=None if again else example)
    yield replace(report, section=Section.EXAMPLE)

    population.vary(example)
    behaviour, cures = behaviour_of(lab, population), _cures(lab, population, example)
    report = replace(
        report,
        behaviour=behaviour,
        judgement=replace(report.judgement, matches=behaviour.mistakes),
        seen=[*report.seen, *cures],
        ruled_out=[] if cures else ["the file's line ends, ending and encoding"],
    )
    yield replace(report, section=Section.BEHAVIOUR)

    if inside:
        # An example that was cut down may hold too little for any true value to apply.
        whole = [example] if example in population.results else []
        others = behaviour.failing or population.failing
        # A patch that only moves a rare bug shows up on the inputs that are most like the example.
        near = population.variations
        failing = [*dict.fromkeys([*whole, *filter(lab.fails_alike, near), *others])] or [example]
        report = with_fixes(lab, report, failing, [*filter(lab.passes, near), *behaviour.passing])
    patches = report.fixes[-1].patches if report.fixes else ()
    yield replace(report, oddity="" if population.is_full_size else _oddity(lab, patches))


def _cures(lab: Lab, population: Population, example: Result) -> list[Finding]:
    """Return the other ways to save the same puzzle with which the program passes."""
    cures = [it.as_cure(lab.saving) for it in population.savings[1:]]
    if example.data == lab.original and lab.passes(lab.on(lab.case.inputs.write(lab.case.model))):
        text = "It passes with the same puzzle in the site's own plain format."
        cures.append(Finding("cure", text, {"change": "format"}))
    return cures


def _first_look(first: Result) -> Judgement:
    """Return what the first run's numbers, and any picture that it printed, show by themselves."""
    case, wrong = first.case, dict[int, int | str]()
    for part, value in first.values.items():
        # What a crashing program printed on its way to part 2 may be no answer at all.
        is_answer = not isinstance(value, AnswerForm) and (part == 1 or not first.run.failed)
        if is_answer and part not in first.right_parts:
            wrong[part] = value
    account = case.judging.account_for(case, wrong, first.data)
    parts = [it for it in first.outcomes if it not in first.right_parts]
    grid = first.picture or case.judging.judge_grid(case, first.stdout.text, parts, sure=True)
    return grid.joined(account) if grid and grid.is_wrong else account


def _example(lab: Lab, population: Population, inside: bool) -> Result:
    """Return the smallest input that is found to fail as the user's does."""
    population.begin()
    if not population.failing:
        population.fill(is_patient=False)
    if not population.is_full_size and _may_count_on_size(lab, population, inside):
        population.use_full_size()
    is_own = population.is_full_size or not population.failing
    example = lab.first if is_own else population.failing[0]
    if example.values.get(lab.part) is not AnswerForm.PICTURE:  # which needs its whole letters
        example = shrunk(lab, example, _SHRINK_OWN_SECONDS if is_own else _SHRINK_SECONDS)
    sizes = lab.case.inputs.sizes
    is_like_own = sizes(example.case.model) & sizes(lab.case.model)
    if is_own and is_like_own and not population.is_full_size:
        population.use_full_size()
    return example


def _may_count_on_size(lab: Lab, population: Population, inside: bool) -> bool:
    """Return whether small inputs may fail only for being small."""
    if any(map(lab.passes, population.results)):
        return False
    if not population.failing or (inside and _names_the_size(lab, population.failing[0])):
        return True
    return population.passes_at_full_size()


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
    if not search.coverage.sources:
        return report
    fixes, surveyed = search.fixes(may_edit), search.surveyed.run
    # The survey may be stopped only because it is slow.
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
