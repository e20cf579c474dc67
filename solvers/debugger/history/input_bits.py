"""The integers that the input's edges, rows and columns make, when they are read as bits."""

from collections import Counter
from collections.abc import Collection, Iterator
from math import prod
from typing import NamedTuple

from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.grids.edges import edges_of
from solvers.grids.orientation import SIDE_NAMES, Orientation

_WIDTHS = range(3, 65)
_CHANCE = 1e-4  # the most often that unrelated numbers may pass for bits
_FEWEST = 3  # different numbers, to tell a tile or a pattern


class BitSource(NamedTuple):
    """The `cells` that an integer spells, and the `line` of the tile or pattern that has them."""

    cells: str
    owner: str
    line: str

    def __str__(self) -> str:
        return f"{self.cells} ▪ {', '.join(filter(None, [self.owner, self.line]))}"


class InputBits:
    """Finds the input's line that an integer was made from, with `ink` as its ones."""

    def __init__(self, known: PuzzleInput, ink: str) -> None:
        self.sources: dict[int, list[BitSource]] = {}
        digits = str.maketrans("#.", "10" if ink == "#" else "01")
        lines = list(_lines_of(known))
        lines += [BitSource(it.cells[::-1], it.owner, f"{it.line}, reversed") for it in lines]
        for it in lines:
            self.sources.setdefault(int(it.cells.translate(digits), 2), []).append(it)
        self._counts = Counter(number.bit_length() for number in self.sources)

    def explains(self, numbers: Collection[int]) -> bool:
        """Return whether all are lines of the input, and there are too many for chance."""
        if not all(it in self.sources for it in numbers):
            return False
        lengths = [it.bit_length() for it in set(numbers) if it]
        return prod(self._counts[it] / 2 ** (it - 1) for it in lengths) < _CHANCE

    def owner_of(self, numbers: Collection[int]) -> str | None:
        """Return the one tile or pattern that has all these lines, if there is one."""
        if len(set(numbers)) < _FEWEST or not all(it in self.sources for it in numbers):
            return None
        owners = set.intersection(*({it.owner for it in self.sources[n]} for n in numbers))
        # Small numbers are lines of many patterns, and are more often counts.
        is_wide = max(numbers) > 2 * len(numbers) + 16
        return owners.pop() if len(owners) == 1 and is_wide else None

    def source_of(self, number: int, owners: Collection[str]) -> BitSource | None:
        """Return a number's line in one of these owners; or else in any, if it can be told."""
        found = self.sources.get(number, [])
        own = [it for it in found if it.owner in owners]
        is_clear = len({it.cells for it in found}) == 1 and len({it.owner for it in found}) <= 2
        return next(iter(own or (found if is_clear else ())), None)


def _lines_of(known: PuzzleInput) -> Iterator[BitSource]:
    if known.tile_set:
        for number, rows in known.tile_set.tiles.items():
            for side, cells in zip(SIDE_NAMES, edges_of(rows), strict=False):
                yield BitSource(cells, f"tile {number}", side)
        return
    for number, rows in enumerate(known.blocks, 1):
        if set("".join(rows)) <= {"#", "."} and len(set(map(len, rows))) == 1:
            owner = f"pattern {number}" if len(known.blocks) > 1 else ""
            for axis, lines in (("row", rows), ("column", Orientation.TRANSPOSE.apply(rows))):
                if len(lines[0]) in _WIDTHS:
                    yield from (BitSource(it, owner, f"{axis} {n}") for n, it in enumerate(lines))
