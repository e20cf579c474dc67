"""Read a recorded value as rows of cells, as positions, or as one position."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers import limits
from solvers.debugger.history.values import Value, is_special
from solvers.debugger.trace.picture.axes import letters_of
from solvers.grids.arrays import Cell, Ints
from solvers.grids.grid import Grid

_NUMBERS = {int, bool, float, type(None)}
_PARTS = 8  # of a tuple that has a position in it
_WIDEST_ROW = 5000  # of a picture whose rows lost their blanks


@dataclass(frozen=True, eq=False)
class Positions:
    """`pairs` are as the program wrote them, in a `form`: "pairs" or "complex"."""

    form: str
    pairs: Ints
    values: Sequence[Any] | None = None


NO_POSITIONS = Positions("pairs", np.zeros((0, 2), np.int64))


def rows_in(value: Value, sure: bool = False) -> Grid | None:
    """If `sure`, it is meant as a grid, however small or odd."""
    raw = value.raw
    if type(raw) is str:
        text = raw.strip("\n")
        return _text(text.split("\n"), sure) if "\n" in text or sure else None
    if (array := value.array) is not None:
        is_grid = array.ndim == 2 and array.dtype.kind in "biufUS" and min(array.shape) > 1 - sure
        is_grid = is_grid and array.size <= limits.PICTURE_CELLS and not _is_column_pair(array)
        return Grid.of_array(array.copy()) if is_grid else None
    items = value.sequence
    if not items or len(items) < 2 - sure:
        return None
    if type(items[0]) in (str, bytes):
        texts = [item.decode("latin-1") if type(item) is bytes else item for item in items]
        return _text(texts, sure) if set(map(type, texts)) == {str} else None
    first = _row(value.inner(items[0]))
    if not first or len(first) < 2 - sure or len(first) * len(items) > limits.PICTURE_CELLS:
        return None
    if len(first) == 2 and {*map(type, first)} != {str} and not is_special(items[0]):
        return None
    if type(first[0]) not in (str, *_NUMBERS):
        return None
    rows = [_row(value.inner(item)) or () for item in items]
    return _nested(rows) if set(map(len, rows)) == {len(first)} else None


def _row(value: Value) -> Sequence[Any] | None:
    if (array := value.array) is not None:
        return list(array.tolist()) if array.ndim == 1 else None
    return value.sequence


def _nested(rows: Sequence[Sequence[Any]]) -> Grid | None:
    with suppress(TypeError):
        texts = list(map("".join, rows))
        return Grid.of_rows(texts) if set(map(len, texts)) == {len(rows[0])} else None
    kinds = set(map(type, chain.from_iterable(rows)))
    if kinds <= _NUMBERS:
        with suppress(OverflowError):
            array = np.array(rows, float)
            return None if _is_column_pair(array) else Grid.of_array(array)
    elif kinds <= {str, *_NUMBERS} and len(rows[0]) > 2:  # such as a map with some cells counted
        texts = ["".join("." if cell is None else str(cell) for cell in row) for row in rows]
        if set(map(len, texts)) == {len(rows[0])}:
            return Grid.of_rows(texts)
        if kinds & {int, float} and {*map(len, filter(_is_text, chain.from_iterable(rows)))} == {1}:
            return _nested([[None if _is_text(cell) else cell for cell in row] for row in rows])
    return None


def _is_text(cell: Any) -> bool:
    return type(cell) is str


def _is_column_pair(array: Any) -> bool:
    """Whether this is a list of positions, one to a row."""
    is_narrow = array.ndim == 2 and array.shape[1] == 2 and len(array) > 3
    return bool(is_narrow and array.dtype.kind in "iuf" and array.max() > 9)


def _text(rows: Sequence[str], sure: bool) -> Grid | None:
    rows = [row.rstrip("\r\n") for row in rows]
    while len(rows) > 2 and not rows[-1]:
        rows.pop()
    width = max(map(len, rows))
    if width < _WIDEST_ROW and (sure or _lost_its_blanks(rows)):
        rows = [row.ljust(width) for row in rows]
    if set(map(len, rows)) != {width} or "\n" in rows[0]:
        return None
    if not 2 - sure <= width <= limits.PICTURE_CELLS // len(rows):
        return None
    first = rows[0]
    is_words = "," in first or ":" in first or " " in first.strip()
    is_words = is_words or (len(rows) == 2 and first.isalnum())
    if not sure and is_words and sum(map(str.isalnum, first)) * 2 > width:
        return None
    return Grid.of_rows(rows)


def _lost_its_blanks(rows: Sequence[str]) -> bool:
    """Whether this is a picture drawn on spaces, whose rows were stripped."""
    text = "".join(rows)
    return " " in text and not text.strip("#█. ") and all(rows)


def flat_rows_in(value: Value, width: int) -> Grid | None:
    items = value.raw if type(value.raw) is str else value.sequence
    if not items or not 2 < width < len(items) or len(items) % width:
        return None
    return _nested([items[at : at + width] for at in range(0, len(items), width)])


def position_in(value: Value) -> tuple[str, Cell] | None:
    """The form and the two numbers of a pair, a complex number, or an object with an x and a y."""
    raw = value.raw
    if type(raw) is not tuple and type(raw) is not complex:
        return None
    form, parts = "pairs", value.sequence
    if type(raw) is complex:
        form, parts = "complex", (raw.real, raw.imag)
    elif (fields := value.fields) is not None:
        names = list(fields)[:2]
        is_pair = len(fields) == 2 or (len(names) == 2 and letters_of(*names))
        parts = [fields[name] for name in names] if is_pair else None
    elif (array := value.array) is not None and array.shape == (2,):
        parts = array.tolist()
    if parts and len(parts) == 2 and all(map(_is_whole, parts)):
        return form, (int(parts[0]), int(parts[1]))
    return None


def _is_whole(number: Any) -> bool:
    return type(number) in (int, float) and abs(number) <= limits.COORDINATE and number % 1 == 0


def position_within(value: Value, offsets: Mapping[int, int]) -> tuple[str, Cell] | None:
    """As above, or the one in a longer tuple, such as `(cost, r, c)` or `(pos, heading)`."""
    if found := position_in(value):
        return found
    parts = _parts_of(value) if value.size <= _PARTS else ()
    is_path = bool(value.number) and all(position_in(value.inner(part)) for part in parts)
    if not parts or is_path:
        return None
    at = _offset_in(parts, offsets)
    candidates = parts if at is None else [tuple(parts[at : at + 2])]
    return next(filter(None, (position_in(value.inner(part)) for part in candidates)), None)


def _offset_in(parts: Sequence[Any], offsets: Mapping[int, int]) -> int | None:
    at = offsets.get(len(parts))
    return at if at is not None and all(map(_is_whole, parts[at : at + 2])) else None


def positions_in(value: Value, offsets: Mapping[int, int]) -> Positions | None:
    """`offsets` says where the pair starts in tuples of each length."""
    if (array := value.array) is not None:
        is_pairs = _is_column_pair(array) and (array % 1 == 0).all()
        return Positions("pairs", array.astype(np.int64)) if is_pairs else None
    mapping = value.mapping
    items = list(mapping) if mapping is not None else value.elements
    if items is None:
        items = value.sequence
    if items is None or len(items) > limits.PICTURE_CELLS:
        return None
    if not items:
        return NO_POSITIONS
    first = position_within(value.inner(items[0]), offsets)
    if first is None:
        return None
    try:
        pairs = _pairs_of(value, items, offsets)
    except (TypeError, ValueError, OverflowError, IndexError):  # the others are not like the first
        return None
    if not ((np.abs(pairs) <= limits.COORDINATE) & (np.trunc(pairs) == pairs)).all():
        return None
    values = _cell_values(list(mapping.values())) if mapping else None
    return Positions(first[0], pairs.astype(np.int64), values)


def _pairs_of(holder: Value, items: Sequence[Any], offsets: Mapping[int, int]) -> NDArray[Any]:
    """Each item's position, taken from where the first item has its own."""
    first = items[0]
    if type(first) is complex:
        return np.array(items, complex).view(float).reshape(-1, 2)
    is_pair = position_in(holder.inner(first))
    if is_special(first):
        items = [item[3] if len(item) == 4 else _parts_of(holder.inner(item)) for item in items]
    at = 0 if is_pair else _offset_in(items[0], offsets)
    if at is None:
        n = next(n for n, part in enumerate(items[0]) if position_in(holder.inner(part)))
        return _pairs_of(holder, [item[n] for item in items], offsets)
    if len(items[0]) > 2:
        items = [item[at : at + 2] for item in items]
    return np.fromiter(chain.from_iterable(items), float).reshape(len(items), 2)


def _parts_of(value: Value) -> Sequence[Any]:
    if (parts := value.sequence) is not None:
        return parts
    array = value.array
    return list((value.fields or {}).values() if array is None else array.tolist())


def _cell_values(values: list[Any]) -> Sequence[Any] | None:
    """Only numbers, or single characters, can be drawn."""
    kinds = set(map(type, values))
    if kinds == {str}:
        return values if set(map(len, values)) == {1} else None
    if kinds <= {int, bool, float}:
        with suppress(OverflowError):
            np.array(values, float)
            return values
    return None
