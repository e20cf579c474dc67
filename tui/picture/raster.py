"""The one way from a picture to pixels. Only those on screen are computed."""

from collections.abc import Iterable
from math import ceil, floor
from typing import NamedTuple, assert_never

import numpy as np

from tui.drawing.camera import Box
from tui.drawing.cells import Cells
from tui.drawing.glyphs import draw_pixels
from tui.drawing.motion import Floats
from tui.drawing.palette import Palette
from tui.drawing.roles import Role, Roles
from tui.picture.layers import Bitmap, Fill, Label, Layer, Outline, Picture, Points, Polygon
from tui.picture.sight import Lens


class Text(NamedTuple):
    """A label at its character."""

    column: int
    row: int
    text: str
    ink: int
    paper: int


class Raster(NamedTuple):
    """A picture as seen through a lens: a role for each pixel, and the text over them."""

    lens: Lens
    pixels: Roles
    texts: tuple[Text, ...]

    def draw(self, cells: Cells, palette: Palette) -> None:
        """As characters, on cells of the lens's size."""
        draw_pixels(self.pixels, cells, palette, magnified=self.lens.resolution >= 2)
        for text in self.texts:
            cells.write(*text)


def rasterise(picture: Picture, lens: Lens, paper: Role = Role.VOID) -> Raster:
    surface, texts = _Surface(lens, paper), []
    for layer in picture.layers:
        match layer:
            case Bitmap():
                surface.bitmap(layer)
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
                texts.append(Text(column, row, layer.text, int(layer.ink), int(layer.paper)))
            case _:
                assert_never(layer)
    if picture.caption:
        texts.append(Text(1, 0, picture.caption, Role.DIM, Role.VOID))
    return Raster(lens, surface.pixels, tuple(texts))


def draw_inset(
    cells: Cells, layers: Iterable[Layer], lens: Lens, palette: Palette, paper: Role = Role.PANEL
) -> None:
    """A small picture in a panel."""
    rasterise(Picture(tuple(layers)), lens, paper).draw(cells, palette)


class _Surface:
    def __init__(self, lens: Lens, paper: Role) -> None:
        self.lens, self.scale = lens, lens.resolution
        shape = lens.size[1] * lens.density, lens.size[0] * lens.density
        self.pixels: Roles = np.full(shape, paper, np.uint8)

    def _window(self, box: Box) -> tuple[slice, slice]:
        """The pixels whose centres are in the box; never fewer than one, unless off screen."""
        spans = []
        for axis, origin in enumerate((self.lens.top, self.lens.left)):
            start = box[1 - axis] * self.scale - origin
            first = ceil(start - 0.5)
            last = max(ceil(start + box[3 - axis] * self.scale - 0.5), first + 1)
            size = self.pixels.shape[axis]
            spans.append(slice(min(max(first, 0), size), min(max(last, 0), size)))
        return spans[0], spans[1]

    def _within(self, box: Box) -> tuple[Roles, Floats, Floats]:
        """The box's pixels, and their centres in the world: ys as a column and xs as a row."""
        rows, cols = self._window(box)
        ys = (np.arange(rows.start, rows.stop) + 0.5 + float(self.lens.top)) / self.scale
        xs = (np.arange(cols.start, cols.stop) + 0.5 + float(self.lens.left)) / self.scale
        return self.pixels[rows, cols], ys[:, None], xs[None, :]

    def fill(self, box: Box, role: Role) -> None:
        self.pixels[self._window(box)] = role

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
        at = rows.clip(0, height - 1).astype(int), cols.clip(0, width - 1).astype(int)
        roles = layer.roles[at]
        np.copyto(pixels, roles, where=inside & (roles != 0))

    def points(self, layer: Points) -> None:
        lens, (xs, ys) = self.lens, layer.cells.T
        side = max(1, round(self.scale), lens.density // 2)
        height, width = self.pixels.shape
        cols = np.floor((xs + 0.5) * self.scale - float(lens.left) - side / 2 + 0.5)
        rows = np.floor((ys + 0.5) * self.scale - float(lens.top) - side / 2 + 0.5)
        seen = (cols > -side) & (cols < width) & (rows > -side) & (rows < height)
        spread = np.arange(side)
        down = np.clip(rows[seen].astype(int)[:, None] + spread, 0, height - 1)
        across = np.clip(cols[seen].astype(int)[:, None] + spread, 0, width - 1)
        self.pixels[down[:, :, None], across[:, None, :]] = layer.role
