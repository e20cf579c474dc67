"""Replace the result of one span by what a true solve has there."""

from __future__ import annotations

from ....grids.introspection import base_of
from .forms import Grids, Parts, PointList, TextGrid, grid_in, leaves, read
from .putting import copy_with, held_like, leaf_at, overwrite, with_leaf
from .survey import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from .rules import World
    from .spans import Span

    Forms = dict[tuple[Any, ...], Any]  # by a variable's name or an operand's place, and a path


def forms_in(world: World, values: dict[Any, Any]) -> Forms:
    """Return the forms in what a span is given, or gives.

    They hold none of the program's objects.
    """
    forms: Forms = {}
    for source, value in values.items():
        found = {path: world.view(form) for path, form in leaves(value)}
        if () not in found and any(type(form) is TextGrid for form in found.values()):
            found[()] = Parts(found)
        forms.update({(source, *path): form for path, form in found.items()})
    return forms


class Visit:
    """One run through a span: the forms that it was given, and what it has yielded so far.

    Only a visit that has a `patch` holds the program's own objects: in `values`, and in `items`.
    """

    def __init__(self, span: Span, patch: ActivePatch | None) -> None:
        self.span, self.patch = span, patch
        self.operands: Forms = {}
        self.sources: set[Any] = set()  # the variables and operands that have been read
        self.values: dict[Any, Any] = {}
        self.items: list[Any] = []
        self.grids: list[TextGrid] = []
        self.rebound: dict[str, Any] = {}
        self.raised = self.has_unseen_items = False

    def take(self, world: World, values: dict[Any, Any]) -> None:
        if self.patch:
            values = {name: value for name, value in values.items() if name in self.patch.sources}
            self.values.update(values)
        if not self.sources.isdisjoint(values):  # left by a run that raised, or by recursion
            self.operands = {k: form for k, form in self.operands.items() if k[0] not in values}
        self.sources.update(values)
        self.operands.update(forms_in(world, values))


class ActivePatch:
    """Replace the `result` of one span by what a rule makes of these of its `operands`."""

    def __init__(self, world: World, write: Callable[..., None], fields: Any) -> None:
        self._world, self._write = world, write
        self.key, self.result, name, self.operands, self._option = fields
        self._rule: Any = {rule.name: rule for rule in world.rules}[name]
        self.sources = {operand[0] for operand in self.operands}
        self._has_changed = False

    def truth(self, visit: Visit, theirs: Any) -> Any:
        """Return the true form, or NotImplemented if the rule is silent."""
        operands = [visit.operands.get(key) for key in self.operands]
        if theirs is None and len(self.result) > 1:  # there is no such part to replace
            return NotImplemented
        may_be_missing = visit.span.kind == "function"
        if not (self._rule.judges(theirs, may_be_missing) and self._rule.accepts(operands)):
            return NotImplemented
        true = self._rule.truth(self._world, theirs, self._option, *operands)
        if true is not NotImplemented and true != theirs and not self._has_changed:
            self._has_changed = True
            make = _make_of(self._first_operand(visit)) if operands else ""
            self._write("patched", self.key, make, *map(plain, (theirs, true, *operands)))
        return true

    def applied(self, visit: Visit, value: Any) -> Any:
        source, *path = self.result
        results = forms_in(self._world, {source: value})
        theirs: Any = results.get(self.result)
        true = self.truth(visit, theirs)
        if true is NotImplemented or (true == theirs and type(true) is type(theirs)):
            return value
        if self._rule.name == "turn":
            before, after = visit.operands.get(self.operands[0][:1]), results.get((source,))
            if type(before) is type(after) is Parts:
                whole = self._world.carried(before, after, true)
                if whole is not NotImplemented:
                    path, theirs, true = [], after, whole
        like = leaf_at(value, tuple(path)) if theirs is not None else None
        if type(true) in (TextGrid, PointList) and not theirs and self.operands:
            like = self._first_operand(visit)
        if type(true) is Parts:
            true = Parts({place: part for place, part in true.items() if part != theirs[place]})
        return with_leaf(value, tuple(path), held_like(true, like))

    def items(self, visit: Visit, theirs: Any) -> Iterable[Any]:
        """Return what a generator is to yield, in place of the items that it has held back."""
        if (true := self.truth(visit, theirs)) is NotImplemented:
            return visit.items
        if type(true) is not Grids:
            return list(held_like(true, visit.items))
        first = visit.items[0]
        if len(set(map(id, visit.items))) > 1:
            return [copy_with(grid, first) for grid in true]
        return (_turned_in_place(first, grid) for grid in true)

    def _first_operand(self, visit: Visit) -> Any:
        return leaf_at(visit.values[self.operands[0][0]], self.operands[0][1:])


def _make_of(grid: Any) -> str:
    base = base_of(type(grid))
    if base in (list, tuple) and type(read(grid)) is TextGrid:
        return "strings" if type(grid[0]) is str else "lists"
    return "numpy" if base == "array" else "points" if type(read(grid)) is PointList else ""


def _turned_in_place(item: Any, grid: TextGrid) -> Any:
    found = grid_in(item)
    path = found[0] if found else ()
    new = held_like(grid, leaf_at(item, path))
    if not path and type(item) is list:
        overwrite(item, new)
    return with_leaf(item, path, new)
