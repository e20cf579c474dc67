"""One run of the user's program, judged."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from solvers.check.answers import verdict_on
from solvers.check.case import Case
from solvers.check.output import abridged, numbers, read_answers, read_word
from solvers.check.printed import drawings
from solvers.check.report import Report
from solvers.check.run import Run
from solvers.words import clipped

PICTURE = "a picture"


@dataclass
class Trial:
    """One run, judged. A part that is missing from `right` could not be read."""

    case: Case
    data: bytes
    run: Run
    parts: Sequence[int]
    got: dict[int, Any] = field(default_factory=dict)
    right: dict[int, bool] = field(default_factory=dict)
    sources: dict[int, str] = field(default_factory=dict)
    picture: Report | None = None

    @property
    def gist(self) -> object:
        """What the run came to, without anything that varies between runs on one input."""
        error = self.run.stderr.rstrip().rpartition("\n")[2] if self.run.failure else ""
        pictures = [drawing.kinds.tobytes() for drawing in drawings(self.run.stdout)]
        return self.got, pictures, self.run.signature, re.sub(r"0x\w+", "", error)

    @property
    def passes(self) -> bool:
        return all(self.right.get(part) for part in self.parts)

    def readings(self) -> list[str]:
        """What each part was read as, and from where."""
        notes = []
        for part, got in sorted(self.got.items()):
            source = self.sources[part]
            if got == PICTURE:
                notes.append(
                    f"Part 2: the picture on {source} is {'right' if self.right[2] else 'wrong'}."
                )
            else:
                notes.append(
                    f"{verdict_on(part, got, self.case.expected[part])} Read from {source}."
                )
        return notes

    def way(self, part: int) -> bool | None:
        """Whether a number is too high, as against too low."""
        got, expected = self.got.get(part), self.case.expected[part]
        return got > expected if isinstance(got, int) and isinstance(expected, int) else None


class _Lazily:
    """The values that known mistakes give for a part, worked out only if they are asked for."""

    def __init__(self, case: Case, part: int) -> None:
        self.case, self.key = case, f"part{part}"

    def __contains__(self, value: object) -> bool:
        return any(match.replay.faulty.result[self.key] == value for match in self.case.suspects)


def judge(case: Case, data: bytes, run: Run, parts: Sequence[int]) -> Trial:
    """Read the answers from stdout, and from stderr any that are not right there."""
    trial = Trial(case, data, run, parts)
    numeric = {part: case.expected[part] for part in parts if isinstance(case.expected[part], int)}
    suspected = {part: _Lazily(case, part) for part in numeric}
    for stream, text in (("stdout", run.stdout), ("stderr", run.stderr)):
        if trial.passes:
            break
        for part, number in read_answers(
            abridged(text, numeric.values()), numeric, suspected
        ).items():
            right = number.value == numeric[part]
            # Tracebacks and logs are full of numbers: there, only a label or the right one counts.
            if stream == "stderr" and not number.part and (run.failure or part in trial.got):
                right = right and number.value > 999
                if not right:
                    continue
            if part not in trial.got or (right and not trial.right[part]):
                _note(trial, part, number.value, right, stream, number.line, number.source)
        if 2 in parts and 2 not in numeric and not trial.right.get(2):
            _judge_letters(trial, stream, text)
    return trial


def _note(
    trial: Trial, part: int, got: Any, right: bool, stream: str, line: int, text: str
) -> None:
    trial.got[part], trial.right[part] = got, right
    trial.sources[part] = f'{stream} line {line}, "{clipped(text.strip(), 60)}"'


def _judge_letters(trial: Trial, stream: str, text: str) -> None:
    """Origami's part 2: as letters, as a picture, or wrongly as a count."""
    case, expected = trial.case, trial.case.expected[2]
    word = read_word(abridged(text, [expected]), expected) if expected else None
    if word and word[0] == expected:
        _note(trial, 2, expected, True, stream, *word[1:])
        return
    picture = case.diagnose.judge_grid(case, text, (2,), sure=True)
    if picture and (picture.verdict == "right" or 2 not in trial.got):
        trial.picture, trial.got[2], trial.right[2] = picture, PICTURE, picture.verdict == "right"
        trial.sources[2] = stream
    if word and trial.right.get(2, True):
        _note(trial, 2, word[0], False, stream, *word[1:])
    elif 2 not in trial.got:
        for number in numbers(abridged(text)):
            counted = number.value in _Lazily(case, 2) and number.value != trial.got.get(1)
            if number.alone and (number.part == 2 or (counted and number.part is None)):
                _note(trial, 2, number.value, False, stream, number.line, number.source)
