"""Runs of the user's program on one input after another, each judged, within a budget."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from solvers import limits
from solvers.check.puzzles import case_of
from solvers.check.run import Run, run
from solvers.check.scratch import Scratch
from solvers.check.trial import Trial, judge
from solvers.puzzles import Puzzle
from solvers.reading import decode, encoding_of


class SpentError(Exception):
    """No runs or no time are left."""


@dataclass
class Trials:
    """The user's program, ready to run on the original input and on others saved the same way."""

    command: Sequence[str]
    scratch: Scratch
    original: bytes
    reread: Callable[[bytes], Puzzle]
    parts: Sequence[int]
    timeout: float
    most: int
    progress: Callable[[int], None]
    history: list[Trial] = field(default_factory=list)
    runs: int = 0
    _deadline: float = float("inf")

    @property
    def ending(self) -> str:
        text = decode(self.original)
        return text[len(text.rstrip()) :] if not text.rstrip().endswith("```") else "\n"

    def saved(self, body: str, ending: str | None = None, newline: str | None = None) -> bytes:
        """A text in the user's own encoding, with their line ends and their file's ending."""
        encoding = encoding_of(self.original)
        original = self.original.decode(encoding, "replace")
        newline = newline or next(iter(re.findall(r"\r\n|\r|\n", original[:100_000])), "\n")
        text = body.rstrip("\n") + (self.ending if ending is None else ending)
        return ("\ufeff" * original.startswith("\ufeff") + text.replace("\n", newline)).encode(
            encoding
        )

    def run(self, data: bytes) -> Run:
        if self.runs >= self.most or time.monotonic() > self._deadline:
            raise SpentError
        result = run(self.command, self.scratch, data, self.timeout)
        if not self.runs:  # later inputs are no larger, so they need not be waited for as long
            hung = result.seconds >= self.timeout
            self._deadline = time.monotonic() + max(limits.CHECK_SECONDS, 4 * self.timeout * hung)
            self.timeout = min(self.timeout, 5 if hung else max(5, 5 * result.seconds))
        self.runs += 1
        self.progress(self.runs)
        return result

    def attempt(self, data: bytes) -> Trial:
        """Run and judge, unless that has been done already."""
        for trial in self.history:
            if trial.data == data:
                return trial
        self.history.append(judge(case_of(self.reread(data)), data, self.run(data), self.parts))
        return self.history[-1]
