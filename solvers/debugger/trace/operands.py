"""The values that one line of a program works on, found by evaluating its parts."""

import ast
from collections.abc import Iterator, Sequence
from functools import cache

from solvers.debugger.history.captions import Captions
from solvers.debugger.history.history import Frame
from solvers.debugger.history.values import Value
from solvers.debugger.proposals.evidence import Evidence
from solvers.debugger.proposals.source import names_in
from solvers.debugger.trace.exhibit import Operand
from solvers.debugger.views.evaluator import NO_MEMBERS, Members, Outcome
from solvers.grids.relations import as_bits
from solvers.grids.values import as_picture, read_row

Pair = tuple[ast.expr, ast.expr]

_WIDTHS = range(3, 65)


class Operands:
    """Evaluates parts of a program's lines on its recorded values. None of its code is run."""

    def __init__(self, evidence: Evidence, captions: Captions) -> None:
        self._evidence, self._captions = evidence, captions
        self.parts_of = cache(self._parts_of)

    def _parts_of(self, file: str, line: int) -> list[ast.AST]:
        """Return the nodes of a line. A line that only gives up has those of the code before it."""
        statement, before = self._evidence.source.statement_at(file, line)
        if statement is None:
            return []
        roots: list[ast.AST] = [
            it for it in ast.iter_child_nodes(statement) if isinstance(it, ast.expr)
        ]
        match statement:
            case ast.Raise() | ast.Assert(ast.Constant()) if before:
                roots.append(before)
        return [node for root in roots for node in ast.walk(root)]

    def outcome(self, node: ast.expr, entry: int, given: Members = NO_MEMBERS) -> Outcome:
        return self._evidence.evaluator.outcome(ast.unparse(node), entry, given)

    def pairs_in(self, frame: Frame) -> Iterator[Pair]:
        """Yield the two sides of each comparison or exclusive or on a frame's line."""
        for node in self.parts_of(frame.file, frame.line):
            match node:
                case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]) | ast.BinOp(
                    left, ast.BitXor(), right
                ):
                    if names_in(left) and names_in(right):
                        yield left, right

    def compared(self, pair: Pair, entry: int, given: Members = NO_MEMBERS) -> tuple[Operand, ...]:
        """Return both sides, if they are rows of one length, or integers that spell such rows."""
        values = [self.outcome(it, entry, given).data for it in pair]
        if all(type(it) is int and it >= 0 for it in values):
            width = max(
                self._width(it, value, entry, given) for it, value in zip(pair, values, strict=True)
            )
            cells, numbers = [as_bits(it, width) for it in values] if width else [], values
        else:
            rows = [read_row(it) for it in values]
            cells = as_picture(rows) or [] if all(rows) and type(rows[0]) is type(rows[1]) else []
            numbers = [None, None]
        if not cells or len(cells[0]) != len(cells[1]) or len(cells[0]) not in _WIDTHS:
            return ()
        return tuple(map(Operand, map(ast.unparse, pair), cells, numbers))

    def _width(self, node: ast.expr, number: int, entry: int, given: Members) -> int:
        holders: Sequence[Value] = ()
        if isinstance(node, ast.Subscript | ast.Attribute):
            holders = [*filter(None, [self.outcome(node.value, entry, given).recorded])]
        value = self._evidence.history.value(number, entry)
        source = self._captions.source_of(
            value, getattr(node, "id", ""), [it.at(entry) for it in holders]
        )
        return len(source.cells) if source else 0

    def bits_at(self, entry: int) -> tuple[Operand, ...]:
        """Return the two integers that a step's line compares, if they were made from the input."""
        history = self._evidence.history
        site = history.log.site_of(entry)
        # What the line has just set no longer has the value that was compared.
        changed = {*site.names, *site.changed} if site.kind in ("line", "write") else set()
        for pair in self.pairs_in(Frame(0, site.file, site.line, site.function)):
            found = self.compared(pair, entry) if changed.isdisjoint(names_in(*pair)) else ()
            if found and found[0].number is not None:
                return found
        return ()
