"""Put hooks round the keys of `a[b][c]`, `b in a` and `a.get(b)`, for `recording/indexing.py`.

A key `b` becomes `indexed(n, ..., b) if wanted[n] else b`.
"""

from __future__ import annotations

import _ast as ast

from .nodes import at, call, gate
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
            site = register(label=label, reads=[name for some in names for name in some])
            for key in keys:
                self._chosen[key] = site, key is keys[0], key is keys[-1]

    def wrapped(self, key: Any, hooked: Any) -> Any:
        """Return a node's rewritten form, inside the hook if it is a chosen key."""
        if key not in self._chosen:
            return hooked
        site, is_first, is_last = self._chosen[key]
        sampled = call(key, "indexed", site, is_first, is_last, hooked)
        return at(key, ast.IfExp, gate(key, site, "wanted"), sampled, hooked)
