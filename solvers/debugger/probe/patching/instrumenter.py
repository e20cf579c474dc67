"""Put hooks round the spans of a module: its functions, loops and expressions.

Every line keeps its number. The spans of one statement share a gate; once that has closed, the
statement runs as it was written.
"""

from __future__ import annotations

import ast
from copy import copy

from ..rewriting.syntax import FUNCTIONS, mutated_in, names_in, walk
from .spans import (
    MODULE,
    Span,
    entering,
    gate,
    hook,
    leaving,
    none,
    visit_of,
    visited,
    yielding,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Operands = list[tuple[Span, set[str]]]  # each with the variables that it reads

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LOOKUPS = (ast.Name, ast.Attribute, ast.Subscript)
_VALUES = (
    *(*_LOOKUPS, *_COMPREHENSIONS[:3], ast.Call, ast.BinOp, ast.Compare, ast.IfExp, ast.BoolOp),
    *(ast.List, ast.Tuple, ast.Set),
)
_YIELDS = (ast.Yield, ast.YieldFrom)
_UNTOUCHED = ("JoinedStr", "TemplateStr", "arguments")
_OPERANDS = 10


class Instrumenter:
    """`wanted` says which spans get hooks, and `register` numbers them.

    If they are known to begin on certain `lines`, the rest of the module is passed over.
    """

    def __init__(
        self,
        path: str,
        wanted: Callable[[Span], bool],
        register: Callable[[list[Span]], int],
        lines: list[int] | None,
    ) -> None:
        self._lines = lines
        self.path, self.wanted, self.register = path, wanted, register
        self._function, self._context = MODULE, list[str]()
        self._visit: Span | None = None  # the function's own span, if it has hooks
        self._is_generator = False
        self._turn: Span | None = None  # that of the innermost loop, if it has hooks
        self._pending: list[tuple[Span, Any]] = []

    def module(self, tree: Any) -> Any:
        tree.body = self._block(tree.body)
        return ast.fix_missing_locations(tree)

    def _block(self, body: list[Any]) -> list[Any]:
        return [new for node in body for new in self._statement(node)]

    def _statement(self, node: Any) -> list[Any]:
        lines = range(node.lineno, node.end_lineno + 1)
        is_far = self._lines is not None and not any(n in lines for n in self._lines)
        is_docstring = type(node) is ast.Expr and type(node.value) is ast.Constant
        if (is_far and not (self._visit or self._turn)) or is_docstring:
            return [node]
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            return [self._definition(node)]
        if isinstance(node, (ast.For, ast.While)):
            return self._loop(node)
        if isinstance(node, (ast.Break, ast.Continue)):
            return [*leaving(self._turn), node]
        span = None
        if type(node) is ast.Expr and type(node.value) is ast.Call and mutated_in(node):
            span = self._block_span("call", node, node)
        node = self._with_hooks(node)
        if type(node) is ast.Return and self._visit:
            node.value = self._returned(node, self._visit, node.value or none())
        return visited(span, [node])

    def _returned(self, place: Any, span: Span, value: Any) -> Any:
        if not self._is_generator:
            return hook(place, "leave", visit_of(span), value)
        rest = ast.YieldFrom(hook(place, "exhausted", visit_of(span), ast.Tuple([], ast.Load())))
        return ast.Subscript(ast.Tuple([value, rest], ast.Load()), ast.Constant(0), ast.Load())

    def _with_hooks(self, original: Any) -> Any:
        node = copy(original)
        for field in ("value", "test", "iter"):
            if isinstance(value := getattr(node, field, None), ast.expr):
                setattr(node, field, self._gated(value, node))
        for field in ("body", "orelse", "finalbody"):
            if type(getattr(node, field, None)) is list:
                setattr(node, field, self._block(getattr(node, field)))
        for field in ("handlers", "cases"):
            if hasattr(node, field):
                setattr(node, field, [self._with_hooks(part) for part in getattr(node, field)])
        return node

    def _definition(self, original: Any) -> Any:
        node = copy(original)
        if type(node) is ast.ClassDef:
            kinds = (*FUNCTIONS, ast.ClassDef)
            node.body = [self._definition(n) if isinstance(n, kinds) else n for n in node.body]
            return node
        is_compiled = "jit" in "".join(map(ast.dump, node.decorator_list))
        if type(node) is ast.AsyncFunctionDef or is_compiled or _lists_its_variables(node.body):
            return node
        outer = self._function, self._context, self._visit, self._is_generator, self._turn
        self._is_generator, self._turn, args = _yields(node.body), None, node.args
        self._function = node.name
        self._context = [arg.arg for arg in (*args.posonlyargs, *args.args, *args.kwonlyargs)]
        span = Span(self.path, "function", original, node.name)
        shared = [name for n in walk(node.body) if type(n) is ast.Global for name in n.names]
        local = {*names_in(node.body, ast.Store)} - {*shared}
        span.names = [*self._context, *(n for n in names_in(node.body, ast.Load) if n not in local)]
        returns = any(type(n) is ast.Return and n.value for n in walk(node.body))
        changed = [name for name in mutated_in(node.body) if name in span.names]
        span.outputs = [*dict.fromkeys([*changed, *shared, *([] if returns else self._context)])]
        self._visit = self._numbered(span)
        start = int(ast.get_docstring(node) is not None)
        body = self._block(node.body[start:])
        node.body = [
            *node.body[:start],
            *(self._function_body(span, body) if self._visit else body),
        ]
        self._function, self._context, self._visit, self._is_generator, self._turn = outer
        return node

    def _function_body(self, span: Span, body: list[Any]) -> list[Any]:
        last = span.node.body[-1]
        end = ast.copy_location(ast.Return(self._returned(last, span, none())), last)
        if self._is_generator:
            return [entering(span), *body, end]
        caught = hook(span.node, "rescued", visit_of(span), ast.Tuple([], ast.Load()))
        rescue = ast.ExceptHandler(caught, None, [copy(end)])
        return [entering(span), ast.Try([*body, end], [rescue], [], [])]

    def _loop(self, original: Any) -> list[Any]:
        whole = self._block_span("loop", original, original)
        turn = self._block_span("turn", original, original.body)
        outer, node = (self._context, self._turn), copy(original)
        self._context = [*names_in(getattr(node, "target", None), ast.Store), *self._context]
        node.body = []  # since a `break` in the `else` clause leaves the outer loop
        node = self._with_hooks(node)
        self._turn = turn
        body = self._block(original.body)
        self._context, self._turn = outer
        node.body = visited(turn, body)
        if whole and any(isinstance(n, (ast.Return, ast.Break)) for n in walk(original.body)):
            ran_out = ast.Expr(hook(original, "ran_out", ast.Constant(whole.number)))
            node.orelse = [ran_out, *node.orelse]
        return visited(whole, [node])

    def _block_span(self, kind: str, node: Any, body: Any) -> Span | None:
        span = Span(self.path, kind, node, self._function)
        target = names_in(getattr(node, "target", None), ast.Store)
        span.names = [*dict.fromkeys([*target * (kind == "turn"), *names_in(node, ast.Load)])]
        changed = [*mutated_in([node] if kind == "loop" else body), *names_in(body, ast.Store)]
        span.outputs = [name for name in dict.fromkeys(changed) if name not in target]
        return self._numbered(span) if span.outputs or kind == "loop" else None

    def _numbered(self, span: Span) -> Span | None:
        if not self.wanted(span):
            return None
        self.register([span])
        return span

    def _gated(self, node: Any, statement: Any) -> Any:
        self._pending, outer = [], self._function
        targets = getattr(statement, "targets", None) or [getattr(statement, "target", None)]
        variable = (
            ast.unparse(targets[0]) if targets[0] and node is getattr(statement, "value", 0) else ""
        )
        if type(node) is ast.Lambda and variable:
            self._function = variable
        hooked, _ = self._expression(node, statement, node is getattr(statement, "test", None))
        self._function, spans = outer, [span for span, _ in self._pending]
        if spans and spans[-1].node is node:
            spans[-1].names, spans[-1].variable = self._context, variable
        # A variable's new value is often a function of its old one.
        assigned = {id(node): targets[0]} if variable else {}
        if type(node) is type(targets[0]) is ast.Tuple:
            assigned = dict(zip(map(id, node.elts), targets[0].elts))
        for span in spans:
            if type(target := assigned.get(id(span.node))) is ast.Name:
                is_read = target.id in names_in(span.node, ast.Load)
                span.names = self._context if is_read else [*self._context, target.id]
            if type(statement) is ast.Expr and type(node) is ast.Call and span.node in node.args:
                span.names = self._context
        if not any(map(self.wanted, spans)) and not (self._visit and _yields(node)):
            return node
        number = self.register(spans)
        for span, constant in self._pending:
            constant.value = span.number
        return hooked if _yields(node) else ast.IfExp(gate(number), hooked, node)

    def _expression(self, original: Any, parent: Any, is_test: bool) -> tuple[Any, Operands]:
        """Return a copy with hooks, and the expressions in it that hold for the whole of it.

        It `is_test` if only its truth is used.
        """
        is_stored = type(getattr(original, "ctx", ast.Load())) is not ast.Load
        if not isinstance(original, ast.AST) or type(original).__name__ in _UNTOUCHED or is_stored:
            return original, []
        if type(original) is ast.Lambda and _yields(original.body):
            return original, []  # what it yields is not its function's
        node: Any = copy(original)
        operands: Operands = []
        for field, value in ast.iter_fields(original):
            are_tests = field in ("test", "ifs") or (is_test and _is_logical(original))
            children = [self._expression(child, original, are_tests) for child in _as_list(value)]
            hooked = [child for child, _ in children]
            setattr(node, field, hooked if type(value) is list else hooked[0])
            operands += [operand for _, inner in children for operand in inner]
        if isinstance(node, (*_COMPREHENSIONS, ast.Lambda)):
            bound = {
                n.id
                for n in ast.walk(original)
                if type(getattr(n, "ctx", 0)) is ast.Store and type(n) is ast.Name
            }
            operands = [pair for pair in operands if not pair[1] & bound]
            for operand, _ in operands:
                operand.is_repeated = True
        if isinstance(node, _YIELDS) and self._visit:
            node = yielding(self._visit, node)
        kind = _kind_of(original, parent)
        if kind is None:
            return node, operands
        if is_test and (_is_logical(original) or len(getattr(original, "ops", ())) > 1):
            # Python asks each part for its truth only once, and so must the hooked code.
            node = ast.IfExp(node, ast.Constant(True), ast.Constant(False))
        span, number = Span(self.path, kind, original, self._function), ast.Constant(-1)
        span.operands = [operand for operand, _ in operands][-_OPERANDS:]
        self._pending.append((span, number))
        return hook(original, "value", number, node), [
            *operands,
            (span, {*names_in(original, ast.Load)}),
        ]


def _yields(node: Any) -> bool:
    return any(isinstance(n, _YIELDS) for n in walk(node))


def _is_logical(node: Any) -> bool:
    return type(node) is ast.IfExp or isinstance(getattr(node, "op", 0), (ast.boolop, ast.Not))


def _kind_of(node: Any, parent: Any) -> str | None:
    if type(node) is ast.Constant:
        is_drawing = type(node.value) is str and "\n" in node.value.strip("\n")
        return "value" if is_drawing else None
    is_called, is_index = getattr(parent, "func", None) is node, getattr(parent, "slice", 0) is node
    if not isinstance(node, _VALUES) or is_called or (is_index and type(node) is ast.Tuple):
        return None
    if type(node) is ast.Name and not isinstance(parent, (ast.Assign, ast.Tuple, ast.List)):
        return "name"
    is_cut = type(node) is ast.Subscript and any(type(n) is ast.Slice for n in walk(node.slice))
    return "slice" if is_cut else "value"


def _as_list(value: Any) -> list[Any]:
    return value if type(value) is list else [value]


def _lists_its_variables(body: Any) -> bool:
    """Return whether a function calls `locals()` or the like, which would show the hooks'
    variables.
    """
    calls = (node for node in walk(body) if type(node) is ast.Call and not node.args)
    return any(getattr(call.func, "id", "") in ("locals", "vars", "dir") for call in calls)
