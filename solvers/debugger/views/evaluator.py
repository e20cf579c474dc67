"""Work out the values of a view at one step."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from solvers.debugger.history.conditions.expressions import Undefined, evaluate, names_in
from solvers.debugger.history.conditions.read_only import ReadOnlyObject, Record, thawed
from solvers.debugger.history.history import History
from solvers.debugger.history.replay import Content
from solvers.debugger.history.values import Value
from solvers.debugger.views.functions import VIEW_FUNCTIONS
from solvers.debugger.views.large import LargePlaces
from solvers.debugger.views.scope import NameScope
from solvers.debugger.views.shapes import Shape, shape_of
from solvers.debugger.views.spec import Term, ViewSpec, tree_of
from solvers.grids.boards import TileSet
from solvers.words import clipped

#: The parts of a yielded or printed state, by their source text: recorded values, or plain data.
Members = Mapping[str, Any]
NO_MEMBERS: Members = {}

_KEPT = 64  # results
_DEPTH, _BOARD_DEPTH = 3, 5  # a board, a row of slots, a tile, its rows and a row


@dataclass(eq=False)
class Outcome:
    """What an expression gave: plain `data`, or else the `problem`.

    It has the `recorded` value, if the expression only names one. It `is_stale` if writes to what
    it read were left out. It holds for the entries in `span`, while the names stay as they are.
    """

    data: Any = None
    problem: str = ""
    recorded: Value | None = None
    is_stale: bool = False
    span: range = range(-1, 2**62)
    tiles: TileSet | None = field(default=None, repr=False)

    @cached_property
    def shape(self) -> Shape | None:
        return None if self.problem else shape_of(self.data, self.tiles)

    @cached_property
    def text(self) -> str:
        """A short text of the value."""
        if self.recorded:
            return self.recorded.text
        is_large = isinstance(self.data, list | tuple | set | dict) and len(self.data) > 4
        return (
            f"{type(self.data).__name__} of {len(self.data)}"
            if is_large
            else clipped(repr(self.data), 40)
        )


class NamedValue(NamedTuple):
    """A term's outcome, under its layer's name. It `has_ended` if it reads a call that is over."""

    term: Term
    name: str
    outcome: Outcome
    has_ended: bool = False


class Evaluator:
    """Evaluates views on a run, or with no `history` on printed states. It keeps recent results."""

    def __init__(self, history: History | None, tiles: TileSet | None) -> None:
        self.history, self._tiles = history, tiles
        self.scope = NameScope(history) if history else None
        self._large = LargePlaces(history) if history else None
        self._results: dict[Any, Outcome] = {}

    def values(self, view: ViewSpec, entry: int, members: Members = NO_MEMBERS) -> list[NamedValue]:
        return [self.named_value(term, entry, members) for term in view.terms]

    def outcome(self, source: str, entry: int, members: Members = NO_MEMBERS) -> Outcome:
        return self.named_value(Term(source), entry, members).outcome

    def outcome_for(self, template: str, value: Value) -> Outcome:
        """Return what an expression gives with this value in the place of `{0}`."""
        return self.outcome(template.format("_"), value.entry, {"_": value})

    def named_value(self, term: Term, entry: int, members: Members = NO_MEMBERS) -> NamedValue:
        scope, source = self.scope, term.source
        name = term.key or (scope.unqualified(source) if scope else source)
        if source in members:
            tree, given = tree_of("_"), {"_": members[source]}
        else:
            tree = scope.tree_of(source) if scope else tree_of(source)
            given = {it: members[it] for it in names_in(tree) if it in members}
        has_ended = False
        for variable in names_in(tree) if scope else ():
            if scope and variable not in given and (found := scope.find(variable, entry)):
                given[variable], has_ended = found.value, has_ended or found.has_ended
        return NamedValue(term, name, self._cached(tree, entry, given), has_ended)

    def _cached(self, tree: ast.expr, entry: int, given: dict[str, Any]) -> Outcome:
        is_recorded = all(type(it) is Value for it in given.values())
        if not is_recorded or all(type(it.atom) in (int, float, complex) for it in given.values()):
            return self._evaluated(tree, entry, given)
        key = tree, *[(name, type(it.raw), it.identity) for name, it in given.items()]
        outcome = self._results.pop(key, None)
        if outcome is None or entry not in outcome.span:
            outcome = self._evaluated(tree, entry, given)
        if len(self._results) >= _KEPT:
            del self._results[next(iter(self._results))]
        self._results[key] = outcome
        return outcome

    def _evaluated(self, tree: ast.expr, entry: int, given: dict[str, Any]) -> Outcome:
        outcome, history = Outcome(tiles=self._tiles), self.history
        contents: dict[int, Content] = {}
        named = _named_by(
            tree, {name: it.at(entry) for name, it in given.items() if type(it) is Value}
        )
        if (
            history
            and self._large
            and named
            and named.number
            and (places := self._large.at(named.number, entry))
        ):
            return Outcome(
                places, recorded=named.at(entry), span=history.unchanged_span(named.number, entry)
            )

        def read(number: int, _: int) -> Content:
            if number not in contents:
                assert history
                span, old = history.unchanged_span(number, entry), outcome.span
                outcome.span = range(max(old.start, span.start), min(old.stop, span.stop))
                content = contents[number] = history.content(number, entry)
                if content.is_stale:  # the last picture is better than none, and will be marked
                    outcome.is_stale, contents[number] = True, replace(content, is_stale=False)
            return contents[number]

        scope = {
            n: Value(it.raw, entry, read) if type(it) is Value else it for n, it in given.items()
        }
        try:
            if (value := _named_by(tree, scope)) is not None:
                data = value
            elif isinstance(tree, ast.Name) and tree.id in scope:
                data = scope[tree.id]  # which may be None
            else:
                data = evaluate(tree, lambda name: scope.get(name, VIEW_FUNCTIONS.get(name)))
            if isinstance(data, ReadOnlyObject | Record) and not isinstance(tree, ast.Subscript):
                data = data.value
            if type(data) is not Value:
                outcome.data = thawed(data, _BOARD_DEPTH)
            elif data.kind == "unknown" and not data.text.startswith("range("):
                outcome.problem = f"it is {data.text}"
            else:
                assert history
                outcome.recorded = history.value(data.raw, entry)
                is_small = self._tiles and data.size <= 4 * len(self._tiles.tiles)
                outcome.data = data.copy(_BOARD_DEPTH if is_small else _DEPTH)
        except Undefined as error:
            outcome.problem = _plain_words(str(error))
        return outcome


def _named_by(tree: ast.expr, scope: Mapping[str, Any]) -> Value | None:
    """Return the recorded value, if the expression is only a name such as `a` or `a.b`."""
    if isinstance(tree, ast.Attribute) and (holder := _named_by(tree.value, scope)):
        return (holder.fields or {}).get(tree.attr)
    value = scope.get(tree.id) if isinstance(tree, ast.Name) else None
    return value if type(value) is Value else None


def _plain_words(problem: str) -> str:
    name, _, rest = problem.partition(" ")
    if rest == "has no recorded value":
        return f"{name.partition('@')[0]} has no value at this step"
    return problem
