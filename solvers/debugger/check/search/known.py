"""Find the known mistakes that behave as a failing program does, and test each as the cause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from solvers.debugger.check.case import Case, distinct
from solvers.debugger.check.judgement import Judgement, Match
from solvers.debugger.check.lab import Experiment, Lab
from solvers.debugger.check.mistake import Mistake, MistakeReplay
from solvers.debugger.check.outcome import AnswerForm, Raised
from solvers.debugger.check.proof import Hypothesis, Prediction
from solvers.debugger.check.result import Result

_SEPARATING, _SEEDS = 6, 8  # runs that are asked to tell mistakes apart, and fresh inputs tried


def first_look(first: Result) -> Judgement:
    """Return what the first run's numbers, and any picture that it printed, show by themselves."""
    case = first.case
    wrong = {
        part: value for part, value in _numbers(first).items() if part not in first.right_parts
    }
    account = case.judging.account_for(case, wrong, first.data)
    grid = first.picture or case.judging.judge_grid(
        case, first.stdout.text, [*first.outcomes], sure=True
    )
    if grid and grid.is_wrong:
        account = grid.joined(account)
    matches = distinct(
        match for match in case.suspects if wrong or first.picture if _gives(match, first)
    )
    if not matches and first.is_wrong:
        matches = [*account.matches] or case.giving(_numbers(first))
    return replace(account, matches=matches if first.is_wrong else account.matches)


def _numbers(result: Result) -> dict[int, int | str]:
    """Allow that what a crashing program printed on its way to part 2 may be no answer at all."""
    values = {
        part: value for part, value in result.values.items() if not isinstance(value, AnswerForm)
    }
    return {part: value for part, value in values.items() if part == 1 or not result.run.failed}


def _gives(match: Match, result: Result, parts: Sequence[int] = (1, 2)) -> bool:
    faulty, numbers = match.replay.faulty.result, _numbers(result)
    if any(faulty[f"part{part}"] != numbers[part] for part in parts if part in numbers):
        return False
    if result.picture is None or 2 not in parts:
        return any(part in numbers for part in parts)
    if result.picture.is_wrong:
        return match.replay.is_wrong_in(2) and match.mistake in [
            m.mistake for m in result.picture.matches
        ]
    return bool(faulty["picture"] == result.case.answers.extras["picture"])


def _predicts(mistake: Mistake, result: Result, parts: Sequence[int]) -> bool:
    replays = mistake.replays(result.case.model)
    return any(_gives(Match(mistake, replay), result, parts) for replay in replays)


def surviving(lab: Lab, matches: Sequence[Match]) -> list[Match]:
    """Return the mistakes that also do what the program has done on other inputs."""
    if isinstance(lab.first.outcomes[lab.part], Raised):
        return [*matches] or [*_stuck_alike(lab)]
    answered = [it for it in lab.history if lab.part in _numbers(it) and not it.run.failed]
    # How the file is saved is no part of the puzzle that a mistake is made on.
    answered = [it for it in answered if it.data == lab.saved(it.case.edits.write(it.case.model))]
    large = sorted(answered, key=lambda result: -len(result.data))[:_SEPARATING]
    return [
        m
        for m in matches
        if all(_predicts(m.mistake, it, [m.only] if m.only else (1, 2)) for it in large)
    ]


def _stuck_alike(lab: Lab) -> Iterator[Match]:
    """Yield the mistakes that get stuck on just those inputs where the program crashed."""
    known = [it for it in lab.history if lab.fails_alike(it) or lab.is_right(it)]
    known = (
        [it for it in known if it is lab.first or 3 * len(it.data) < len(lab.original)][:20]
        if len(known) > 20
        else known
    )
    crashes = [not lab.is_right(result) for result in known]
    if all(crashes) or len(known) < 4:
        return
    for match in distinct(m for m in lab.case.suspects if _is_stuck(m.replay)):
        variants = zip(*(match.mistake.replays(it.case.model) for it in known), strict=False)
        if any([*map(_is_stuck, replays)] == crashes for replays in variants):
            yield match


def _is_stuck(replay: MistakeReplay) -> bool:
    return "error" in replay.faulty.result


def hypotheses(lab: Lab, look: Judgement) -> Iterator[Hypothesis]:
    """Yield each mistake that alone predicts the wrong result on two fresh inputs."""
    if not look.is_telling or lab.part not in lab.first.answers:
        return
    for match in surviving(lab, look.matches):
        parts = [match.only] if match.only else [1, 2]
        cases = ((data, lab.case_of(data)) for data in _fresh_inputs(lab))
        telling = (
            data for data, case in cases if case and _stands_out(match.mistake, case, parts, lab)
        )
        experiments = [Experiment(data) for data in islice(telling, 2)]

        def holds(result: Result, match: Match = match, parts: list[int] = parts) -> bool:
            return result.is_wrong and _predicts(match.mistake, result, parts)

        if len(experiments) == 2:
            yield Hypothesis(
                match, Experiment(lab.original), None, [Prediction(experiments, holds)]
            )


def _fresh_inputs(lab: Lab) -> Iterator[bytes]:
    return (lab.saved(lab.fresh(lab.first, seed)) for seed in range(_SEEDS) if not lab.is_spent)


def _stands_out(mistake: Mistake, case: Case, parts: Sequence[int], lab: Lab) -> bool:
    """Return whether it goes wrong on this input, in a way that no other known mistake does."""
    given = [part for part in parts if part in lab.first.answers]
    keys = [
        "picture" if lab.first.values[part] is AnswerForm.PICTURE else f"part{part}"
        for part in given
    ]
    results: dict[bool, list[object]] = {True: [], False: []}
    for other, replay, _ in case.suspects:
        if any(map(replay.is_wrong_in, given)):
            results[other is mistake].append([replay.faulty.result.get(key) for key in keys])
    return bool(results[True]) and not any(own in results[False] for own in results[True])
