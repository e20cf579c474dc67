"""Serve advent-of-code-data the input under test, and print what the program would submit."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_UNCACHED = (
    "flipstep check keeps aocd off the network, and this puzzle's page and examples are not in "
    "aocd's cache: run your program once by itself"
)


def _input(_: object) -> str:
    with open(os.path.join(os.environ["FLIPSTEP_CHECK"], "input.txt"), encoding="utf-8") as file:
        return file.read().rstrip("\r\n")  # as the package does


def _submit(answer: object = None, part: object = None, *_: object, **__: object) -> None:
    label = f"part {part}" if part else "answer"
    sys.stdout.flush()
    os.write(1, f"\nsubmit() {label}: {answer}\n".encode())


class _NoExamples(list):  # type: ignore[type-arg]
    """A loop over these does no harm, and a program that needs one is told why there is none."""

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self
        raise IndexError(_UNCACHED)


def _is_cached(puzzle: Any) -> bool:
    pages = (getattr(puzzle, f"prose{number}_path", "") for number in range(3))
    return any(map(os.path.isfile, pages))


def _request_page(puzzle: Any) -> None:
    """The package asks for a newer page even when it has one."""
    if not _is_cached(puzzle):
        raise sys.modules["aocd.exceptions"].AocdError(_UNCACHED)


def _patch_models(module: Any) -> None:
    def unanswered(*_: object, **__: object) -> None:
        raise module.PuzzleUnsolvedError

    from functools import cached_property  # as in the package, so that a program may set it

    module.Puzzle.input_data = cached_property(_input)
    module.Puzzle.input_data.__set_name__(module.Puzzle, "input_data")
    module.Puzzle._submit = lambda _, value, part, *__, **___: _submit(value, part)
    module.Puzzle._get_answer = unanswered
    module.Puzzle._request_puzzle_page = _request_page
    examples = getattr(module.Puzzle, "examples", None)
    if examples:
        module.Puzzle.examples = property(
            lambda puzzle: examples.__get__(puzzle) or ([] if _is_cached(puzzle) else _NoExamples())
        )
    module.User.id = "flipstep-offline"


def _patch_post(module: Any) -> None:
    module.submit = _submit


PATCHES = {"aocd.models": _patch_models, "aocd.post": _patch_post}
