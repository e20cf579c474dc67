"""A program's values as plain forms, however it holds them. Pairs are read as x, y."""

from __future__ import annotations

from ....grids.introspection import attributes, base_of, items_of
from ....grids.values import as_picture, as_python, read_dots, read_pair, read_pairs, read_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Path = tuple[Any, ...]  # attributes by name, and items by position

_FEW, _LONGEST_WORD, _DEPTH = 8, 40, 2
_LEVELS = 4  # of containers in a form: a list of tiles, a tile, its rows and a row


class CellLine(str):
    """A row or an edge, as `#`, `.` and `O`."""


class Word(str):
    """Any other short text."""


class TextGrid(tuple["str", ...]):
    """Rows, which a faulty helper may have left uneven."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), max(map(len, self), default=0)


class Grids(tuple["TextGrid", ...]):
    pass


class IntPair(tuple["int", ...]):
    pass


class PointList(tuple["tuple[int, ...]", ...]):
    """In order, and with any that are held twice."""


class Numbers(tuple["int", ...]):
    pass


class Parts(dict["Path", "Any"]):
    """The forms within one object, such as a tile with its edges."""


class Unread:
    """The form of a value that has none."""


def read(value: Any, is_member: bool = False, levels: int = _LEVELS) -> Any:
    """Return a value's form. A member is not searched for tiles, since a tile may list its
    neighbours.

    Only so many `levels` of containers are entered, since a list may hold itself.
    """
    value = as_python(value)
    kind = type(value)
    if kind is int or kind is bool or value is None:
        return value
    if kind is str or kind is bytes:
        return _text(value if kind is str else value.decode("latin-1"))
    if kind is float:
        return int(value) if value.is_integer() else Unread
    if pair := read_pair(value):
        return IntPair(pair)
    base = base_of(kind) if levels else None
    if base == "array":
        rows = read_rows(value) if value.shape[1:] != (2,) and not value.dtype.hasobject else None
        return read(value.tolist(), levels=levels) if rows is None else _grid(rows)
    if base is dict:
        dots = read_dots(value) if dict.__len__(value) else None
        return Unread if dots is None else PointList(sorted(dots))
    items = items_of(value) if base else None
    if items is None or (
        is_member and items and base_of(type(items[0])) is object and read(items[0]) is Unread
    ):
        return Unread
    return _sequence(items, base is set or base is frozenset, levels - 1)


def _text(text: str) -> Any:
    rows = text.strip("\n").split("\n")
    if len(rows) > 1 and all(rows) and (grid := _grid(rows)) is not Unread:
        return grid
    is_number = len(text) < 5 and text.isdigit()
    if text and not is_number and (picture := as_picture([text])):
        return CellLine(picture[0])
    return Word(text) if len(text) <= _LONGEST_WORD else Unread


def _grid(rows: Any) -> Any:
    picture = None if rows is None else as_picture(rows)
    return Unread if picture is None else TextGrid(picture)


def _sequence(items: tuple[Any, ...], is_set: bool, levels: int) -> Any:
    if not items:
        return Numbers()
    first = read(items[0], levels=levels)
    if type(first) is IntPair:
        pairs = read_pairs(items)
        return PointList(sorted(pairs)) if pairs else Unread
    if type(first) in (int, bool) or (isinstance(first, str) and len(first) == 1):
        is_bits = type(first) is not int or (
            len(items) > 4 and {read(item, levels=0) for item in items[:99]} <= {0, 1}
        )
        if is_bits and not is_set and (line := _grid(read_rows([items]))) is not Unread:
            return CellLine(line[0])
        numbers = [read(item, levels=0) for item in items] if type(first) is int else []
        if set(map(type, numbers)) != {int}:
            return Unread
        return Numbers(sorted(numbers) if is_set else numbers)
    if (grid := _grid(read_rows(items))) is not Unread:
        return TextGrid(sorted(grid)) if is_set else grid
    if len(items) <= 2 * _FEW and grid_in(items[0], levels):
        grids = [found[1] for item in items if (found := grid_in(item, levels))]
        return Grids(grids) if len(grids) == len(items) else Unread
    return Unread


def members(value: Any) -> list[tuple[Any, Any]]:
    """Return an object's fields by name, or a small container's items by position."""
    base = base_of(type(value))
    if base is object:
        return [pair for pair in attributes(value) if type(pair[1]) is not type(value)]
    if base in (list, tuple, dict) and base.__len__(value) <= _FEW:
        return list(enumerate(dict.values(value) if base is dict else base.__iter__(value)))
    return []


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Yield each form that the value is or holds. A few short rows may also be a list of edges."""
    form = read(value)
    if form is not Unread:
        yield path, form
    is_whole = type(form) in (CellLine, PointList, Grids) or (type(form) is TextGrid and not path)
    # A variable's own list or dict holds many things alike, in no lasting order.
    base = base_of(type(value))
    is_heap = not path and base in (list, dict) and base.__len__(value) != 2
    if len(path) < _DEPTH and not is_whole and not (is_heap and not _is_record(value)):
        for step, member in members(value):
            yield from leaves(member, (*path, step))


def _is_record(value: Any) -> bool:
    keys = tuple(dict.keys(value)) if base_of(type(value)) is dict else ()
    return set(map(type, keys)) == {str} and not "".join(keys)[-1:].isdigit()


def grid_in(value: Any, levels: int = _LEVELS) -> tuple[Path, TextGrid] | None:
    """Return the grid that a value is; or, for a tile of the user's own making, the
    largest in it.
    """
    form = read(value, levels=levels)
    if type(form) is TextGrid:
        return (), form
    if type(form) is PointList and len(form) > _FEW:
        return (), grid_of(form)
    parts = members(value) if form is Unread and levels else []
    forms = [((step,), read(held, True, levels - 1)) for step, held in parts]
    grids = [(path, form) for path, form in forms if type(form) is TextGrid]
    return max(grids, key=lambda found: len(found[1]), default=None)


def grid_of(points: PointList, shape: tuple[int, int] = (0, 0)) -> TextGrid:
    """Return the points on paper of at least this shape, which starts at 0, 0 if they allow it."""
    xs, ys = zip(*points) if points else ((0,), (0,))
    left, top = min(0, *xs), min(0, *ys)
    height, width = max(shape[0], max(ys) - top + 1), max(shape[1], max(xs) - left + 1)
    if height * width > 4_000_000:
        return TextGrid()
    rows = [bytearray(b"." * width) for _ in range(height)]
    for x, y in points:
        rows[y - top][x - left] = ord("#")
    return TextGrid([row.decode() for row in rows])


def points_of(grid: TextGrid) -> PointList:
    found = []
    for y, row in enumerate(grid):
        x = row.find("#")
        while x >= 0:
            found.append((x, y))
            x = row.find("#", x + 1)
    return PointList(sorted(found))
