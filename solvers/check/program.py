"""Check a program: run it once, give a verdict, and look further only if it fails."""

from solvers.check.diagnosis import Diagnosis
from solvers.check.report import Report
from solvers.check.trial import Trial
from solvers.check.trials import Trials
from solvers.words import clipped


def check_program(trials: Trials) -> Report:
    first = trials.attempt(trials.original)
    report = _verdict(first)
    if report.verdict in ("wrong", "crashed"):
        Diagnosis(trials, first, report).pursue()
    report.runs = trials.runs
    return report


def _tail(text: str, count: int) -> list[str]:
    lines = [line for line in text[-20_000:].split("\n") if line.strip()]
    return [f"    {clipped(line, 160)}" for line in lines[-count:]]


def _verdict(trial: Trial) -> Report:
    run, notes = trial.run, trial.readings()
    if trial.passes:
        after = [f"After printing its answers, the program {run.failure}."] if run.failure else []
        return Report("right", notes + after)

    if run.failure:
        tail = _tail(run.stderr, 8)
        notes += [f"The program {run.failure}.{' Its stderr ends:' if tail else ''}", *tail]
        if "AocdError" in run.stderr and not trial.got:
            cause = "It gets no session token here, so that it cannot submit: have it read FILE."
            return Report("unreadable", [*notes, cause])
        return Report("crashed", notes)

    if not all(trial.right.values()):
        return Report("wrong", notes)
    part = next(part for part in trial.parts if part not in trial.right)
    hint = f"pass --only-part {3 - part} if it prints only that" if trial.got else "label it"
    missing = f'No answer to part {part} was found, as in "Part {part}: …"; {hint}.'
    return Report("unreadable", [*notes, missing, *_tail(run.stdout, 3)])
