"""Which known mistakes behave as a failing program does."""

from collections.abc import Iterator, Sequence

from solvers.check.answers import account_for
from solvers.check.case import Case, distinct
from solvers.check.mistake import Mistake
from solvers.check.report import Match, Report
from solvers.check.trial import PICTURE, Trial

_SEPARATING = 6  # the latest runs, which are asked to tell mistakes apart


def name_mistakes(first: Trial, report: Report) -> None:
    """From the first run's numbers, and any picture that it printed."""
    case, crashed = first.case, report.verdict == "crashed"
    # What a crashing program printed on its way to part 2 may be no answer at all.
    numbers = {p: got for p, got in first.got.items() if got != PICTURE and (p == 1 or not crashed)}
    matches = case.giving(numbers)
    if picture := first.picture:  # which rules out the mistakes that would draw another
        drawn, right = (
            [m.mistake for m in picture.matches],
            case.answers.extras["picture"],
        )
        matches = [
            match
            for match in matches
            if (
                match.replay.faulty.result["picture"] == right
                if first.right[2]
                else match.mistake in drawn
            )
        ]
    report.matches = matches
    account_for(case, numbers, first.data, report)
    grid = picture or case.diagnose.judge_grid(
        case, first.run.stdout.text, first.question.parts, sure=True
    )
    if grid and grid.verdict == "wrong":
        if grid.causes:  # the picture says more than the number, and rules its guesses out
            report.matches, report.is_certain = [], True
        report.causes[:0] = grid.causes
        report.add(grid)


def separate_mistakes(history: Sequence[Trial], part: int, report: Report) -> None:
    """Keep the mistakes that also give what the program gave on other inputs."""
    if report.verdict == "crashed" or (report.named and report.of_kind("cure")):
        return
    for trial in history[-_SEPARATING:]:
        got = trial.got.get(part)
        if isinstance(got, int) and not trial.run.failure:
            report.matches = [
                match
                for match in report.matches
                if any(
                    replay.faulty.result[f"part{part}"] == got
                    for replay in match.mistake.replays(trial.case.model)
                )
            ]


def stuck_alike(case: Case, history: Sequence[Trial]) -> Iterator[Match]:
    """The mistakes that get stuck on just those inputs where the program crashed."""
    crashes = tuple(not trial.passes for trial in history)
    if all(crashes):
        return
    for match in distinct(m for m in case.suspects if "error" in m.replay.faulty.result):
        outcomes = zip(*(_stuck(match.mistake, trial) for trial in history), strict=False)
        variants = zip(match.mistake.replays(case.model), outcomes, strict=False)
        if replay := next((replay for replay, stuck in variants if stuck == crashes), None):
            yield Match(match.mistake, replay)


def _stuck(mistake: Mistake, trial: Trial) -> list[bool]:
    """For each variant of the mistake, whether it gets stuck on the trial's input."""
    return ["error" in replay.faulty.result for replay in mistake.replays(trial.case.model)]
