"""The `Grid`: a grid of the user's as numpy arrays, whatever it was held or printed as."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers import limits
from solvers.grids.arrays import Bits, Cell, Ints, Shape, frozen
from solvers.grids.ink import blanks_among
from solvers.grids.points import Extent, as_array, distinct, keys_of, swapped
from solvers.words import plural


@dataclass(frozen=True, eq=False)
class Grid:
    """A dense grid, which has `cells`, or a sparse one, which has `points`.

    Cells are character codes if it `is_text`, and otherwise numbers, with nan for none. A sparse
    grid `has_values` if its points are the keys of a dict whose values vary.
    """

    cells: NDArray[Any] | None = None
    is_text: bool = False
    points: Ints | None = None
    has_values: bool = False

    @classmethod
    def of_rows(cls, rows: Sequence[Any]) -> "Grid":
        """Return the grid of equally long rows: strings, or lists of characters or numbers."""
        if any(isinstance(row, str) or str in map(type, row) for row in rows):
            text = "".join(map(_as_text, rows)).encode("utf-32-le", "surrogatepass")
            return cls(np.frombuffer(text, np.int32).reshape(len(rows), -1), is_text=True)
        return cls.of_array(np.array(rows, float))

    @classmethod
    def of_array(cls, array: Any) -> "Grid":
        if array.dtype.kind in "US":
            codes = np.ascontiguousarray(array.astype("U1")).view(np.int32)
            return cls(frozen(np.where(codes == 0, ord(" "), codes)), is_text=True)
        if array.dtype.kind == "f" or array.dtype == np.uint64:
            array = array.astype(float)
            if not ((np.abs(array) < 2**53) & (np.trunc(array) == array)).all():
                return cls(frozen(array))
        is_bytes = array.min() >= 0 and array.max() < 256
        return cls(frozen(array.astype(np.uint8 if is_bytes else np.int64)))

    @classmethod
    def of_points(cls, points: Iterable[Cell]) -> "Grid":
        return cls(points=distinct(as_array(points)))

    @classmethod
    def of_cells(cls, places: Ints, values: Sequence[Any] | None) -> "Grid":
        """Return the grid of these places. A dict's keys come with its characters or numbers."""
        if values is None:
            return cls(points=distinct(places))
        row, (height, width) = cls.of_rows([values]), Extent.of(places).shape
        # A dict that has a blank, or several inks, is a picture; any other is a set of dots.
        is_picture = not row.ink.all() or (row.is_text and len(row.inks) > 1)
        if is_picture and width * height <= min(4 * len(values), limits.PICTURE_CELLS):
            return cls.of_filled(places, values)
        return cls(points=distinct(places[row.ink[0]]), has_values=len(row.inks) > 1)

    @classmethod
    def of_filled(cls, places: Ints, values: Sequence[Any]) -> "Grid":
        """Return the rectangle around the places, with these values and otherwise blank."""
        row, extent = cls.of_rows([values]), Extent.of(places)
        assert row.cells is not None
        cells = np.full(extent.shape, ord(" ") if row.is_text else 0, row.cells.dtype)
        cells[tuple((places - extent.low).T)] = row.cells[0]
        return cls(frozen(cells), row.is_text)

    @cached_property
    def key(self) -> tuple[Any, ...]:
        """A key that is equal for equal grids."""
        array = self.dots if self.cells is None else self.cells
        return self.is_text, self.cells is None, self.has_values, array.shape, array.tobytes()

    def is_like(self, other: "Grid") -> bool:
        return self.key == other.key

    @property
    def cost(self) -> int:
        """About how much work it is to read, in cells."""
        return 4 * len(self.dots) if self.cells is None else self.cells.size

    @cached_property
    def ink(self) -> Bits:
        """Which cells are not blank; for points, within their extent."""
        if self.cells is None:
            ink = np.zeros(self.shape, bool)
            ink[tuple((self.dots - self.extent.low).T)] = True
            return ink
        if self.is_text:
            blanks = blanks_among({chr(code) for code in np.unique(self.cells).tolist()})
            return np.isin(self.cells, list(map(ord, blanks)), invert=True)
        return np.asarray((self.cells != 0) & np.isfinite(self.cells))

    @cached_property
    def dots(self) -> Ints:
        """The row and column of every cell that is not blank, in reading order."""
        return np.argwhere(self.ink) if self.points is None else self.points

    @cached_property
    def extent(self) -> Extent:
        if self.cells is None:
            return Extent.of(self.dots)
        return Extent((0, 0), (self.cells.shape[0] - 1, self.cells.shape[1] - 1))

    @cached_property
    def shape(self) -> Shape:
        return self.extent.shape

    @cached_property
    def inks(self) -> list[int]:
        """The values that are not blank, the commonest first."""
        if self.cells is None:
            return [1]
        values, counts = np.unique(self.cells[self.ink], return_counts=True)
        return values[np.argsort(-counts, kind="stable")].tolist()  # type: ignore[no-any-return]

    def has_ink(self, places: Ints) -> Bits:
        """Return, for each place, whether that cell is there and not blank."""
        keys = keys_of(np.concatenate([places, self.dots]))
        return np.isin(keys[: len(places)], keys[len(places) :])

    def text_at(self, row: int, col: int) -> str:
        if self.cells is None:
            return "#" if self.has_ink(np.array([[row, col]]))[0] else "."
        value = self.cells.item(row, col)
        if self.is_text:
            return chr(value)
        return f"{value:.6g}".replace("nan", "no number") if type(value) is float else str(value)

    @property
    def fields(self) -> dict[str, Any]:
        """Its fields in the JSON, which has points as x and y."""
        if self.cells is None:
            return {"points": swapped(self.dots).tolist()}
        if self.is_text:
            rows = self.cells.astype("<u4")
            return {"grid": [row.tobytes().decode("utf-32-le", "surrogatepass") for row in rows]}
        if self.cells.dtype.kind == "f":
            return {"grid": [list(map(as_json, row)) for row in self.cells.tolist()]}
        return {"grid": self.cells.tolist()}

    def __str__(self) -> str:
        if self.cells is None:
            return plural(len(self.dots), "point")
        return f"{self.shape[1]} wide and {self.shape[0]} high"


def _as_text(row: Sequence[Any]) -> str:
    """Return a row as text. A number among characters keeps only its last digit."""
    return row if isinstance(row, str) else "".join([str(cell)[-1] for cell in row])


def as_json(value: Any) -> Any:
    """Return a number as JSON can hold it, with None for infinity and nan."""
    if type(value) is not float:
        return value
    if not isfinite(value):
        return None
    return int(value) if value.is_integer() else value
