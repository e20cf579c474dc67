"""One run of the user's program: first what it claims, and only then whether that is right."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solvers.check.answers import verdict_on
from solvers.check.case import Case
from solvers.check.claims import EITHER, read_by, read_claims
from solvers.check.output import Statement, Weight, without_crashes
from solvers.check.report import Report
from solvers.check.run import Run, Stream
from solvers.words import clipped

PICTURE = "a picture"


class Question(NamedTuple):
    """The parts to look for, any patterns that say where, and the likelier part if none is named.

    A run only passes if it gives the `required` parts.
    """

    parts: Sequence[int] = (1, 2)
    patterns: Mapping[int, re.Pattern[str]] = {}
    likelier: int | None = None
    required: Sequence[int] = ()


@dataclass
class Trial:
    """A part is in `got` if it was read, in `doubts` if it was unclear, and else was not seen."""

    case: Case
    data: bytes
    run: Run
    question: Question
    got: dict[int, Any] = field(default_factory=dict)
    right: dict[int, bool] = field(default_factory=dict)
    sources: dict[int, str] = field(default_factory=dict)
    doubts: dict[int, tuple[Stream, list[Statement]]] = field(default_factory=dict)
    labelled: set[int] = field(default_factory=set)
    picture: Report | None = None
    unplaced: bool = False  # whether its one answer had nothing to say which part it is

    @property
    def gist(self) -> object:
        """What the run came to, without timings and the like."""
        error = self.run.stderr.text.rstrip().rpartition("\n")[2] if self.run.failure else ""
        drawn = self.picture and self.picture.drawn
        return list(self.got.values()), drawn, self.run.signature, re.sub(r"0x\w+", "", error)

    @property
    def is_wrong(self) -> bool:
        return not all(self.right.values())

    @property
    def passes(self) -> bool:
        """After a failure, only a program that has given every part can pass."""
        needed = self.question.parts if self.run.failure else self.question.required
        is_whole = all(part in self.got for part in needed) and not self.doubts
        return bool(self.got) and is_whole and not self.is_wrong

    def readings(self) -> list[str]:
        """What each part was read as, and from where."""
        notes = []
        for part, got in sorted(self.got.items()):
            source, verdict = self.sources[part], "right" if self.right[part] else "wrong"
            if got == PICTURE:
                notes.append(f"Part 2: the picture at {source} is {verdict}.")
            else:
                notes.append(
                    f"{verdict_on(part, got, self.case.expected[part])} Read from {source}."
                )
        return notes

    def way(self, part: int) -> bool | None:
        """Whether a number is too high, as against too low."""
        got, expected = self.got.get(part), self.case.expected[part]
        return got > expected if isinstance(got, int) and isinstance(expected, int) else None


def judge(case: Case, data: bytes, run: Run, question: Question) -> Trial:
    """Read the answers from stdout, and from stderr any that are not there."""
    trial, expect = Trial(case, data, run, question), case.diagnose.expectation(case.model)
    for stream in (run.stdout, run.stderr):
        is_log = stream is run.stderr
        text = without_crashes(stream.text, to_the_end=is_log and bool(run.failure))
        for part, pattern in question.patterns.items():
            if part not in trial.got and (statement := read_by(pattern, text, part)):
                _note(trial, part, statement, stream)
        settled = {*trial.got, *question.patterns, *(p for p, d in trial.doubts.items() if d[1])}
        parts = [part for part in question.parts if part not in settled]
        if not parts or trial.unplaced:
            continue
        guarded = bool(run.failure) or (is_log and bool(trial.got))
        claims = read_claims(text, expect, question.parts, guarded=guarded)
        for part, statement in claims.found.items():
            if part in parts or (part == EITHER and not trial.got and not question.patterns):
                _note(trial, part or _place(trial, statement), statement, stream)
        trial.doubts |= {p: (stream, pool) for p, pool in claims.doubts.items() if p in parts}
        if (
            expect.letters
            and 2 in parts
            and not (isinstance(trial.got.get(2), str) and 2 in trial.labelled)
        ):
            _note_picture(trial, stream, text)
    unseen = [part for part in question.parts if part not in trial.got]
    for part in unseen if run.stdout.dropped or run.stderr.dropped else ():
        trial.doubts.setdefault(part, (run.stdout, []))
    for part in question.patterns.keys() & unseen:
        trial.doubts[part] = run.stdout, []
    trial.doubts = {part: doubt for part, doubt in trial.doubts.items() if part in unseen}
    return trial


def _note(trial: Trial, part: int, statement: Statement, stream: Stream) -> None:
    value = statement.value.upper() if isinstance(statement.value, str) else statement.value
    trial.got[part], trial.right[part] = value, value == trial.case.expected[part]
    trial.labelled |= {part} if statement.weight is Weight.LABELLED else set()
    trial.sources[part] = f'{stream.where(statement.line)}, "{clipped(statement.text.strip(), 60)}"'


def _place(trial: Trial, statement: Statement) -> int:
    """The part that a lone, unlabelled number answers; or failing that, the likelier one."""
    trial.unplaced, expected = True, trial.case.expected
    exact = [part for part in (1, 2) if expected[part] == statement.value]
    nearest = min((1, 2), key=lambda part: abs(expected[part] - statement.value))
    if exact or trial.question.likelier:
        return (exact or [trial.question.likelier or nearest])[0]
    explained = [part for part in (1, 2) if trial.case.giving({part: statement.value})]
    return explained[0] if len(explained) == 1 else nearest


def _note_picture(trial: Trial, stream: Stream, text: str) -> None:
    """Origami's part 2 as a picture, which outweighs a count of its dots, or a stray word."""
    if picture := trial.case.diagnose.judge_grid(trial.case, text, (2,), sure=True):
        trial.picture, trial.got[2], trial.right[2] = picture, PICTURE, picture.verdict == "right"
        trial.sources[2] = stream.where(picture.line)
