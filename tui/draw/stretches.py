"""Cells as stretches of text in one style. A repaint costs by the stretch, so make few."""

from functools import cache, partial
from itertools import pairwise

import numpy as np
from rich.segment import Segment
from rich.style import Style

from tui.draw.cells import BOLD, SPILL, Cells
from tui.draw.palette import Palette
from tui.draw.roles import IS_INK, Role

Stretch = tuple[str, int]  # text, and 256 × ink + paper


def stretches_of(cells: Cells) -> list[list[Stretch]]:
    """The stretches of each row."""
    height, width = cells.chars.shape
    # A space shows no ink, so it can take its neighbour's and join its stretch.
    places = np.arange(height * width)
    source = np.maximum.accumulate(np.where(cells.chars.ravel() == ord(" "), 0, places))
    looks = cells.inks.ravel()[source].astype(np.uint16) << 8 | cells.papers.ravel()
    begins = places % max(width, 1) == 0
    begins[1:] |= looks[1:] != looks[:-1]
    starts = np.flatnonzero(begins)
    text = cells.chars.tobytes().decode("utf-32-le")
    bounds = [*starts.tolist(), len(text)]
    pieces = [text[start:end] for start, end in pairwise(bounds)]
    if chr(SPILL) in text:
        pieces = [piece.replace(chr(SPILL), "") for piece in pieces]
    stretches = list(zip(pieces, looks[starts].tolist(), strict=True))
    rows = np.searchsorted(starts, np.arange(height + 1) * width).tolist()
    return [stretches[rows[y] : rows[y + 1]] for y in range(height)]


def split_look(look: int) -> tuple[int, int, bool]:
    """A stretch's ink, its paper, and whether it is bold."""
    return look >> 8 & ~BOLD, look & 0xFF, bool(look >> 8 & BOLD)


def style_of(look: int, palette: Palette) -> Style:
    ink, paper, bold = split_look(look)
    style = Style(color=palette.colour(ink), bgcolor=palette.colour(paper), bold=bold or None)
    if palette.depth == "none":
        style += Style(reverse=bool(IS_INK[paper]) or None, dim=ink == Role.RULE or None)
    return style


class Segments(dict[Stretch, Segment]):
    """Each stretch as a Rich segment. Most recur, and a look-up is quicker than making one."""

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self._style = cache(partial(style_of, palette=palette))

    def __missing__(self, stretch: Stretch) -> Segment:
        if len(self) > 20_000:
            self.clear()
        segment = self[stretch] = Segment(stretch[0], self._style(stretch[1]))
        return segment
