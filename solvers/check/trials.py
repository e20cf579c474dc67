"""Runs of the user's program on one input after another, each judged, within a budget."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from solvers import limits
from solvers.check.puzzles import case_of
from solvers.check.recording import record
from solvers.check.run import Run, run
from solvers.check.scratch import Scratch
from solvers.check.trial import Question, Trial, judge
from solvers.puzzles import Puzzle
from solvers.reading import decode, encoding_of
from solvers.recorder.launch import Capture

BOM = "\ufeff"


class SpentError(Exception):
    """No runs or no time are left."""


class VariesError(Exception):
    """Two runs on one input came out differently. Its arguments are the two trials."""


@dataclass
class Trials:
    """The user's program, ready to run on the original input and on others saved the same way."""

    command: Sequence[str]
    scratch: Scratch
    original: bytes
    reread: Callable[[bytes], Puzzle]
    question: Question
    timeout: float
    most: int
    progress: Callable[[int], None]
    history: list[Trial] = field(default_factory=list)
    runs: int = 0
    kept: int = 3  # runs held back, to confirm and to record
    _deadline: float = float("inf")

    @property
    def ending(self) -> str:
        text = decode(self.original)
        return text[len(text.rstrip()) :] if not text.rstrip().endswith("```") else "\n"

    def saved(self, body: str, ending: str | None = None, newline: str | None = None) -> bytes:
        """A text in the user's own encoding, with their line ends and their file's ending."""
        encoding = encoding_of(self.original)
        original = self.original.decode(encoding)
        newline = newline or next(iter(re.findall(r"\r\n|\r|\n", original[:100_000])), "\n")
        text = body.rstrip("\n") + (self.ending if ending is None else ending)
        return (BOM * original.startswith(BOM) + text.replace("\n", newline)).encode(encoding)

    def run(self, data: bytes, *, stdin: bool = True, spare: bool = False) -> Run:
        """A `spare` run confirms what was found, and is made even when the budget is spent."""
        if self.runs >= self.most - self.kept * (not spare) or (
            time.monotonic() > self._deadline and not spare
        ):
            raise SpentError
        result = run(self.command, self.scratch, data, self.timeout, stdin)
        if not self.runs:  # later inputs are no larger, so they need not be waited for as long
            allowed = 4 * self.timeout * result.timed_out
            self._deadline = time.monotonic() + max(limits.CHECK_SECONDS - result.seconds, allowed)
            self.timeout = min(self.timeout, max(5, 5 * result.seconds))
        self.runs += 1
        self.progress(self.runs)
        return result

    def record(self, data: bytes) -> tuple[Capture, Run]:
        """A spare run with the probe in it, which slows it."""
        self.runs += 1
        self.progress(self.runs)
        return record(self.command, self.scratch, data, self.timeout + 5)

    def attempt(self, data: bytes) -> Trial:
        """Run and judge, unless that has been done already."""
        for trial in self.history:
            if trial.data == data:
                return trial
        case = case_of(self.reread(data))
        self.history.append(judge(case, data, self.run(data), self.question))
        return self.history[-1]

    def confirm(self, trial: Trial) -> None:
        """Run a trial's input again, and raise VariesError unless it comes to the same."""
        again = judge(trial.case, trial.data, self.run(trial.data, spare=True), trial.question)
        if again.gist != trial.gist:
            raise VariesError(trial, again)
