"""Cells as SVG. Blocks, braille and rules become shapes, so only words need a font."""

import re
from collections import defaultdict
from html import escape
from itertools import groupby

from rich.cells import cell_len

from tui.draw import MADE_BY
from tui.draw.cells import Cells
from tui.draw.glyphs import BRAILLE_BITS
from tui.draw.palette import Palette
from tui.draw.stretches import split_style, stretches_of

_WIDE, _TALL = 10, 20  # of a character, in SVG units
_FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"

Rectangle = tuple[int, int, int, int]

_LEFT, _RIGHT, _UP, _DOWN = (0, 9, 6, 1), (5, 9, 5, 1), (5, 0, 1, 10), (5, 9, 1, 11)
_DOUBLE = ((0, 7, 10, 1), (0, 11, 10, 1))
# The characters that are drawn as rectangles, each as left, top, width and height.
_SHAPES: dict[str, tuple[Rectangle, ...]] = {
    "█": ((0, 0, 10, 20),), "▀": ((0, 0, 10, 10),), "▄": ((0, 10, 10, 10),), "■": ((0, 6, 10, 8),),
    "─": ((0, 9, 10, 1),), "│": ((5, 0, 1, 20),), "┼": ((0, 9, 10, 1), (5, 3, 1, 14)),
    "═": _DOUBLE, "╪": (*_DOUBLE, (5, 3, 1, 14)),
    "┌": (_RIGHT, _DOWN), "┐": (_LEFT, _DOWN), "└": (_RIGHT, _UP), "┘": (_LEFT, _UP),
} | {
    chr(0x2800 + dots): tuple(
        (1 + 5 * x, 1 + 5 * y, 3, 3)
        for y, bits in enumerate(BRAILLE_BITS)
        for x, bit in enumerate(bits)
        if dots & bit
    )
    for dots in range(256)
}  # fmt: skip
_WORDS = re.compile(r"\S+(?: \S+)*")


def svg_of(cells: Cells, palette: Palette, title: str) -> str:
    papers: dict[int, list[str]] = defaultdict(list)
    inks: dict[int, list[str]] = defaultdict(list)
    words = []
    for row, stretches in enumerate(stretches_of(cells)):
        x, y = 0, row * _TALL
        for text, style_code in stretches:
            ink, paper, bold = split_style(style_code)
            papers[paper].append(_outline((x, y, cell_len(text) * _WIDE, _TALL)))
            for shape, group in groupby(text, _SHAPES.get):
                piece = "".join(group)
                if shape is None:
                    words += _words(piece, x, y, palette.hex(ink), bold)
                for left, top, width, height in shape or ():
                    if width == _WIDE:  # one rectangle serves the whole stretch
                        inks[ink].append(_outline((x, y + top, width * len(piece), height)))
                    else:
                        lefts = range(x + left, x + len(piece) * _WIDE, _WIDE)
                        inks[ink] += [_outline((each, y + top, width, height)) for each in lefts]
                x += cell_len(piece) * _WIDE
    width, height = cells.width * _WIDE, cells.height * _TALL
    paths = [
        f'<path fill="{palette.hex(role)}" d="{"".join(outlines)}"/>'
        for layer in (papers, inks)
        for role, outlines in layer.items()
    ]
    root = '<svg xmlns="http://www.w3.org/2000/svg"'
    head = f'{root} width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
    shapes = ['<g shape-rendering="crispEdges">', *paths]
    texts = [f'</g><g font-family="{_FONTS}" font-size="16.6">', *words]
    about = [f"<!-- {MADE_BY} -->", f"<title>{escape(title)}</title>"]
    return "\n".join([head, *about, *shapes, *texts, "</g></svg>\n"])


def _outline(rectangle: Rectangle) -> str:
    """Return a rectangle as SVG path data."""
    x, y, width, height = rectangle
    return f"M{x} {y}h{width}v{height}h-{width}z"


def _words(text: str, x: int, y: int, colour: str, bold: bool) -> list[str]:
    """Return an element for each phrase, stretched to fit its cells in any font."""
    weight = ' font-weight="bold"' * bold
    return [
        f'<text x="{x + cell_len(text[: phrase.start()]) * _WIDE}" '
        f'y="{y + 15}" fill="{colour}"{weight} '
        f'textLength="{cell_len(phrase[0]) * _WIDE}">{escape(phrase[0], quote=False)}</text>'
        for phrase in _WORDS.finditer(text)
    ]
