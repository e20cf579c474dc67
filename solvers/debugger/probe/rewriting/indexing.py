"""Put hooks round the keys of `a[b][c]`, `b in a` and `a.get(b)`, for `recording/indexing.py`.

A key `b` becomes `indexed(n, ..., b) if wanted[n] else b`. A negative key is wanted too.
"""

from __future__ import annotations

import _ast as ast

from .nodes import at, call, gate, is_not_of, load
from .syntax import label_of, names_in, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MOST_KEYS, _MOST_NODES = 3, 40
_ONCE_ONLY = (ast.NamedExpr, ast.Yield, ast.YieldFrom, ast.Await, ast.Lambda, ast.comprehension)


def keys_in(node: Any) -> tuple[Any, list[Any]]:
    """Return what an expression indexes, and its keys up to the first slice."""
    if type(node) is ast.Compare and type(node.ops[0]) in (ast.In, ast.NotIn):
        return node.comparators[0], [node.left]
    if type(node) is ast.Call and getattr(node.func, "attr", "") == "get" and node.args:
        return getattr(node.func, "value", None), node.args[:1]
    keys: list[Any] = []
    while type(node) is ast.Subscript:
        is_sliced = any(type(part) is ast.Slice for part in walk(node.slice))
        keys, node = [node.slice] if is_sliced else [node.slice, *keys], node.value
    return node, keys


class KeyRewriter:
    """Chooses the keys to sample, and wraps them."""

    def __init__(self) -> None:
        self._chosen: dict[Any, tuple[int, bool, bool]] = {}
        self._sums: dict[int, list[Any]] = {}  # by site, the keys that can be tested for a sign

    def choose(self, node: Any, register: Callable[..., int]) -> None:
        """Choose an expression's keys, before its parts are rewritten."""
        held, keys = keys_in(node)
        label, nodes = label_of(held), list(walk(keys))
        is_named = all(part.isidentifier() for part in label.split("."))
        # Each key is written out twice, so it must be small and define nothing.
        is_simple = len(nodes) <= _MOST_NODES and not any(isinstance(n, _ONCE_ONLY) for n in nodes)
        if not (is_named and is_simple and 0 < len(keys) <= _MOST_KEYS):
            return
        names = [names_in(key, ast.Load) for key in keys]
        if any(names) and keys[0] not in self._chosen and type(keys[0]) is not ast.Starred:
            reads = [name for some in names for name in some]
            site = register(
                label=label, reads=reads, columns=(node.col_offset, node.end_col_offset)
            )
            self._sums[site] = list(filter(_is_sum, parts_of(keys))) * (type(node) is ast.Subscript)
            for key in keys:
                self._chosen[key] = site, key is keys[0], key is keys[-1]

    def wrapped(self, key: Any, hooked: Any) -> Any:
        """Return a node's rewritten form, inside the hook if it is a chosen key."""
        if key not in self._chosen:
            return hooked
        site, is_first, is_last = self._chosen[key]
        sampled = call(key, "indexed", site, is_first, is_last, hooked)
        is_wanted = gate(key, site, "wanted")
        if is_first and (signs := [_is_negative(it) for it in self._sums[site]]):
            wraps = _joined(key, ast.And, _joined(key, ast.Or, *signs), call(key, "wraps", site))
            is_wanted = _joined(key, ast.Or, is_wanted, wraps)
        return at(key, ast.IfExp, is_wanted, sampled, hooked)


def parts_of(keys: list[Any]) -> list[Any]:
    """Return the keys, with those of `a[b, c]` apart."""
    return [part for key in keys for part in (key.elts if type(key) is ast.Tuple else [key])]


def _is_sum(key: Any) -> bool:
    """Return whether a key only adds and subtracts, starting from a variable."""
    if type(key) is not ast.BinOp or type(key.op) not in (ast.Add, ast.Sub):
        return type(key) is ast.Name
    is_number = type(key.right) is ast.Constant and type(key.right.value) is int
    return _is_sum(key.left) and (is_number or _is_sum(key.right))


def _is_negative(key: Any) -> Any:
    """Return a test of a sum's sign. It runs none of the user's code, as all must be integers."""
    names = [it for it in walk(key) if type(it) is ast.Name]
    tests = [at(key, ast.UnaryOp, ast.Not(), is_not_of(it, "int")) for it in names]
    return _joined(key, ast.And, *tests, at(key, ast.Compare, key, [ast.Lt()], [load(key, 0)]))


def _joined(place: Any, operator: Any, *tests: Any) -> Any:
    return at(place, ast.BoolOp, operator(), list(tests)) if len(tests) > 1 else tests[0]
