"""Rasterising: from a picture's layers to the pixels that are on screen."""

from collections.abc import Iterable, Iterator
from math import ceil, floor
from typing import NamedTuple, assert_never

import numpy as np

from solvers.grids.arrays import Ints
from tui.draw.camera import Box
from tui.draw.cells import BOLD, Cells
from tui.draw.glyphs import draw_pixels
from tui.draw.layers import (
    Bitmap,
    Fill,
    Label,
    Layer,
    Outline,
    Picture,
    Points,
    Polygon,
    Writing,
)
from tui.draw.legend import Legend, Swatch, lay_out
from tui.draw.motion import Floats
from tui.draw.palette import Palette
from tui.draw.roles import INK_ON, IS_INK, Role, Roles
from tui.draw.sight import Lens


class PlacedText(NamedTuple):
    """A label, at its position on screen."""

    column: int
    row: int
    text: str
    ink: int
    paper: int


class Characters(NamedTuple):
    """The characters of a `Writing` layer, as codes, each at its position on screen."""

    rows: Ints
    columns: Ints
    codes: Ints


class Raster(NamedTuple):
    """A picture as seen through a lens: a role for each pixel, and the text over them."""

    lens: Lens
    pixels: Roles
    texts: tuple[PlacedText, ...]
    characters: tuple[Characters, ...] = ()
    legend: tuple[PlacedText, ...] = ()

    @property
    def legend_rows(self) -> int:
        return self.legend[-1].row + 1 if self.legend else 0

    def _roles_under(self, characters: Characters) -> Roles:
        density = self.lens.density
        return self.pixels[2 * density * characters.rows, density * characters.columns]

    def all_texts(self) -> Iterator[PlacedText]:
        """Yield every label and character, for a display that has no cells."""
        for characters in self.characters:
            for row, column, code, paper in np.stack(
                [*characters, self._roles_under(characters)]
            ).T.tolist():
                yield PlacedText(column, row, chr(code), int(INK_ON[paper]), paper)
        yield from self.texts + self.legend

    def draw(self, cells: Cells, palette: Palette) -> None:
        """Draw the raster on cells of the lens's size."""
        draw_pixels(self.pixels, cells, palette, magnified=self.lens.resolution >= 2)
        for characters in self.characters:
            at, papers = (characters.rows, characters.columns), self._roles_under(characters)
            cells.chars[at] = characters.codes
            if palette.depth != "none":
                cells.inks[at], cells.papers[at] = INK_ON[papers], papers
        for text in self.texts + self.legend:
            cells.write(*text)


def rasterise(picture: Picture, lens: Lens, paper: Role = Role.VOID) -> Raster:
    surface, texts = _Surface(lens, paper), list[PlacedText]()
    writings = []
    for layer in picture.layers:
        match layer:
            case Bitmap():
                surface.bitmap(layer)
                texts += _crosses(layer, lens)
            case Points():
                surface.points(layer)
            case Fill():
                surface.fill(layer.box, layer.role)
            case Outline():
                surface.outline(layer)
            case Polygon():
                surface.polygon(layer)
            case Label():
                column, row = lens.character_at(layer.x, layer.y)
                column -= floor(len(layer.text) * layer.anchor)
                texts.append(PlacedText(column, row, layer.text, int(layer.ink), int(layer.paper)))
            case Writing():
                writings.append(layer)
            case _:
                assert_never(layer)
    if picture.caption:
        texts.append(PlacedText(1, 0, picture.caption, Role.DIM, Role.VOID))
    legend = surface.legend(picture.legend)
    first_row = legend[-1].row + 1 if legend else 0
    characters = tuple(_characters(writing, lens, first_row) for writing in writings)
    clear = tuple(text for text in texts if not 0 <= text.row < first_row)
    return Raster(lens, surface.pixels, clear, characters, legend)


def _crosses(bitmap: Bitmap, lens: Lens) -> Iterable[PlacedText]:
    for row, col in np.argwhere(bitmap.crosses).tolist() if bitmap.crosses is not None else ():
        paper = int(bitmap.roles[row, col])
        place = lens.character_at(bitmap.x + col + 0.45, bitmap.y + row + 0.45)
        yield PlacedText(*place, "×", (Role.VOID if IS_INK[paper] else Role.BRIGHT) + BOLD, paper)


def _characters(writing: Writing, lens: Lens, first_row: int) -> Characters:
    """Centre each text on its cell, and keep the characters that are on screen."""
    texts, scale = np.ascontiguousarray(writing.texts), lens.camera.scale
    codes = texts.view(np.uint32).reshape(len(texts), texts.itemsize // 4).astype(np.int64)
    ys, xs = writing.cells.T
    starts = xs * scale - lens.left / lens.density + (scale - (codes > 0).sum(axis=1)) / 2
    columns = np.floor(starts + 0.01).astype(np.int64)[:, None] + np.arange(codes.shape[1])
    middles = ((ys + 0.49) * scale - lens.top / lens.density) // 2
    rows = np.broadcast_to(middles.astype(np.int64)[:, None], codes.shape)
    seen = (codes > 0) & (columns >= 0) & (columns < lens.size[0])
    seen &= (rows >= first_row) & (rows < lens.size[1] // 2)
    return Characters(rows[seen], columns[seen], codes[seen])


def draw_inset(
    cells: Cells, layers: Iterable[Layer], lens: Lens, palette: Palette, paper: Role = Role.PANEL
) -> None:
    """Draw layers as a small picture, such as one in a panel."""
    rasterise(Picture(tuple(layers)), lens, paper).draw(cells, palette)


def _indices(places: Floats, size: int) -> Ints:
    return np.minimum(np.maximum(places, 0), size - 1).astype(np.int64)  # quicker than `clip`


def _span(start: float, length: float, size: int) -> slice:
    """Return the pixels on one axis whose centres are in a range: at least one, if on screen."""
    first = ceil(start - 0.5)
    last = max(ceil(start + length - 0.5), first + 1)
    return slice(min(max(first, 0), size), min(max(last, 0), size))


class _Surface:
    """The pixels being drawn, with a method for each kind of layer."""

    def __init__(self, lens: Lens, paper: Role) -> None:
        self.lens, self.scale = lens, lens.resolution
        shape = lens.size[1] * lens.density, lens.size[0] * lens.density
        self.pixels: Roles = np.full(shape, int(paper), np.uint8)

    def _window(self, box: Box) -> tuple[slice, slice]:
        """Return the slices of the pixels that a box covers."""
        (left, top, wide, tall), (height, width), scale = box, self.pixels.shape, self.scale
        rows = _span(top * scale - self.lens.top, tall * scale, height)
        return rows, _span(left * scale - self.lens.left, wide * scale, width)

    def _within(self, box: Box) -> tuple[Roles, Floats, Floats]:
        """Return a box's pixels, and their centres in the world: ys as a column, xs as a row."""
        rows, cols = self._window(box)
        ys = (np.arange(rows.start, rows.stop) + 0.5 + float(self.lens.top)) / self.scale
        xs = (np.arange(cols.start, cols.stop) + 0.5 + float(self.lens.left)) / self.scale
        return self.pixels[rows, cols], ys[:, None], xs[None, :]

    def fill(self, box: Box, role: Role) -> None:
        self.pixels[self._window(box)] = int(role)  # numpy is slow to take an enum

    def legend(self, legend: Legend) -> tuple[PlacedText, ...]:
        """Draw the swatches as pixels, so that they look like the cells. Return the texts."""
        wide, tall, texts = self.lens.density, 2 * self.lens.density, []
        parts = lay_out(legend, self.lens.size[0])
        if parts:
            self.pixels[: (parts[-1][1] + 1) * tall] = Role.VOID
        for column, row, part in parts:
            if isinstance(part, Swatch):
                for x, role in enumerate(part.roles, column):
                    self.pixels[row * tall : (row + 1) * tall, x * wide : (x + 1) * wide] = role
            else:
                texts.append(PlacedText(column, row, *part, Role.CLEAR))
        return tuple(texts)

    def outline(self, layer: Outline) -> None:
        thin = self.lens.sight.thin
        left, top, width, height = layer.box.grown(thin)
        for y in (top, top + height - thin):
            self.fill(Box(left, y, width, thin), layer.role)
        for x in (left, left + width - thin):
            self.fill(Box(x, top, thin, height), layer.role)

    def polygon(self, layer: Polygon) -> None:
        corners = np.array(layer.corners, float)
        pixels, ys, xs = self._within(Box(*corners.min(axis=0), *np.ptp(corners, axis=0)))
        sides = np.array(
            [
                (to_x - x) * (ys - y) - (to_y - y) * (xs - x)
                for (x, y), (to_x, to_y) in zip(corners, np.roll(corners, 1, axis=0), strict=True)
            ]
        )
        pixels[(sides >= 0).all(axis=0) | (sides <= 0).all(axis=0)] = layer.role

    def bitmap(self, layer: Bitmap) -> None:
        height, width = layer.roles.shape
        (a, b), (c, d) = ((1, 0), (0, 1)) if layer.matrix is None else layer.matrix.tolist()
        determinant = a * d - b * c
        if abs(determinant) < 1e-3 or not layer.roles.size:  # edge-on
            return
        x, y = layer.x + width / 2, layer.y + height / 2
        tall, wide = abs(a) * height + abs(b) * width, abs(c) * height + abs(d) * width
        pixels, ys, xs = self._within(Box(x - wide / 2, y - tall / 2, wide, tall))
        if not pixels.size:
            return
        if layer.matrix is None:
            rows, cols = ys - layer.y, xs - layer.x
        else:
            down, across = (ys - y) / determinant, (xs - x) / determinant
            rows = (d * down - b * across if b else d * down) + height / 2
            cols = (a * across - c * down if c else a * across) + width / 2
        inside = ((rows >= 0) & (rows < height)) & ((cols >= 0) & (cols < width))
        if layer.grout:
            inside &= (rows % 1 < 1 - layer.grout) & (cols % 1 < 1 - layer.grout)
        if b or c:
            roles = layer.roles[_indices(rows, height), _indices(cols, width)]
        else:  # upright, so whole rows and columns can be taken, which is much quicker
            roles = layer.roles.take(rows[:, 0].astype(int), 0, mode="clip")
            roles = roles.take(cols[0].astype(int), 1, mode="clip")
        np.copyto(pixels, roles, where=inside & (roles != 0))

    def points(self, layer: Points) -> None:
        lens, (ys, xs) = self.lens, layer.cells.T
        side = max(1, round(self.scale), lens.density // 2)
        height, width = self.pixels.shape
        cols = np.floor((xs + 0.5) * self.scale - float(lens.left) - side / 2 + 0.5)
        rows = np.floor((ys + 0.5) * self.scale - float(lens.top) - side / 2 + 0.5)
        seen = (cols > -side) & (cols < width) & (rows > -side) & (rows < height)
        spread = np.arange(side)
        down = _indices(rows[seen][:, None] + spread, height)
        across = _indices(cols[seen][:, None] + spread, width)
        self.pixels[down[:, :, None], across[:, None, :]] = int(layer.role)
