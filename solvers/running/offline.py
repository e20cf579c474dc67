"""Keeps advent-of-code-data off the network. A checked Python loads this as its sitecustomize.

It runs in the user's interpreter, so it needs the standard library only, and Python 3.7.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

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


def _refuse(*_: object, **__: object) -> None:
    raise sys.modules["aocd.exceptions"].AocdError("flipstep check keeps aocd off the network")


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


def _mend_models(module: Any) -> None:
    def unanswered(*_: object, **__: object) -> None:
        raise module.PuzzleUnsolvedError

    module.Puzzle.input_data = property(_input)
    module.Puzzle._submit = lambda _, value, part, *__, **___: _submit(value, part)
    module.Puzzle._get_answer = unanswered
    module.Puzzle._request_puzzle_page = _request_page
    examples = getattr(module.Puzzle, "examples", None)
    if examples:
        module.Puzzle.examples = property(
            lambda puzzle: examples.__get__(puzzle) or ([] if _is_cached(puzzle) else _NoExamples())
        )
    module.User.id = "flipstep-offline"


def _mend_utils(module: Any) -> None:
    if hasattr(module, "http"):
        module.http.get = module.http.post = _refuse


def _mend_post(module: Any) -> None:
    module.submit = _submit


class _Finder:
    """Mends each of the package's modules as soon as it has run."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        mends = {"aocd.models": _mend_models, "aocd.utils": _mend_utils, "aocd.post": _mend_post}
        spec: Any = PathFinder.find_spec(name, path) if name in mends else None
        if spec:
            load = spec.loader.exec_module

            def load_and_mend(module: Any) -> None:
                load(module)
                mends[name](module)

            spec.loader.exec_module = load_and_mend
        return spec


if __name__ == "sitecustomize":
    sys.meta_path.insert(0, _Finder())
    sys.path.remove(os.path.dirname(__file__))
    _hidden: Any = PathFinder.find_spec("sitecustomize")  # the one that ours took the place of
    if _hidden:
        _hidden.loader.exec_module(module_from_spec(_hidden))
