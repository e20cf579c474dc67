"""Pictures as tables for draw.js, in which anything that recurs is stored once."""

from collections.abc import Hashable
from hashlib import blake2b
from typing import Any, assert_never

import numpy as np

from solvers.grids.points import swapped
from tui.draw.layers import Bitmap, Fill, Label, Layer, Outline, Points, Polygon, Writing

_LONGEST_CHAIN = 250  # of changes that the script replays to get one array
_CROSSED = np.uint8(128)  # added to the role of a cell that has a ×
_SMALL_BYTES = 400  # bytes, below which compression finds the repeats by itself


class Numbering(dict[Any, int]):
    """A dict that gives each new key the next number."""

    def __missing__(self, row: Hashable) -> int:
        number = self[row] = len(self)
        return number


class FirstUses:
    """A series of numbers in which most are new, and each new one is the highest so far."""

    def __init__(self) -> None:
        self._highest = -1

    def shortened(self, number: int) -> int:
        """Return a new number as how far it has risen, negated. Such steps compress well."""
        if number <= self._highest:
            return number
        rise, self._highest = number - self._highest, number
        return -rise


class ArrayStore:
    """Byte strings, each stored as an earlier one with its middle replaced.

    A row holds the earlier one's number or -1, how many of its first and last bytes are kept, and
    how many bytes of the `blob` go between them.
    """

    def __init__(self) -> None:
        self.rows: list[tuple[int, int, int, int]] = []
        self.blob = bytearray()
        self._numbers: dict[bytes, int] = {}
        self._latest: dict[Hashable, tuple[int, bytes, int]] = {}

    def add(self, data: bytes, family: Hashable) -> int:
        """Return the number of these bytes. They are compared with the last of their `family`."""
        key = data if len(data) < _SMALL_BYTES else blake2b(data).digest()
        if key in self._numbers:
            return self._numbers[key]
        number = self._numbers[key] = len(self.rows)
        base, old, chain = self._latest.get(family, (-1, b"", 0))
        if len(data) < _SMALL_BYTES or chain == _LONGEST_CHAIN:
            base, old, chain = -1, b"", 0
        head = _common_prefix(old, data)
        tail = _common_prefix(old[head:][::-1], data[head:][::-1])
        self.rows.append((base, head, tail, len(data) - head - tail))
        self.blob += data[head : len(data) - tail]
        self._latest[family] = number, data, chain + 1
        return number


def _common_prefix(one: bytes, other: bytes) -> int:
    """Return how many bytes the two have in common at the start."""
    if not (count := min(len(one), len(other))):
        return 0
    differs = np.frombuffer(one, np.uint8, count) != np.frombuffer(other, np.uint8, count)
    first = int(differs.argmax())
    return first if differs[first] else count


class PictureStore:
    """The distinct layers, and the distinct pictures as lists of layer numbers.

    A layer's row holds its kind, the numbers that the page may interpolate, and then the rest.
    """

    def __init__(self) -> None:
        self.arrays, self.layers, self.pictures = ArrayStore(), Numbering(), Numbering()
        self._known: dict[Layer, int] = {}

    def add(self, layers: tuple[Layer, ...]) -> int:
        numbers, known = [], self._known
        families: dict[Hashable, int] = {}
        for layer in layers:
            if type(layer) in (Label, Fill, Outline):  # most layers; rounding them again is slow
                if (number := known.get(layer)) is None:
                    number = known[layer] = self.layers[self._row(layer, families)]
                numbers.append(number)
            elif not isinstance(layer, Points) or len(layer.cells):
                numbers.append(self.layers[self._row(layer, families)])
        return self.pictures[tuple(numbers)]

    def as_json(self) -> dict[str, Any]:
        layers, arrays = [[*row] for row in self.layers], FirstUses()
        for row in (it for it in layers if it[0] == "bitmap"):
            row[2] = arrays.shortened(row[2])
        shortened = FirstUses().shortened
        pictures = [[*map(shortened, picture)] for picture in self.pictures]
        return {"arrays": self.arrays.rows, "layers": layers, "pictures": pictures}

    def _row(self, layer: Layer, families: dict[Hashable, int]) -> tuple[Any, ...]:
        def array(data: bytes, *family: Hashable) -> int:
            families[family] = families.get(family, 0) + 1
            return self.arrays.add(data, (family, families[family]))

        match layer:
            case Bitmap():
                cells, shape = layer.roles.astype(np.uint8, copy=False), layer.roles.shape
                # A bitmap that was made by columns compresses better by columns.
                by_columns = abs(cells.strides[0]) < abs(cells.strides[1])
                cells = cells if layer.crosses is None else cells | layer.crosses * _CROSSED
                roles = array(cells.tobytes("F" if by_columns else "C"), shape)
                matrix = None if layer.matrix is None else rounded(*layer.matrix.ravel().tolist())
                return (
                    "bitmap",
                    rounded(layer.x, layer.y, layer.grout),
                    roles,
                    *shape,
                    matrix,
                    int(by_columns),
                )
            case Points():
                return "points", (), array(_coordinates(layer.cells), layer.role), int(layer.role)
            case Fill():
                return "fill", rounded(*layer.box), int(layer.role)
            case Outline():
                return "outline", rounded(*layer.box), int(layer.role)
            case Polygon():
                return "polygon", rounded(*np.ravel(layer.corners)), int(layer.role)
            case Label():
                looks = int(layer.ink), int(layer.paper), float(layer.anchor)
                return "label", rounded(layer.x, layer.y), layer.text, *looks
            case Writing():
                texts = "\n".join(layer.texts.tolist()).encode(errors="replace")
                return (
                    "writing",
                    (),
                    array(_coordinates(layer.cells), "places"),
                    array(texts, "texts"),
                )
            case _:
                assert_never(layer)


def rounded(*numbers: float) -> tuple[float, ...]:
    return tuple([round(float(number) * 1000) / 1000 for number in numbers])


def _coordinates(cells: Any) -> bytes:
    """Return each cell's x and y as doubles, with few enough bits to compress well."""
    cells = swapped(cells)
    exact = cells if cells.dtype.kind != "f" else np.round(cells * 16) / 16
    return np.asarray(exact, "<f8").tobytes()
