"""Cells as runs of text in one style. A repaint costs by the run, so there should be few."""

from functools import cache
from itertools import pairwise

import numpy as np
from rich.style import Style

from tui.drawing.cells import BOLD, SPILL, Cells
from tui.drawing.palette import Palette
from tui.drawing.roles import IS_INK, Role

Run = tuple[str, int]  # text, and 256 × ink + paper


def runs_of(cells: Cells) -> list[list[Run]]:
    """The runs of each row."""
    height, width = cells.chars.shape
    # A space shows no ink, so it can take its neighbour's and join its run.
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
    runs = list(zip(pieces, looks[starts].tolist(), strict=True))
    rows = np.searchsorted(starts, np.arange(height + 1) * width).tolist()
    return [runs[rows[y] : rows[y + 1]] for y in range(height)]


def split_look(look: int) -> tuple[int, int, bool]:
    """A run's ink, its paper, and whether it is bold."""
    return look >> 8 & ~BOLD, look & 0xFF, bool(look >> 8 & BOLD)


class Styles(dict[int, Style]):
    """The Rich style of each look, made on first use."""

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self.palette = palette

    def __missing__(self, look: int) -> Style:
        ink, paper, bold = split_look(look)
        colour = self.palette.colour
        style = Style(color=colour(ink), bgcolor=colour(paper), bold=bold or None)
        if self.palette.depth == "none":
            style += Style(reverse=bool(IS_INK[paper]) or None, dim=ink == Role.RULE or None)
        self[look] = style
        return style


@cache
def styles_of(palette: Palette) -> Styles:
    return Styles(palette)
