"""Put probes into a module's syntax tree. Every line keeps its number, so tracebacks hold.

A probe is `if GATES[n]: HIT(n)` after a statement, or `HIT(n, value) if GATES[n] else value` around
an expression. So one that has spent its budget costs only a look in a list.
"""

from __future__ import annotations

import _ast as ast  # the same nodes, without the time that importing ast takes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

GATES, HIT = "__flipstep_gates__", "__flipstep_hit__"

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_LOOPS = (ast.For, ast.AsyncFor, ast.While)
_SCOPES = (*_FUNCTIONS, ast.Lambda, ast.ClassDef)
_ADDING = {"append", "add", "appendleft", "insert"}
_PRINTING = {"print", "pprint", "write", "writelines", "debug", "info", "warning", "error"}
_INTROSPECTING = {"locals", "vars", "eval", "exec", "dir"}


class Site:
    """A place to probe. `names` are looked at, of which `changed` may have changed in place.

    `kind` is entry, return, yield, store, line, loop (its exit) or print. `label` names the value
    that is passed to the probe, if one is; `reads` are the names that the statement read.
    """

    def __init__(self, kind: str, line: int, scope: Scope) -> None:
        self.kind, self.line, self.function, self.start = kind, line, scope.name, scope.line
        self.loop, self.sees_locals = scope.loop, not scope.introspects
        self.label = ""
        self.gate = scope.gate if kind == "return" else None  # if not its own
        self.names: list[str] = []
        self.changed: list[str] = []
        self.reads: list[str] = []


class Scope:
    def __init__(self, name: str, line: int, body: list[Any]) -> None:
        self.name, self.line = name, line
        self.loop = 0  # the line of the outermost loop that is open
        self.gate: int | None = None  # its entry's, which its returns share
        self.mutable: list[str] = []  # the arguments that it may change
        # Reading a frame's variables would show in what such a function sees of them.
        self.introspects = name != "<module>" and not _INTROSPECTING.isdisjoint(_loaded(body))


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


def _base(node: Any) -> list[str]:
    """The variable in `a.b[c]`."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Starred)):
        node = node.value
    return [node.id] if type(node) is ast.Name else []


def mutated_in(body: Any) -> list[str]:
    """The variables whose values these statements may change in place."""
    names: list[str] = []
    for node in walk(body):
        if isinstance(node, (ast.Attribute, ast.Subscript)) and type(node.ctx) is not ast.Load:
            names += _base(node)
        elif type(node) is ast.AugAssign:
            names += _base(node.target)
        elif type(node) is ast.For and mutated_in(node.body):  # through its loop variable
            names += _loaded(node.iter) * bool(
                {*mutated_in(node.body)} & {*names_in(node.target, ast.Store)}
            )
        elif type(node) is ast.Expr and type(node.value) is ast.Call and not _prints(node.value):
            call = node.value
            is_method = type(call.func) is ast.Attribute
            names += _base(call.func) if is_method else [n for a in call.args for n in _base(a)]
    return list(dict.fromkeys(names))


def _prints(call: Any) -> bool:
    return getattr(call.func, "id", getattr(call.func, "attr", "")) in _PRINTING


def _spelt(node: Any) -> str:
    if type(node) is ast.Attribute:
        return f"{_spelt(node.value)}.{node.attr}"
    return f"{_spelt(node.value)}[…]" if type(node) is ast.Subscript else getattr(node, "id", "…")


class Rewriter:
    """`register` gives each site its number."""

    def __init__(self, register: Callable[[Site], int]) -> None:
        self.register = register

    def module(self, tree: Any) -> Any:
        tree.body = self._block(tree.body, Scope("<module>", 1, tree.body))
        return tree

    def _block(self, body: list[Any], scope: Scope | None) -> list[Any]:
        """`scope` is None in a class's body, where only the methods get probes."""
        return [new for statement in body for new in self._statement(statement, scope)]

    def _statement(self, node: Any, scope: Scope | None) -> list[Any]:
        if isinstance(node, _FUNCTIONS):
            self._function(node)
            return [node]
        if type(node) is ast.ClassDef:
            node.body = self._block(node.body, None)
            return [node]
        before, after = self._around(node, scope) if scope else ([], [])
        loops = isinstance(node, _LOOPS)
        for holder in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
            for field in ("body", "orelse", "finalbody"):
                if type(getattr(holder, field, None)) is list:
                    inside = bool(scope and loops and field == "body")
                    setattr(holder, field, self._inner(node, getattr(holder, field), scope, inside))
        return [*before, node, *after]

    def _inner(self, node: Any, body: list[Any], scope: Scope | None, loops: bool) -> list[Any]:
        if not (scope and loops):
            return self._block(body, scope)
        outer, scope.loop = scope.loop, scope.loop or node.lineno
        turn = self._after(node, scope, "line", names_in(getattr(node, "target", None), ast.Store))
        body = [turn, *self._block(body, scope)]
        scope.loop = outer
        return body

    def _function(self, node: Any) -> None:
        decorators = [getattr(n, "id", getattr(n, "attr", "")) for n in walk(node.decorator_list)]
        if any("jit" in name or "vectorize" in name for name in decorators):
            return  # a compiler would refuse our probes
        scope = Scope(node.name, node.lineno, node.body)
        first = node.body[0]
        has_text = type(first) is ast.Expr and type(getattr(first.value, "value", 0)) is str
        entry = self._entry(node, scope)
        ends = isinstance(node.body[-1], (ast.Return, ast.Raise))
        end = [] if ends else [self._gated(self._probe(self._exit(node.body[-1], scope, "return")))]
        body = self._block(node.body[has_text:], scope)
        node.body = [*node.body[:has_text], self._gated(entry), *body, *end]

    def _entry(self, node: Any, scope: Scope) -> tuple[Any, Any]:
        args = node.args
        every = [*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg]
        site = Site("entry", node.lineno, scope)
        site.names = [each.arg for each in every if each]
        rebound = names_in(node.body, ast.Store)
        scope.mutable = [n for n in mutated_in(node.body) if n in site.names and n not in rebound]
        scope.gate = self.register(site)
        return self._probe((node, site, scope.gate, scope.gate))

    def _exit(self, node: Any, scope: Scope, kind: str) -> tuple[Any, Site, int, int]:
        site = Site(kind, node.lineno, scope)
        site.changed = scope.mutable if kind == "return" else []
        site.reads = _loaded(getattr(node, "value", None))
        value = getattr(node, "value", None)
        site.label = value.id if type(value) is ast.Name else f"{scope.name}()"
        number = self.register(site)
        return node, site, number, number if site.gate is None else site.gate

    def _around(self, node: Any, scope: Scope) -> tuple[list[Any], list[Any]]:
        """Probe the statement's own expressions, and give the probes for before and after it."""
        kind, value = type(node), getattr(node, "value", None)
        changed, reads = mutated_in(node), _loaded(value)
        for inner in [n for n in walk(value) if type(n) is ast.Lambda]:
            named = kind is ast.Assign and inner is value and type(node.targets[0]) is ast.Name
            self._lambda(inner, node.targets[0].id if named else "<lambda>")
        if kind is ast.Return:
            probe = self._exit(node, scope, "return")
            if value is None:
                return [self._gated(self._probe(probe))], []
            node.value = self._wrapped(probe, value)
        elif kind is ast.If:
            return [self._after(node, scope, "line", [])], []
        elif kind in _LOOPS and changed:
            return [], [self._after(node, scope, "loop", [], changed)]
        elif kind is ast.Expr and type(value) is ast.Yield and value.value:
            value.value = self._wrapped(self._exit(value, scope, "yield"), value.value)
        elif kind is ast.Expr and type(value) is ast.Call:
            adds = getattr(value.func, "attr", "") in _ADDING and value.args
            if adds and type(value.args[-1]) is not ast.Starred:
                label = f"{_spelt(getattr(value.func, 'value', None))}[…]"
                value.args[-1] = self._stored(node, scope, label, value.args[-1])
            return [], [
                self._after(node, scope, "print" if _prints(value) else "line", [], changed)
            ]
        elif kind in (ast.Assign, ast.AugAssign, ast.AnnAssign) and value:
            targets = getattr(node, "targets", None) or [node.target]
            if kind is not ast.AugAssign and type(targets[0]) in (ast.Subscript, ast.Attribute):
                node.value = self._stored(node, scope, _spelt(targets[0]), value)
            names = names_in(targets, ast.Store)
            changed = [name for name in changed if name not in names]
            reads += names * (kind is ast.AugAssign)
            return [], [self._after(node, scope, "line", names, changed, reads)]
        return [], []

    def _lambda(self, node: Any, name: str) -> None:
        if name == "<lambda>":  # as a sort's key it runs often, and is no helper
            return
        scope = Scope(name, node.lineno, [node.body])
        gate, hit = self._entry(node, scope)
        result = self._wrapped(self._exit(node.body, scope, "return"), node.body)
        entered = _at(node, ast.BoolOp, ast.And(), [gate, hit])  # which is never true
        node.body = _at(node.body, ast.BoolOp, ast.Or(), [entered, result])

    def _after(
        self,
        node: Any,
        scope: Scope,
        kind: str,
        names: list[str],
        changed: list[str] | None = None,
        reads: list[str] | None = None,
    ) -> Any:
        site = Site(kind, node.lineno, scope)
        site.names, site.changed, site.reads = names, changed or [], reads or []
        number = self.register(site)
        return self._gated(self._probe((node, site, number, number)))

    def _stored(self, node: Any, scope: Scope, label: str, value: Any) -> Any:
        if type(value) is ast.Constant:
            return value
        site = Site("store", node.lineno, scope)
        site.label, site.reads = label, _loaded(value)
        number = self.register(site)
        return self._wrapped((node, site, number, number), value)

    def _probe(self, probe: tuple[Any, Site, int, int], value: Any = None) -> tuple[Any, Any]:
        """The test of a site's gate, and its call."""
        node, site, number, gate = probe
        args = [_at(node, ast.Constant, number), value or _at(node, ast.Constant, None)]
        if not site.sees_locals:
            keys = [_at(node, ast.Constant, name) for name in site.names]
            args.append(_at(node, ast.Dict, keys, [_load(node, name) for name in site.names]))
        test = _at(
            node, ast.Subscript, _load(node, GATES), _at(node, ast.Constant, gate), ast.Load()
        )
        return test, _at(node, ast.Call, _load(node, HIT), args, [])

    def _gated(self, probe: tuple[Any, Any]) -> Any:
        test, call = probe
        return _at(test, ast.If, test, [_at(test, ast.Expr, call)], [])

    def _wrapped(self, probe: tuple[Any, Site, int, int], value: Any) -> Any:
        if type(value) is ast.Starred:
            return value
        return _at(value, ast.IfExp, *self._probe(probe, value), value)


def _at(place: Any, kind: Any, *fields: Any) -> Any:
    node = kind(*fields)
    node.lineno = node.end_lineno = place.lineno
    node.col_offset = node.end_col_offset = place.col_offset
    return node


def _load(place: Any, name: str) -> Any:
    return _at(place, ast.Name, name, ast.Load())
