"""Load a script's imports and definitions, and none of its work."""

from __future__ import annotations

import ast
import os
import sys
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any

from ....grids.axes import axes_named

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
_CHANGERS = {"append", "extend", "insert", "add", "update", "setdefault", "pop", "remove", "sort"}
_CHANGERS |= {"reverse", "clear", "discard"}


def parsed(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


def module_for(path: str, name: str) -> dict[str, Any]:
    module = sys.modules[name] = type(sys)(name)
    module.__file__, sys.argv = path, [path]
    sys.path.insert(0, os.path.dirname(path))
    return vars(module)


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def definition_of(tree: ast.AST, name: str) -> ast.AST | None:
    """Return the last definition of `name` or `outer.name`; failing that, one that is nested
    deeper.
    """
    first, _, rest = name.partition(".")
    for nodes in (list(ast.iter_child_nodes(tree)), list(ast.walk(tree))):
        for node in reversed(nodes):
            if isinstance(node, (*_DEFINITIONS, *_ASSIGNMENTS)) and first in _given_by(node):
                return definition_of(node, rest) if rest else node
    return None


def axes_unpacked(node: ast.AST | None) -> str:
    """Return "rc" or "xy" by the names of the first pair that it unpacks, or else ""."""
    return next(_axes_in(node, ast.Store), "") if node else ""


def axes_used(tree: ast.Module) -> str:
    """Return "rc" or "xy" by the names in most of a file's pairs, or else ""."""
    return next((axes for axes, _ in Counter(_axes_in(tree, ast.expr_context)).most_common()), "")


def _axes_in(node: ast.AST, context: type) -> Iterator[str]:
    tuples = (it for it in ast.walk(node) if isinstance(it, ast.Tuple))
    pairs = (it.elts for it in tuples if isinstance(it.ctx, context) and len(it.elts) == 2)
    return filter(None, (axes_named(*(getattr(it, "id", "") for it in pair)) for pair in pairs))


def owner_of(tree: ast.AST, definition: ast.AST | None) -> ast.ClassDef | None:
    """Return the class that has this definition as a method, if any."""
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    return next((node for node in classes if definition in node.body), None)


def load(
    tree: ast.Module,
    path: str,
    wanted: set[str],
    target: ast.AST | None = None,
    given: Container[str] = (),
) -> tuple[dict[str, Any], list[Exception]]:
    """Return the module's variables, and the errors of statements that failed.

    Only what the `wanted` names need is run. The definitions beside a nested `target` count as the
    module's own. The caller will supply the variables that are `given`.
    """
    variables, failures = module_for(path, "__bench__"), []
    unsettled, body = _unsettled(tree), [*tree.body, *_nested_beside(tree, target)]
    statements = [
        node
        for node in body
        if isinstance(node, _DEFINITIONS)
        or (
            isinstance(node, _ASSIGNMENTS)
            and not any(name in unsettled or name in given for name in _given_by(node))
        )
    ]
    needed: list[ast.stmt] = []
    while more := [node for node in statements if node not in needed and _given_by(node) & wanted]:
        needed += more
        wanted = wanted.union(*map(names_in, more))
    lazy = __import__("__future__").annotations.compiler_flag
    for node in body:
        if node in needed or _only_imports(node):
            try:
                with suppress(SystemExit):
                    exec(compile(ast.Module([node], []), path, "exec", lazy), variables)
            except Exception as error:
                failures.append(error)
    return variables, failures


def _nested_beside(tree: ast.Module, target: ast.AST | None) -> Iterator[ast.stmt]:
    """Yield the imports and definitions in the functions and blocks around the target."""
    for outer in ast.walk(tree) if target else ():
        is_around = outer is not target and any(it is target for it in ast.walk(outer))
        if is_around and not isinstance(outer, (ast.Module, ast.ClassDef)):
            for node in ast.iter_child_nodes(outer):
                if isinstance(node, (*_DEFINITIONS, *_IMPORTS)) or node is target:
                    yield _AsGlobal().visit(node)


class _AsGlobal(ast.NodeTransformer):
    def visit_Nonlocal(self, node: ast.Nonlocal) -> ast.AST:
        return ast.copy_location(ast.Global(node.names), node)


def _only_imports(node: ast.stmt) -> bool:
    if isinstance(node, ast.Try):
        return all(map(_only_imports, node.body))
    is_path = isinstance(node, ast.Expr) and ast.unparse(node).startswith("sys.path.")
    return is_path or isinstance(node, _IMPORTS)


def _given_by(node: ast.AST) -> set[str]:
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", node)]
    return set().union(*map(names_in, targets))


def _unsettled(tree: ast.Module) -> set[str]:
    """Variables that the script's work changes, so that their first value would mislead."""
    writes: Counter[str] = Counter()
    for statement in tree.body:
        own = set()
        if isinstance(statement, _DEFINITIONS):
            own = _stored(statement) | {
                a.arg for a in ast.walk(statement) if isinstance(a, ast.arg)
            }
        else:
            writes.update(_stored(statement))
        for node in ast.walk(statement):
            if isinstance(node, ast.Global):
                writes.update(node.names)
            elif isinstance(node, (ast.Subscript, ast.Attribute)) and (
                isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in _CHANGERS
            ):
                writes.update(names_in(node.value) - own)
    return {name for name, count in writes.items() if count > 1}


def _stored(node: ast.AST) -> set[str]:
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
