"""Call a helper with each sample in the place of its grid, and read what comes back."""

from __future__ import annotations

import reprlib
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from typing import Any, NamedTuple

from ....grids.introspection import base_of, items_of
from ....grids.values import read_rows
from ..patching.forms import PointList, TextGrid, grid_in, grid_of, members, read
from ..patching.putting import copy_with, leaf_at, with_leaf
from ..patching.rules import turned
from .samples import SHAPES, busy_grid, samples

_HELD = (str, list, tuple)
MOST_GRIDS = 64  # that one call may give
_MOST_ITEMS, _MOST_CELLS, _DEPTH = 20_000, 40_000, 3
_FEWEST_POINTS = 5  # fewer pairs are more likely sizes or directions than a picture
_LONGEST_TEXT = 5000  # flipstep cuts a text to fit, once it has masked the secrets in it


class Way(NamedTuple):
    """One way to call a helper: the sample goes at `path` in each argument that `holders` names."""

    function: Callable[..., Any]
    arguments: dict[str, Any]
    holders: tuple[str, ...]
    path: tuple[Any, ...] = ()
    rows_first: bool = False


def tried(way: Way, file: str, is_brief: bool = False) -> dict[str, Any]:
    """Return the result for each sample. A brief trial uses samples of one size only."""
    like = leaf_at(way.arguments[way.holders[0]], way.path)
    pairs = ""
    if type(read(like)) is PointList:
        is_complex = type(next(iter(like))) is complex
        way = way._replace(rows_first=way.rows_first and not is_complex)
        pairs = "x + yj" if is_complex else "(row, col)" if way.rows_first else "(x, y)"
    own = TextGrid(_picture(like, way)["rows"]).shape
    is_usable = min(own) > 3 and own[0] * own[1] <= _MOST_CELLS
    calls = []
    shapes = [*SHAPES, own] if is_usable else [*SHAPES]
    for shape in dict.fromkeys(shapes[-1:] if is_brief else shapes):
        for grid in samples(shape):
            try:
                seen = _call(way, grid, bool(pairs) and way.rows_first)
            except (Exception, SystemExit) as error:
                seen = {"error": described(error, file)}
            calls.append({"given": list(grid), **seen})
    return {"pairs": pairs, "calls": calls, "busy": _on_busy_grid(way, like, calls)}


def _on_busy_grid(way: Way, like: Any, calls: list[Any]) -> tuple[list[str], list[str]] | None:
    """For a helper that changed no sample, return a grid of many kinds of cell, and its result."""
    results = [(call["given"], grid["rows"]) for call in calls for grid in call.get("grids", ())]
    has_rows = (type(like) in _HELD or hasattr(like, "dtype")) and read_rows(like) is not None
    if not (results and has_rows) or any(given != rows for given, rows in results):
        return None
    arguments = deepcopy(way.arguments)
    for name in way.holders:
        held = busy_grid(leaf_at(arguments[name], way.path))
        arguments[name] = with_leaf(arguments[name], way.path, held)
    before = _as_text(busy_grid(like))
    kept = [_as_text(leaf_at(arguments[name], way.path)) for name in way.holders]
    try:
        result = _drained(returned := way.function(**arguments))
    except (Exception, SystemExit):
        return None
    if any(returned is arguments[name] for name in way.holders) and _as_text(result) in kept:
        return None  # it hands back whatever it does not know
    after = _as_text(result) or _as_text(leaf_at(arguments[way.holders[0]], way.path))
    return before, before if after in kept else after


def _as_text(value: Any) -> list[str]:
    rows = read_rows(value)
    return [] if rows is None else ["".join(map(str, row)) for row in rows]


def described(error: BaseException, file: str) -> str:
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == file]
    where = f" at line {lines[-1]}" if lines else ""
    text = str(error).strip().partition("\n")[0][:_LONGEST_TEXT]
    return f"{type(error).__name__}{where}" + (f": {text}" if text else "")


def _call(way: Way, grid: TextGrid, is_swapped: bool) -> dict[str, Any]:
    """Call the helper on one sample, and return its grids.

    They are the first of these that is found: those that it yields, those that it returns, its
    argument changed in place, or those that it stores in a field.
    """
    arguments = deepcopy(way.arguments)
    for name in way.holders:
        like = leaf_at(arguments[name], way.path)
        held = copy_with(turned(grid, "transpose") if is_swapped else grid, like)
        if base_of(type(like)) == "array":
            held = held.view(type(like))
        arguments[name] = with_leaf(arguments[name], way.path, held)

    def now() -> list[Any]:
        return [_picture(leaf_at(arguments[name], way.path), way) for name in way.holders]

    before, steps = now(), []

    def changed() -> Any:
        return next((new for new, old in zip(now(), before) if new != old), None)

    result, changes, is_cut = way.function(**arguments), False, False
    if isinstance(result, Iterator):
        items = []
        for item in islice(result, _MOST_ITEMS):  # read at once, as the next may overwrite it
            items.append(item := _drained(item))
            # A yield of None, or of a counter, stands for the argument as it now is.
            is_bare = item is None or (type(item) in (int, bool) and changed())
            picture = (changed() or before[0]) if is_bare else _found(item, way)
            if picture:
                changes = changes or bool(changed())
                steps.append(picture)
            if is_cut := len(steps) > MOST_GRIDS:
                break
        result = items
    result = _drained(result)
    grids = steps[:MOST_GRIDS] or _several(result, way)
    one = None if grids else _found(result, way)
    in_place = None if grids or one else changed()
    if way.path and not (grids or one or in_place):
        grids = _stored(arguments[way.holders[0]], way)
        changes = changes or bool(grids)
    return {
        "grids": grids or [picture for picture in [one or in_place] if picture],
        "is_several": bool(grids),
        "is_cut": is_cut,
        "in_place": bool(in_place),
        "changes": changes or bool(changed()),
        "result": "" if grids or one else _repr(result),
    }


def _repr(value: Any) -> str:
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = _LONGEST_TEXT
    return brief.repr(value)


def _stored(owner: Any, way: Way) -> list[Any]:
    """Return the several grids that a call has put in one of an object's fields."""
    old = dict(members(way.arguments[way.holders[0]]))
    for name, value in members(owner):
        if (grids := _several(value, way)) and grids != _several(old.get(name), way):
            return grids
    return []


def _drained(value: Any, depth: int = _DEPTH) -> Any:
    """Return the value with lists in place of lazy rows, such as `zip` and `reversed` give."""
    if depth and isinstance(value, Iterator):
        return [_drained(item, depth - 1) for item in islice(value, _MOST_ITEMS)]
    if depth and type(value) in (list, tuple):
        return type(value)(_drained(item, depth - 1) for item in value)
    return value


def _several(value: Any, way: Way) -> list[Any]:
    base = base_of(type(value))
    items = value.values() if base is dict else value if base == "array" else items_of(value)
    if items is None or (base == "array" and value.ndim < 3) or _picture(value, way):
        return []
    pictures = [_found(item, way) for item in items]
    return pictures if all(pictures) else []


def _found(value: Any, way: Way) -> Any:
    """Return the grid that a value is, or holds."""
    if way.path and type(value) is type(way.arguments[way.holders[0]]):
        with suppress(KeyError):
            return _picture(leaf_at(value, way.path), way)
    found = grid_in(value)
    return _picture(leaf_at(value, found[0]) if found else value, way)


def _picture(value: Any, way: Way) -> Any:
    """Return its rows; and for points, the row and column at which they start."""
    form = read(value)
    if type(form) is TextGrid and base_of(type(value)) not in (set, frozenset):
        return {"rows": list(form), "at": None}
    if type(form) is not PointList or len(form) < _FEWEST_POINTS:
        return None
    points = [point[::-1] if way.rows_first else point for point in form]
    left, top = map(min, zip(*points))
    rows = grid_of(PointList((x - left, y - top) for x, y in points))
    return {"rows": list(rows), "at": [top, left]}
