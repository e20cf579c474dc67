"""Tests that come before the search for a cause.

Does the program prompt, ignore its input, vary between runs, or stop at a test of its own?
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from solvers import limits
from solvers.debugger.check.experiment import Experiment, ProbeMode
from solvers.debugger.check.judgement import Finding
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.outcome import Raised
from solvers.debugger.check.reading.statements import (
    abridged,
    statements,
    without_crashes,
)
from solvers.debugger.check.result import Result
from solvers.reading import decode
from solvers.words import listed

_ASKS = re.compile(r"[a-z].*[:?>]\s*$|^(?:enter|choose|select|press|type|which)\b", re.IGNORECASE)
_NO_QUESTION = re.compile(r"paste|(?:part|answer|result|sum|total)[ \w]{0,5}:\s*$", re.IGNORECASE)
_LONG_TEXT = re.compile(r"(\"\"\"|''')\\?\n?(.{40,}?)\1", re.DOTALL)
_PLACEHOLDERS = (0, -1)


class Reason(StrEnum):
    """Why there is no verdict, or no more than one."""

    AMBIGUOUS = "ambiguous"
    NO_ANSWER = "no-answer"
    PROMPTS = "prompts"
    SLOW = "slow"
    VARIES = "varies"
    ALWAYS_FAILS = "always-fails"
    INPUT_UNREAD = "input-unread"
    REFUSED = "refused"
    UNCONFINED = "unconfined"


class OwnExample(NamedTuple):
    """A program's result on the example that it tests itself with, when assertions are off."""

    name: str
    result: Result

    @property
    def finding(self) -> Finding:
        expected, answers = self.result.case.expected, self.result.answers
        parts = [
            f"part {part} is right" if answer.is_right else f"part {part} is not {expected[part]}"
            for part, answer in answers.items()
        ]
        true = f"its answers are {expected[1]} and {expected[2]}"
        text = (
            f"It stops at an assertion before it reads your input. On {self.name}, "
            f"{listed(parts) or true}."
        )
        return Finding("", text)


def prompt_of(lab: Lab) -> str | None:
    """Return the question on which the program stops when it is given nothing to read."""
    if not lab.first.run.read_stdin:
        return None
    line = "".join(lab.run(Experiment(lab.original, stdin=False)).stdout.tail(1))
    return line if _ASKS.search(line) and not _NO_QUESTION.search(line) else None


def _stated(result: Result) -> list[int | str]:
    return [it.value for it in statements(abridged(without_crashes(result.stdout.text)))]


def ignores_the_input(lab: Lab, others: Sequence[Result]) -> bool:
    """Return whether it gives the same answer, or the same crash, on other inputs."""
    first = lab.first
    is_often_right = 2 * sum(bool(it.right_parts) for it in others) >= len(others)
    if first.run.stopped or is_often_right or any(it.gist != first.gist for it in others):
        return False
    if first.run.failed:  # it may fail on every puzzle, and yet have read this one
        runs = (
            lab.setup.program.run(data, lab.setup.timeout, asserts=lab.asserts)
            for data in (b"?\n", b"#.\n#.")
        )
        return all(run.stderr.data[-200:] == first.run.stderr.data[-200:] for run in runs)
    if all(value in _PLACEHOLDERS for value in first.values.values()):
        return False
    if first.picture is not None or _stated(first) == _stated(others[0]):
        return True
    # Numbers that also differ on the same input, such as times, do not come from the input.
    again = lab.run(Experiment(others[0].data, repeat=1))
    numbers = zip_longest(*map(_stated, (first, others[0], again)))
    return all(own == other or other != repeated for own, other, repeated in numbers)


def varies(lab: Lab, result: Result) -> Result | None:
    """Another run on the same input, if it comes out differently."""
    again = lab.run(Experiment(result.data, repeat=1))
    return again if again.run.seconds and again.gist != result.gist else None


def own_example(lab: Lab) -> OwnExample | None:
    """If it stops at an assertion about an example, go on without assertions.

    The input to go on with is the user's if it fails on that too, and else the example.
    """
    outcome = lab.first.outcomes[lab.part]
    if not isinstance(outcome, Raised) or outcome.crash.kind != "AssertionError":
        return None
    texts: dict[str, bytes] = {}
    for kind, *rest in lab.run(Experiment(lab.original, watch=ProbeMode.STATES)).run.events:
        if kind == "opened":
            with suppress(OSError), open(rest[0], "rb") as file:
                texts[Path(rest[0]).name] = file.read(limits.FILE_BYTES)
        elif kind == "file":
            drawn = (found[2].encode() for found in _LONG_TEXT.finditer(rest[1]))
            texts |= {f"the example in {Path(rest[0]).name}": it for it in drawn if lab.case_of(it)}
    for name, data in texts.items():
        if data != lab.original and lab.case_of(data):
            _note_asserted_part(lab, data)
            lab.without_asserts(lab.original)
            example = lab.on(decode(data))
            if lab.first.is_right and not example.is_right:
                lab.without_asserts(example.data)
            return OwnExample(name, example)
    return None


def _note_asserted_part(lab: Lab, example: bytes) -> None:
    """An assertion that names just one of the example's answers shows which part is meant."""
    case, numbers = lab.case_of(example), re.findall(r"\d+", " ".join(lab.first.stderr.tail(3)))
    named = [part for part in (1, 2) if case and str(case.expected[part]) in numbers]
    if len(named) == 1:
        lab.question = lab.question._replace(likelier=named[0])
