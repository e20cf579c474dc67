"""An image whose pixels are roles, with smooth lettering. It needs Pillow, but no system font."""

from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solvers.words import printable
from tui.draw.cells import BOLD
from tui.draw.palette import Palette
from tui.draw.raster import Raster
from tui.draw.roles import IS_INK, Role, Roles

CELL = 8  # pixels across one character; it is twice as tall
_SHADES = 8  # of each role, fading into the background, for the edges of letters
# These are not in Pillow's font. An edge's tag does without its arrow.
_PLAIN = str.maketrans("×–·▲►▼◄●■□", "x-|^>v<o#o", "→←↑↓") | {ord("…"): "...", ord("∞"): "inf"}
_ARMS = {"─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu"}


def colours_of(palette: Palette) -> bytes:
    """The image's colour table: the roles, and then each ink's shades."""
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
    """How much of each pixel the text covers, from 0 to the last shade."""
    text = printable(text).translate(_PLAIN)
    mask = Image.new("L", (int(_font(size).getlength(text)) + 1, size * 4 // 3))
    ImageDraw.Draw(mask).text((0, 0), text, 255, _font(size))
    return np.asarray(np.asarray(mask) // (256 // _SHADES), np.uint8)


def length_of(text: str, size: int) -> int:
    return int(_shades(text, size).shape[1])


class RoleImage:
    def __init__(self, width: int, height: int) -> None:
        self.pixels: Roles = np.full((height, width), Role.PANEL, np.uint8)

    def fill(self, x: int, y: int, width: int, height: int, role: int) -> None:
        self.pixels[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = role

    def write(self, x: int, y: int, text: str, size: int, ink: int, paper: int = 0) -> int:
        """Write one line, clipped to the image, and return where it ends."""
        shades = _shades(text, size)
        end = x + length_of(text, size)
        target = self.pixels[max(y, 0) : max(y + len(shades), 0), max(x, 0) : max(end, 0)]
        shades = shades[max(-y, 0) :, max(-x, 0) :][: len(target), : target.shape[1]]
        role, level = (paper, _SHADES - 1 - shades) if IS_INK[paper] else (ink & ~BOLD, shades)
        if role >= Role.WALL:  # the colour table has no room for shades of these
            target[shades >= _SHADES // 3] = ink & ~BOLD
            return end
        np.copyto(
            target,
            level + np.uint8(len(Role) + _SHADES * max(role - Role.RULE, 0)),
            where=shades > 0,
        )
        return end

    def paragraph(
        self, x: int, y: int, width: int, text: str, size: int, ink: int, lines: int
    ) -> None:
        left, space = x, size // 4
        for word in text.split():
            if x > left and x + length_of(word, size) > left + width:
                x, y, lines = left, y + size * 4 // 3, lines - 1
            if lines > 0:
                x = self.write(x, y, word, size, ink) + space

    def paste(self, raster: Raster, x: int, y: int) -> None:
        """A picture, with its labels in the places that characters would have."""
        height, width = raster.pixels.shape
        inner = RoleImage(width, height)
        inner.pixels[:] = raster.pixels
        for column, row, text, ink, paper in raster.all_texts():
            left, top = column * CELL, max(row, -(paper == 0)) * 2 * CELL
            if paper and len(text) > 1:
                inner.fill(left, top, len(text) * CELL, 2 * CELL, paper)
            if set(text) <= _ARMS.keys():
                for n, char in enumerate(text):
                    inner._arms(left + n * CELL, top, _ARMS[char], ink & ~BOLD)
            else:
                centred = left + (len(text) * CELL - length_of(text, 13)) // 2
                inner.write(centred, top - 1, text, 13, ink, paper)
        self.pixels[y : y + height, x : x + width] = inner.pixels

    def _arms(self, x: int, y: int, arms: str, role: int) -> None:
        half = CELL // 2
        boxes = {
            "l": (0, CELL, half + 1, 1),
            "r": (half, CELL, half, 1),
            "u": (half, 0, 1, CELL),
            "d": (half, CELL, 1, CELL),
        }
        for left, top, width, height in map(boxes.__getitem__, arms):
            self.fill(x + left, y + top, width, height, role)
