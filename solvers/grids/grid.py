"""A grid of the user's, in one form whatever it was held as."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers import limits
from solvers.grids.arrays import Bits, Cell, Ints, Shape, frozen
from solvers.grids.points import Extent, as_array, distinct, keys_of, swapped
from solvers.words import plural

_BLANKS = np.array([ord(char) for char in ". \0·░⬛□"], np.int32)


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of `cells`, which are character codes if it `is_text`; or else sparse `points`.

    A cell with no number is nan. Points `has_values` if they are the keys of unequal ones.
    """

    cells: NDArray[Any] | None = None
    is_text: bool = False
    points: Ints | None = None
    has_values: bool = False

    @classmethod
    def of_rows(cls, rows: Sequence[Any]) -> "Grid":
        """From equally long strings, or lists of single characters or of numbers."""
        if isinstance(rows[0][0], str):
            text = "".join("".join(row) for row in rows).encode("utf-32-le", "surrogatepass")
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
        """From places, with a character or a number for each if they are a dict's keys."""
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
        """The rectangle around them, blank where there is none."""
        row, extent = cls.of_rows([values]), Extent.of(places)
        assert row.cells is not None
        cells = np.full(extent.shape, ord(" ") if row.is_text else 0, row.cells.dtype)
        cells[tuple((places - extent.low).T)] = row.cells[0]
        return cls(frozen(cells), row.is_text)

    @cached_property
    def key(self) -> tuple[Any, ...]:
        """Equal for equal grids."""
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
            return np.isin(self.cells, _BLANKS, invert=True)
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
        """For each place, whether that cell is there and not blank."""
        keys = keys_of(np.concatenate([places, self.dots]))
        return np.isin(keys[: len(places)], keys[len(places) :])

    def spelt(self, row: int, col: int) -> str:
        if self.cells is None:
            return "#" if self.has_ink(np.array([[row, col]]))[0] else "."
        value = self.cells.item(row, col)
        if self.is_text:
            return chr(value)
        return f"{value:.6g}".replace("nan", "no number") if type(value) is float else str(value)

    @property
    def fields(self) -> dict[str, Any]:
        """As the JSON has it, with points as x and y."""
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


def as_json(value: Any) -> Any:
    """JSON has no infinity."""
    if type(value) is not float:
        return value
    if not isfinite(value):
        return None
    return int(value) if value.is_integer() else value
