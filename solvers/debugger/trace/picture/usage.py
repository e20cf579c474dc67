"""What a program's source says about its positions: which names are rows, and which columns."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise

from solvers.debugger.history.history import Frame
from solvers.debugger.history.log import Log
from solvers.debugger.history.trees import tree_of
from solvers.grids.axes import letters_of, usual_axis

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def names_in(node: ast.AST | None) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)} if node else set()


@cache
def variable_in(label: str) -> str:
    """Return the `a` of `a.b[2]`."""
    return re.split(r"[.\[]", label)[0]


def stem_of(node: ast.expr) -> str:
    """Return the name that gives an index its axis: the `r` of `r + 1`, or the `y` of `p.y`."""
    while isinstance(node, ast.BinOp):
        node = node.left
    return _name_of(node)


@dataclass
class Function:
    """What one function's source says about its positions.

    `indices` are names used as a row and a column. `made_from` has the names that each one is only
    ever worked out from, as the cell ahead is from the position.
    """

    nodes: list[ast.AST] = field(default_factory=list)
    indices: set[tuple[str, str]] = field(default_factory=set)
    coordinates: set[str] = field(default_factory=set)
    made_from: dict[str, set[str]] = field(default_factory=dict)

    @cached_property
    def loops(self) -> list[ast.For | ast.While]:
        """Its loops, each before those inside it."""
        return [node for node in self.nodes if isinstance(node, ast.For | ast.While)]


class Usage:
    """What the whole program's source says about its positions."""

    def __init__(self, log: Log) -> None:
        self.functions: defaultdict[tuple[str, str], Function] = defaultdict(Function)
        #: Where the pair starts in a longer tuple, by its holder's name, or "", and its length.
        self.offsets: dict[tuple[str, int], int] = {}
        self._rows: Counter[str] = Counter()  # by letter: as a row, less as a column
        self._written: Counter[tuple[str, str]] = Counter()  # by form and leading letter
        self._first_is_row: Counter[str] = Counter()  # by form
        self._used: dict[tuple[object, ...], set[str]] = {}
        self._has_arrays = any("numpy" in source for source in log.sources.values())
        for file in log.sources:
            for name, node in _nodes_of(tree_of(log, file)):
                self.functions[file, name].nodes.append(node)
        for function in self.functions.values():
            self._read_indices(function)
            self._read_pairs(function)
            function.made_from = _origins(function.nodes)

    def rows_first(self, form: str) -> bool:
        """Return whether pairs, or complex numbers, are written with the row first."""
        written = {letter: n for (of, letter), n in self._written.items() if of == form}
        shown = self._first_is_row[form]
        shown += sum(n * _sign(self._rows[letter]) for letter, n in written.items())
        return (shown or sum(n * usual_axis(letter) for letter, n in written.items())) > 0

    def is_row(self, letter: str, other: str, rows_first: Mapping[str, bool]) -> bool:
        """Return whether names with this letter are rows, given which way pairs run."""
        if self._rows[letter]:
            return self._rows[letter] > 0
        for form, is_row_first in rows_first.items():
            if lead := self._written[form, letter] - self._written[form, other]:
                return (lead > 0) == is_row_first
        return usual_axis(letter) > 0

    def loop_at(self, frame: Frame) -> ast.AST | None:
        """Return the outermost loop around a frame's line."""
        loops = self.functions[frame.file, frame.function].loops
        return next((it for it in loops if it.lineno <= frame.line <= (it.end_lineno or 0)), None)

    def used_at(self, frame: Frame) -> set[str]:
        """Return the names in that loop, or else on that line, and in all the functions that they
        name.
        """
        if frame[1:] not in self._used:
            nodes = self.functions[frame.file, frame.function].nodes
            loop = self.loop_at(frame)
            on_line = (it for it in nodes if frame.line in (0, getattr(it, "lineno", 0)))
            waiting = list({_name_of(node) for node in (ast.walk(loop) if loop else on_line)})
            for name in waiting:
                called = self.functions.get((frame.file, name), Function()).nodes
                waiting += set(map(_name_of, called)).difference(waiting)
            self._used[frame[1:]] = set(waiting)
        return self._used[frame[1:]]

    def _read_indices(self, function: Function) -> None:
        rows_of_items = {}
        for index, item, _ in _enumerations(function.nodes):
            rows_of_items[item] = index
        for index, _, over in _enumerations(function.nodes):
            for item in over & rows_of_items.keys():
                self._note_index(function, rows_of_items[item], index)
        for node in function.nodes:
            match node:
                case ast.Subscript(ast.Subscript(_, row), col):
                    pass
                case ast.Subscript(_, ast.Tuple([row, col])) if self._has_arrays:
                    pass
                case _:
                    continue
            self._note_index(function, stem_of(row), stem_of(col))
            while isinstance(row, ast.BinOp):
                row = row.left
            match row:
                case ast.Subscript(_, ast.Constant(0 | 1 as part)):
                    self._first_is_row["pairs"] += 3 if part == 0 else -3
                case ast.Call(_, [ast.Attribute(_, "real" | "imag" as part)]):
                    self._first_is_row["complex"] += 3 if part == "real" else -3

    def _note_index(self, function: Function, row: str, col: str) -> None:
        if row and col and row != col:
            function.indices.add((row, col))
            function.coordinates |= {row, col}
            if letters := letters_of(row, col):
                self._rows.update({letters[0]: 1, letters[1]: -1})

    def _read_pairs(self, function: Function) -> None:
        holders = dict(_holders(function.nodes))
        for node in function.nodes:
            form, parts = _parts_of(node)
            for at, (first, second) in enumerate(pairwise(map(stem_of, parts))):
                if letters := letters_of(first, second):
                    self._written[form, letters[0]] += 1
                elif (first, second) in function.indices or (second, first) in function.indices:
                    self._first_is_row[form] += 1 if (first, second) in function.indices else -1
                else:
                    continue
                function.coordinates |= {first, second}
                if len(parts) > 2 and form == "pairs":
                    self.offsets.setdefault(("", len(parts)), at)
                    self.offsets.setdefault((holders.get(node, ""), len(parts)), at)


def _name_of(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _nodes_of(tree: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Yield each node, with the name of the function that it is in."""
    waiting = [("<module>", tree)]
    for name, node in waiting:
        name = node.name if isinstance(node, _FUNCTIONS) else name
        yield name, node
        waiting += [(name, child) for child in ast.iter_child_nodes(node)]


def _enumerations(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, str, set[str]]]:
    """Yield the names in each `for index, item in enumerate(over)`."""
    for node in nodes:
        if isinstance(node, ast.For | ast.comprehension):
            match node.target, node.iter:
                case ast.Tuple([ast.Name(index), item]), ast.Call(ast.Name("enumerate"), [over]):
                    yield index, stem_of(item), names_in(over)


def _parts_of(node: ast.AST) -> tuple[str, list[ast.expr]]:
    """Return the form and the parts of what may be a position as it is written."""
    match node:
        case ast.Tuple(parts) | ast.List(parts):
            return "pairs", parts
        case ast.Call(ast.Name("complex"), parts):
            return "complex", parts
        case ast.Call(ast.Name(name), parts) if name[0].isupper():
            return "pairs", parts
        case ast.Call(_, parts):
            return "arguments", parts
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            for real, other in ((left, right), (right, left)):
                factors = [other.left, other.right] if isinstance(other, ast.BinOp) else []
                rest = [part for part in factors if getattr(part, "value", None) != 1j]
                if len(rest) == 1:
                    return "complex", [real, rest[0]]
    return "", []


def _holders(nodes: Iterable[ast.AST]) -> Iterator[tuple[ast.AST, str]]:
    """Yield each expression that is put into a container, with that container's name."""
    for node in nodes:
        match node:
            case ast.Call(_, [holder, item]) | ast.Call(ast.Attribute(holder), [item]):
                yield item, stem_of(holder)
            case ast.Subscript(holder, item):
                yield item, stem_of(holder)


def _origins(nodes: Iterable[ast.AST]) -> dict[str, set[str]]:
    origins: defaultdict[str, set[str]] = defaultdict(set)
    own: set[str] = set()
    for node in nodes:
        match node:
            case (
                ast.Assign([target, *_], value)
                | ast.For(target, value)
                | ast.NamedExpr(target, value)
            ):
                targets, read = names_in(target), names_in(value)
                if isinstance(target, ast.Subscript | ast.Attribute):
                    continue
                is_worked_out = any(isinstance(n, ast.BinOp | ast.Call) for n in ast.walk(value))
                if targets & read or not is_worked_out:
                    own |= targets
                for name in targets:
                    origins[name] |= read
            case ast.AugAssign(ast.Name(name)) | ast.arg(name):
                own.add(name)
    return {name: read for name, read in origins.items() if name not in own}
