"""A grid of the user's, in one form whatever it was held as."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.grids import Bits, Ints, Shape, frozen
from solvers.origami.model import Extent, as_array, distinct, keys_of

_BLANKS = np.array([ord(char) for char in ". \0·░⬛□"], np.int32)
_DENSE = 4_000_000  # cells, beyond which a dict stays sparse


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of `cells`, which are character codes if it `is_text`; or else sparse x, y `points`."""

    cells: NDArray[Any] | None = None
    is_text: bool = False
    points: Ints | None = None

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
        numbers = (
            np.nan_to_num(array).clip(-(2**31), 2**31 - 1) if array.dtype.kind == "f" else array
        )
        is_bytes = numbers.min() >= 0 and numbers.max() < 256
        return cls(frozen(numbers.astype(np.uint8 if is_bytes else np.int64)))

    @classmethod
    def of_points(cls, points: Iterable[tuple[int, int]]) -> "Grid":
        return cls(points=distinct(as_array(points)))

    @classmethod
    def of_snapshot(cls, snapshot: tuple[Any, ...], swapped: bool = False) -> "Grid":
        """From the probe's copy. Pairs are x, y unless `swapped`."""
        form, data = snapshot[:2]
        if form == "array":
            return cls.of_array(np.frombuffer(snapshot[3], data).reshape(snapshot[2]))
        if form in ("text", "numbers"):
            return cls.of_rows(data)
        entries = [(e[1], e[0], *e[2:]) for e in data] if swapped else list(data)
        if not entries or len(entries[0]) == 2:
            return cls.of_points(entries)
        xs, ys, values = zip(*entries, strict=True)
        row = cls.of_rows([values])
        (left, top), (width, height) = (extent := Extent.of(np.array([xs, ys]).T)).low, extent.size
        # A dict that has a blank, or several inks, is a picture; any other is a set of dots.
        is_picture = not row.ink.all() or (row.is_text and len(set(values)) > 1)
        if is_picture and width * height <= min(4 * len(values), _DENSE):
            assert row.cells is not None
            cells = np.full((height, width), ord(" ") * row.is_text)
            cells[np.subtract(ys, top), np.subtract(xs, left)] = row.cells[0]
            return cls(frozen(cells), row.is_text)
        return cls(points=distinct(np.array([xs, ys]).T[row.ink[0]]))

    @cached_property
    def ink(self) -> Bits:
        """Which cells are not blank; for points, within their extent."""
        if self.cells is None:
            ink = np.zeros(self.shape, bool)
            ink[tuple((self.dots - self.extent.low).T[::-1])] = True
            return ink
        return np.asarray(
            (self.cells[..., None] != _BLANKS).all(axis=2) if self.is_text else self.cells != 0
        )

    @cached_property
    def dots(self) -> Ints:
        """The x, y of every cell that is not blank, in reading order."""
        return np.argwhere(self.ink)[:, ::-1] if self.points is None else self.points

    @cached_property
    def extent(self) -> Extent:
        if self.cells is None:
            return Extent.of(self.dots)
        return Extent((0, 0), (self.cells.shape[1] - 1, len(self.cells) - 1))

    @cached_property
    def shape(self) -> Shape:
        return self.extent.size[1], self.extent.size[0]

    @cached_property
    def inks(self) -> list[int]:
        """The values that are not blank, the commonest first."""
        if self.cells is None:
            return [1]
        values, counts = np.unique(self.cells[self.ink], return_counts=True)
        return values[np.argsort(-counts, kind="stable")].tolist()  # type: ignore[no-any-return]

    def has_ink(self, places: Ints) -> Bits:
        """For each x, y, whether that cell is there and not blank."""
        keys = keys_of(np.concatenate([places, self.dots]))
        return np.isin(keys[: len(places)], keys[len(places) :])

    def spelt(self, row: int, col: int) -> str:
        if self.cells is None:
            return "#" if self.has_ink(np.array([[col, row]]))[0] else "."
        value = int(self.cells[row, col])
        return chr(value) if self.is_text else str(value)

    @property
    def fields(self) -> dict[str, Any]:
        """As the JSON has it."""
        if self.cells is None:
            return {"points": self.dots.tolist()}
        if self.is_text:
            rows = self.cells.astype("<u4")
            return {"grid": [row.tobytes().decode("utf-32-le", "surrogatepass") for row in rows]}
        return {"grid": self.cells.tolist()}

    def __str__(self) -> str:
        if self.cells is None:
            return f"{len(self.dots)} point{'s' * (len(self.dots) != 1)}"
        return f"{self.shape[1]} wide and {self.shape[0]} high"
