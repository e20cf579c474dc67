"""Say how one value is made from another: reversed, turned, flipped, shifted, or swapped."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .orientation import OUTWARD, PHRASE, Orientation, turns_between
from .values import as_python, read_position, read_row, read_rows

REVERSED = "reversed"
REVERSED_SHORT = "reversed, but without its leading zeros"
_SHIFTED = "shifted by one"
_SHORTEST = 3  # cells, below which most rows are related by chance
_SHORTEST_SHIFTED = 6


def as_bits(number: int, width: int) -> str:
    """Return an integer as a row of `#` and `.`, with its highest bit first."""
    return f"{number:0{width}b}".replace("0", ".").replace("1", "#")


def relation(value: Any, source: Any, width: int = 0) -> str:
    """Return what was done to the `source` to make the value, such as "reversed", or "".

    Both are grids, rows, positions or headings. With a `width`, integers are rows of so many bits.
    """
    value, source = as_python(value), as_python(source)
    if type(value) is type(source) is int:
        return _of_bits(value, source, width) if width and min(value, source) >= 0 else ""
    if (pair := read_position(value)) and (other := read_position(source)):
        return _of_pairs(pair, other)
    grids = [_rows_of(it) for it in (value, source)]
    if all(len(rows) > 1 for rows in grids):
        return _of_grids(*grids)
    row, old = read_row(value), read_row(source)
    return _of_rows(row, old) if row and old else ""


def _of_bits(value: int, source: int, width: int) -> str:
    found = _of_rows(as_bits(value, width), as_bits(source, width))
    is_short = value != source and value == int(f"{source:b}"[::-1], 2)
    return REVERSED_SHORT if is_short and found != REVERSED else found


def _of_rows(row: Sequence[Any], source: Sequence[Any]) -> str:
    if row == source or not _SHORTEST <= len(row) == len(source):
        return ""
    if row == source[::-1]:
        return REVERSED
    return _SHIFTED if len(row) >= _SHORTEST_SHIFTED and _is_shifted(row, source) else ""


def _is_shifted(items: Sequence[Any], source: Sequence[Any]) -> bool:
    pairs = ((items[1:], source[:-1]), (items[:-1], source[1:]))
    return any(part == other and len(set(part)) > 1 for part, other in pairs)


def _of_pairs(pair: tuple[int, int], source: tuple[int, int]) -> str:
    if pair == source:
        return ""
    if pair in OUTWARD and source in OUTWARD:
        return REVERSED if pair == (-source[0], -source[1]) else "turned by a quarter"
    if pair == source[::-1]:
        return "with x and y swapped"
    return _SHIFTED if (pair[0] - source[0], pair[1] - source[1]) in OUTWARD else ""


def _rows_of(value: Any) -> list[Any]:
    """Return a value's rows, or none unless they are equally long."""
    rows = read_rows(value)
    rows = [] if rows is None else rows if type(rows) is list else rows.tolist()
    return rows if len(set(map(len, rows))) == 1 and len(rows[0]) > 1 else []


def _of_grids(rows: list[Any], source: list[Any]) -> str:
    letters: dict[Any, str] = {}  # so that cells of any kind can be turned as text
    new, old = (
        tuple("".join(letters.setdefault(it, chr(len(letters))) for it in row) for row in grid)
        for grid in (rows, source)
    )
    if new == old:
        return ""
    if turns := turns_between(old, new):
        return PHRASE[turns[0]]
    if min(len(new), len(new[0])) <= _SHORTEST:
        return ""
    if _is_shifted(new, old):
        return f"{_SHIFTED} row"
    columns = (Orientation.TRANSPOSE.apply(it) for it in (new, old))
    return f"{_SHIFTED} column" if _is_shifted(*columns) else ""
