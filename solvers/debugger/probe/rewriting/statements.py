"""Put hooks into a module's statements. Every line keeps its number, so tracebacks hold.

The body of each function and loop is there twice: `if gates[n]:` with every variable recorded,
`else:` with only its writes to objects. So code that is no longer recorded runs at nearly full
speed.
"""

from __future__ import annotations

import _ast as ast

from .expressions import ExpressionRewriter, parameters_of
from .methods import CHANGING_METHODS
from .nodes import FRAME, Scope, at, call, copy_of, extent_of, gate, hook_name, is_not_of, load
from .syntax import (
    FUNCTIONS,
    IN_PLACE,
    assigned_in,
    defined_by,
    mutated_in,
    names_in,
    prints,
    walk,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LOOPS = (ast.For, ast.AsyncFor, ast.While)
_DECLARATIONS = (ast.Global, ast.Nonlocal)
_BODIES = ("body", "orelse", "finalbody")


class StatementRewriter:
    """Rewrites one module. `frame` is the number of the module's own frame."""

    def __init__(self, expressions: ExpressionRewriter, frame: int) -> None:
        self._expressions, self._frame = expressions, frame
        self._ends: dict[Any, Any] = {}
        self._iterations: dict[Any, int] = {}  # the site of each loop

    def module(self, tree: Any) -> Any:
        start = _preamble(tree.body)
        if not (body := tree.body[start:]):
            return tree
        scope, first = Scope("<module>", self._frame, None), body[0]
        scope.blocks = (self._expressions.site("module", first, scope),)
        entering = _do(call(first, "enter", scope.blocks[0], [], self._frame))
        leaving = _do(call(body[-1], "leave", self._frame))
        return copy_of(
            tree, body=[*tree.body[:start], entering, *self._block(body, scope), leaving]
        )

    def _block(self, body: list[Any], scope: Scope) -> list[Any]:
        return [new for statement in body for new in self._statement(statement, scope)]

    def _statement(self, node: Any, scope: Scope) -> list[Any]:
        if isinstance(node, FUNCTIONS):
            return [self._function(node, scope), *self._defined(node, scope)]
        if type(node) is ast.ClassDef:
            body = self._block(node.body, Scope(node.name, 0, scope))
            return [copy_of(node, body=body), *self._defined(node, scope)]
        if isinstance(node, _DECLARATIONS) and scope.own_frame:
            return [at(node, ast.Pass)]  # it has moved to the top of its function
        if isinstance(node, _LOOPS):
            return self._loop(node, scope)
        if hasattr(node, "view"):
            return [self._comment(node, scope)]
        new = self._with_hooks(node, scope)
        if type(node) is ast.Return and scope.frame:
            site = self._expressions.result_site("return", node, node.value, scope)
            given = call(node, "give", site, scope.frame, new.value)
            return [copy_of(new, value=given)] if node.value else [_do(given), new]
        if type(node) in (ast.If, ast.Break, ast.Continue):
            return [*self._set(node, [], scope), new]
        if type(node) is ast.Expr and type(node.value) is ast.Call and prints(node.value):
            before, after = (self._expressions.site(it, node, scope) for it in ("output", "print"))
            return [
                _do(call(node, "printed", before, scope.frame)),
                new,
                _do(call(node, "printed", after, scope.frame)),
            ]
        if type(node) is ast.AugAssign and type(node.target) is ast.Name:
            new = self._augmented(node, new, scope)
        return [new, *self._after(node, scope)]

    def _comment(self, node: Any, scope: Scope) -> Any:
        """Return the hooks for the statement that stands for a `# flipstep:` comment."""
        names = [word for word in node.words if word in self._expressions.variables]
        site = self._expressions.site("show", node, scope, label=node.view, reads=names)
        hooks = [
            _if_set(_do(call(node, "keep", at(node, ast.Constant, name), name)), at(node, ast.Pass))
            for name in names
        ]
        return _if(call(node, "is_due", site), [*hooks, _do(call(node, "show", site, scope.frame))])

    def _augmented(self, node: Any, hooked: Any, scope: Scope) -> Any:
        """Make `rows += more` go through a proxy, if it changes a tracked object in place."""
        name, site = node.target.id, self._expressions.write_site(node, node.target, scope, None)
        tests = [is_not_of(node.target, "int"), call(node, "container", name)]
        proxy = call(node, "operand", site, scope.frame, name)
        method = at(node, ast.Attribute, proxy, IN_PLACE[type(node.op)], ast.Load())
        result = copy_of(at(node, ast.Call, method, [hooked.value], []), **extent_of(node))
        return _if(at(node, ast.BoolOp, ast.And(), tests), [_assign(node, name, result)], [hooked])

    def _with_hooks(self, node: Any, scope: Scope) -> Any:
        """Return a copy with hooks of a statement, an exception handler or a `case`."""
        new = copy_of(node)
        for field in node._fields:
            value: Any = getattr(node, field, None)
            if field in _BODIES:
                setattr(new, field, self._block(value, scope))
            elif field in ("handlers", "cases"):
                setattr(new, field, [self._with_hooks(part, scope) for part in value])
            elif field not in ("annotation", "pattern"):
                setattr(new, field, self._expressions.hooked(value, scope, node))
        opening = [item.optional_vars for item in getattr(node, "items", ())]
        if names := assigned_in([*opening, getattr(node, "pattern", None)]):
            hooks = self._set(getattr(node, "pattern", node), names, scope)
            if hooks and getattr(node, "guard", None):  # which may fail, leaving them set
                new.guard = at(
                    node.guard, ast.BoolOp, ast.Or(), [*(it.value for it in hooks), new.guard]
                )
            else:
                new.body[:0] = hooks
        for handler in getattr(new, "handlers", ()):
            caught = self._set(handler, [handler.name], scope) if handler.name else []
            handler.body[:0] = [*self._after_raising(handler, node.body, scope), *caught]
            if caught:  # Python unsets it again
                unset = self._unset(handler, [handler.name], scope)
                handler.body = [at(handler, ast.Try, handler.body, [], [], unset)]
        if getattr(new, "finalbody", None):
            tried = copy_of(node, finalbody=[])
            new.finalbody[:0] = self._after_raising(node.finalbody[0], tried, scope)
        return new

    def _after_raising(self, node: Any, body: Any, scope: Scope) -> list[Any]:
        """Return the hooks that catch up after an exception has cut short a call or a loop."""
        hooks = [_if_lent(node, "recover")]
        for loop in walk(body) if scope.is_detailed else ():
            if isinstance(loop, _LOOPS):
                refreshed = self._refreshed(node, _variables_of(loop), scope)
                hooks.append(_unless(gate(node, self._iterations[loop]), refreshed))
        return hooks

    def _after(self, node: Any, scope: Scope) -> list[Any]:
        kind = type(node)
        if kind in (ast.With, ast.AsyncWith):  # which may have swallowed an exception
            return self._after_raising(node, node.body, scope)
        if kind in (ast.Delete, ast.Assign, ast.AugAssign, ast.AnnAssign):
            targets = getattr(node, "targets", None) or node.target
            is_store = any(type(it) in (ast.Subscript, ast.Attribute) for it in walk(targets))
            hooks = [_if_lent(node, "settle")] if is_store else []
            if kind is ast.Delete:
                return hooks + self._unset(node, names_in(node, ast.Del), scope)
            names = assigned_in(targets) if node.value else []
            return hooks + (self._set(node, names, scope) if names else [])
        if kind is ast.Expr and type(node.value) is ast.Call:
            return self._after_call(node, scope)
        return self._defined(node, scope)

    def _after_call(self, node: Any, scope: Scope) -> list[Any]:
        """Return the hooks that make a call a step of its own, unless its writes are steps."""
        if getattr(node.value.func, "attr", "") in CHANGING_METHODS:
            return []
        hooks, site = self._set(node, [], scope), self._expressions.call_site(node.value)
        return [_unless(gate(node, site, "has_written"), hooks)] if hooks and site else hooks

    def _defined(self, node: Any, scope: Scope) -> list[Any]:
        """Return the hooks for a `def` or an `import`, which may rebind a variable's name."""
        variables, names = self._expressions.variables, defined_by(node)
        if "*" in names:
            names = [name for name, line in variables.items() if line < node.lineno]
        names = [name for name in names if name in variables]
        return [*self._shared(node, names, scope), *self._refreshed(node, names, scope)]

    def _unset(self, node: Any, names: list[str], scope: Scope) -> list[Any]:
        hooks = []
        for name in names:
            if name in scope.owners or scope.is_detailed:
                kind = "shared" if name in scope.owners else "line"
                site = self._expressions.site(kind, node, scope, names=[name])
                owner = scope.owners.get(name, scope.frame)
                hooks.append(_do(call(node, "unbind", site, scope.frame, owner)))
        return hooks

    def _set(self, node: Any, names: list[str], scope: Scope) -> list[Any]:
        """Return the hooks that record that a statement has run, and has set these variables."""
        hooks, own = self._shared(node, names, scope), [n for n in names if n not in scope.owners]
        if scope.is_detailed and (own or not names):
            reads = names_in(getattr(node, "value", None), ast.Load)
            if type(node) is ast.AugAssign:
                reads += own
            changed = mutated_in(node) if type(node) is ast.Expr else []
            site = self._expressions.site(
                "line", node, scope, names=own, reads=reads, changed=changed
            )
            hooks.append(_do(call(node, "bind", site, scope.frame, own)))
        return hooks

    def _shared(self, node: Any, names: list[str], scope: Scope) -> list[Any]:
        """Return the hooks for those of these variables that belong to an outer frame."""
        hooks = []
        for name in filter(scope.owners.__contains__, names):
            reads = names_in(getattr(node, "value", None), ast.Load)
            site = self._expressions.site("shared", node, scope, names=[name], reads=reads)
            hooks.append(_do(call(node, "share", site, scope.frame, scope.owners[name], [name])))
        return hooks

    def _refreshed(self, node: Any, names: list[str], scope: Scope) -> list[Any]:
        """Return the hooks that read variables again, of which some may have no value."""
        hooks = []
        for name in names if scope.is_detailed else ():
            if name not in scope.owners:
                site = self._expressions.site("refresh", node, scope, names=[name])
                lacking = _do(call(node, "unbind", site, scope.frame, scope.frame))
                reading = _do(call(node, "bind", site, scope.frame, [name]))
                hooks.append(_if_set(reading, lacking))
        return hooks

    def _loop(self, node: Any, scope: Scope) -> list[Any]:
        targets, assigns = assigned_in(getattr(node, "target", None)), _variables_of(node)
        own = [name for name in targets if name not in scope.owners]
        reads = names_in(getattr(node, "iter", None), ast.Load)
        iteration = self._expressions.site(
            "iteration", node, scope, names=own, assigns=assigns, reads=reads
        )
        self._iterations[node] = iteration
        inner = scope.but(blocks=(*scope.blocks, iteration))
        light = inner.but(is_detailed=False)
        new = self._with_hooks(copy_of(node, body=[]), scope)
        new.body = self._block(node.body, light)
        if not scope.is_detailed:
            new.body[:0] = self._shared(node, targets, inner)
            return [new]
        noting = _do(call(node, "bind", iteration, scope.frame, own))
        full = _if(gate(node, iteration), [noting, *self._block(node.body, inner)], new.body)
        new.body = [*self._shared(node, targets, inner), full]
        refreshing = [_unless(gate(node, iteration), self._refreshed(node, assigns, scope))]
        if new.orelse:
            new.orelse[:0] = refreshing
        site = self._expressions.site("exit", node, scope, changed=mutated_in(node))
        return [new, *refreshing, _do(call(node, "give", site, scope.frame, None))]

    def _function(self, node: Any, outer: Scope) -> Any:
        decorators = [getattr(n, "id", getattr(n, "attr", "")) for n in walk(node.decorator_list)]
        if any("jit" in name or "vectorize" in name for name in decorators):
            return node  # a compiler would refuse our hooks
        start = _preamble(node.body)
        if not (body := node.body[start:]):
            return node
        scope, names = self._scope_of(node, outer), parameters_of(node)
        scope.blocks = (entry := self._expressions.site("entry", node, scope, names=names),)
        light = self._block(body, scope.but(frame=0, is_detailed=False))
        head = [*node.body[:start], *(it for it in walk(body) if isinstance(it, _DECLARATIONS))]
        if len(names) == 1 and set(decorators) - {"", "property", "staticmethod", "classmethod"}:
            head.append(_do(call(node, "expect", names[0], at(node, ast.Constant, node.name))))
        if any(type(it) is ast.Nonlocal for it in walk(body, scopes=True)):
            light.insert(0, _assign(node, scope.frame, load(node, 0)))
        ending = self._expressions.result_site("return", self._end_of(node), None, scope)
        recorded = [
            *self._block(body, scope),
            _do(call(body[-1], "give", ending, scope.frame, None)),
        ]
        full = [
            _assign(node, scope.frame, call(node, "enter", entry, names)),
            at(node, ast.Try, recorded, [], [], [_do(call(body[-1], "leave", scope.frame))]),
        ]
        return copy_of(node, body=[*head, _if(gate(node, entry), full, light)])

    def _end_of(self, function: Any) -> Any:
        """Return a node for the place where a function runs off its end."""
        return self._ends.setdefault(function, at(function.body[-1], ast.Pass))

    def _scope_of(self, node: Any, outer: Scope) -> Scope:
        around = [outer]
        while around[-1].outer:
            around.append(around[-1].outer)
        scope, names = Scope(node.name, f"{FRAME}{len(around)}", outer), parameters_of(node)
        for declared in (it for it in walk(node.body) if isinstance(it, _DECLARATIONS)):
            for name in declared.names:
                owners = (it.own_frame for it in around if name in it.variables)
                is_global = type(declared) is ast.Global
                scope.owners[name] = self._frame if is_global else next(owners, 0)
        rebound = assigned_in(node.body)
        scope.variables = [name for name in (*names, *rebound) if name not in scope.owners]
        scope.mutable = [
            name for name in mutated_in(node.body) if name in names and name not in rebound
        ]
        return scope


def _preamble(body: list[Any]) -> int:
    """Return how many statements must stay first: a docstring, and imports from the future."""
    is_text = body and type(body[0]) is ast.Expr and type(getattr(body[0].value, "value", 0)) is str
    futures = sum(getattr(node, "module", None) == "__future__" for node in body)
    return bool(is_text) + futures


def _do(expression: Any) -> Any:
    return at(expression, ast.Expr, expression)


def _if(test: Any, body: list[Any], orelse: list[Any] | None = None) -> Any:
    return at(test, ast.If, test, body, orelse or [])


def _unless(test: Any, body: list[Any]) -> Any:
    return _if(test, [at(test, ast.Pass)], body)


def _if_set(reading: Any, lacking: Any) -> Any:
    """Return a statement that reads a variable, or runs another if that has no value."""
    handler = at(reading, ast.ExceptHandler, load(reading, "NameError"), None, [lacking])
    return at(reading, ast.Try, [reading], [handler], [], [])


def _variables_of(loop: Any) -> list[str]:
    return list(dict.fromkeys([*assigned_in(loop), *names_in(loop, ast.Del)]))


def _if_lent(place: Any, hook: str) -> Any:
    return _if(load(place, hook_name("loans")), [_do(call(place, hook))])


def _assign(place: Any, name: Any, value: Any) -> Any:
    return at(place, ast.Assign, [at(place, ast.Name, name, ast.Store())], value)
