"""An indexed image to draw pictures and antialiased text on. It needs Pillow, but no font file."""

from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solvers.words import printable
from tui.draw.cells import BOLD
from tui.draw.palette import Palette
from tui.draw.raster import Raster
from tui.draw.roles import IS_INK, Role, Roles

COLUMN_PIXELS = 8  # pixels across one character; it is twice as tall
_SHADES = 8  # of each role, fading into the background, for the edges of letters
# Stand-ins for characters that Pillow's font lacks. The arrows on edge tags are dropped.
_STAND_INS = str.maketrans("×–·▲►▼◄●■□", "x-|^>v<o#o", "→←↑↓") | {ord("…"): "...", ord("∞"): "inf"}
# The directions in which each box-drawing character reaches out from its centre.
_ARMS = {"─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu"}


def colours_of(palette: Palette) -> bytes:
    """Return the image's colour table: the roles, and then the shades of each ink."""
    colours = np.array([palette.rgb(role) for role in Role], float)
    shares = np.linspace(0, 1, _SHADES)[:, None]
    inks = colours[Role.RULE : Role.WALL]
    shades = [colours[Role.PANEL] * (1 - shares) + colour * shares for colour in inks]
    return np.vstack([colours, *shades]).round().astype(np.uint8).tobytes().ljust(768, b"\0")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(4096)
def _shades(text: str, size: int) -> Roles:
    """Return how much of each pixel the text covers, from 0 to the last shade."""
    text = printable(text).translate(_STAND_INS)
    mask = Image.new("L", (int(_font(size).getlength(text)) + 1, size * 4 // 3))
    ImageDraw.Draw(mask).text((0, 0), text, 255, _font(size))
    return np.asarray(np.asarray(mask) // (256 // _SHADES), np.uint8)


def text_width(text: str, size: int) -> int:
    return int(_shades(text, size).shape[1])


class RoleImage:
    """An image whose pixels are indices into the table that `colours_of` returns."""

    def __init__(self, width: int, height: int) -> None:
        self.pixels: Roles = np.full((height, width), Role.PANEL, np.uint8)

    def fill(self, x: int, y: int, width: int, height: int, role: int) -> None:
        self.pixels[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = role

    def write(self, x: int, y: int, text: str, size: int, ink: int, paper: int = 0) -> int:
        """Write one line, clipped to the image, and return where it ends."""
        shades = _shades(text, size)
        end = x + text_width(text, size)
        target = self.pixels[max(y, 0) : max(y + len(shades), 0), max(x, 0) : max(end, 0)]
        shades = shades[max(-y, 0) :, max(-x, 0) :][: len(target), : target.shape[1]]
        # Dark text on a bright background is the background's own shades, reversed.
        role, level = (paper, _SHADES - 1 - shades) if IS_INK[paper] else (ink & ~BOLD, shades)
        if role >= Role.WALL:  # the colour table has no room for shades of these
            target[shades >= _SHADES // 3] = ink & ~BOLD
            return end
        first_shade = np.uint8(len(Role) + _SHADES * max(role - Role.RULE, 0))
        np.copyto(target, first_shade + level, where=shades > 0)
        return end

    def paragraph(
        self, x: int, y: int, width: int, text: str, size: int, ink: int, lines: int
    ) -> None:
        """Write text wrapped to a width, on at most so many lines."""
        left, space = x, size // 4
        for word in text.split():
            if x > left and x + text_width(word, size) > left + width:
                x, y, lines = left, y + size * 4 // 3, lines - 1
            if lines > 0:
                x = self.write(x, y, word, size, ink) + space

    def paste(self, raster: Raster, x: int, y: int) -> None:
        """Draw a raster, with its labels where a terminal would put them."""
        height, width = raster.pixels.shape
        inner = RoleImage(width, height)
        inner.pixels[:] = raster.pixels
        for column, row, text, ink, paper in raster.all_texts():
            row = max(row, 0 if paper else -1)  # a tag above the picture moves down into it
            left, top = column * COLUMN_PIXELS, row * 2 * COLUMN_PIXELS
            if paper and len(text) > 1:
                inner.fill(left, top, len(text) * COLUMN_PIXELS, 2 * COLUMN_PIXELS, paper)
            if set(text) <= _ARMS.keys():
                for n, char in enumerate(text):
                    inner._draw_box_character(
                        left + n * COLUMN_PIXELS, top, _ARMS[char], ink & ~BOLD
                    )
            else:
                centred = left + (len(text) * COLUMN_PIXELS - text_width(text, 13)) // 2
                inner.write(centred, top - 1, text, 13, ink, paper)
        self.pixels[y : y + height, x : x + width] = inner.pixels

    def _draw_box_character(self, x: int, y: int, arms: str, role: int) -> None:
        half = COLUMN_PIXELS // 2
        boxes = {
            "l": (0, COLUMN_PIXELS, half + 1, 1),
            "r": (half, COLUMN_PIXELS, half, 1),
            "u": (half, 0, 1, COLUMN_PIXELS),
            "d": (half, COLUMN_PIXELS, 1, COLUMN_PIXELS),
        }
        for left, top, width, height in map(boxes.__getitem__, arms):
            self.fill(x + left, y + top, width, height, role)
