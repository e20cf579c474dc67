"""What a syntax tree says about its variables."""

from __future__ import annotations

import _ast as ast  # the same nodes, without the time that importing ast takes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_SCOPES = (*FUNCTIONS, ast.Lambda, ast.ClassDef)
_PRINTING = {"print", "pprint", "write", "writelines", "debug", "info", "warning", "error"}


def walk(node: Any, scopes: bool = False) -> Iterator[Any]:
    """Every node below this one or these, leaving out inner functions unless `scopes`."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if type(node) is list:
            waiting += node[::-1]
        elif isinstance(node, ast.AST):
            yield node
            if scopes or not isinstance(node, _SCOPES):
                waiting += [getattr(node, field, None) for field in node._fields[::-1]]


def names_in(node: Any, context: type) -> list[str]:
    found = (n.id for n in walk(node) if type(n) is ast.Name and type(n.ctx) is context)
    return list(dict.fromkeys(found))


def _loaded(node: Any) -> list[str]:
    return names_in(node, ast.Load)


def variable_of(node: Any) -> list[str]:
    """The variable in `a.b[c]`."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Starred)):
        node = node.value
    return [node.id] if type(node) is ast.Name else []


def mutated_in(body: Any) -> list[str]:
    """The variables whose values these statements may change in place."""
    names: list[str] = []
    for node in walk(body):
        if isinstance(node, (ast.Attribute, ast.Subscript)) and type(node.ctx) is not ast.Load:
            names += variable_of(node)
        elif type(node) is ast.AugAssign:
            names += variable_of(node.target)
        elif type(node) is ast.For and mutated_in(node.body):  # through its loop variable
            names += names_in(node.iter, ast.Load) * bool(
                {*mutated_in(node.body)} & {*names_in(node.target, ast.Store)}
            )
        elif type(node) is ast.Expr and type(node.value) is ast.Call and not prints(node.value):
            call = node.value
            is_method = type(call.func) is ast.Attribute
            names += (
                variable_of(call.func)
                if is_method
                else [n for a in call.args for n in variable_of(a)]
            )
    return list(dict.fromkeys(names))


def prints(call: Any) -> bool:
    return getattr(call.func, "id", getattr(call.func, "attr", "")) in _PRINTING


def spelt(node: Any) -> str:
    if type(node) is ast.Attribute:
        return f"{spelt(node.value)}.{node.attr}"
    return f"{spelt(node.value)}[…]" if type(node) is ast.Subscript else getattr(node, "id", "…")


def assigned_in(node: Any) -> list[str]:
    """The variables that it sets in its own frame, which a comprehension's are not."""
    nodes = list(walk(node))
    inner = {id(n) for it in nodes if type(it) is ast.comprehension for n in walk(it.target)}
    names = []
    for it in nodes:
        if type(it) is ast.Name and type(it.ctx) is ast.Store and id(it) not in inner:
            names.append(it.id)
        elif type(it).__name__ in ("MatchAs", "MatchStar", "MatchMapping"):
            names += filter(None, [getattr(it, "name", None) or getattr(it, "rest", None)])
    return list(dict.fromkeys(names))
