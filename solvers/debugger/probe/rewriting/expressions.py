"""Put hooks into expressions: round whatever is written to, named or yielded."""

from __future__ import annotations

import _ast as ast

from ..sites import Site
from .calls import CallRewriter
from .indexing import KeyRewriter
from .nodes import Scope, at, call, copy_of, gate, is_not_of
from .syntax import bindings_in, label_of, names_in, variable_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_UNTOUCHED = ("annotation", "returns", "type_params", "pattern")


class ExpressionRewriter:
    """Puts hooks into the expressions of one file, and registers its sites.

    Nodes are copied and never changed, since each body is rewritten twice: with details and
    without.
    """

    def __init__(
        self, file: str, tree: Any, register: Callable[[Site], int], has_defaults: bool
    ) -> None:
        self.variables, functions, others = bindings_in(tree)
        self._calls = CallRewriter(self, functions, {*self.variables, *others})
        self._keys = KeyRewriter()
        self._has_defaults = has_defaults  # whether to read a dict may add a key to it
        self._file, self._register = file, register
        self._numbers: dict[tuple[Any, ...], int] = {}

    def site(self, kind: str, node: Any, scope: Scope, **facts: Any) -> int:
        key = (node, kind, *facts.get("names", ()))
        if key not in self._numbers:
            site = Site(kind, self._file, node.lineno, scope.function, blocks=scope.blocks, **facts)
            number = self._numbers[key] = self._register(site)
            if kind in ("module", "entry", "iteration"):
                site.blocks, site.last = (*scope.blocks, number), node.end_lineno
        return self._numbers[key]

    def write_site(self, node: Any, held: Any, scope: Scope, statement: Any, **facts: Any) -> int:
        if (node, "write") not in self._numbers:
            reads = names_in(getattr(statement, "value", None), ast.Load)
            facts = {"label": label_of(held), "changed": variable_of(held), "reads": reads} | facts
        return self.site("write", node, scope, **facts)

    def call_site(self, node: Any) -> int | None:
        """Return the site of a call that has been hooked, if it needed one."""
        return self._numbers.get((node.func, "write"))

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
        """Return a copy with hooks of any part of a statement that holds no statements."""
        if type(node) is list:
            return [self.hooked(item, scope, statement) for item in node]
        if not scope.is_detailed or not isinstance(node, ast.expr):
            return self._hooked(node, scope, statement)
        if type(node) in (ast.Subscript, ast.Compare, ast.Call):
            self._keys.choose(node, lambda **facts: self.site("index", node, scope, **facts))
        return self._keys.wrapped(node, self._hooked(node, scope, statement))

    def _hooked(self, node: Any, scope: Scope, statement: Any) -> Any:
        kind = type(node)
        if kind is ast.Name or kind is ast.Constant or not getattr(node, "_fields", None):
            return node
        if kind is ast.Lambda:
            return self._lambda(node, scope, statement)
        if kind is ast.Call:
            return self._calls.hooked(node, scope, statement)
        new = copy_of(node)
        for field in node._fields:
            if field not in _UNTOUCHED:
                setattr(new, field, self.hooked(getattr(node, field, None), scope, statement))
        if kind is ast.Subscript or kind is ast.Attribute:
            if type(node.ctx) is not ast.Load:
                hook = "fields" if kind is ast.Attribute else "items"
                site, held = self.write_site(node, node.value, scope, statement), new.value
                is_looked_up = self._has_defaults and scope.is_detailed
                if type(held) is ast.Subscript and not is_looked_up:
                    held.value = _looked_up(held.value, site, scope)
                new.value = call(node, hook, site, scope.frame, held)
            elif kind is ast.Subscript and self._has_defaults and scope.is_detailed:
                new.value = _looked_up(new.value, scope.blocks[-1], scope)
        elif kind is ast.NamedExpr and (scope.is_detailed or node.target.id in scope.owners):
            site = self.site("shared", node, scope, names=[node.target.id])
            owner = scope.owners.get(node.target.id, scope.frame)
            new.value = call(node, "named", site, scope.frame, owner, new.value)
        elif kind is ast.Yield and scope.is_detailed and node.value:
            site = self.result_site("yield", node, node.value, scope)
            new.value = call(node, "give", site, scope.frame, new.value)
        return new

    def _lambda(self, node: Any, outer: Scope, statement: Any) -> Any:
        """Hook a lambda. Its calls are recorded only if it has a name, unlike a sort's key."""
        is_named = type(statement) is ast.Assign and statement.value is node
        scope = Scope(label_of(statement.targets[0]) if is_named else "<lambda>", 0, outer)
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
