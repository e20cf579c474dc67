"""Patch advent-of-code-data: serve it the input under test, and print what it would submit."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_UNCACHED = (
    "flipstep check keeps aocd off the network, and this puzzle's page and examples are not in "
    "aocd's cache: run your program once by itself"
)


def aocd_patches(input_path: str) -> dict[str, Callable[[Any], None]]:
    """Return the patch for each of the package's modules, by the module's name."""
    return {
        "aocd.models": lambda module: _patch_models(module, input_path),
        "aocd.post": lambda module: setattr(module, "submit", _submit),
    }


def _submit(answer: object = None, part: object = None, *_: object, **__: object) -> None:
    label = f"part {part}" if part else "answer"
    sys.stdout.flush()
    os.write(1, f"\nsubmit() {label}: {answer}\n".encode())


class _NoExamples(list):  # type: ignore[type-arg]
    """An empty list of examples. A loop over it does nothing, and indexing it says why."""

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self
        raise IndexError(_UNCACHED)


def _is_cached(puzzle: Any) -> bool:
    pages = (getattr(puzzle, f"prose{number}_path", "") for number in range(3))
    return any(map(os.path.isfile, pages))


def _request_page(puzzle: Any) -> None:
    """Use the cached page. The package would fetch a newer one even when it has one."""
    if not _is_cached(puzzle):
        raise sys.modules["aocd.exceptions"].AocdError(_UNCACHED)


def _patch_models(module: Any, input_path: str) -> None:
    def input_data(_: object) -> str:
        with open(input_path, encoding="utf-8") as file:
            return file.read().rstrip("\r\n")  # as the package does

    def unanswered(*_: object, **__: object) -> None:
        raise module.PuzzleUnsolvedError

    from functools import cached_property  # as in the package, so that a program may set it

    module.Puzzle.input_data = cached_property(input_data)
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
