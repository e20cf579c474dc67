"""Describe a run: what was read from it, what could not be, and why there may be no verdict."""

from collections.abc import Sequence
from pathlib import PurePath

from solvers import limits
from solvers.debugger.check.answers import verdict_on
from solvers.debugger.check.outcome import AnswerForm, NoAnswer, PartAnswer, Unreadable
from solvers.debugger.check.result import Question, Result
from solvers.debugger.check.search.circumstances import Reason
from solvers.debugger.check.search.report import Report
from solvers.debugger.running.confinement.rules import describe_refusals
from solvers.debugger.running.run import Refused
from solvers.debugger.running.shells import joined, quoted, replying
from solvers.words import clipped, listed

_CANDIDATES = 6


def reading(result: Result, part: int, with_source: bool = True) -> str:
    answer = result.answers[part]
    verdict, where = "right" if answer.is_right else "wrong", answer.stream.where(answer.line)
    if answer.value is AnswerForm.STATE:
        return f"What it has built so far is {verdict}."
    if answer.value is AnswerForm.PICTURE:
        return f"Part 2: the picture at {where} is {verdict}."
    text = verdict_on(part, answer.value, result.case.expected[part])
    line = clipped(answer.stream.text.split("\n")[answer.line - 1].strip(), 60)
    return f'{text} Read from {where}, "{line}".' if with_source else text


def ending(result: Result, lines: int) -> list[str]:
    if result.run.ending == Refused() and len(result.answers) < len(result.outcomes):
        return [f"The program {result.run.ending}."]
    if not result.run.failed:
        return []
    if result.is_right:
        return [f"After its answers, the program {result.run.ending}."]
    tail = _indented(result.stderr.tail(lines))
    return [f"The program {result.run.ending}.{' Its stderr ends:' if tail else ''}", *tail]


def _indented(lines: Sequence[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def notes_on(result: Result, question: Question, is_brief: bool = False) -> list[str]:
    notes = [reading(result, part, not is_brief) for part in sorted(result.answers)]
    unseen = [p for p, it in result.outcomes.items() if it == NoAnswer() and not _instead(it)]
    is_guessed = result.is_unplaced or any(map(question.places.get, result.answers))
    if is_guessed and result.is_wrong and unseen and result.case.puzzle.name == "mirrors":
        notes.append(
            f"Its one answer has no label, and is not part {unseen[0]}'s either "
            f"({result.case.expected[unseen[0]]}). If it is meant for that, pass --only-part "
            f"{unseen[0]}."
        )
    elif result.answers:
        notes += [f"Part {part} was not seen, so it was not judged." for part in unseen]
    if dropped := [stream.name for stream in (result.stdout, result.stderr) if stream.dropped]:
        notes.append(
            f"Its {listed(dropped)} is too long: only the first {limits.OUTPUT_START >> 20} MiB "
            f"and the last {limits.OUTPUT_END >> 20} MiB were read."
        )
    return [*notes, *(ending(result, 1 if is_brief else 8) or _unclear(result, question))]


def _instead(outcome: object) -> str:
    return outcome.instead if isinstance(outcome, NoAnswer) else ""


def _unclear(result: Result, question: Question) -> list[str]:
    """Return what could not be read, and the option that would settle it."""
    outcomes = {p: it for p, it in result.outcomes.items() if not isinstance(it, PartAnswer)}
    parts = [
        p for p, it in outcomes.items() if it != NoAnswer() or _instead(it) or not result.answers
    ]
    if not parts:
        return []
    options = " or ".join(f"--read{part}" for part in parts)
    which = " or ".join(f"part {part}" for part in parts)
    doubts = [it for it in outcomes.values() if isinstance(it, Unreadable) and it.candidates]
    if any(part in question.patterns for part in parts):
        return [
            f"Nothing in the output matches {options}. It ends:",
            *_indented(result.stdout.tail(5)),
        ]
    instead = "".join([*filter(None, map(_instead, outcomes.values()))][-1:])
    if instead.strip("…") and not doubts:
        return [f'It has no answer to {which}: it prints "{clipped(instead, 60)}".']
    if not doubts:
        example = quoted(r"answer: (\d+)")
        advice = (
            f'Label it, as in "Part {parts[0]}: 123", or say where it is, as in --read{parts[0]} '
            f"{example}."
        )
        return [f"No answer to {which} was found. {advice}", *_indented(result.stdout.tail(3))]
    doubt = max(doubts, key=lambda it: len(it.candidates))
    return [
        f"It is unclear which number is the answer to {which}. Label it, as in "
        f'"Part {parts[0]}: 123", or say where it is with {options}. It may be:',
        *(
            f'  {it.value}, on {doubt.stream.where(it.line)}: "{clipped(it.text, 40)}"'
            for it in doubt.candidates[-_CANDIDATES:]
        ),
    ]


def hindrances(report: Report) -> list[str]:
    """Return what flipstep refused the program, and where flipstep itself failed."""
    notes = [
        f"flipstep could not look inside {PurePath(file).name}, by a fault of its own: {why}"
        for file, why in report.faults.items()
    ]
    if report.first and report.first.run.refusals:
        notes.append(describe_refusals(report.first.run.refusals))
    return notes


def reason_for(report: Report, command: Sequence[str]) -> list[str]:
    first, other = report.first, report.other
    match report.reason:
        case Reason.PROMPTS:
            return [
                f'The program prompts for a reply: "{clipped(report.prompt, 60)}". It was given '
                "the "
                "puzzle input on stdin instead, so this run says nothing about it.",
                f"Give it the reply like this: -- {joined(replying('YOUR-REPLY', command))}",
            ]
        case Reason.SLOW if first and other:
            size = other.case.inputs.size(other.case.model)
            small = (
                f"is right on {size}" if other.is_right else f"ends on {size}, though not rightly"
            )
            return [
                f"The program {first.run.ending}, but {small}. It may only be slow: raise "
                "--timeout."
            ]
        case Reason.VARIES:
            return [
                "Its results vary between runs on the same input. Look for the order of a set, "
                "randomness or threads."
            ]
        case Reason.REFUSED:
            return [
                "The program gives no answer to your input without that. Have it read FILE, stdin "
                "or {}; or add --unconfined, which lets every run do it."
            ]
        case Reason.UNCONFINED:
            return [
                "It was run only once, because on this system flipstep cannot stop it from sending "
                "or from changing your files. To look for the cause anyway, add --unconfined."
            ]
        case Reason.ALWAYS_FAILS:
            return [
                "It fails in this same way on every input tried, even one that is no puzzle at all."
            ]
        case Reason.INPUT_UNREAD:
            return [
                "These answers are the same whatever is in the file. If those lines are not its "
                "answers, use --read1 or --read2. Otherwise it gets its input elsewhere: have it "
                "read FILE by a relative path, stdin, or {}."
            ]
    return []
