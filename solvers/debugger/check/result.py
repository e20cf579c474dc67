"""Judge one run of a program: read its answers first, and only then compare them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from solvers.debugger.check.case import Case
from solvers.debugger.check.judgement import Judgement
from solvers.debugger.check.outcome import (
    AnswerForm,
    NoAnswer,
    Outcome,
    PartAnswer,
    Raised,
    TimedOut,
    Unreadable,
)
from solvers.debugger.check.reading.claims import EITHER, Expectation, read_by, read_claims
from solvers.debugger.check.reading.places import Place, places_in
from solvers.debugger.check.reading.statements import StatedValue, Weight, without_crashes
from solvers.debugger.check.reading.streams import Stream
from solvers.debugger.running.run import Exited, OutOfTime, Output, Refused, Run

_EMPTY = re.compile(r"^(?:.{1,80}[:= ])?(?:None|null|nil|undefined|NaN|0|-1)$", re.MULTILINE)
_NEVER_RUN = Run(Exited(), Output(), Output())


class Question(NamedTuple):
    """How to read a program's output: which `parts` to look for, and any `patterns` that say where.

    `places` has those that other runs have shown, or None for a part that is not printed. An
    unlabelled answer is otherwise taken for the `likelier` part. With `by_state`, part 2 is judged
    by the board or sheet that the program is left with. A run that `is_experiment` may get further
    than the first, and print several numbers for a part: it is right if one of them is.
    """

    parts: Sequence[int] = (1, 2)
    patterns: Mapping[int, re.Pattern[str]] = {}
    likelier: int | None = None
    places: Mapping[int, Place | None] = {}
    by_state: bool = False
    is_experiment: bool = False


@dataclass(frozen=True, eq=False)
class Result:
    """One judged run: its input, its output, and the outcome of each part.

    It `is_unplaced` if it gave one answer, with nothing to say which part that is.
    """

    case: Case
    data: bytes
    outcomes: Mapping[int, Outcome]
    run: Run = _NEVER_RUN
    stdout: Stream = Stream("stdout")  # noqa: RUF009
    stderr: Stream = Stream("stderr")  # noqa: RUF009
    picture: Judgement | None = None
    is_unplaced: bool = False

    @property
    def answers(self) -> dict[int, PartAnswer]:
        return {part: it for part, it in self.outcomes.items() if isinstance(it, PartAnswer)}

    @property
    def values(self) -> dict[int, Any]:
        return {part: answer.value for part, answer in self.answers.items()}

    @property
    def right_parts(self) -> set[int]:
        return {part for part, answer in self.answers.items() if answer.is_right}

    @property
    def is_wrong(self) -> bool:
        return len(self.right_parts) < len(self.answers)

    @property
    def is_right(self) -> bool:
        """Whether it gives answers, all right, and of any other part gives no sign."""
        others = [it for it in self.outcomes.values() if not isinstance(it, PartAnswer)]
        is_silent = all(isinstance(it, NoAnswer) and not it.instead for it in others)
        return bool(self.answers) and is_silent and not self.is_wrong

    @property
    def gist(self) -> object:
        """What the run came to, without timings and the like."""
        error = re.sub(r"0x\w+", "", "".join(self.stderr.tail(1))) if self.run.failed else ""
        others = [it for it in self.outcomes.values() if not isinstance(it, PartAnswer)]
        return [*self.values.values()], others, self.picture and self.picture.drawn, error

    def error(self, part: int) -> int | None:
        """By how much a part is too high, if it is a number."""
        value, expected = self.values.get(part), self.case.expected[part]
        return value - expected if isinstance(value, int) and isinstance(expected, int) else None


def unknown(case: Case, data: bytes, question: Question) -> Result:
    return Result(case, data, dict.fromkeys(question.parts, Unreadable()))


def judge(case: Case, data: bytes, run: Run, question: Question) -> Result:
    """Read the answers from stdout, and from stderr any that are not there."""
    streams = Stream.of("stdout", run.stdout), Stream.of("stderr", run.stderr)
    expect = case.judging.expectation(case.model)
    result = Result(case, data, {}, run, *streams)
    for stream in streams:
        result = _read(result, stream, expect, question)
    outcomes = {part: _outcome(result, part, question) for part in question.parts}
    if question.by_state and not run.failed:
        progress = case.states.progress_in(case.model, run.events)
        is_judged = progress and (progress.is_wrong or progress.is_whole)
        outcomes[2] = (
            PartAnswer(AnswerForm.STATE, not progress.is_wrong)
            if progress and is_judged
            else NoAnswer()
        )
    return replace(result, outcomes=outcomes)


def _read(result: Result, stream: Stream, expect: Expectation, question: Question) -> Result:
    case, found, is_log = result.case, dict(result.outcomes), stream is result.stderr
    ended_early = result.run.ending != Exited(0)
    text = without_crashes(stream.text, to_the_end=is_log and ended_early)
    for part, pattern in question.patterns.items():
        if part not in result.answers and (statement := read_by(pattern, text, part)):
            found[part] = _answer(case, part, statement, stream)
    for part, place in question.places.items():
        if place and (statement := places_in(stream).get(place)):
            found[part] = _answer(case, part, statement, stream)
    settled = {p for p, it in found.items() if not isinstance(it, NoAnswer)}
    settled |= {*question.patterns, *question.places}
    parts = [part for part in question.parts if part not in settled]
    if not parts or result.is_unplaced:
        return replace(result, outcomes=found)
    guarded = result.run.failed or (is_log and bool(result.answers or result.run.refusals))
    claims, is_unplaced = read_claims(text, expect, question.parts, guarded=guarded), False
    for part, pool in claims.doubts.items():
        if part in parts:
            found[part] = Unreadable(pool, stream) if pool else NoAnswer(_instead(text) or "…")
    for part, statement in claims.found.items():
        if part == EITHER and not (result.answers or question.patterns or question.places):
            part, is_unplaced = _likelier_part(case, statement, question), True
        if part in parts:
            found[part] = _answer(case, part, statement, stream)
    picture, word = result.picture, found.get(2)
    is_spelt = isinstance(word, PartAnswer) and isinstance(word.value, str) and word.is_labelled
    # A picture outweighs a count of its dots, or a stray word.
    is_sought = expect.letters and 2 in parts and not is_spelt
    if is_sought and (drawn := case.judging.judge_grid(case, text, (2,), sure=True)):
        picture = drawn
        found[2] = PartAnswer(AnswerForm.PICTURE, not drawn.is_wrong, None, stream, drawn.line)
        count, dots = found.get(1), "".join(case.answers.extras["picture"] or ()).count("#")
        is_loose = isinstance(count, PartAnswer) and not (count.is_labelled or count.is_right)
        if is_loose and isinstance(count, PartAnswer) and count.value == dots:
            del found[1]  # it only says how many dots the picture has
    return replace(result, outcomes=found, picture=picture, is_unplaced=is_unplaced)


def _outcome(result: Result, part: int, question: Question) -> Outcome:
    found, run = result.outcomes.get(part), result.run
    if isinstance(found, PartAnswer):
        return found
    if question.is_experiment and isinstance(found, Unreadable) and not run.failed:
        answers = (_answer(result.case, part, it, found.stream) for it in found.candidates[::-1])
        return next((answer for answer in answers if answer.is_right), found)
    if run.ending == Refused() and not isinstance(found, Unreadable):
        return NoAnswer()
    if isinstance(run.ending, OutOfTime):
        return TimedOut()
    if run.failed and result.stderr.crash.kind == "NotImplementedError":
        return NoAnswer("NotImplementedError", is_unwritten=True)
    if run.failed:
        return Raised(run.ending, result.stderr.crash)
    if part in question.patterns or (found is None and (run.stdout.dropped or run.stderr.dropped)):
        return Unreadable(stream=result.stdout)
    is_last = part == question.parts[-1] and not result.is_unplaced
    last_line = "".join(result.stdout.tail(1))
    return found or NoAnswer(_instead(last_line) if is_last else "")


def _instead(text: str) -> str:
    return "".join(_EMPTY.findall(text[-20_000:])[-1:]).strip()


def _answer(case: Case, part: int, statement: StatedValue, stream: Stream) -> PartAnswer:
    value = statement.value.upper() if isinstance(statement.value, str) else statement.value
    expected, is_high = case.expected[part], None
    if isinstance(value, int) and isinstance(expected, int) and value != expected:
        is_high = value > expected
    is_headed = statement.part == part and statement.weight >= Weight.BARE
    is_labelled = is_headed or statement.weight is Weight.LABELLED
    return PartAnswer(value, value == expected, is_high, stream, statement.line, is_labelled)


def _likelier_part(case: Case, statement: StatedValue, question: Question) -> int:
    """Return the part that a lone, unlabelled number answers; or failing that, the likelier one."""
    if exact := [part for part in (1, 2) if case.expected[part] == statement.value]:
        return exact[0]
    if question.likelier:
        return question.likelier
    explained = [part for part in (1, 2) if case.giving({part: statement.value})]
    nearest = min((1, 2), key=lambda part: abs(case.expected[part] - statement.value))
    return explained[0] if len(explained) == 1 else nearest
