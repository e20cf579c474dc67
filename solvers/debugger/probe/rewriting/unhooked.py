"""A function's code without its hooks, for a library that compiles it or sends it elsewhere."""

from __future__ import annotations

import _ast as ast
from warnings import catch_warnings, simplefilter

from .nodes import at, load
from .syntax import FUNCTIONS, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any

_HOOK = "__flipstep_"


def without_hooks(code: CodeType, source: str) -> CodeType:
    """Return the same function, compiled afresh from the source of its file."""
    if not any(name.startswith(_HOOK) for inner in _codes(code) for name in inner.co_names):
        return code
    with catch_warnings():  # Python has already given them
        simplefilter("ignore")
        tree: Any = compile(source, code.co_filename, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        _keep_closure(tree, code)
        module = compile(tree, code.co_filename, "exec", dont_inherit=True)
    twins = [twin for twin in _codes(module) if _place(twin) == _place(code)]
    # Lambdas may share a line. Hooks only add to the code, so the twin has nothing that it lacks.
    marks = _marks(code)
    return min(twins, key=lambda it: (len(_marks(it) - marks), -len(_marks(it))), default=code)


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if type(constant) is type(code):
            yield from _codes(constant)


def _place(code: CodeType) -> tuple[Any, ...]:
    return code.co_name, code.co_firstlineno, code.co_freevars


def _marks(code: CodeType) -> set[Any]:
    positions = code.co_positions() if hasattr(code, "co_positions") else ()
    constants = (repr(it) for it in code.co_consts if type(it) is not type(code))
    return {*positions, *constants, *code.co_names, *code.co_varnames}


def _keep_closure(tree: Any, code: CodeType) -> None:
    """Make the plain function keep the closure cells that the hooks gave it, so its code fits."""
    frames = [name for name in code.co_freevars if not name.isidentifier()]
    for node in walk(tree, scopes=True) if frames else ():
        if isinstance(node, FUNCTIONS):
            first = min(it.lineno for it in (node, *node.decorator_list))
            if first == code.co_firstlineno:
                unrun = at(node, ast.Expr, load(node, frames))
            elif first < code.co_firstlineno <= (node.end_lineno or 0):
                names = [at(node, ast.Name, name, ast.Store()) for name in frames]
                unrun = at(node, ast.Assign, names, load(node, 0))
            else:
                continue
            node.body.append(at(node, ast.If, load(node, 0), [unrun], []))
