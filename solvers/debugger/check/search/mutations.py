"""The small changes that may undo a slip in one expression. Each is only a guess, to be run."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import combinations, pairwise
from typing import NamedTuple


class EditSize(IntEnum):
    """How much a change alters. The slightest are tried first."""

    REMOVAL = 0
    TOKEN = 1  # another operator or constant, or two things swapped
    NAME = 2
    ADDITION = 3


class Mutation(NamedTuple):
    """The `new` text for an expression."""

    size: EditSize
    new: str


class Context(NamedTuple):
    """What is known around an expression.

    `kinds` has the kinds of value that each name was seen to hold. `names` are those in scope,
    `attributes` those that the file defines, and `constants` the file's short literals.
    """

    text: Callable[[ast.expr], str]
    kinds: Mapping[str, Sequence[str]]
    names: Sequence[str]
    attributes: Mapping[str, str]
    constants: Sequence[int | str]


_OTHER_OPERATORS = {
    "<": "<= > ==",
    "<=": "< == >=",
    ">": ">= < ==",
    ">=": "> == <=",
    "==": "!= <= >=",
    "!=": "== > <",
    "in": "not_in",
    "not in": "in",
    "is": "is_not ==",
    "is not": "is !=",
    "and": "or",
    "or": "and",
    "+": "- * |",
    "-": "+ ^",
    "*": "+ //",
    "//": "% *",
    "%": "//",
    "/": "//",
    "|": "& ^ +",
    "&": "| ^",
    "^": "| &",
}
_SIBLINGS = (
    *("min max", "any all", "sum len", "sorted reversed list set", "fliplr flipud transpose"),
    *("hstack vstack", "strip rstrip lstrip", "index rindex", "find rfind", "pop popleft"),
    *("append extend appendleft", "keys values", "match search", "union intersection"),
    *("logical_or logical_xor logical_and", "startswith endswith", "split splitlines"),
)
_INTEGRAL = ("len", "int", "max", "min", "sum", "abs")
_SLIGHT = 8  # characters, beyond which to take something out is no slight change
_WEIGHTS = (1, 10, 100)


def mutations(node: ast.expr, parent: ast.AST, context: Context) -> Iterator[Mutation]:
    for size, ways in (
        (EditSize.REMOVAL, (_without_a_part,)),
        (EditSize.TOKEN, (_constants, _operators, _swaps, _siblings)),
        (EditSize.NAME, (_other_names,)),
        (EditSize.ADDITION, (_off_by_one, _shifts, _widths, _reorderings, _negations)),
    ):
        for new in (new for way in ways for new in way(node, parent, context)):
            is_much_shorter = len(context.text(node)) - len(new) > _SLIGHT
            yield Mutation(max(size, EditSize.NAME) if is_much_shorter else size, new)


def _literal(node: ast.AST | None) -> object:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -value if type(value := _literal(node.operand)) is int else None
    return node.value if isinstance(node, ast.Constant) else None


def _with(node: ast.expr, context: Context, *changes: tuple[ast.expr, str]) -> str:
    """Return a node's text with some of the nodes within it replaced."""
    text = context.text(node).encode()  # as columns count bytes
    for inner, new in sorted(changes, key=lambda it: -it[0].col_offset):
        start = inner.col_offset - node.col_offset
        text = text[:start] + new.encode() + text[start + len(context.text(inner).encode()) :]
    return text.decode()


def _constants(node: ast.expr, parent: ast.AST, context: Context) -> Iterator[str]:
    value = _literal(node)
    if type(value) is bool:
        yield str(not value)
    elif type(value) is int and _literal(parent) is None:
        near = [value + 1, value - 1, *([-1, 0, 1, 2] if -2 < value < 4 else [])]
        large = [value + 2, value - 2, *_WEIGHTS * (value % 10 == 0)] if value > 3 else []
        yield from (str(it) for it in dict.fromkeys(near + large) if it != value)
    elif type(value) is str and len(value) < 7 and not isinstance(parent, ast.JoinedStr):
        alike = [it for it in context.constants if type(it) is str and _is_like(it, value)]
        for new in dict.fromkeys([value[: len(value) // 2] or value, value * 2, *alike[:6]]):
            yield from [repr(new).replace("'", context.text(node)[-1])] * (new != value)


def _is_like(one: str, other: str) -> bool:
    is_as_long = len(one) == len(other) or min(len(one), len(other)) > 2
    return is_as_long and one.isalpha() == other.isalpha()


def _operands(node: ast.expr) -> Sequence[ast.expr]:
    match node:
        case ast.BinOp(left, _, right):
            return left, right
        case ast.Compare(left, _, others):
            return left, *others
        case ast.BoolOp(_, values):
            return values
    return ()


def _operators(node: ast.expr, _: ast.AST, context: Context) -> Iterator[str]:
    text, operands = context.text(node).encode(), _operands(node)
    for left, right in pairwise(operands):
        start = (left.end_col_offset or 0) - node.col_offset
        stop = right.col_offset - node.col_offset
        before, between, after = (
            it.decode() for it in (text[:start], text[start:stop], text[stop:])
        )
        old = between.strip(" ()")
        for new in _OTHER_OPERATORS.get(old, "").split():
            yield before + between.replace(old, new.replace("_", " ")) + after


def _without_a_part(node: ast.expr, _: ast.AST, context: Context) -> Iterator[str]:
    match node:
        case ast.BinOp() | ast.BoolOp() if len(operands := _operands(node)) == 2:
            inner_ones = [it for operand in operands for it in _operands(operand)]
            yield from (context.text(it) for it in (*operands, *inner_ones) if _literal(it) is None)
        case ast.UnaryOp(_, inner) if _literal(node) is None:
            yield context.text(inner)
        case ast.Subscript(inner, ast.Slice() | ast.Constant(0)) | ast.Attribute(inner, "T"):
            yield context.text(inner)
        case ast.Call(ast.Attribute(inner), []) | ast.Call(_, [inner]):
            yield context.text(inner)
        case ast.Slice(lower, upper, step):
            yield from (_with(node, context, (it, "")) for it in (lower, upper, step) if it)


def _swaps(node: ast.expr, _: ast.AST, context: Context) -> Iterator[str]:
    parts: Sequence[ast.expr] = ()
    match node:
        case ast.Tuple(items) | ast.List(items) | ast.Call(_, items) if len(items) <= 4:
            parts = items
        case ast.Subscript(ast.Subscript(_, first), second):
            parts = first, second
        case ast.IfExp(_, body, other):
            parts = body, other
        case ast.BinOp(left, ast.Sub() | ast.Add() | ast.FloorDiv() | ast.Mod(), right):
            parts = left, right
    for one, other in combinations(parts, 2):
        yield _with(node, context, (one, context.text(other)), (other, context.text(one)))


def _siblings(node: ast.expr, parent: ast.AST, context: Context) -> Iterator[str]:
    owner, dot, name = context.text(node).rpartition(".")
    for group in map(str.split, _SIBLINGS if _is_called(node, parent) else ()):
        yield from (owner + dot + it for it in group if name in group and it != name)


def _other_names(node: ast.expr, parent: ast.AST, context: Context) -> Iterator[str]:
    if isinstance(node, ast.Attribute) and (kind := context.attributes.get(node.attr)):
        others = (it for it, own in context.attributes.items() if own == kind and it != node.attr)
        yield from (f"{context.text(node.value)}.{it}" for it in others)
    elif isinstance(node, ast.Name) and (_is_loaded(node) or isinstance(parent, ast.AugAssign)):
        kinds = set(context.kinds.get(node.id, ())) - {"module", "type"}
        others = (it for it in context.names if kinds.intersection(context.kinds.get(it, ())))
        yield from (it for it in others if it != node.id)


def _is_integral(node: ast.expr, parent: ast.AST, context: Context) -> bool:
    match node:
        case ast.Name(name):
            return "int" in context.kinds.get(name, ())
        case ast.Call(ast.Name(name)) if name in _INTEGRAL:
            return True
        case ast.BinOp():
            return _has_number(node) or any(
                _is_integral(it, node, context) for it in _operands(node)
            )
    if _literal(node) is not None or _is_called(node, parent):
        return False
    match parent:
        case ast.Slice() | ast.Call(ast.Name("range")):
            return True
    return isinstance(parent, ast.BinOp) and _has_number(parent)


def _has_number(node: ast.BinOp) -> bool:
    return any(type(_literal(it)) is int for it in _operands(node))


def _is_called(node: ast.expr, parent: ast.AST) -> bool:
    return isinstance(parent, ast.Call) and parent.func is node


def _off_by_one(node: ast.expr, parent: ast.AST, context: Context) -> Iterator[str]:
    text, sums = context.text(node), (ast.Add, ast.Sub)
    if isinstance(node, ast.Slice):
        lower, upper, *step = text.split(":") if text.count(":") < 3 else ("0", "0")
        yield from [":".join(("1", upper, *step))] * (not lower)
        yield from [":".join((lower, "-1", *step))] * (not upper)
    elif _is_loaded(node) and _is_integral(node, parent, context):
        ends_in_number = isinstance(getattr(node, "op", 0), sums) and _literal(_operands(node)[-1])
        is_term = isinstance(getattr(parent, "op", 0), sums) and isinstance(parent, ast.BinOp)
        form = "({})" if isinstance(parent, ast.BinOp | ast.UnaryOp | ast.Attribute) else "{}"
        if not (ends_in_number or is_term):
            yield from (form.format(f"{text} {change}") for change in ("+ 1", "- 1"))
        if isinstance(node, ast.Name) and (is_term or isinstance(parent, ast.AugAssign)):
            yield from (f"2 * {text}", f"100 * {text}")
        elif isinstance(getattr(node, "op", 0), ast.Sub):
            yield f"abs({text})"


def _shifts(node: ast.expr, _: ast.AST, context: Context) -> Iterator[str]:
    """Move both ends of a slice or a range, where they are numbers."""
    match node:
        case ast.Slice(lower, upper, None):
            form, ends = "{}:{}", [_literal(it) if it else 0 for it in (lower, upper)]
        case ast.Call(ast.Name("range"), [_] | [_, _] as bounds):
            form, ends = "range({}, {})", [0, *map(_literal, bounds)][-2:]
        case _:
            return
    start, stop = ends
    if isinstance(start, int) and isinstance(stop, int):
        yield from (form.format(start + step, stop + step or "") for step in (1, -1))


def _widths(node: ast.expr, _: ast.AST, context: Context) -> Iterator[str]:
    match node:
        case ast.Call(ast.Name("len"), [grid]):
            yield f"len({context.text(grid)}[0])"


def _is_loaded(node: ast.expr) -> bool:
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def _reorderings(node: ast.expr, parent: ast.AST, context: Context) -> Iterator[str]:
    text = context.text(node)
    is_lookup = isinstance(node, ast.Call | ast.Subscript | ast.Attribute | ast.ListComp)
    may_be_sequence = is_lookup or "sequence" in context.kinds.get(text, ())
    is_used = not (isinstance(parent, ast.Expr | ast.Attribute) or _is_called(node, parent))
    if may_be_sequence and is_used and _is_loaded(node) and not _is_integral(node, parent, context):
        yield f"{text}[::-1]"
        if isinstance(parent, ast.Assign | ast.Return) or getattr(parent, "iter", None) is node:
            yield from (f"list({text})", f"list(set({text}))", f"{text}.strip()")


def _negations(node: ast.expr, parent: ast.AST, context: Context) -> Iterator[str]:
    is_test = getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp)
    if is_test and not isinstance(node, ast.Compare | ast.UnaryOp | ast.BoolOp):
        yield f"not {context.text(node)}"
        yield f"{context.text(node)} is not None"
