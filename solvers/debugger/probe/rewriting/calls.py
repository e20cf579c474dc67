"""Put hooks round a call, for `recording/calls.py` to see what is called and what is handed to it.

`f(a)` becomes this, where the hooks return what they are given and add no frame to the call:

    f(a) if f is trusted[n] else (callee(f)(lend(a) if lends[n] else a), loans and settle(n))[0]
"""

from __future__ import annotations

import _ast as ast
import builtins
import sys

from .methods import CHANGING_BUILT_INS, CHANGING_METHODS
from .nodes import at, call, copy_of, extent_of, gate, hook_name, load
from .syntax import label_of, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .expressions import ExpressionRewriter
    from .nodes import Scope

_BUILT_INS = set(dir(builtins))
_HOLD_NOTHING = (ast.Constant, ast.JoinedStr, ast.Compare, ast.UnaryOp, ast.Lambda)


class CallRewriter:
    """Puts hooks round the calls of one file.

    `functions` are the file's plain functions, and `bound` the names that it sets otherwise.
    """

    def __init__(
        self, expressions: ExpressionRewriter, functions: set[str], bound: set[str]
    ) -> None:
        self._expressions = expressions
        self._trusted = (
            set() if "*" in bound else (functions | _BUILT_INS) - bound - CHANGING_BUILT_INS
        )
        self._small: dict[Any, bool] = {}

    def hooked(self, node: Any, scope: Scope, statement: Any) -> Any:
        hooked = self._expressions.hooked
        name = node.func.id if type(node.func) is ast.Name else ""
        new = copy_of(
            node,
            func=hooked(node.func, scope, statement),
            args=hooked(node.args, scope, statement),
            keywords=hooked(node.keywords, scope, statement),
        )
        # A built-in calls what it is passed with no hook, as in `map(rows.append, xs)`.
        for n, argument in enumerate(node.args):
            is_method = type(argument) is ast.Attribute and argument.attr in CHANGING_METHODS
            is_mapped = n == 0 and name == "map" and not self._is_trusted(argument)
            if name in _BUILT_INS and (is_method or is_mapped):
                held = argument.value if is_method else node.args[-1]
                site = self._expressions.write_site(argument, held, scope, statement)
                new.args[n] = call(argument, "passed", site, scope.frame, new.args[n])
        if not self._is_trusted(node.func):
            new = self._with_hooks(node, new, scope, statement)
        if name in ("locals", "vars", "dir") and not node.args:
            return call(node, "without_ours", new)
        return new

    def _is_trusted(self, function: Any) -> bool:
        is_named = type(function) is ast.Name and function.id in self._trusted
        return is_named or type(function) is ast.Lambda

    def _is_small(self, node: Any) -> bool:
        """Return whether it has no hooked call inside, so that it is cheap to write twice."""
        if node not in self._small:
            calls = (it for it in walk(node, scopes=True) if type(it) is ast.Call)
            self._small[node] = all(self._is_trusted(it.func) for it in calls)
        return self._small[node]

    def _with_hooks(self, node: Any, plain: Any, scope: Scope, statement: Any) -> Any:
        function = node.func
        if type(function) is ast.Attribute:
            held, facts = function.value, {"method": function.attr}
        else:
            held, facts = function, {"label": f"{label_of(function)}(…)"}
        site = self._expressions.write_site(function, held, scope, statement, **facts)

        def lent(old: Any, new: Any) -> Any:
            if type(old) is ast.Starred or type(old) is ast.keyword:
                return copy_of(new, value=lent(old.value, new.value))
            if type(old) in _HOLD_NOTHING:
                return new
            own = self._expressions.write_site(old, old, scope, statement)
            lending = call(old, "lend", site, own, scope.frame, new)
            if not self._is_small(old):
                return lending
            return at(old, ast.IfExp, gate(old, site, "lends"), lending, new)

        watched = copy_of(
            plain,
            func=copy_of(
                call(function, "callee", site, scope.frame, plain.func), **extent_of(function)
            ),
            args=list(map(lent, node.args, plain.args)),
            keywords=list(map(lent, node.keywords, plain.keywords)),
            **_start_of(node),
        )
        is_exec = getattr(function, "id", "") in ("exec", "eval")
        if is_exec and node.args and type(node.args[0]) is not ast.Starred:
            watched.args[0] = call(node, "source", site, scope.frame, plain.args[0])
        settling = [load(node, hook_name("loans")), call(node, "settle", site)]
        pair = load(node, [watched, at(node, ast.BoolOp, ast.And(), settling)])
        watched = at(node, ast.Subscript, pair, load(node, 0), ast.Load())
        if type(held) is not ast.Name or not all(map(self._is_small, node.args + node.keywords)):
            return watched
        # The fast path. A method is trusted by its receiver's type; a write goes through a proxy.
        if held is not function and function.attr in CHANGING_METHODS:
            proxy = call(held, "items", site, scope.frame, held)
            plain = copy_of(plain, func=copy_of(function, value=proxy))
        seen = held if held is function else call(held, "type", held)
        test = at(held, ast.Compare, seen, [ast.Is()], [gate(held, site, "trusted")])
        return at(node, ast.IfExp, test, plain, watched)


def _start_of(node: Any) -> dict[str, int]:
    """Return where a call starts: in a chain over several lines, Python uses the method's line."""
    function: Any = node.func
    if not hasattr(function, "attr") or function.end_lineno == node.lineno:
        return {}
    start = max(function.end_col_offset - len(function.attr), 0)
    return (
        {"lineno": function.end_lineno, "col_offset": start} if sys.hexversion >= 0x030A0000 else {}
    )
