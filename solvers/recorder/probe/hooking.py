"""Put hooks into expressions: round whatever is written to, named or yielded."""

from __future__ import annotations

import _ast as ast

from .sites import Site
from .syntax import names_in, spelt, variable_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_CHANGING_METHODS = {
    *("append", "appendleft", "extend", "extendleft", "insert", "pop", "popleft", "popitem"),
    *("add", "remove", "discard", "clear", "update", "setdefault", "subtract", "move_to_end"),
    *("difference_update", "intersection_update", "symmetric_difference_update"),
    *("sort", "reverse", "rotate", "fill", "put", "itemset", "__setitem__"),
}
_CHANGING_FUNCTIONS = {
    *("heappush", "heappop", "heapify", "heapreplace", "heappushpop", "shuffle", "setattr"),
    *("insort", "insort_left", "insort_right", "copyto", "putmask", "fill_diagonal", "at", "place"),
}
_UNTOUCHED = ("annotation", "returns", "type_params", "pattern")


def hook_name(name: str) -> str:
    return f"__flipstep_{name}__"


class Scope:
    """Where code runs. `frame` is its number, or the variable that has it, or 0 if it has none.

    It `is_detailed` while its variables are recorded. `owners` has the frame of each variable
    that belongs to an outer one.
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
    node = kind(*fields)
    node.lineno = node.end_lineno = place.lineno
    node.col_offset = node.end_col_offset = place.col_offset
    return node


def copy_of(node: Any, **fields: Any) -> Any:
    new = ast.AST.__new__(type(node))
    vars(new).update(vars(node), **fields)
    return new


def load(place: Any, what: Any) -> Any:
    """An expression, from a number, a variable's name, or a list of such."""
    if type(what) is str:
        return at(place, ast.Name, what, ast.Load())
    if type(what) is list:
        return at(place, ast.Tuple, [load(place, item) for item in what], ast.Load())
    return what if isinstance(what, ast.AST) else at(place, ast.Constant, what)


def call(place: Any, hook: str, *arguments: Any) -> Any:
    return at(
        place, ast.Call, load(place, hook_name(hook)), [load(place, a) for a in arguments], []
    )


def gate(place: Any, site: int) -> Any:
    return at(place, ast.Subscript, load(place, hook_name("gates")), load(place, site), ast.Load())


def is_not_of(name: Any, kind: str) -> Any:
    """A test of a variable's type, which is far quicker than the hook that it spares."""
    value, wanted = copy_of(name, ctx=ast.Load()), load(name, hook_name(kind))
    return at(name, ast.Compare, call(name, "type", value), [ast.IsNot()], [wanted])


class Hooker:
    """Nodes are copied and never changed, since a body is hooked with its details and without."""

    def __init__(self, file: str, register: Callable[[Site], int], has_defaults: bool) -> None:
        self._has_defaults = has_defaults  # whether to read a dict may add a key to it
        self._file, self._register = file, register
        self._numbers: dict[tuple[Any, ...], int] = {}

    def site(self, kind: str, node: Any, scope: Scope, **facts: Any) -> int:
        key = (node, kind, *facts.get("names", ()))
        if key not in self._numbers:
            site = Site(kind, self._file, node.lineno, scope.function)
            vars(site).update(blocks=scope.blocks, **facts)
            number = self._numbers[key] = self._register(site)
            if kind in ("module", "entry", "turn"):
                site.blocks, site.last = (*scope.blocks, number), node.end_lineno
        return self._numbers[key]

    def write_site(self, node: Any, held: Any, scope: Scope, statement: Any) -> int:
        return self.site(
            "write",
            node,
            scope,
            label=spelt(held),
            changed=variable_of(held),
            reads=names_in(getattr(statement, "value", None), ast.Load),
        )

    def writes(self, node: Any) -> bool:
        """Whether a call, once hooked, is recorded as a write."""
        return (node, "write") in self._numbers or (node.func, "write") in self._numbers

    def result_site(self, kind: str, node: Any, value: Any, scope: Scope) -> int:
        return self.site(
            kind,
            node,
            scope,
            label=value.id if type(value) is ast.Name else f"{scope.function}()",
            changed=scope.mutable if kind == "return" else (),
            reads=names_in(value, ast.Load),
        )

    def hooked(self, node: Any, scope: Scope, statement: Any) -> Any:
        """Any part of a statement that holds no statements."""
        kind = type(node)
        if kind is list:
            return [self.hooked(item, scope, statement) for item in node]
        if kind is ast.Name or kind is ast.Constant or not getattr(node, "_fields", None):
            return node
        if kind is ast.Lambda:
            return self._lambda(node, scope, statement)
        new = copy_of(node)
        for field in node._fields:
            if field not in _UNTOUCHED:
                setattr(new, field, self.hooked(getattr(node, field, None), scope, statement))
        if kind is ast.Subscript or kind is ast.Attribute:
            is_read = type(node.ctx) is ast.Load
            if not is_read or (kind is ast.Attribute and node.attr in _CHANGING_METHODS):
                hook = "fields" if kind is ast.Attribute and not is_read else "items"
                site, held = self.write_site(node, node.value, scope, statement), new.value
                is_looked_up = self._has_defaults and scope.is_detailed
                if type(held) is ast.Subscript and not is_looked_up:
                    held.value = _looked_up(held.value, site, scope)
                new.value = call(node, hook, site, scope.frame, held)
            elif kind is ast.Subscript and self._has_defaults and scope.is_detailed:
                new.value = _looked_up(new.value, scope.blocks[-1], scope)
        elif kind is ast.Call and (changed := _changed_by(node)):
            site = self.write_site(node, changed, scope, statement)
            new.func = call(node, "callee", site, scope.frame, new.func)
        elif kind is ast.NamedExpr and (scope.is_detailed or node.target.id in scope.owners):
            site = self.site("shared", node, scope, names=[node.target.id])
            owner = scope.owners.get(node.target.id, scope.frame)
            new.value = call(node, "named", site, scope.frame, owner, new.value)
        elif kind is ast.Yield and scope.is_detailed and node.value:
            site = self.result_site("yield", node, node.value, scope)
            new.value = call(node, "give", site, scope.frame, new.value)
        return new

    def _lambda(self, node: Any, outer: Scope, statement: Any) -> Any:
        """Only one with a name is a helper. As a sort's key, it would just run often."""
        is_named = type(statement) is ast.Assign and statement.value is node
        scope = Scope(spelt(statement.targets[0]) if is_named else "<lambda>", 0, outer)
        if not is_named:
            return copy_of(node, body=self.hooked(node.body, scope, None))
        names = parameters_of(node)
        scope.blocks = (entry := self.site("entry", node, scope, names=names),)
        body, site = (
            self.hooked(node.body, scope, None),
            self.result_site("return", node, node.body, scope),
        )
        recorded = call(node, "give", site, call(node, "enter", entry, names, -1), body)
        return copy_of(node, body=at(node, ast.IfExp, gate(node, entry), recorded, body))


def _looked_up(held: Any, site: int, scope: Scope) -> Any:
    hooked = call(held, "lookup", site, scope.frame, held)
    if type(held) is not ast.Name:
        return hooked
    return at(held, ast.IfExp, is_not_of(held, "list"), hooked, held)


def parameters_of(function: Any) -> list[str]:
    args = function.args
    every = [*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg]
    return [parameter.arg for parameter in every if parameter]


def _changed_by(node: Any) -> Any:
    """The argument that a call of a library's function may change."""
    for keyword in node.keywords:
        if keyword.arg == "out":
            return keyword.value
    name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
    return node.args[0] if name in _CHANGING_FUNCTIONS and node.args else None
