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
    """Yield every node below this one or these, leaving out inner functions unless `scopes`."""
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
    """Return the names once each, less those that pytest invents for an assertion."""
    return [name for name in dict.fromkeys(names) if name.isidentifier()]


def variable_of(node: Any) -> list[str]:
    """Return the variable in `a.b[c]`."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Starred)):
        node = node.value
    return [node.id] if type(node) is ast.Name else []


def mutated_in(body: Any) -> list[str]:
    """Return the variables whose values these statements may change in place."""
    nodes = list(walk(body))
    changes = {node: _mutated_by(node) for node in nodes}
    for loop in (node for node in nodes[::-1] if type(node) is ast.For):  # inner ones first
        inside = {name for node in walk(loop.body) for name in changes[node]}
        if not inside.isdisjoint(names_in(loop.target, ast.Store)):
            changes[loop] = names_in(loop.iter, ast.Load)  # through its loop variable
    return _distinct(name for node in nodes for name in changes[node])


def _mutated_by(node: Any) -> list[str]:
    if isinstance(node, (ast.Attribute, ast.Subscript)) and type(node.ctx) is not ast.Load:
        return variable_of(node)
    if type(node) is ast.AugAssign:
        return variable_of(node.target)
    if type(node) is ast.Expr and type(node.value) is ast.Call and not prints(node.value):
        call = node.value
        changed = [call.func] if type(call.func) is ast.Attribute else call.args
        return [name for held in changed for name in variable_of(held)]
    return []


def prints(call: Any) -> bool:
    return getattr(call.func, "id", getattr(call.func, "attr", "")) in _PRINTING


def label_of(node: Any) -> str:
    if type(node) is ast.Attribute:
        return f"{label_of(node.value)}.{node.attr}"
    return f"{label_of(node.value)}[…]" if type(node) is ast.Subscript else getattr(node, "id", "…")


def assigned_in(node: Any) -> list[str]:
    """Return the variables that it sets in its own frame, which a comprehension's are not."""
    nodes = list(walk(node))
    inner = {id(n) for it in nodes if type(it) is ast.comprehension for n in walk(it.target)}
    names = []
    for it in nodes:
        if type(it) is ast.Name and type(it.ctx) is ast.Store and id(it) not in inner:
            names.append(it.id)
        elif type(it).__name__ in ("MatchAs", "MatchStar", "MatchMapping"):
            names += filter(None, [getattr(it, "name", None) or getattr(it, "rest", None)])
    return _distinct(names)


def bindings_in(tree: Any) -> tuple[dict[str, int], set[str], set[str]]:
    """Return the names of a whole file, in any scope, by how they get their values.

    These are its variables, each with its first line; its undecorated functions; and the rest.
    """
    variables: dict[str, int] = {}
    functions, others = set(), set()
    for node in walk(tree, scopes=True):
        kind = type(node)
        if kind is ast.Name:
            if type(node.ctx) is not ast.Load:
                variables.setdefault(node.id, node.lineno)
        elif kind is ast.arg:
            variables.setdefault(node.arg, node.lineno)
        elif kind is ast.alias:
            others.update(defined_by(node))
        elif kind in FUNCTIONS and not node.decorator_list:
            functions.add(node.name)
        elif kind in _SCOPES:
            others.add(getattr(node, "name", ""))
        elif type(name := getattr(node, "name", None) or getattr(node, "rest", None)) is str:
            variables.setdefault(name, node.lineno)
    return variables, functions, others


def defined_by(node: Any) -> list[str]:
    """Return the names that a `def`, a `class`, a `type` or an `import` sets, which may be "*"."""
    if type(node) is ast.alias:
        return [node.asname or node.name.partition(".")[0]]
    if type(node) in (ast.Import, ast.ImportFrom):
        return [name for alias in node.names for name in defined_by(alias)]
    name = getattr(node, "name", None)
    return [getattr(name, "id", name)] if name else []
