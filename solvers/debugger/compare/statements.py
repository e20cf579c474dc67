"""A file's statements, described so that they can be recognised after an edit."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solvers.caching import run_cache
from solvers.debugger.history.log import Log
from solvers.debugger.history.trees import tree_of

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_NESTED = ("body", "orelse", "finalbody", "handlers", "cases")


class Syntax(NamedTuple):
    """A statement's syntax tree as `text`, and as a `shape`, which has no names of variables.

    `words` are all the names in it, and `targets` are those that it sets.
    """

    kind: str
    shape: str
    text: str
    words: frozenset[str]
    targets: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Statement:
    """The statement at an `index` in its function's `outline`, which has them all, flat."""

    function: str
    index: int
    outline: tuple[Syntax, ...] = field(repr=False)

    @property
    def syntax(self) -> Syntax:
        return self.outline[self.index]


@run_cache(32)
def statements_of(log: Log, file: str) -> dict[int, Statement]:
    """Return the statement on each line. One with a body has only the lines of its head."""
    scopes: list[tuple[str, Any]] = [("<module>", tree_of(log, file))]
    found: dict[int, Statement] = {}
    for function, scope in scopes:
        nodes = list(_within(scope))
        outline = tuple(map(_syntax_of, nodes))
        for index, node in enumerate(nodes):
            statement = Statement(function, index, outline)
            for line in _lines_of(node):
                found.setdefault(line, statement)
            if isinstance(node, _SCOPES):
                scopes.append((f"{function}.{node.name}", node))
    return found


def _syntax_of(node: Any) -> Syntax:
    text = _dumped(node, True)
    targets = [*getattr(node, "targets", ()), getattr(node, "target", None)]
    names = [name for target in targets for name in _set_by(target)]
    words = frozenset(re.findall(r"'(\w+)'", text))
    return Syntax(type(node).__name__, _dumped(node, False), text, words, tuple(sorted(names)))


def _set_by(target: Any) -> list[str]:
    """Return the names that an assignment's target sets: for `grid[y][x]`, only `grid`."""
    while isinstance(target, (ast.Subscript, ast.Starred)):
        target = target.value
    if isinstance(target, (ast.Tuple, ast.List)):
        return [name for part in target.elts for name in _set_by(part)]
    return [getattr(target, "id", None) or target.attr] if hasattr(target, "ctx") else []


def _within(node: Any) -> Iterator[Any]:
    for name in _NESTED:
        for inner in getattr(node, name, ()):
            yield inner
            if not isinstance(inner, _SCOPES):
                yield from _within(inner)


def _head_of(node: Any) -> list[Any]:
    is_compound = isinstance(node, (ast.stmt, ast.ExceptHandler, ast.match_case))
    return [
        value for name, value in ast.iter_fields(node) if not is_compound or name not in _NESTED
    ]


def _lines_of(node: Any) -> range:
    parts = [p for value in _head_of(node) for p in (value if type(value) is list else [value])]
    inner = [it for part in parts if isinstance(part, ast.AST) for it in ast.walk(part)]
    first = getattr(node, "pattern", node).lineno
    return range(first, max([first, *(getattr(it, "end_lineno", 0) for it in inner)]) + 1)


def _dumped(node: Any, has_names: bool) -> str:
    """Return a statement's head as text. This does not recurse, as a long sum is a deep tree."""
    words, waiting = [], [node]
    while waiting:
        node = waiting.pop()
        if type(node) is list:
            waiting += node
        elif not isinstance(node, ast.AST):
            words.append(hex(node) if type(node) is int else repr(node))
        elif not has_names and isinstance(node, (ast.Name, ast.arg)):
            words.append("_")
        else:
            words.append(type(node).__name__)
            waiting += _head_of(node)
    return " ".join(words)


def aligned(old: Sequence[Syntax], new: Sequence[Syntax]) -> dict[int, int]:
    """Map old indices to new: the most similar pairs that keep their order, as a diff has them."""
    best = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i in reversed(range(len(old))):
        for j in reversed(range(len(new))):
            paired = best[i + 1][j + 1] + _similarity(old[i], new[j])
            best[i][j] = max(paired, best[i + 1][j], best[i][j + 1])
    pairs, i, j = {}, 0, 0
    while i < len(old) and j < len(new):
        similarity = _similarity(old[i], new[j])
        if similarity and best[i][j] == best[i + 1][j + 1] + similarity:
            pairs[i] = j
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs


def _similarity(old: Syntax, new: Syntax) -> int:
    if old.kind != new.kind:
        return 0
    shared = 8 * len(old.words & new.words) // max(len(old.words | new.words), 1)
    has_targets = bool(old.targets) and old.targets == new.targets
    return 1 + shared + 6 * has_targets + 16 * (old.shape == new.shape) + 8 * (old.text == new.text)
