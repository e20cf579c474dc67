"""Build the nodes of a syntax tree that call hooks."""

from __future__ import annotations

import _ast as ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FRAME = ".frame"  # how the name of a variable that holds a frame's number begins


def hook_name(name: str) -> str:
    return f"__flipstep_{name}__"


class Scope:
    """The function, class or module that is being rewritten.

    `frame` is its frame's number, or the variable that holds that, or 0 if it has none. It
    `is_detailed` where its variables are recorded. `owners` has the frame of each variable that
    belongs to an outer scope.
    """

    def __init__(self, function: str, frame: int | str, outer: Scope | None) -> None:
        self.function, self.frame, self.outer = function, frame, outer
        self.own_frame = frame
        self.is_detailed = bool(frame)
        self.blocks: tuple[int, ...] = ()
        self.owners: dict[str, int | str] = {}
        self.variables: list[str] = []
        self.mutable: list[str] = []  # the arguments that it may change

    def but(self, **changes: Any) -> Scope:
        scope = Scope(self.function, self.frame, self.outer)
        vars(scope).update(vars(self), **changes)
        return scope


def at(place: Any, kind: Any, *fields: Any) -> Any:
    """Return a new node of this kind, at the position of `place`."""
    node = kind(*fields)
    node.lineno = node.end_lineno = place.lineno
    node.col_offset = node.end_col_offset = place.col_offset
    return node


def copy_of(node: Any, **fields: Any) -> Any:
    new = ast.AST.__new__(type(node))
    vars(new).update(vars(node), **fields)
    return new


def extent_of(node: Any) -> dict[str, int]:
    return {name: getattr(node, name) for name in node._attributes}


def load(place: Any, what: Any) -> Any:
    """Return an expression for a number, a variable's name, or a list of such."""
    if type(what) is str:
        return at(place, ast.Name, what, ast.Load())
    if type(what) is list:
        return at(place, ast.Tuple, [load(place, item) for item in what], ast.Load())
    return what if isinstance(what, ast.AST) else at(place, ast.Constant, what)


def call(place: Any, hook: str, *arguments: Any) -> Any:
    """Return a call of the hook that has this name."""
    return at(
        place, ast.Call, load(place, hook_name(hook)), [load(place, a) for a in arguments], []
    )


def gate(place: Any, site: int, table: str = "gates") -> Any:
    """Return an expression that reads a site's flag, such as whether it is still recorded."""
    return at(place, ast.Subscript, load(place, hook_name(table)), load(place, site), ast.Load())


def is_not_of(name: Any, kind: str) -> Any:
    """Return a test of a variable's type, which is far quicker than the hook that it spares."""
    value, wanted = copy_of(name, ctx=ast.Load()), load(name, hook_name(kind))
    return at(name, ast.Compare, call(name, "type", value), [ast.IsNot()], [wanted])
