"""A tile's edges, and those that a program's own tile object stores beside its pixels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .introspection import base_of, items_of
from .orientation import Orientation
from .relations import as_bits
from .values import as_picture, as_python, named_parts, read_row, read_rows

_INVERTED = str.maketrans("#.", ".#")
_MOST_STORED = 8
_SMALLEST = 5  # cells along a tile's side


def edges_of(rows: Sequence[str]) -> tuple[str, ...]:
    """Return the top, right, bottom and left edges, and then each of those reversed."""
    columns = Orientation.TRANSPOSE.apply(rows)
    sides = rows[0], columns[-1], rows[-1], columns[0]
    return (*sides, *(side[::-1] for side in sides))


class HeldTile(NamedTuple):
    """A program's tile: the `rows` in its field `pixels`, and all that may be its edges.

    Those are `stored` by their paths, such as `edges[0]`, as integers or as rows of `#` and `.`.
    """

    pixels: str
    rows: tuple[str, ...]
    stored: dict[str, int | str]

    @property
    def readings(self) -> tuple[str, ...]:
        """Its 8 edges, and the same with ink and blank swapped. Side `n % 4` gives reading `n`."""
        edges = edges_of(self.rows)
        return (*edges, *(edge.translate(_INVERTED) for edge in edges))

    def matching(self, edge: int | str) -> set[int]:
        """Return the readings that an edge is."""
        cells = as_bits(edge, len(self.rows)) if isinstance(edge, int) else edge
        return {n for n, it in enumerate(self.readings) if it == cells}

    def due(self, path: str, reading: int) -> int | str:
        """Return one reading, in the form in which a path holds its edge."""
        cells = self.readings[reading]
        as_number = int(cells.replace("#", "1").replace(".", "0"), 2)
        return as_number if isinstance(self.stored[path], int) else cells


def as_edge(value: Any, side: int) -> int | str | None:
    """Return an integer or a row of `#` and `.`, if the value could be an edge of this length."""
    if type(value := as_python(value)) is int:
        return value if 0 <= value < 2**side else None
    row = read_row(value)
    picture = as_picture([row]) if row and len(row) == side else None
    return picture[0].replace("O", "#") if picture else None


def held_tile(value: Any) -> HeldTile | None:
    """Return the tile in one of the user's objects, if it has just one square of pixels."""
    fields = named_parts(value) or {}
    squares = {name: rows for name, it in fields.items() if (rows := _square(it))}
    if not squares:
        return None
    largest = max(map(len, squares.values()))
    if len(whole := [name for name, rows in squares.items() if len(rows) == largest]) > 1:
        return None
    edges = ((path, as_edge(it, largest)) for path, it in _parts(fields, whole[0]))
    return HeldTile(whole[0], squares[whole[0]], {path: it for path, it in edges if it is not None})


def _square(value: Any) -> tuple[str, ...]:
    rows = read_rows(value)
    if rows is None or len(rows) < _SMALLEST or set(map(len, rows)) != {len(rows)}:
        return ()
    return tuple(row.replace("O", "#") for row in as_picture(rows) or ())


def _parts(fields: dict[str, Any], pixels: str) -> Iterator[tuple[str, Any]]:
    for name, field in fields.items():
        base = base_of(type(field))
        items = field.items() if base is dict else enumerate(items_of(field) or ())
        yield name, field
        if name != pixels and base in (list, tuple, dict) and len(field) <= _MOST_STORED:
            yield from ((f"{name}[{key!r}]", it) for key, it in items)
