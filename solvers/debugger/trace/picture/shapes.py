"""Decide whether a recorded value is meant as rows of cells, as positions, or as one position."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from solvers import limits
from solvers.debugger.history.values import Value
from solvers.grids.arrays import Cell, Ints
from solvers.grids.grid import Grid
from solvers.grids.ink import is_picture
from solvers.grids.values import position_holder, read_pairs, read_position, read_row, read_rows

_MOST_PARTS = 8  # of a tuple that has a position in it
_WIDEST_ROW = 5000  # of a picture whose rows lost their blanks


@dataclass(frozen=True, eq=False)
class Positions:
    """Positions in the order that the program wrote them, in a `form`: "pairs" or "complex"."""

    form: str
    pairs: Ints
    values: Sequence[Any] | None = None


NO_POSITIONS = Positions("pairs", np.zeros((0, 2), np.int64))


def rows_in(value: Value, sure: bool = False) -> Grid | None:
    """Return a value's grid. If `sure`, it is meant as one, however small or odd."""
    if isinstance(text := value.atom, str):
        return _grid_of(read_rows(text), sure) if sure or "\n" in text.strip("\n") else None
    if (array := value.array) is not None:
        return _grid_of(read_rows(array), sure)
    if not value.is_sequence or value.size < 2 - sure:
        return None
    [first] = value.items(1)
    row = None if first.kind == "record" else read_row(first.copy(1))
    if not row or len(row) * value.size > limits.PICTURE_CELLS:
        return None
    is_pair = first.kind == "tuple" and len(row) == 2 and not isinstance(row, str)
    return None if is_pair else _grid_of(read_rows(value.copy(2)), sure, first.kind == "atom")


def flat_rows_in(value: Value, width: int) -> Grid | None:
    """Return the grid of a flat list or string, given its width."""
    cells = read_row(value.copy(1))
    if not cells or not 2 < width < len(cells) or len(cells) % width:
        return None
    return _grid_of([cells[at : at + width] for at in range(0, len(cells), width)], False, False)


def _grid_of(rows: Any, sure: bool, may_be_prose: bool = True) -> Grid | None:
    if rows is None:
        return None
    if type(rows[0]) is str and may_be_prose:
        rows = _as_rectangle(rows, sure)
    if min(len(rows), len(rows[0])) < 2 - sure or len(rows) * len(rows[0]) > limits.PICTURE_CELLS:
        return None
    if len(set(map(len, rows))) > 1:
        return None
    if type(rows[0]) is str:
        return Grid.of_rows(rows) if sure or not (may_be_prose and _is_prose(rows)) else None
    with suppress(OverflowError):
        array = np.array(rows, float) if type(rows) is list else rows.copy()
        return None if _is_column_pair(array) else Grid.of_array(array)
    return None


def _as_rectangle(rows: list[str], sure: bool) -> list[str]:
    """Drop blank lines at the end, and pad a picture drawn on spaces whose rows were stripped."""
    while len(rows) > 2 and not rows[-1]:
        rows.pop()
    width, text = max(map(len, rows)), "".join(rows)
    lost_its_blanks = " " in text and is_picture(text) and all(rows)
    is_padded = width < _WIDEST_ROW and (sure or lost_its_blanks)
    return [row.ljust(width) for row in rows] if is_padded else rows


def _is_prose(rows: Sequence[str]) -> bool:
    first = rows[0]
    has_words = "," in first or ":" in first or " " in first.strip()
    has_words = has_words or (len(rows) == 2 and first.isalnum())
    return "\n" in first or (has_words and sum(map(str.isalnum, first)) * 2 > len(first))


def _is_column_pair(array: Any) -> bool:
    """Return whether this is a list of positions, one to a row."""
    is_narrow = array.ndim == 2 and array.shape[1] == 2 and len(array) > 3
    return bool(is_narrow and array.dtype.kind in "iuf" and array.max() > 9)


def position_in(value: Value) -> tuple[str, Cell] | None:
    """Return the form and the two numbers of a value that is a position."""
    is_small = value.size == 2 or value.kind in ("object", "record") or type(value.atom) is complex
    return _with_form(value.copy(1)) if is_small else None


def position_within(value: Value, offsets: Mapping[int, int]) -> tuple[str, Cell] | None:
    """Do as `position_in`, or find one in a tuple such as `(cost, r, c)` or `(pos, heading)`."""
    if found := position_in(value):
        return found
    return (
        _with_form(position_holder(value.copy(2), offsets)) if value.size <= _MOST_PARTS else None
    )


def _with_form(position: Any) -> tuple[str, Cell] | None:
    pair = read_position(position)
    return pair and ("complex" if type(position) is complex else "pairs", pair)


def positions_in(value: Value, offsets: Mapping[int, int]) -> Positions | None:
    """Return a collection's positions. `offsets` says where they start in tuples of each length."""
    if (array := value.array) is not None:
        is_pairs = _is_column_pair(array) and (array % 1 == 0).all()
        return Positions("pairs", array.astype(np.int64)) if is_pairs else None
    if value.kind not in ("list", "tuple", "set", "dict") or value.size > limits.PICTURE_CELLS:
        return None
    if not value.size:
        return NO_POSITIONS
    first = position_within(value.items(1)[0], offsets)
    if not first or not (pairs := read_pairs(value.copy_keys(2), offsets)):
        return None
    numbers = np.fromiter(chain.from_iterable(pairs), np.int64).reshape(-1, 2)
    values = _cell_values(value.atom_values()) if value.kind == "dict" else None
    return Positions(first[0], numbers, values)


def _cell_values(values: list[Any]) -> Sequence[Any] | None:
    """Return a dict's values if they can be drawn: if they are numbers, or single characters."""
    kinds = set(map(type, values))
    if kinds == {str}:
        return values if set(map(len, values)) == {1} else None
    if kinds <= {int, bool, float}:
        with suppress(OverflowError):
            np.array(values, float)
            return values
    return None
