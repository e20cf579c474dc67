"""Check a program: run it once, give a verdict, and look further only if it is not right."""

import re
import shlex
from contextlib import suppress

from solvers import limits
from solvers.check import circumstances
from solvers.check.causes import look_inside
from solvers.check.claims import pattern_for
from solvers.check.diagnosis import Diagnosis, failing_part
from solvers.check.output import without_crashes
from solvers.check.report import Report
from solvers.check.trial import Question, Trial
from solvers.check.trials import SpentError, Trials, VariesError
from solvers.words import clipped

_CANDIDATES = 6
_EMPTY = re.compile(r"^.{1,80}[:= ](?:None|null|nil|undefined|NaN)$", re.MULTILINE)


def check_program(trials: Trials, inside: bool = True) -> Report:
    first = trials.attempt(trials.original)
    report = _verdict(first)
    if report.verdict != "right":
        trials.question = _as_answered(first)
        try:
            with suppress(SpentError):
                if circumstance := circumstances.explaining(trials, first, report):
                    report = circumstance
                elif report.verdict != "unreadable":
                    Diagnosis(trials, first, report).pursue(inside)
        except VariesError as error:
            report = _verdict(first)
            report.reason = "varies"
            report.notes += circumstances.varying(*error.args)
            if inside and not first.run.timed_out:
                look_inside(trials, first, failing_part(first, report), report)
    report.runs = trials.runs
    return report


def _as_answered(first: Trial) -> Question:
    """What to ask of later runs: the parts that the first one gave."""
    question, seen = first.question, tuple(first.got)
    if first.unplaced:
        return question._replace(likelier=seen[0])
    is_all = seen and not first.run.failure and not first.doubts
    return question._replace(parts=seen if is_all else question.parts, required=seen)


def _verdict(trial: Trial) -> Report:
    run, report = trial.run, Report(notes=trial.readings(), parts=sorted(trial.got))
    unseen = [part for part in trial.question.parts if part not in {*trial.got, *trial.doubts}]
    if trial.unplaced and trial.is_wrong:
        (other,) = unseen
        report.notes.append(
            f"Its one answer has no label, and is not part {other}'s either "
            f"({trial.case.expected[other]}). If it is meant for that, pass --only-part {other}."
        )
    elif trial.got:
        report.notes += [f"Part {part} was not seen, so it was not judged." for part in unseen]
    for stream in (run.stdout, run.stderr):
        if stream.dropped:
            report.notes.append(
                f"Its {stream.name} is too long: only the first {limits.OUTPUT_START >> 20} MiB "
                f"and the last {limits.OUTPUT_END >> 20} MiB were read."
            )
    if trial.passes:
        report.notes += [f"After its answers, the program {run.failure}."] * bool(run.failure)
    elif run.failure:
        tail = run.stderr.tail(8)
        report.notes += [f"The program {run.failure}.{' Its stderr ends:' * bool(tail)}", *tail]
        gave_up = "assert" in run.stderr.text[-2000:].lower() or not unseen
        report.verdict = "wrong" if trial.is_wrong and gave_up else "crashed"
    else:
        report.verdict = "wrong" if trial.is_wrong else "unreadable"
        report.notes += _unclear(trial)
        if not trial.is_wrong:
            report.reason = "ambiguous" if any(d[1] for d in trial.doubts.values()) else "no-answer"
    return report


def _unclear(trial: Trial) -> list[str]:
    """What could not be read, and the option that would settle it."""
    parts = sorted(trial.doubts or () if trial.got else trial.doubts or trial.question.parts)
    if not parts:
        return []
    options = " or ".join(f"--read{part}" for part in parts)
    which = " or ".join(f"part {part}" for part in parts)
    stream, pool = max(
        trial.doubts.values(), key=lambda d: len(d[1]), default=(trial.run.stdout, [])
    )
    if any(part in trial.question.patterns for part in parts):
        return [f"Nothing in the output matches {options}. It ends:", *stream.tail(5)]
    if trial.doubts and not pool and (empty := _EMPTY.search(stream.text)):
        return [f'It has no answer to {which}: it prints "{clipped(empty[0].strip(), 60)}".']
    if not pool:
        example = shlex.quote(r"answer: (\d+)")
        return [
            f'No answer to {which} was found. Label it, as in "Part {parts[0]}: 123", or say '
            f"where it is, as in --read{parts[0]} {example}.",
            *stream.tail(5),
        ]
    notes = [f"It is unclear which number is the answer to {which}. Say which with {options}:"]
    for each in pool[-_CANDIDATES:]:
        pattern = shlex.quote(pattern_for(each, without_crashes(stream.text)))
        notes.append(f'  {each.value}, on {stream.where(each.line)}: "{clipped(each.text, 50)}"')
        notes.append(f"      --read{parts[-1] if each is pool[-1] else parts[0]} {pattern}")
    return notes
