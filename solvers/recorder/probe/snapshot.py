"""Copy the grids in a value. A snapshot is plain data that can be hashed:

("text", rows)    ("numbers", rows)    ("array", dtype, shape, bytes)
("pairs" or "complex", frozenset of (a, b), or of (a, b, value) for a dict)
"""

from __future__ import annotations

from itertools import chain, islice, starmap

from .values import BASES, SCALARS, attributes, brief, items_of, plain_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Snapshot = tuple[Any, ...]

_MOST_CELLS, _MOST_MEMBERS, _DEPTH = 4_000_000, 1200, 3
_NUMBERS = {int, bool, float, type(None)}
_WIDTHS = ("w", "W", "width", "WIDTH", "cols", "COLS", "ncols", "columns", "size", "SIZE", "n", "N")
_GRID_WORDS = ("grid", "board", "map", "cells", "field", "tile", "image", "flat", "state")


def grid_of(value: Any, sure: bool = False) -> Snapshot | None:
    """The value as a grid, if it is one. If `sure`, it is meant as one, however small or odd."""
    base = BASES[type(value)]
    if base is str:
        is_drawn = "\n" in str.strip(value, "\n") or sure
        return _text(tuple(str.strip(value, "\n").split("\n")), sure) if is_drawn else None
    if base == "array":
        return _array(value, sure)
    if base is dict:
        return _keyed(value) if dict.__len__(value) > 2 - 3 * sure else None
    items = items_of(value)
    if items is None or len(items) < 2 - 2 * sure or len(items) > _MOST_CELLS:
        return None
    if not items:
        return "pairs", frozenset()
    if base is set or base is frozenset:
        return _points(items, sure)
    kinds = set(map(type, items))
    if kinds == {str}:
        return _text(items, sure)
    if kinds <= {bytes, bytearray}:
        return _text(tuple([row.decode("latin-1") for row in items]), sure)
    if kinds == {complex}:
        return _points(items, sure)
    return None if kinds & SCALARS else _nested(items, sure)


def _text(rows: tuple[str, ...], sure: bool) -> Snapshot | None:
    widths = set(map(len, rows))
    if len(widths) > 1 and max(widths) < 5000 and (sure or _lost_its_blanks(rows)):
        rows, widths = tuple([row.ljust(max(widths)) for row in rows]), {max(widths)}
    if (
        len(widths) > 1
        or "\n" in rows[0][:-1]
        or not 2 - sure <= len(rows[0]) <= _MOST_CELLS // len(rows)
    ):
        return None
    is_words = rows[0].replace(",", " ").replace(":", " ") != rows[0] or " " in rows[0].strip()
    is_words = is_words or (len(rows) == 2 and rows[0].isalnum())
    if not sure and is_words and sum(map(str.isalnum, rows[0])) * 2 > len(rows[0]):
        return None
    return "text", tuple([row.rstrip("\n") for row in rows]) if rows[0][-1:] == "\n" else rows


def _lost_its_blanks(rows: tuple[str, ...]) -> bool:
    """Whether this is a picture drawn on spaces, whose rows were stripped."""
    text = "".join(rows)
    return " " in text and not text.strip("#█. ") and all(rows)


def _array(array: Any, sure: bool) -> Snapshot | None:
    if array.ndim != 2 or array.dtype.kind not in "biufUS" or not 0 < array.size <= _MOST_CELLS:
        return None
    if array.shape[1] == 2 and len(array) > 3 and array.dtype.kind in "iuf" and array.max() > 9:
        return _points(tuple(map(tuple, array.tolist())), sure)
    is_grid = sure or min(array.shape) > 1
    return ("array", array.dtype.str, array.shape, array.tobytes()) if is_grid else None


def _nested(items: tuple[Any, ...], sure: bool) -> Snapshot | None:
    if BASES[type(items[0])] == "array":
        rows = [
            tuple(r.tolist()) if type(r) is type(items[0]) and r.ndim == 1 else None for r in items
        ]
    elif (first := items_of(items[0])) is None:
        return _points(items, sure) if BASES[type(items[0])] is object else None
    elif not first or items_of(first[0]) is not None or len(first) * len(items) > _MOST_CELLS:
        return None
    else:
        rows = list(map(items_of, items))
    cells = [row for row in rows if row is not None]
    if len(cells) < len(rows) or len(set(map(len, cells))) > 1 or len(cells[0]) < 2 - sure:
        return None
    kinds = set(map(type, chain.from_iterable(cells)))
    if any(BASES[kind] == "scalar" for kind in kinds):
        cells = [tuple(map(plain_of, row)) for row in cells]
        kinds = set(map(type, chain.from_iterable(cells)))
    if kinds == {str}:
        text = tuple(map("".join, cells))
        return ("text", text) if set(map(len, text)) == {len(cells[0])} else None
    if not kinds <= _NUMBERS or kinds == {type(None)}:
        return None
    values = set(chain.from_iterable(cells)) - {None}
    is_small = min(values) > -1000 and max(values) < 100_000 and all(v % 1 == 0 for v in values)
    if len(cells[0]) == 2 and (type(items[0]) is not list or (len(cells) > 3 and max(values) > 9)):
        return _points(tuple(cells), sure)
    return ("numbers", tuple(cells)) if is_small else None


def _point(item: Any) -> Any:
    """A pair of whole numbers, from a tuple, a complex number or an object with two fields."""
    if type(item) is complex:
        item = item.real, item.imag
    pair = items_of(item) or [value for _, value in attributes(item)]
    pair = [plain_of(value) for value in pair]
    if len(pair) == 2 and all(
        type(v) in (int, float) and abs(v) <= 1e15 and v % 1 == 0 for v in pair
    ):
        return int(pair[0]), int(pair[1])
    return None


def _pairs(items: tuple[Any, ...]) -> tuple[Any, ...] | None:
    if not items or _point(items[0]) is None:
        return None
    kinds = set(map(type, items))
    if kinds == {complex}:
        whole = tuple([(int(each.real), int(each.imag)) for each in items])
        return whole if tuple(starmap(complex, whole)) == items else None
    if all(BASES[kind] is tuple for kind in kinds):
        plain = items if kinds == {tuple} else tuple(map(tuple, map(tuple.__iter__, items)))
        if set(map(len, plain)) == {2} and set(map(type, chain.from_iterable(plain))) == {int}:
            return plain if max(map(abs, chain.from_iterable(plain))) <= 1e15 else None
    pairs = tuple(map(_point, items))
    return None if None in pairs else pairs


def _points(items: tuple[Any, ...], sure: bool) -> Snapshot | None:
    pairs = _pairs(items) if sure or len(items) > 1 else None
    return (
        pairs and ("complex" if type(items[0]) is complex else "pairs", frozenset(pairs))
    ) or None


def _keyed(mapping: dict[Any, Any]) -> Snapshot | None:
    if not dict.__len__(mapping):
        return "pairs", frozenset()
    if _point(next(iter(dict.keys(mapping)))) is None:
        return None
    keys, values = tuple(dict.keys(mapping)), tuple(map(plain_of, dict.values(mapping)))
    kinds = set(map(type, values))
    is_cells = kinds <= {int, bool} or (kinds == {str} and set(map(len, values)) == {1})
    if not is_cells or not (pairs := _pairs(keys)):
        return None
    cells = frozenset([(a, b, value) for (a, b), value in zip(pairs, values)])
    return "complex" if type(keys[0]) is complex else "pairs", cells


def flat_grid_of(name: str, value: Any, scopes: tuple[Any, ...]) -> Snapshot | None:
    """A flat list as a grid, if its name says that it is one and something says how wide."""
    if type(value) not in (list, bytearray) or len(value) < 9:
        return None
    if not any(word in name.lower() for word in _GRID_WORDS):
        return None
    side = round(len(value) ** 0.5)
    widths = [scope.get(key) for key in _WIDTHS for scope in scopes]
    for width in [*widths, side if side * side == len(value) else None]:
        if type(width) is int and 2 < width < len(value) and len(value) % width == 0:
            rows = [list(value[at : at + width]) for at in range(0, len(value), width)]
            return _nested(tuple(rows), False)
    return None


def owners_of(part: Any, variables: Any) -> Iterator[tuple[str, Any]]:
    """The variables that change along with this row of a list, or this view of an array."""
    base = part.base if BASES[type(part)] == "array" else None
    for name, value in [*variables.items()] if base is not None or type(part) is list else ():
        if type(value) is list and 1 < len(value) <= _MOST_MEMBERS and type(value[0]) is list:
            if id(part) in map(id, value):
                yield name, value
        elif value is base is not None:
            yield name, value


def grids_in(
    name: str, value: Any, depth: int = _DEPTH, owner: Any = None
) -> Iterator[tuple[str, Snapshot]]:
    """Each grid that the value is or holds, with the expression for it.

    An object's own grids do not include those of others of its class, such as a tile's neighbours.
    """
    base = BASES[type(value)]
    if base is None or base in SCALARS or base == "scalar" or type(value) is owner:
        return
    if grid := grid_of(value):
        yield name, grid
    elif depth and base is not str:
        members: Any = items_of(value) or ()
        members = enumerate(value if base == "array" and value.ndim == 3 else members)
        misses = 0
        for key, member in islice(dict.items(value) if base is dict else members, _MOST_MEMBERS):
            misses += 1
            if type(member) not in SCALARS:
                for found in grids_in(f"{name}[{brief(key)}]", member, depth - 1, owner):
                    misses = 0
                    yield found
            if misses > 3:
                break
        for field, member in attributes(value):
            if flat := flat_grid_of(field, member, (dict(attributes(value)),)):
                yield f"{name}.{field}", flat
            else:
                yield from grids_in(f"{name}.{field}", member, depth - 1, type(value))


def cells_in(grid: Snapshot) -> int:
    """About how much work a snapshot was, in cells of a nested list."""
    if grid[0] in ("text", "numbers"):
        return len(grid[1]) * len(grid[1][0])
    return len(grid[3]) // 16 if grid[0] == "array" else 10 * len(grid[1])
