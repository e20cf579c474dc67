"""Read a Python value as the rows of a grid, or as positions, however the program holds them.

The value may be a live object in the user's program, or a copy from a recording. None of the user's
code is run. A 2-D numpy array is passed through as it is, so that a large one stays quick.
"""

from __future__ import annotations

from itertools import chain

from .axes import letters_of
from .ink import in_plain_ink, is_picture
from .introspection import attributes, base_of, inherited, items_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    Pair = tuple[int, int]
    #: A row is a string, or a list of numbers in which None is a cell with no number.
    Row = str | list[Any]

_NUMBERS = {int, bool, float, type(None)}
_MOST_PARTS = 8  # of a tuple that has a position in it
_LARGEST_COORDINATE = 10**15


def as_python(value: Any) -> Any:
    """Return a numpy scalar as Python's own number or string, and any other value as it is."""
    return value.item() if base_of(type(value)) == "scalar" else value


def read_row(value: Any) -> Row | None:
    """Return the cells of a string, or of a sequence of characters or numbers."""
    if type(value) is str:
        return value.rstrip("\r\n")
    if type(value) is bytes:
        return value.decode("latin-1").rstrip("\r\n")
    base = base_of(type(value))
    if base == "array":
        cells = value.tolist() if value.ndim == 1 else None
    else:
        cells = None if base is set or base is frozenset else items_of(value)
    if not cells:
        return None
    kinds = set(map(type, cells))
    if not kinds <= _NUMBERS and kinds != {str}:
        cells = [cell_of(cell) for cell in cells]
        kinds = set(map(type, cells))
    if kinds <= _NUMBERS:
        return list(cells)
    if not kinds <= {str, *_NUMBERS} or any(type(it) is str and len(it) != 1 for it in cells):
        return None
    if kinds == {str}:
        return "".join(cells)
    # Characters mixed with numbers, as in a map on which some cells have been counted.
    text = "".join(["." if cell is None else str(cell) for cell in cells])
    return text if len(text) == len(cells) else [None if type(c) is str else c for c in cells]


def cell_of(value: Any) -> Any:
    """Return a cell as a plain number or text. An enum's member stands for its value."""
    value = as_python(value)
    named = named_parts(value) or {}
    if "_value_" in named or list(named) == ["name", "value"]:
        value = named.get("_value_", named.get("value"))
    return value.decode("latin-1") if type(value) is bytes else value


def read_rows(value: Any) -> Any:
    """Return a 2-D array, a list of strings, a list of lists of numbers, or None.

    The rows may differ in length, as a faulty helper can leave them.
    """
    if type(value) is str:
        return [row.rstrip("\r") for row in value.strip("\r\n").split("\n")]
    base = base_of(type(value))
    if base == "array":
        if value.dtype.hasobject:
            return read_rows(value.tolist())
        return value if value.ndim == 2 and value.dtype.kind in "biufUS" and value.size else None
    items = None if base is set or base is frozenset else items_of(value)
    rows = []
    for item in items or ():
        if (row := read_row(item)) is None:
            return None
        rows.append(row)
    if len(set(map(type, rows))) > 1:
        if any(type(item) is str for item in items or ()):
            return None
        rows = _of_one_kind(rows)
    return rows or None


def _of_one_kind(rows: list[Row]) -> list[Row]:
    """Return rows of which only some have characters as all text, or failing that all numbers."""
    texts: list[Row] = ["".join(["." if c is None else str(c) for c in row]) for row in rows]
    if list(map(len, texts)) == list(map(len, rows)):
        return texts
    return [
        [int(c) if c.isdecimal() else None for c in row] if type(row) is str else row
        for row in rows
    ]


def as_picture(rows: Any) -> list[str] | None:
    """Return rows from `read_rows` in `#`, `.` and `O`, if they are only ink and blanks."""
    if base_of(type(rows)) == "array":
        if rows.dtype.kind in "US":
            return as_picture([read_row(row) or "" for row in rows.tolist()])
        text, width = (rows > 0).tobytes().decode(), rows.shape[1]
        text = text.translate({0: ".", 1: "#"})
        return [text[at : at + width] for at in range(0, len(text), width)]
    if type(rows[0]) is str:
        return in_plain_ink(rows) if is_picture("".join(rows)) else None
    # Arrays that were added together count above 1. Larger numbers are ids, or edges as bits.
    if not all(0 <= number < 100 for number in set().union(*rows) - {None}) or not any(
        cell is not None for cell in rows[0]
    ):
        return None
    return ["".join(["#" if cell else "." for cell in row]) for row in rows]


def named_parts(value: Any) -> dict[str, Any] | None:
    """Return the attributes of one of the user's objects, or the fields of a named tuple."""
    base = base_of(type(value))
    if base is object:
        return dict(attributes(value))
    names = inherited(type(value), "_fields") if base is tuple else None
    return dict(zip(names, tuple.__iter__(value))) if type(names) is tuple else None


def parts_of(value: Any) -> Sequence[Any]:
    """Return a sequence's items, or an object's attributes; or nothing for any other value."""
    base = base_of(type(value))
    if base is object:
        return [part for _, part in attributes(value)]
    if base == "array":
        return value.tolist() if value.ndim == 1 else ()
    return () if base is set or base is frozenset else items_of(value) or ()


def read_pair(value: Any) -> Pair | None:
    """Return the two whole numbers of a pair, a complex number, or an object with just two.

    They are in the program's own order. Which is the row is for the caller to decide.
    """
    if type(value) is complex:
        return _whole_pair((value.real, value.imag))
    return _whole_pair(parts_of(value))


def _whole_pair(parts: Sequence[Any]) -> Pair | None:
    if len(parts) != 2:
        return None
    first, second = as_python(parts[0]), as_python(parts[1])
    return (int(first), int(second)) if _is_whole(first) and _is_whole(second) else None


def _is_whole(number: Any) -> bool:
    return type(number) in (int, float) and abs(number) <= _LARGEST_COORDINATE and number % 1 == 0


def read_position(value: Any) -> Pair | None:
    """Do as `read_pair`, but accept any object whose first two attributes are named as axes."""
    if (named := named_parts(value)) and len(named) > 2:
        first, second, *_ = named
        return _whole_pair((named[first], named[second])) if letters_of(first, second) else None
    return read_pair(value)


def position_holder(value: Any, offsets: Mapping[int, int]) -> Any:
    """Return the part of a value such as `(cost, r, c)` or `(pos, heading)` that is a position.

    That may be the whole value, or None. `offsets` says where the pair starts in a tuple of each
    length.
    """
    if read_position(value):
        return value
    parts = parts_of(value)
    is_path = base_of(type(value)) is list and all(map(read_position, parts[:_MOST_PARTS]))
    if len(parts) > _MOST_PARTS or is_path:
        return None
    at = offsets.get(len(parts))
    if at is not None and _whole_pair(parts[at : at + 2]):
        return tuple(parts[at : at + 2])
    return next((part for part in parts if read_position(part)), None)


def read_pairs(value: Any, offsets: Mapping[int, int] | None = None) -> Sequence[Pair] | None:
    """Return the positions in a collection, a dict's keys, or an array with a pair in each row.

    With `offsets`, each member need only have a position within it: see `position_holder`.
    """
    base = base_of(type(value))
    if base == "array":
        items = tuple(map(tuple, value.tolist())) if value.shape[1:] == (2,) else None
    else:
        items = tuple(dict.keys(value)) if base is dict else items_of(value)
    if not items:
        return items
    pairs = _pairs_like_the_first(items, offsets)
    numbers = tuple(chain.from_iterable(pairs))
    if len(numbers) != 2 * len(items):
        return None
    if set(map(type, numbers)) == {int}:  # by far the commonest
        is_in_range = max(max(numbers), -min(numbers)) <= _LARGEST_COORDINATE
        return list(map(tuple, pairs)) if is_in_range else None
    whole = list(filter(None, map(_whole_pair, pairs)))
    return whole if len(whole) == len(items) else None


def read_dots(value: Any) -> Sequence[Pair] | None:
    """Do as `read_pairs`, but leave out the keys of a dict whose values are blank."""
    pairs = read_pairs(value)
    if not pairs or base_of(type(value)) is not dict:
        return pairs
    cells = read_row(list(dict.values(value)))
    ink = cells and as_picture([cells])
    return [pair for pair, cell in zip(pairs, ink[0]) if cell != "."] if ink else None


def _pairs_like_the_first(items: Sequence[Any], offsets: Mapping[int, int] | None) -> Sequence[Any]:
    """Return the two parts of each item that are where the first item has its position."""
    first, kinds = items[0], set(map(type, items))
    if kinds == {complex}:
        return [(number.real, number.imag) for number in items]
    is_position = read_pair(first) if offsets is None else read_position(first)
    if not is_position and (offsets is None or position_holder(first, offsets) is None):
        return ()
    parts = items if kinds <= {tuple, list} else list(map(parts_of, items))
    if len(set(map(len, parts))) > 1:
        return ()
    at = 0 if is_position else (offsets or {}).get(len(parts[0]))
    if at is not None and _whole_pair(parts[0][at : at + 2]):
        return parts if len(parts[0]) == 2 else [some[at : at + 2] for some in parts]
    place = next((n for n, part in enumerate(parts[0]) if read_position(part)), None)
    return () if place is None else _pairs_like_the_first([it[place] for it in parts], offsets)
