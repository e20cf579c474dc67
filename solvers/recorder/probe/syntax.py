"""What a syntax tree says about its variables."""

from __future__ import annotations

import _ast as ast  # the same nodes, without the time that importing ast takes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IN_PLACE = {
    ast.Add: "__iadd__",
    ast.Sub: "__isub__",
    ast.Mult: "__imul__",
    ast.MatMult: "__imatmul__",
    ast.Div: "__itruediv__",
    ast.FloorDiv: "__ifloordiv__",
    ast.Mod: "__imod__",
    ast.Pow: "__ipow__",
    ast.LShift: "__ilshift__",
    ast.RShift: "__irshift__",
    ast.BitAnd: "__iand__",
    ast.BitOr: "__ior__",
    ast.BitXor: "__ixor__",
}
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
    return _distinct(n.id for n in walk(node) if type(n) is ast.Name and type(n.ctx) is context)


def _distinct(names: Iterable[str]) -> list[str]:
    """Without those that pytest makes for an assertion, which no program could spell."""
    return [name for name in dict.fromkeys(names) if name.isidentifier()]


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
        elif type(node) is ast.For:
            if not set(mutated_in(node.body)).isdisjoint(names_in(node.target, ast.Store)):
                names += names_in(node.iter, ast.Load)  # through its loop variable
        elif type(node) is ast.Expr and type(node.value) is ast.Call and not prints(node.value):
            call = node.value
            changed = [call.func] if type(call.func) is ast.Attribute else call.args
            names += [name for held in changed for name in variable_of(held)]
    return _distinct(names)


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
    return _distinct(names)


def reads_its_variables(body: Any) -> bool:
    """Whether it lists them all, as `locals()` does. `dir` is also what people call a heading."""
    calls = (node for node in walk(body) if type(node) is ast.Call and not node.args)
    return any(getattr(call.func, "id", "") in ("locals", "vars", "dir") for call in calls)
