"""The spans of a module (its functions, loops and expressions), and the nodes that hook them."""

from __future__ import annotations

import ast
import os

from ..rewriting.syntax import assigned_in, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HOOKS, GATES, MODULE = "__flipstep_hooks__", "__flipstep_open__", "<module>"


class Span:
    """Code whose results can be watched or replaced.

    `kind` is value, slice or name for an expression. A block is a function, a loop, a turn of a
    loop, or a call on a line of its own. `names` are the variables that it is given, `outputs`
    those that it may change, and `operands` the expressions within it.
    """

    def __init__(self, path: str, kind: str, node: Any, function: str) -> None:
        self.path, name = path, os.path.basename(path)
        self.key = name, kind, node.lineno, node.col_offset, node.end_lineno, node.end_col_offset
        self.kind, self.node, self.function = kind, node, function
        self.number = self.gate = -1
        self.names: list[str] = []
        self.outputs: list[str] = []
        self.operands: list[Span] = []
        self.is_repeated = False  # whether it is in a comprehension or a lambda
        self.variable = ""  # that it is assigned to

    @property
    def is_expression(self) -> bool:
        return isinstance(self.node, ast.expr)


def hook(place: Any, name: str, *arguments: Any) -> Any:
    """Return a call of the method of `Hooks` that has this name."""
    method = _member(name)
    call = ast.Call(method, list(arguments), [])
    for node in (call, method, method.value):
        node.lineno = node.end_lineno = place.lineno
        node.col_offset = node.end_col_offset = place.col_offset
    return call


def _member(name: str) -> Any:
    return ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load())


def gate(number: int) -> Any:
    return ast.Subscript(ast.Name(GATES, ast.Load()), ast.Constant(number), ast.Load())


def if_open(span: Span, value: Any) -> Any:
    return ast.BoolOp(ast.And(), [gate(span.gate), value])


def visit_of(span: Span, context: Any = None) -> Any:
    """Return where a block's current visit is kept: a local variable, but never a global one."""
    context = context or ast.Load()
    if span.function == MODULE:
        return ast.Subscript(_member("module_visits"), ast.Constant(span.number), context)
    return ast.Name(f"__flipstep_visit_{span.number}__", context)


def entering(span: Span) -> Any:
    entered = if_open(span, hook(span.node, "enter", ast.Constant(span.number)))
    return ast.copy_location(ast.Assign([visit_of(span, ast.Store())], entered), span.node)


def visited(span: Span | None, body: list[Any]) -> list[Any]:
    return [entering(span), *body, *leaving(span)] if span else body


def leaving(span: Span | None) -> list[Any]:
    """Return the statements that end a visit, and bind the variable that a patch may
    have replaced.
    """
    if span is None:
        return []
    node, visit = span.node, visit_of(span)
    body: list[Any] = [ast.Expr(hook(node, "leave", visit))]
    # Python allows no assignment above a declaration, and a `continue` may be above one.
    declarations = (n for n in walk(node) if isinstance(n, (ast.Global, ast.Nonlocal)))
    declared = {name for declaration in declarations for name in declaration.names}
    for name in assigned_in(node):
        if name in span.outputs and name not in declared:
            rebound = ast.Assign([ast.Name(name, ast.Store())], hook(node, "rebound", visit))
            body.append(ast.If(hook(node, "rebinds", visit, ast.Constant(name)), [rebound], []))
    return [ast.If(visit, body, [])]


def yielding(span: Span, node: Any) -> Any:
    """Hook a yield. A patched generator holds its items back, until the true ones are known."""
    visit, value = visit_of(span), node.value or none()
    if type(node) is ast.Yield:
        noted = held = hook(node, "yielded", visit, value)
    else:
        noted = hook(node, "delegated", visit, value)
        held = ast.List([ast.Starred(noted, ast.Load())], ast.Load())
    is_patched = ast.BoolOp(ast.And(), [visit, ast.Attribute(visit, "patch", ast.Load())])
    nothing = ast.Subscript(ast.Tuple([held, none()], ast.Load()), ast.Constant(1), ast.Load())
    return ast.IfExp(is_patched, nothing, ast.copy_location(type(node)(noted), node))


def none() -> Any:
    return ast.Constant(None)
