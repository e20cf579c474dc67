"""Count, for each span and each rule that speaks of it, how often the two agree. Its events are:

("span", path, place, function, variable, line by result, calls, is a stub, visits)
("tally", span, result, rule, operands, option, agreeing, telling, near, differing)
("caller", path, line, span)   ("recurs", span, turns)   ("missed", span)
"""

from __future__ import annotations

import ast
from itertools import islice, product

from ..rewriting.syntax import mutated_in, names_in, walk
from .forms import Grids, Parts, PointList, TextGrid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .patches import Forms
    from .rules import World
    from .spans import Span

_SILENT = 12  # visits after which a span is let be, if no rule has spoken of it
_CELLS = 200_000  # or sooner, if it has been given this much to read
_BINDINGS = 24  # ways to give one rule its operands
_TRIAL = 60  # answers after which a rule that has never been near is asked no more


class Surveyor:
    def __init__(self, world: World, write: Callable[..., None]) -> None:
        self._world, self._write = world, write
        self._tallies: dict[tuple[Any, ...], list[int]] = {}
        self._visits: dict[int, int] = {}
        self._cells: dict[int, int] = {}
        self._spoken: set[int] = set()
        self._seen: dict[int, list[Any]] = {}  # by `while` loop, its latest states
        self._recurring: dict[int, int] = {}
        self._callers: dict[int, set[tuple[str, int]]] = {}
        self.last_missed: Span | None = None

    def observe(self, span: Span, operands: Forms, results: Forms, raised: bool) -> bool:
        """Gives whether the span is still worth watching."""
        for result, theirs in results.items():
            self._ask(
                span,
                operands,
                result,
                None if raised and len(result) == 1 and result[0] == "return" else theirs,
                raised,
            )
        visits = self._visits[span.number] = self._visits.get(span.number, 0) + 1
        cells = self._cells[span.number] = self._cells.get(span.number, 0) + _cells_in(operands)
        is_worth = span.number in self._spoken or type(span.node) is ast.While
        is_heavy = cells > _CELLS and visits >= _SILENT
        return visits < (self._world.visits if is_worth and not is_heavy else _SILENT)

    def _ask(self, span: Span, operands: Forms, result: Any, theirs: Any, raised: bool) -> None:
        if (
            theirs is None
            and not raised
            and span.outputs
            and span.kind == "function"
            and not _returns(span)
        ):
            return
        for rule in self._world.rules:
            if span.kind not in rule.spans or not rule.judges(theirs, span.kind == "function"):
                continue
            choices = [
                [key for key, form in operands.items() if rule.fits(n, form)]
                for n in range(len(rule.takes))
            ]
            bindings = (keys for keys in product(*choices) if len(set(keys)) == len(keys))
            for keys in islice(bindings, _BINDINGS):
                forms = [operands[key] for key in keys]
                for option in rule.options:
                    name = span.number, result, rule.name, keys, option
                    tally = self._tallies.get(name)
                    if tally and tally[3] > _TRIAL and not (tally[1] or tally[2]):
                        continue
                    true = rule.truth(self._world, theirs, option, *forms)
                    if true is not NotImplemented:
                        self._spoken.add(span.number)
                        _count(tally or self._tallies.setdefault(name, [0, 0, 0, 0]), theirs, true)

    def called(self, span: Span, caller: Any) -> None:
        self._callers.setdefault(span.number, set()).add(
            (caller.f_code.co_filename, caller.f_lineno)
        )

    def watch_loop(self, span: Span, variables: Forms) -> None:
        """Note when a `while` loop's variables come back to what they were some turns before."""
        states = self._seen.setdefault(span.number, [])
        if span.kind == "loop":
            self._seen.pop(span.number + 1, None)  # that of its turns
            self._recurring.pop(span.number + 1, None)
        elif any(type(form) in (TextGrid, PointList) for form in variables.values()):
            if variables in states:
                self._recurring[span.number] = states[::-1].index(variables) + 1
            states[:] = [*states[-16:], variables]

    def end(self, spans: list[Span]) -> None:
        results: dict[int, set[Any]] = {n: set() for n in self._recurring}
        if self.last_missed:
            results[self.last_missed.number] = set()
        for number, result, *_ in self._tallies:
            results.setdefault(number, set()).add(result)
        for span in spans:
            if span.number in results or span.kind == "function":
                lines = {result: _line_of(span, result) for result in results.get(span.number, ())}
                place = span.number, span.key, span.function, span.variable
                facts = lines, _calls(span), _is_stub(span), self._visits.get(span.number, 0)
                self._write("span", span.path, *place, *facts)
        for number, callers in self._callers.items():
            for path, line in callers:
                self._write("caller", path, line, number)
        for name, tally in self._tallies.items():
            self._write("tally", *name, *tally)
        for number, turns in self._recurring.items():
            self._write("recurs", number, turns)
        if self.last_missed:
            self._write("missed", self.last_missed.number)


def _cells_in(forms: Forms) -> int:
    """Return the work of reading these forms, in cells. A point counts as many."""
    grids = sum(
        len(form) * len(form[0]) for form in forms.values() if type(form) is TextGrid and form
    )
    return grids + sum(50 * len(form) for form in forms.values() if type(form) is PointList)


def _count(tally: list[int], theirs: Any, true: Any) -> None:
    """Agreeing on nothing, as that no line is found, is not `telling`."""
    if true == theirs:
        tally[0] += 1
        tally[1] += bool(true) and true != -1
        return
    tally[3] += 1
    if type(true) is type(theirs) is int:
        is_scaled = theirs * 100 == true or true * 100 == theirs
        tally[2] += (abs(true - theirs) <= 2 or is_scaled) and true > 0
    elif isinstance(theirs, tuple) and isinstance(true, tuple):
        tally[2] += 3 * len(set(true).intersection(theirs)) > len(true)


def plain(form: Any) -> Any:
    """Return a form's kind and content, as data that can be marshalled."""
    kind = type(form)
    if kind is Parts:
        return "Parts", {path: plain(part) for path, part in form.items()}
    if kind in (Grids, PointList):
        return kind.__name__, tuple(map(tuple, form))
    if isinstance(form, tuple):
        return kind.__name__, tuple(form)
    return kind.__name__, str(form) if isinstance(form, str) else form


def _returns(span: Span) -> list[Any]:
    return [n for n in walk(span.node.body) if type(n) is ast.Return and n.value]


def _line_of(span: Span, result: Any) -> int:
    """For a function, the last line that makes this result; else the span's own first line."""
    node = span.node
    if span.kind != "function":
        return int(node.lineno)
    source, fields = result[0], {step for step in result[1:] if type(step) is str}
    if source == "return":
        returns = _returns(span)
        if len(returns) != 1 or type(returns[0].value) is not ast.Name:
            return int(returns[0].lineno if len(returns) == 1 else node.lineno)
        source = returns[0].value.id
    making = [
        statement
        for statement in walk(node.body)
        if isinstance(statement, (ast.Assign, ast.AugAssign, ast.Expr))
        if source in (*mutated_in(statement), *names_in(statement, ast.Store))
        if fields <= {n.attr for n in walk(statement) if type(n) is ast.Attribute}
    ]
    stores = [
        n
        for n in making
        if fields
        and isinstance(n, ast.Assign)
        and fields & {getattr(t, "attr", "") for t in walk(n.targets)}
    ]
    last = (stores or making or [node])[-1]
    # The last line of a loop only collects what the lines above it have worked out.
    loops = [n for n in walk(node.body) if isinstance(n, (ast.For, ast.While))]
    is_collecting = any(last in loop.body[1:] for loop in loops)
    return int((node if is_collecting else last).lineno)


def _calls(span: Span) -> list[str]:
    """Return every name in it, since any may be of a function or a property."""
    nodes = ast.walk(span.node)
    return sorted({getattr(n, "id", None) or getattr(n, "attr", "") for n in nodes} - {""})


def _is_stub(span: Span) -> bool:
    """Return whether a function is yet to be written: it works nothing out."""
    working = (ast.Subscript, ast.BinOp, ast.For, ast.While, ast.comprehension, ast.Call)
    body = (
        [n for n in getattr(span.node, "body", ()) if type(n) is not ast.Raise]
        if span.kind == "function"
        else None
    )
    return body is not None and not any(isinstance(n, working) for n in walk(body))
