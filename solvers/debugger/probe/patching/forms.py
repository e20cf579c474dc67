"""A program's values as plain forms, however it holds them. Pairs are read as x, y."""

from __future__ import annotations

from itertools import chain

from ..values import attributes, base_of, items_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Path = tuple[Any, ...]  # attributes by name, and items by position

INKS, BLANKS = "#1X█*@■▓", ".0 _·░"
_PLAIN = str.maketrans(dict.fromkeys(INKS, "#") | dict.fromkeys(BLANKS, "."))
_BITS = bytes.maketrans(b"\0\1", b".#")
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


class Items(tuple["Any", ...]):
    """What a slice is cut from, or gives, if that is no other form."""


class Parts(dict["Path", "Any"]):
    """The forms within one object, such as a tile with its edges."""


class Unread:
    """The form of a value that has none."""


def read(value: Any, is_member: bool = False, levels: int = _LEVELS) -> Any:
    """A member is not searched for tiles, since a tile may list its neighbours.

    Only so many `levels` of containers are entered, since a list may hold itself.
    """
    kind = type(value)
    if kind is int or kind is bool or kind is range or value is None:
        return value
    if kind is str:
        return _text(value)
    if kind is float:
        return int(value) if value.is_integer() else Unread
    if kind is complex:
        return _pair([read(value.real), read(value.imag)])
    base = base_of(kind)
    if base == "scalar":
        return read(value.item()) if _is_plain(value) else Unread
    if not levels:
        return Unread
    if base == "array":
        return _array(value, levels)
    if base is dict:
        return _keyed(value, levels - 1)
    if base is object:
        return _pair([field for _, field in attributes(value)])
    items = items_of(value)
    if items is None or (
        is_member and items and base_of(type(items[0])) is object and read(items[0]) is Unread
    ):
        return Unread
    return _sequence(items, base is set or base is frozenset, levels - 1)


def _is_plain(scalar: Any) -> bool:
    """Whether Python has a type for this one of numpy's. For a long double it has none."""
    return type(scalar.item()) is not type(scalar)


def _text(text: str) -> Any:
    cells = text.translate(_PLAIN)
    if cells and not cells.strip("#.O") and not (len(text) < 5 and text.isdigit()):
        return CellLine(cells)
    if "\n" in cells.strip("\n") and not cells.strip("#.O\n") and "\n\n" not in cells.strip("\n"):
        return TextGrid(cells.strip("\n").split("\n"))
    return Word(text) if len(text) <= _LONGEST_WORD else Unread


def _pair(numbers: Any) -> Any:
    is_pair = len(numbers) == 2 and type(numbers[0]) is int and type(numbers[1]) is int
    return IntPair(numbers) if is_pair else Unread


def _array(array: Any, levels: int) -> Any:
    if array.ndim != 2 or array.dtype.kind not in "biuf" or array.shape[1] == 2:
        return read(array.tolist(), levels=levels)
    text, width = (array > 0).tobytes().translate(_BITS).decode(), array.shape[1]
    return TextGrid([text[at : at + width] for at in range(0, len(text), width or 1)])


def _row(value: Any) -> str | None:
    """The cells of one row of a grid."""
    if base_of(type(value)) == "array":
        value = value.tolist()
    if type(value) is not str:
        cells = items_of(value) or ()
        kinds = set(map(type, cells))
        if kinds and kinds <= {bool, int, float} and min(cells) >= 0 and max(cells) < 100:
            return bytes(map(bool, cells)).translate(_BITS).decode()
        if kinds != {str} or len(value := "".join(cells)) != len(cells):
            return _row([cell.item() for cell in cells]) if _are_numpys(kinds, cells) else None
    row: str = value.rstrip("\n").translate(_PLAIN)
    return None if row.strip("#.O") else row


def _are_numpys(kinds: set[type], cells: tuple[Any, ...]) -> bool:
    return bool(kinds) and all(base_of(kind) == "scalar" for kind in kinds) and _is_plain(cells[0])


def _sequence(items: tuple[Any, ...], is_set: bool, levels: int) -> Any:
    if not items:
        return Numbers()
    first = read(items[0], levels=levels)
    if type(first) is IntPair:
        if set(map(type, items)) == {tuple} and set(map(type, chain.from_iterable(items))) == {int}:
            return PointList(sorted(items)) if set(map(len, items)) == {2} else Unread
        pairs = [read(item, levels=levels) for item in items]
        return PointList(sorted(pairs)) if set(map(type, pairs)) == {IntPair} else Unread
    if type(first) in (int, bool) or (isinstance(first, str) and len(first) == 1):
        is_bits = type(first) is not int or (
            len(items) > 4 and {read(item, levels=0) for item in items[:99]} <= {0, 1}
        )
        if is_bits and not is_set and (row := _row(items)):
            return CellLine(row)
        numbers = [read(item, levels=0) for item in items] if type(first) is int else []
        if set(map(type, numbers)) != {int}:
            return Unread
        is_pair = len(items) == 2 and not is_set
        return IntPair(numbers) if is_pair else Numbers(sorted(numbers) if is_set else numbers)
    if type(first) in (CellLine, Numbers) and _row(items[0]) is not None:
        rows = [row for row in map(_row, items) if row is not None]
        return TextGrid(sorted(rows) if is_set else rows) if len(rows) == len(items) else Unread
    if len(items) <= 2 * _FEW and grid_in(items[0], levels):
        grids = [found[1] for item in items if (found := grid_in(item, levels))]
        return Grids(grids) if len(grids) == len(items) else Unread
    return Unread


def _keyed(mapping: dict[Any, Any], levels: int) -> Any:
    keys, values = tuple(dict.keys(mapping)), tuple(dict.values(mapping))
    if not keys or type(read(keys[0], levels=levels)) is not IntPair or not (row := _row(values)):
        return Unread
    pairs = [read(key, levels=levels) for key in keys]
    if set(map(type, pairs)) != {IntPair}:
        return Unread
    return PointList(sorted(pair for pair, cell in zip(pairs, row) if cell != "."))


def members(value: Any) -> list[tuple[Any, Any]]:
    """An object's fields by name, or a small container's items by position."""
    base = base_of(type(value))
    if base is object:
        return [pair for pair in attributes(value) if type(pair[1]) is not type(value)]
    if base in (list, tuple, dict) and base.__len__(value) <= _FEW:
        return list(enumerate(dict.values(value) if base is dict else base.__iter__(value)))
    return []


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each form that the value is or holds. A few short rows may also be a list of edges."""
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
    """The grid that a value is; or, for a tile of the user's own making, the largest in it."""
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
    """The points on paper of at least this shape, which starts at 0, 0 if they allow it."""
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
