"""Cameras: which part of a picture is on screen.

Pictures use world coordinates, in which each cell of the puzzle is one unit square.
"""

from math import floor
from typing import NamedTuple

from solvers.grids.points import Extent

Size = tuple[int, int]  # width and height in pixels; a character is one wide and two high


class Box(NamedTuple):
    """A rectangle in world coordinates."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def of(cls, extent: Extent) -> "Box":
        """Return the box that just covers a rectangle of cells."""
        top, left = extent.low
        return cls(left, top, extent.width, extent.height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def joined(self, other: "Box") -> "Box":
        """Return the smallest box that holds both."""
        left, top = min(self.left, other.left), min(self.top, other.top)
        right = max(it.left + it.width for it in (self, other))
        return Box(left, top, right - left, max(it.top + it.height for it in (self, other)) - top)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class Camera(NamedTuple):
    """A position and a scale from which the world is seen."""

    #: The point of the world at the centre of the screen.
    x: float
    y: float
    #: Columns of text per cell of the world.
    scale: float
    #: Whether cells are shown as their own characters, such as `#` and `.`.
    characters: bool = False

    def lowered(self, pixels: int) -> "Camera":
        """Return the same view for a screen that has so many extra pixels at the top."""
        return self._replace(y=self.y - pixels / 2 / self.scale) if pixels else self


def fit(box: Box, size: Size, *, crisp: bool = True, most: float = 12) -> Camera:
    """Return the closest camera that shows the whole box, with a scale of at most `most`.

    If it is `crisp`, the scale is a whole number, so that every cell has equally many pixels.
    """
    scale = min(max(size[0], 1) / box.width, max(size[1], 1) / box.height, most)
    if scale >= (1 if crisp else 3):
        scale = floor(scale)
    return Camera(*box.centre, scale)


def follow(focus: Box, world: Box, size: Size) -> Camera:
    """Return a camera on the whole world if it fits at a pixel per cell, or else on the focus."""
    whole = fit(world, size)
    if whole.scale >= 1:
        return whole
    scale = min(1, fit(focus, size).scale)
    centre = []
    for axis in (0, 1):
        seen, start, length = size[axis] / scale, world[axis], world[axis + 2]
        # Moving by pages keeps the picture still for several steps at a time.
        page = max((seen - focus[axis + 2]) * 0.7, 1)
        offset = round((focus.centre[axis] - start - seen / 2) / page) * page
        offset = min(max(offset, 0), length - seen) if length > seen else (length - seen) / 2
        centre.append(start + offset + seen / 2)
    return Camera(centre[0], centre[1], scale)


def blend(start: Camera, end: Camera, t: float) -> Camera:
    """Return a camera between two others, such that the edges of the view move evenly."""
    if t <= 0 or t >= 1 or start == end:
        return start if t <= 0 else end
    return Camera(
        start.x + (end.x - start.x) * t,
        start.y + (end.y - start.y) * t,
        1 / (1 / start.scale + (1 / end.scale - 1 / start.scale) * t),
    )
