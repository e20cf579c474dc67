"""A buffer of terminal cells to draw on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len

from solvers.words import printable
from tui.draw.roles import Role, Roles

BOLD = 0x80  # a flag to add to an ink
SPILL = 0  # the code in the second cell of a double-width character

Span = tuple[str, int]  # text and its ink


class Area(NamedTuple):
    """A rectangle of the screen, in columns and rows."""

    x: int
    y: int
    width: int
    height: int

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


@dataclass(frozen=True, eq=False)
class Cells:
    """A rectangle of characters, each with an ink (its foreground) and a paper (its background).

    Text is never read as markup, and control characters are escaped.
    """

    chars: NDArray[np.uint32]
    inks: Roles
    papers: Roles

    @classmethod
    def blank(cls, width: int, height: int, paper: Role = Role.VOID) -> "Cells":
        shape = (height, width)
        chars = np.full(shape, ord(" "), np.uint32)
        return cls(chars, np.full(shape, Role.TEXT, np.uint8), np.full(shape, paper, np.uint8))

    @property
    def width(self) -> int:
        return int(self.chars.shape[1])

    @property
    def height(self) -> int:
        return int(self.chars.shape[0])

    def part(self, x: int, y: int, width: int, height: int) -> "Cells":
        """Return a view of part of these cells. Drawing on it changes them."""
        window = np.s_[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
        return Cells(self.chars[window], self.inks[window], self.papers[window])

    def fill(self, paper: Role, char: str = " ", ink: Role = Role.TEXT) -> None:
        self.chars[:], self.inks[:], self.papers[:] = ord(char), ink, paper

    def write(self, x: int, y: int, text: str, ink: int = Role.TEXT, paper: int = 0) -> int:
        """Write on one row, clipped to the edges, and return the column that follows.

        Without a `paper`, the background stays as it is.
        """
        codes = _codes(text)
        end = x + len(codes)
        height, width = self.chars.shape
        start, stop = max(x, 0), min(end, width)
        if 0 <= y < height and start < stop:
            # Half of a double-width character cannot be drawn.
            if start and self.chars[y, start] == SPILL:
                self.chars[y, start - 1] = ord(" ")
            if stop < width and self.chars[y, stop] == SPILL:
                self.chars[y, stop] = ord(" ")
            self.chars[y, start:stop] = codes[start - x : stop - x]
            self.inks[y, start:stop] = int(ink)  # numpy is slow to take an enum
            if paper:
                self.papers[y, start:stop] = int(paper)
            if stop < end and codes[stop - x] == SPILL:
                self.chars[y, stop - 1] = ord(" ")
            if x < 0 and codes[-x] == SPILL:
                self.chars[y, start] = ord(" ")
        return end

    def spans(self, x: int, y: int, spans: Iterable[Span]) -> int:
        """Write spans one after another, and return the column that follows."""
        for text, ink in spans:
            x = self.write(x, y, text, ink)
        return x

    def centre(self, y: int, text: str, ink: int = Role.TEXT) -> None:
        self.write(max(0, (self.width - width_of(text)) // 2), y, text, ink)

    def differs_from(self, other: "Cells") -> NDArray[np.bool_]:
        """Return a mask of the cells that differ."""
        changed = (self.chars != other.chars) | (self.inks != other.inks)
        return np.asarray(changed | (self.papers != other.papers))

    def text(self) -> str:
        rows = (row.tobytes().decode("utf-32-le").replace(chr(SPILL), "") for row in self.chars)
        return "\n".join(row.rstrip() for row in rows)


@lru_cache(4096)
def _codes(text: str) -> NDArray[np.uint32]:
    """Return the code of the character in each column of the text."""
    text = printable(text)
    if not text.isascii() and any(cell_len(char) != 1 for char in set(text)):
        text = "".join((char + chr(SPILL))[: cell_len(char)] for char in text)
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def width_of(text: str) -> int:
    return len(_codes(text))


def shortened(text: str, width: int) -> str:
    """Return the text within a width. It keeps the end, which tells file names apart."""
    text = printable(text)
    if width_of(text) <= width:
        return text
    text = text[-width:]
    while text and width_of(text) >= width:
        text = text[1:]
    return "…" + text if width > 0 else ""
