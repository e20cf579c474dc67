"""What the hooks do: read a span's operands and results, and hand them to a mend or the survey."""

from __future__ import annotations

import ast
import builtins
import sys
from itertools import chain, islice
from types import GeneratorType

from ..values import base_of, items_of
from .forms import Grid, Grids, Items, Parts, Points, Unread, grid_in, leaves, read
from .jigsaw import Jigsaw
from .mirrors import Mirrors
from .origami import Origami
from .putting import copy_with, held_like, leaf_at, overwrite, with_leaf
from .spans import GATES, HOOKS, Instrumenter, Span
from .states import States
from .survey import Survey, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    Forms = dict[tuple[Any, ...], Any]  # by a variable's name or an operand's place, and a path

RESULT = "return"
_WORLDS: dict[str, Any] = {"jigsaw": Jigsaw, "origami": Origami, "mirrors": Mirrors}
_LAZY: tuple[type, ...] = (zip, map, filter, reversed, type(reversed([])), GeneratorType)
_MOST_ITEMS = 20_000


class Visit:
    """One run through a block: what it was given, and what a generator has yielded so far."""

    def __init__(self, span: Span, values: dict[Any, Any], operands: Forms) -> None:
        self.span, self.values, self.operands = span, values, operands
        self.items: list[Any] = []
        self.grids: list[Grid] = []
        self.rebound: tuple[str, Any] = "", None
        self.raised = False


class Mend:
    """Replace the `result` of one span by what a rule makes of these of its `operands`."""

    def __init__(
        self, key: Any, result: Any, rule: str, operands: Any, option: Any, slip: int
    ) -> None:
        self.key, self.result, self.rule = key, result, rule
        self.operands, self.option, self.slip = operands, option, slip
        self.sources = {operand[0] for operand in operands}
        self.has_changed = False


class Hooks:
    def __init__(self, plan: dict[str, Any], write: Callable[..., None]) -> None:
        self._write, self.world = write, _WORLDS[plan["puzzle"]](*plan["world"])
        self._rules = {rule.name: rule for rule in self.world.rules}
        self._mends = {mend[0]: Mend(*mend) for mend in plan["mends"]}
        self._survey = Survey(self.world, write) if plan["survey"] else None
        self._states = States(self.world, write) if plan["states"] else None
        self._spans: list[Span] = []
        self._last: list[Any] = []  # each expression's latest value
        self._gates: list[bool] = []
        self._watched: list[set[int]] = []  # for each gate, the spans that keep it open
        vars(builtins).update({HOOKS: self, GATES: self._gates})

    def instrumented(self, tree: Any, path: str) -> Any:
        lines = None if self._survey or self._states else [key[2] for key in self._mends]
        return Instrumenter(path, self._is_wanted, self._register, lines).module(tree)

    def end(self) -> None:
        self._gates[:] = [False] * len(self._gates)
        if self._states:
            self._states.end(vars(sys.modules["__main__"]))
        if self._survey:
            self._survey.end(self._spans)

    def _is_wanted(self, span: Span) -> bool:
        is_scope = span.kind == "function" and self._states is not None
        return self._survey is not None or span.key in self._mends or is_scope

    def _register(self, spans: list[Span]) -> int:
        for span in spans:
            span.number, span.gate = len(self._spans), len(self._gates)
            self._spans.append(span)
            self._last.append(None)
        self._watched.append({s.number for s in spans if self._is_wanted(s) and s.kind != "name"})
        self._gates.append(bool(self._watched[-1]))
        return len(self._gates) - 1

    def _close(self, span: Span) -> None:
        if span.key not in self._mends:
            self._watched[span.gate].discard(span.number)
            self._gates[span.gate] = bool(self._watched[span.gate])

    def _forms(self, values: dict[Any, Any], is_slice: bool = False) -> Forms:
        forms: Forms = {}
        for source, value in values.items():
            found = {path: self.world.view(form) for path, form in leaves(value)}
            if () not in found and any(type(form) is Grid for form in found.values()):
                found[()] = Parts(found)
            if is_slice and type(found.get(())) in (type(None), Grids) and items_of(value):
                found[()] = Items(map(id, value))
            forms.update({(source, *path): form for path, form in found.items()})
        return forms

    def _begin(self, span: Span, frame: Any) -> Visit:
        values = _variables(span.names, frame) if span.names else {}
        values.update({n: self._last[inner.number] for n, inner in enumerate(span.operands)})
        if self._survey is None and (mend := self._mends.get(span.key)):
            values = {name: value for name, value in values.items() if name in mend.sources}
        return Visit(span, values, self._forms(values, span.kind == "slice"))

    def value(self, number: int, value: Any) -> Any:
        span = self._spans[number]
        if number in self._watched[span.gate]:
            value = self._finish(self._begin(span, sys._getframe(1)), value, None)
        self._last[number] = value
        return value

    def enter(self, number: int) -> Visit:
        visit = self._begin(self._spans[number], sys._getframe(1))
        if self._survey and visit.span.kind == "function":
            self._survey.called(visit.span, sys._getframe(2))
        if self._survey and type(visit.span.node) is ast.While:
            self._survey.watch_loop(visit.span, visit.operands)
        return visit

    def leave(self, visit: Visit | None, value: Any) -> Any:
        if not visit or visit.items or visit.grids:
            return value
        frame, rest = sys._getframe(1), None
        if self._states and visit.span.kind == "function":
            self._states.look(visit.span, {**frame.f_locals, RESULT: value})
        if type(value) in _LAZY and visit.operands:
            rest, value = value, list(islice(value, _MOST_ITEMS))
        value = self._finish(visit, value, frame)
        return value if rest is None else chain(value, rest)

    def rescues(self, visit: Visit | None) -> bool:
        """Whether a function that has raised is to give a true result all the same."""
        if not visit:
            return False
        visit.raised, mend = True, self._mends.get(visit.span.key)
        if self._states:
            self._states.look(visit.span, sys._getframe(1).f_locals)
        if mend is None:
            self._finish(visit, None, sys._getframe(1))
        return mend is not None and self._truth(mend, visit, None) is not NotImplemented

    def rebinds(self, visit: Visit, name: str) -> bool:
        return visit.rebound[0] == name

    def rebound(self, visit: Visit) -> Any:
        return visit.rebound[1]

    def restarts(self, number: int) -> bool:
        span = self._spans[number]
        if span.key not in self._mends:
            self._close(span)
            if self._survey:
                self._survey.restartable(span)
        return span.key in self._mends

    def ran_out(self, number: int) -> None:
        if self._survey:
            self._survey.last_missed = self._spans[number]

    def yielded(self, visit: Visit | None, item: Any) -> Iterator[Any]:
        """A mended generator holds its items back, until it is known what they should be."""
        if visit and len(visit.items) < _MOST_ITEMS:
            visit.items.append(item)
            if len(visit.items) <= 16 and (found := grid_in(item)):
                visit.grids.append(found[1])  # now, as it may turn this same one again
        if not visit or visit.span.key not in self._mends:
            yield item

    def yielded_from(self, visit: Visit | None, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            yield from self.yielded(visit, item)

    def exhausted(self, visit: Visit | None) -> Iterator[Any]:
        if not visit:
            return
        theirs = Grids(visit.grids) if visit.grids else self.world.view(read(visit.items))
        mend = self._mends.get(visit.span.key)
        if mend is None:
            self._observe(visit, {(RESULT,): theirs})
        elif (true := self._truth(mend, visit, theirs)) is NotImplemented:
            yield from visit.items
        elif type(true) is not Grids:
            yield from held_like(true, visit.items)
        elif len(set(map(id, visit.items))) > 1:
            yield from (copy_with(grid, visit.items[0]) for grid in true)
        else:
            yield from (_turned_in_place(visit.items[0], grid) for grid in true)

    def _finish(self, visit: Visit, value: Any, frame: Any) -> Any:
        span = visit.span
        outputs = _variables(span.outputs, frame) if frame else {}
        if span.is_expression or span.kind == "function":
            outputs[RESULT] = value
        if mend := self._mends.get(span.key):
            source = mend.result[0]
            new = self._mended(mend, visit, outputs.get(source))
            if source == RESULT:
                return new
            if new is not outputs.get(source):
                self._store(visit, source, outputs.get(source), new, frame)
        else:
            results = self._forms(outputs, span.kind == "slice")
            if span.kind == "function" and _is_garbled(value, visit.operands):
                results.setdefault((RESULT,), None)
            self._observe(visit, results)
        return value

    def _observe(self, visit: Visit, results: Forms) -> None:
        span = visit.span
        if self._survey:
            if not self._survey.observe(span, visit.operands, results, visit.raised):
                self._close(span)
        elif self._states and not self._states.is_watching(span):
            self._close(span)

    def _truth(self, mend: Mend, visit: Visit, theirs: Any) -> Any:
        rule, operands = self._rules[mend.rule], [visit.operands.get(k) for k in mend.operands]
        if not rule.accepts(theirs, operands):
            return NotImplemented
        true = rule.truth(self.world, theirs, mend.option, *operands)
        if type(true) is int:
            true += mend.slip
        if true is not NotImplemented and true != theirs and not mend.has_changed:
            mend.has_changed = True
            make = (
                _make_of(leaf_at(visit.values[mend.operands[0][0]], mend.operands[0][1:]))
                if operands
                else ""
            )
            self._write("mended", mend.key, make, *map(plain, (theirs, true, *operands)))
        return true

    def _mended(self, mend: Mend, visit: Visit, value: Any) -> Any:
        source, *path = mend.result
        results = self._forms({source: value}, visit.span.kind == "slice")
        theirs: Any = results.get(mend.result)
        true = self._truth(mend, visit, theirs)
        if true is NotImplemented or (true == theirs and type(true) is type(theirs)):
            return value
        if type(true) is Items:
            return visit.values[mend.operands[0][0]]
        if mend.rule == "turn":
            before, after = visit.operands.get(mend.operands[0][:1]), results.get((source,))
            if type(before) is type(after) is Parts:
                whole = self.world.carried(before, after, true)
                if whole is not NotImplemented:
                    path, theirs, true = [], after, whole
        like = leaf_at(value, tuple(path)) if theirs is not None else None
        if type(true) in (Grid, Points) and not theirs and mend.operands:
            like = leaf_at(visit.values[mend.operands[0][0]], mend.operands[0][1:])
        if type(true) is Parts:
            true = Parts({place: part for place, part in true.items() if part != theirs[place]})
        return with_leaf(value, tuple(path), held_like(true, like))

    def _store(self, visit: Visit, name: str, old: Any, new: Any, frame: Any) -> None:
        """Give a variable a new value as the block did: by changing the old one, or by binding."""
        is_kept = visit.values.get(name) is old and base_of(type(old)) in (list, set, dict, "array")
        if is_kept and getattr(old, "shape", 0) == getattr(new, "shape", 0):
            overwrite(old, new)
        elif visit.span.kind != "function":
            visit.rebound = name, new
        elif name not in frame.f_locals:
            frame.f_globals[name] = new


def _variables(names: list[str], frame: Any) -> dict[Any, Any]:
    local, shared = frame.f_locals, frame.f_globals
    found = ((name, local.get(name, shared.get(name, Unread))) for name in names)
    return {name: value for name, value in found if value is not Unread}


def _is_garbled(value: Any, operands: Forms) -> bool:
    """Whether a result has about as many rows as a grid that it came from, whatever they hold."""
    sides = [side for form in operands.values() if type(form) is Grid for side in form.shape]
    return type(value) in (list, tuple) and any(abs(len(value) - side) <= 1 for side in sides)


def _make_of(grid: Any) -> str:
    base = base_of(type(grid))
    if base in (list, tuple) and type(read(grid)) is Grid:
        return "strings" if type(grid[0]) is str else "lists"
    return "numpy" if base == "array" else "points" if type(read(grid)) is Points else ""


def _turned_in_place(item: Any, grid: Grid) -> Any:
    found = grid_in(item)
    path = found[0] if found else ()
    new = held_like(grid, leaf_at(item, path))
    if not path and type(item) is list:
        overwrite(item, new)
    return with_leaf(item, path, new)
