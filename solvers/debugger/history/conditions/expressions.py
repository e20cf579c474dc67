"""Evaluate a Python expression on recorded values. None of the user's code is run."""

import ast
import builtins
import re
import warnings
from collections.abc import Callable, Iterator, Sized
from copy import deepcopy
from functools import lru_cache
from types import CodeType
from typing import Any

import numpy as np

from solvers.debugger.history.conditions.read_only import ReadOnlyObject, Record, read_only
from solvers.debugger.history.conditions.read_only import Undefined as Undefined
from solvers.debugger.history.values import Value

#: From a name to its recorded value, or to any other object; None if it has no value.
Lookup = Callable[[str], Any]

_LARGEST, _MOST_BITS = 5_000_000, 100_000
_BUILTINS = """abs all any bin bool chr complex dict divmod enumerate filter float frozenset int len
    list map max min next ord reversed round set sorted str sum tuple zip"""
# Methods and attributes that change nothing, and lead to nothing but more values.
_READERS = """T all any bit_count bit_length count endswith find get imag index isalpha isdigit
    isdisjoint islower isupper items join keys lower max mean min ndim real replace rstrip shape
    size split startswith strip sum tolist upper values"""
_READING = frozenset(_READERS.split())
_REFUSED = {
    ast.NamedExpr: "assignment", ast.Await: "await",
    ast.Yield: "yield", ast.YieldFrom: "yield",
}  # fmt: skip


def _attribute(holder: Any, name: str) -> Any:
    if isinstance(holder, ReadOnlyObject | Record) and name in (
        fields := holder.value.fields or {}
    ):
        return read_only(fields[name])
    if name in _READING:
        return getattr(holder, name)
    raise Undefined(f"there is no recorded attribute {name}")


def _is_same(one: Any, other: Any) -> bool:
    if isinstance(one, ReadOnlyObject | Record) and isinstance(other, ReadOnlyObject | Record):
        return bool(one.value.raw == other.value.raw)
    return one is other


def _require_small(size: int, most: int) -> None:
    if size > most:
        raise Undefined("the result would be too large")


def _range(*bounds: int) -> range:
    _require_small(len(range(*bounds)), _LARGEST)
    return range(*bounds)


def _format(spec: str) -> str:
    _require_small(max(map(int, re.findall(r"\d{1,9}", spec)), default=0), _MOST_BITS)
    return spec


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int) and abs(base) > 1:
        _require_small(base.bit_length() * exponent, _MOST_BITS)
    return base**exponent


def _shift(number: Any, bits: Any) -> Any:
    _require_small(bits, _MOST_BITS)
    return number << bits


def _product(one: Any, other: Any) -> Any:
    for items, times in ((one, other), (other, one)):
        if isinstance(items, Sized) and not isinstance(items, np.ndarray):
            _require_small(len(items) * times, _LARGEST)
    return one * other


FUNCTIONS: dict[str, Any] = {name: getattr(builtins, name) for name in _BUILTINS.split()}
FUNCTIONS |= {"range": _range}
# An expression may have no name that begins with two underscores, so it cannot hide these.
_HELPERS: dict[str, Any] = {
    "__attribute": _attribute, "__is_same": _is_same, "__format": _format,
    "__Pow": _power, "__LShift": _shift, "__Mult": _product,
}  # fmt: skip


def _call(helper: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(helper, ast.Load()), list(arguments), [])


class _Guarding(ast.NodeTransformer):
    """Refuses what could change anything, and routes attributes and costly operators via checks."""

    def visit(self, node: ast.AST) -> Any:
        if type(node) in _REFUSED:
            raise Undefined(f"{_REFUSED[type(node)]} is not allowed")
        if any(str(getattr(node, part, "")).startswith("__") for part in ("id", "attr", "arg")):
            raise Undefined("a name that begins with two underscores is not allowed")
        match node := self.generic_visit(node):
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                raise Undefined("assignment is not allowed")
            case ast.Attribute(holder, name):
                return _call("__attribute", holder, ast.Constant(name))
            case ast.BinOp(left, ast.Pow() | ast.LShift() | ast.Mult() as sign, right):
                return _call(f"__{type(sign).__name__}", left, right)
            case ast.FormattedValue(format_spec=ast.expr() as spec):
                node.format_spec = _call("__format", spec)
            case ast.comprehension():
                node.iter = _call("__counted", node.iter)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as test], [right]):
                same = _call("__is_same", left, right)
                return same if isinstance(test, ast.Is) else ast.UnaryOp(ast.Not(), same)
        return node


@lru_cache(4096)
def compiled(tree: ast.expr) -> CodeType:
    """Return the expression's code, or raise Undefined if it has anything that is not allowed."""
    try:
        guarded = ast.Expression(_Guarding().visit(deepcopy(tree)))
        with warnings.catch_warnings(action="ignore"):
            return compile(ast.fix_missing_locations(guarded), "<expression>", "eval")
    except (SyntaxError, ValueError, RecursionError) as error:
        raise Undefined(str(error)) from None


@lru_cache(4096)
def names_in(tree: ast.expr) -> list[str]:
    """Return the names that an expression reads, and does not bind itself."""
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return list(dict.fromkeys(name.id for name in names if name.id not in own))


class ExpressionScope(dict[str, Any]):
    """The globals of a compiled expression. A variable is looked up each time that it is read."""

    def __init__(self, lookup: Lookup) -> None:
        # An array's methods import parts of numpy, with their caller's built-ins.
        super().__init__(_HELPERS, __builtins__={"__import__": builtins.__import__})
        self._lookup, self._items = lookup, 0
        self["__counted"] = self._counted

    def _counted(self, items: Any) -> Any:
        """Count what comprehensions go through, since nested ones could run for hours."""
        items = items if isinstance(items, Sized) else list(items)
        self._items += len(items)
        _require_small(self._items, _LARGEST)
        return items

    def __missing__(self, name: str) -> Any:
        value = self._lookup(name)
        if value is not None:
            return read_only(value) if type(value) is Value else value
        if name in FUNCTIONS:
            return FUNCTIONS[name]
        raise Undefined(f"{name} has no recorded value")

    def evaluate(self, code: CodeType) -> Any:
        self._items = 0
        try:
            result = eval(code, self)
            return list(result) if isinstance(result, Iterator) else result
        except Undefined:
            raise
        except Exception as error:
            raise Undefined(f"{type(error).__name__}: {error}") from None


def evaluate(tree: ast.expr, lookup: Lookup) -> Any:
    """Return an expression's value. A container in it is valid until the history is next read."""
    with np.errstate(all="ignore"):
        return ExpressionScope(lookup).evaluate(compiled(tree))
