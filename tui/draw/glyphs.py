"""Pixels to characters: half blocks, braille, or shades where there is no colour."""

import numpy as np

from tui.draw.camera import Size
from tui.draw.cells import Cells
from tui.draw.palette import Palette
from tui.draw.roles import HAS_MARK, IS_INK, PAPER_OF, TEXTURE, WEIGHT, Role, Roles


def _table(chars: str) -> np.ndarray[tuple[int], np.dtype[np.uint32]]:
    return np.fromiter(map(ord, chars), np.uint32)


_HALVES = _table(" ▄▀█")
# For a terminal with braille or without: the character for 4 × upper weight + lower weight.
_SHADES = {True: _table(" .⣤▄':⣤▄⠛⠛⣿▄▀▀▀█"), False: _table(" .▄▄':▄▄▀▀██▀▀██")}
BRAILLE_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


def size_of(cells: Cells) -> Size:
    """Return the size of the cells in pixels, at two half blocks per character."""
    return cells.width, 2 * cells.height


def draw_pixels(pixels: Roles, cells: Cells, palette: Palette, *, magnified: bool) -> None:
    """Draw pixels on cells: as braille if there are two per column, or else as half blocks."""
    if pixels.shape[1] > cells.width:
        # Without colour, a mirror image would pass for a dot.
        _braille(pixels * (pixels != Role.GHOST) if palette.depth == "none" else pixels, cells)
    elif palette.depth == "none":
        _shades(pixels[0::2], pixels[1::2], cells, palette.braille, magnified)
    else:
        _half_blocks(pixels[0::2], pixels[1::2], cells)


def _half_blocks(upper: Roles, lower: Roles, cells: Cells) -> None:
    # Always make the later role the ink, so that more neighbouring cells share a style.
    ink, same = np.maximum(upper, lower), upper == lower
    cells.inks[:] = ink
    cells.papers[:] = np.where(same, PAPER_OF[ink], np.minimum(upper, lower))
    cells.chars[:] = _HALVES[np.where(same, 3 * IS_INK[ink], 1 + (upper > lower))]


def _shades(upper: Roles, lower: Roles, cells: Cells, braille: bool, magnified: bool) -> None:
    ink = np.maximum(upper, lower)
    chars = _SHADES[braille][4 * WEIGHT[upper] + WEIGHT[lower]]
    if magnified:
        chars = np.where((upper == lower) | (WEIGHT[ink] < 3), TEXTURE[ink], chars)
    marked = np.maximum(upper * HAS_MARK[upper], lower * HAS_MARK[lower])
    is_not_solid = np.maximum(WEIGHT[upper], WEIGHT[lower]) < 3
    chars = np.where((marked > 0) & is_not_solid, TEXTURE[marked], chars)
    cells.chars[:], cells.inks[:], cells.papers[:] = chars, Role.TEXT, Role.VOID


def _braille(pixels: Roles, cells: Cells) -> None:
    inks = IS_INK[pixels]
    # An ink takes whatever paper lies around it, unless it fills the whole character.
    papers = np.where(inks, 0, pixels)
    dots = np.zeros(cells.chars.shape, np.uint32)
    ink, paper = np.zeros(dots.shape, np.uint8), np.zeros(dots.shape, np.uint8)
    for y, bits in enumerate(BRAILLE_BITS):
        for x, bit in enumerate(bits):
            dots |= inks[y::4, x::2] * np.uint32(bit)
            np.maximum(ink, pixels[y::4, x::2], out=ink)
            np.maximum(paper, papers[y::4, x::2], out=paper)
    # A character has one ink, and a crease through a program's cells must not take theirs.
    if (is_program := ink >= Role.WALL).any():
        rows, cols = np.nonzero(pixels == Role.LINE)
        crossed = rows // 4, cols // 2
        ink[crossed] = np.where(is_program[crossed], Role.LINE, ink[crossed])
    cells.chars[:] = np.where(dots, 0x2800 + dots, ord(" "))
    merged = ink == Role.MERGED
    if 4 * np.count_nonzero(merged) <= np.count_nonzero(dots):  # if more, they would hide the rest
        cells.chars[merged] = ord("•")
    cells.inks[:], cells.papers[:] = ink, np.where(paper, paper, PAPER_OF[ink])
