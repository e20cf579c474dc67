"""A picture of roles, drawn on in world coordinates through a camera."""

from collections.abc import Callable
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tui.drawing.camera import Box, Camera, Size
from tui.drawing.motion import Floats
from tui.drawing.roles import Role, Roles

Shader = Callable[[Floats, Floats], Roles]  # (ys as a column, xs as a row) → roles


class Label(NamedTuple):
    """Text over the picture, by character column and row."""

    x: int
    y: int
    text: str
    ink: int
    paper: int


class Surface:
    """Only pixels on screen are ever computed, so the world's size costs nothing.

    `density` is the number of pixels across one character: 1 for half blocks, 2 for braille, and
    more for an image.
    """

    def __init__(
        self, size: Size, camera: Camera, density: int = 1, paper: Role = Role.VOID
    ) -> None:
        self.camera, self.density = camera, density
        self.scale = camera.scale * density
        self.pixels: Roles = np.full((size[1] * density, size[0] * density), paper, np.uint8)
        # Snapped to whole characters, so that a still picture does not shimmer.
        self.left = density * round(camera.x * camera.scale - size[0] / 2)
        self.top = 2 * density * round((camera.y * camera.scale - size[1] / 2) / 2)
        self.labels: list[Label] = []

    @property
    def seen(self) -> Box:
        height, width = self.pixels.shape
        return Box(*(value / self.scale for value in (self.left, self.top, width, height)))

    def character_at(self, x: float, y: float) -> tuple[int, int]:
        """The column and row of the character over a point of the world."""
        across, down = x * self.scale - self.left, y * self.scale - self.top
        return floor(across / self.density), floor(down / self.density / 2)

    def point_at(self, column: int, row: int) -> tuple[float, float]:
        """The point of the world under a character."""
        across, down = (column + 0.5) * self.density, (2 * row + 0.9) * self.density
        return (across + self.left) / self.scale, (down + self.top) / self.scale

    def _window(self, box: Box) -> tuple[slice, slice]:
        """The pixels whose centres are in the box; never fewer than one, unless off screen."""
        spans = []
        for axis, origin in enumerate((self.top, self.left)):
            start = box[1 - axis] * self.scale - origin
            first = ceil(start - 0.5)
            last = max(ceil(start + box[3 - axis] * self.scale - 0.5), first + 1)
            size = self.pixels.shape[axis]
            spans.append(slice(min(max(first, 0), size), min(max(last, 0), size)))
        return spans[0], spans[1]

    def fill(self, box: Box, role: Role) -> None:
        self.pixels[self._window(box)] = role

    def outline(self, box: Box, role: Role) -> None:
        """A thin line just outside the box."""
        thin = max(1, self.density // 2) / self.scale
        left, top, width, height = box.grown(thin)
        for y in (top, top + height - thin):
            self.fill(Box(left, y, width, thin), role)
        for x in (left, left + width - thin):
            self.fill(Box(x, top, thin, height), role)

    def paint(self, box: Box, shader: Shader) -> None:
        """Ask the shader for every pixel in the box. CLEAR leaves a pixel as it is."""
        rows, cols = self._window(box)
        ys = (np.arange(rows.start, rows.stop) + 0.5 + float(self.top)) / self.scale
        xs = (np.arange(cols.start, cols.stop) + 0.5 + float(self.left)) / self.scale
        if len(ys) and len(xs):
            roles = shader(ys[:, None], xs[None, :])
            np.copyto(self.pixels[rows, cols], roles, "unsafe", where=roles != 0)

    def blit(self, roles: Roles, x: float, y: float, matrix: Floats | None = None) -> None:
        """Draw a grid with its top left at x, y, turned about its centre by the matrix."""
        height, width = roles.shape
        centre_x, centre_y = x + width / 2, y + height / 2
        matrix = np.eye(2) if matrix is None else matrix
        (a, b), (c, d) = matrix.tolist()
        determinant = a * d - b * c
        if abs(determinant) < 1e-3 or not roles.size:  # edge-on
            return

        def shader(ys: Floats, xs: Floats) -> Roles:
            down, across = (ys - centre_y) / determinant, (xs - centre_x) / determinant
            rows = d * down - b * across if b else d * down
            cols = a * across - c * down if c else a * across
            return sample(roles, rows + height / 2, cols + width / 2)

        tall, wide = abs(a) * height + abs(b) * width, abs(c) * height + abs(d) * width
        self.paint(Box(centre_x - wide / 2, centre_y - tall / 2, wide, tall), shader)

    def dots(self, xs: ArrayLike, ys: ArrayLike, role: Role) -> None:
        """Fill these cells. However far away the camera is, each shows as at least a pixel."""
        side = max(1, round(self.scale), self.density // 2)
        height, width = self.pixels.shape
        cols = np.floor((np.asarray(xs) + 0.5) * self.scale - float(self.left) - side / 2 + 0.5)
        rows = np.floor((np.asarray(ys) + 0.5) * self.scale - float(self.top) - side / 2 + 0.5)
        seen = (cols > -side) & (cols < width) & (rows > -side) & (rows < height)
        spread = np.arange(side)
        down = np.clip(rows[seen].astype(int)[:, None] + spread, 0, height - 1)
        across = np.clip(cols[seen].astype(int)[:, None] + spread, 0, width - 1)
        self.pixels[down[:, :, None], across[:, None, :]] = role

    def label(
        self, x: float, y: float, text: str, ink: int, paper: int = 0, *, anchor: float = 0.5
    ) -> None:
        """Put text at a point: `anchor` 0 starts there, 0.5 is centred and 1 ends there."""
        column, row = self.character_at(x, y)
        self.write(column - floor(len(text) * anchor), row, text, ink, paper)

    def write(self, column: int, row: int, text: str, ink: int, paper: int = 0) -> None:
        """Put text at a character."""
        self.labels.append(Label(column, row, text, int(ink), int(paper)))


def sample(roles: Roles, rows: Floats, cols: Floats) -> Roles:
    """The grid's roles at these positions, and CLEAR outside it."""
    height, width = roles.shape
    inside = ((rows >= 0) & (rows < height)) & ((cols >= 0) & (cols < width))
    picked = roles[rows.clip(0, height - 1).astype(int), cols.clip(0, width - 1).astype(int)]
    return np.asarray(picked * inside)
