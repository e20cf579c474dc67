"""Cells as stretches of text in one style. The cost of a repaint grows with their number."""

from functools import cache, partial
from itertools import pairwise

import numpy as np
from rich.segment import Segment
from rich.style import Style

from tui.draw.cells import BOLD, SPILL, Cells
from tui.draw.palette import Palette
from tui.draw.roles import IS_INK, Role

Stretch = tuple[str, int]  # text, and its style code: 256 × ink + paper


def stretches_of(cells: Cells) -> list[list[Stretch]]:
    """Return the stretches of each row."""
    height, width = cells.chars.shape
    # A space shows no ink, so it can take its neighbour's and join its stretch.
    places = np.arange(height * width)
    source = np.maximum.accumulate(np.where(cells.chars.ravel() == ord(" "), 0, places))
    style_codes = cells.inks.ravel()[source].astype(np.uint16) << 8 | cells.papers.ravel()
    begins = places % max(width, 1) == 0
    begins[1:] |= style_codes[1:] != style_codes[:-1]
    starts = np.flatnonzero(begins)
    text = cells.chars.tobytes().decode("utf-32-le")
    bounds = [*starts.tolist(), len(text)]
    pieces = [text[start:end] for start, end in pairwise(bounds)]
    if chr(SPILL) in text:
        pieces = [piece.replace(chr(SPILL), "") for piece in pieces]
    stretches = list(zip(pieces, style_codes[starts].tolist(), strict=True))
    rows = np.searchsorted(starts, np.arange(height + 1) * width).tolist()
    return [stretches[rows[y] : rows[y + 1]] for y in range(height)]


def split_style(style_code: int) -> tuple[int, int, bool]:
    """Return a style code's ink, its paper, and whether it is bold."""
    return style_code >> 8 & ~BOLD, style_code & 0xFF, bool(style_code >> 8 & BOLD)


def style_of(style_code: int, palette: Palette) -> Style:
    ink, paper, bold = split_style(style_code)
    style = Style(color=palette.colour(ink), bgcolor=palette.colour(paper), bold=bold or None)
    if palette.depth == "none":
        style += Style(reverse=bool(IS_INK[paper]) or None, dim=ink == Role.RULE or None)
    return style


class Segments(dict[Stretch, Segment]):
    """A cache of each stretch's Rich segment. Most stretches recur from frame to frame."""

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self._style = cache(partial(style_of, palette=palette))

    def __missing__(self, stretch: Stretch) -> Segment:
        if len(self) > 20_000:
            self.clear()
        segment = self[stretch] = Segment(stretch[0], self._style(stretch[1]))
        return segment
