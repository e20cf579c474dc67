"""Give a plain form back to a program, held as it holds such values."""

from __future__ import annotations

import sys
from copy import copy

from ....grids.ink import BLANKS
from ....grids.introspection import attributes, base_of, items_of
from .forms import (
    CellLine,
    Grids,
    IntPair,
    Numbers,
    Parts,
    PointList,
    TextGrid,
    grid_in,
    members,
    points_of,
    read,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .forms import Path

_OTHER = {"#": ".", ".": "#", " ": "#", "1": "0", "0": "1"}


def held_like(form: Any, like: Any) -> Any:
    """Return the form as a value of the same make as `like`."""
    kind = type(form)
    if kind is TextGrid:
        return _grid(form, like)
    if kind is CellLine:
        return str(form) if like is None else _line(form, like, _alphabet(like))
    if kind is PointList:
        return _points(form, like)
    if kind is IntPair:
        return _pair(form, like)
    if kind is Grids:
        return _filled([copy_with(grid, (items_of(like) or like)[0]) for grid in form], like)
    if kind is Numbers:
        return _filled(list(form), like)
    if kind is Parts:
        for path, part in form.items():
            like = with_leaf(like, path, held_like(part, leaf_at(like, path)))
        return like
    return form


def copy_with(grid: TextGrid, like: Any) -> Any:
    """Return a new grid, or a copy of the object that holds one."""
    found = grid_in(like)
    if not found or not found[0]:
        return _grid(grid, like)
    return with_leaf(copy(like), found[0], _grid(grid, leaf_at(like, found[0])))


def leaf_at(value: Any, path: Path) -> Any:
    for step in path:
        value = dict(members(value))[step]
    return value


def with_leaf(value: Any, path: Path, leaf: Any) -> Any:
    """Return the value with one leaf replaced: in place, unless it is a tuple."""
    if not path:
        return leaf
    step, base = path[0], base_of(type(value))
    new = with_leaf(leaf_at(value, path[:1]), path[1:], leaf)
    if base is tuple:
        return _filled([new if n == step else item for n, item in enumerate(value)], value)
    if base is object:
        object.__setattr__(value, step, new)
    else:
        value[list(value)[step] if base is dict else step] = new
    return value


def overwrite(target: Any, new: Any) -> None:
    """Change a container in place, so that whoever else holds it sees that too."""
    base = base_of(type(target))
    if base is set or base is dict:
        target.clear()
        target.update(new)
    else:
        target[:] = new


def _filled(items: list[Any], like: Any) -> Any:
    base = base_of(type(like))
    if base == "array":
        return sys.modules["numpy"].array(items, like.dtype if like.size else None)
    if base is str:
        return "".join(items)
    if base is tuple:
        return tuple.__new__(type(like), items)
    return base(items) if base in (set, frozenset) else items


def _cells(like: Any) -> Any:
    if base_of(type(like)) == "array":
        return like.flat
    if type(like) in (str, bytes):
        return (like if type(like) is str else like.decode("latin-1")).replace("\n", "")
    items = like.values() if base_of(type(like)) is dict else items_of(like)
    return [like] if items is None else (cell for item in items for cell in _cells(item))


def _alphabet(like: Any) -> dict[str, Any]:
    """Return the program's own cell for `#`, `.` and `O`."""
    found: dict[str, Any] = {}
    for cell in _cells(like):
        is_blank = cell in BLANKS if isinstance(cell, str) else not cell
        if cell != "O":
            found.setdefault("." if is_blank else "#", cell)
        if len(found) == 2:
            break
    known = next(iter(found.values()), "#")
    other = _OTHER.get(known, " ") if isinstance(known, str) else type(known)(not known)
    return {"#": other if found else "#", ".": other, "O": "O", **found}


def _line(cells: str, like: Any, alphabet: dict[str, Any]) -> Any:
    if type(like) is bytes:
        return _line(cells, like.decode("latin-1"), alphabet).encode("latin-1")
    if type(like) is str:
        return cells.translate(str.maketrans(alphabet))
    return _filled(list(map(alphabet.__getitem__, cells)), like)


def _grid(grid: TextGrid, like: Any) -> Any:
    base, form = base_of(type(like)), read(like)
    if type(form) is PointList and not (base is dict and len(like) > len(form)):
        return _points(points_of(grid), like)
    alphabet = _alphabet(like)
    if base == "array":
        numpy = sys.modules["numpy"]
        ink = numpy.frombuffer("".join(grid).encode(), "u1").reshape(len(grid), -1) != ord(".")
        return numpy.where(ink, alphabet["#"], alphabet["."]).astype(like.dtype)
    if base is str:
        return _line("\n".join(grid), like, alphabet)
    if base is dict:  # it holds its blanks too
        key, cells = next(iter(like)), like.copy()
        cells.clear()
        for y, row in enumerate(grid):
            cells.update({_pair((x, y), key): alphabet[cell] for x, cell in enumerate(row)})
        return cells
    first = next(iter(like), "")
    return _filled([_line(row, first, alphabet) for row in grid], like)


def _pair(pair: tuple[int, ...], like: Any) -> Any:
    if type(like) is complex:
        return complex(*pair)
    if base_of(type(like)) is not object:
        return _filled(list(pair), like)
    new = copy(like)  # since nothing is known of what its constructor takes
    for (name, _), number in zip(attributes(like), pair):
        object.__setattr__(new, name, number)
    return new


def _points(points: PointList, like: Any) -> Any:
    first = next(iter(like), (0, 0))
    pairs = [_pair(point, first) for point in points]
    if base_of(type(like)) is not dict:
        return _filled(pairs, like)
    ink, cells = _alphabet(like)["#"] if like else True, like.copy()
    cells.clear()
    dict.update(cells, dict.fromkeys(pairs, ink))
    return cells
