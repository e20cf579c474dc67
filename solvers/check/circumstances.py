"""Reasons for a failed run that are no bug in a solver, or that leave nothing more to find."""

import re
import shlex

from solvers.check.report import Report
from solvers.check.trial import PICTURE, Trial
from solvers.check.trials import Trials
from solvers.words import clipped, listed

_ASKS = re.compile(r"[a-z].*[:?>]\s*$|^(?:enter|choose|select|press|type|which)\b", re.IGNORECASE)
_NO_QUESTION = re.compile(r"paste|(?:part|answer|result|sum|total)[ \w]{0,5}:\s*$", re.IGNORECASE)


def explaining(trials: Trials, first: Trial, report: Report) -> Report | None:
    """Another report, if the program waits for a person or only needs more time."""
    if first.run.read_stdin and (prompt := _prompt(trials)):
        command = shlex.quote(f"echo YOUR-REPLY | {shlex.join(trials.command)}")
        notes = [
            f'The program prompts for a reply: "{clipped(prompt, 60)}". It was given the puzzle '
            "input on stdin instead, so this run says nothing about it.",
            f"Give it the reply like this: -- sh -c {command}",
        ]
        return Report("unreadable", notes, reason="prompts")
    if first.run.timed_out:
        return _slow(trials, first)
    if report.verdict != "unreadable":
        trials.confirm(first)
    return None


def varying(trial: Trial, again: Trial) -> list[str]:
    def result(each: Trial) -> str:
        answers = [f"part {part} {got}" for part, got in sorted(each.got.items())]
        return listed(answers + [each.run.failure] * bool(each.run.failure)) or "nothing"

    detail = f"once {result(trial)}, and then {result(again)}"
    detail = "two different pictures" if PICTURE in detail else detail
    return [
        f"Its results vary between runs on the same input: {detail}. So no cure or smaller "
        "input would mean anything. Look for the order of a set, randomness or threads."
    ]


def _prompt(trials: Trials) -> str | None:
    """The question on which the program stops when it is given nothing to read."""
    run = trials.run(trials.original, stdin=False)
    line = run.stdout.text.rstrip().rpartition("\n")[2]
    return line if _ASKS.search(line) and not _NO_QUESTION.search(line) else None


def _slow(trials: Trials, first: Trial) -> Report | None:
    """Slow is not faulty. It only hangs if it also runs out of time on a tiny input."""
    case, finished = first.case, None
    for text in case.edits.tiny(case.model):
        trial = trials.attempt(trials.saved(text))
        if trial.run.timed_out:
            return None
        finished = finished if finished and finished.passes else trial
    if finished is None:
        return None
    size = case.edits.size(finished.case.model)
    small = f"is right on {size}" if finished.passes else f"ends on {size}, though not rightly"
    advice = f"The program {first.run.failure}, but {small}. It may only be slow: raise --timeout."
    if 1 in first.labelled and not first.right[1]:
        return Report("wrong", [first.readings()[0], advice], parts=[1], reason="slow")
    notes = first.readings()[:1] if first.right.get(1) else []
    return Report("unreadable", [*notes, advice], parts=[1] * len(notes), reason="slow")
