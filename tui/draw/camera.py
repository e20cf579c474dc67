"""Where the picture is seen from. The world is measured in the puzzle's own cells."""

from math import floor
from typing import NamedTuple

from solvers.grids.points import Extent

Size = tuple[int, int]  # width and height in pixels; a character is one wide and two high


class Box(NamedTuple):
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

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class Camera(NamedTuple):
    """The world's point at the centre, and the pixels to a cell; `characters` shows # . O."""

    x: float
    y: float
    scale: float
    characters: bool = False

    def lowered(self, pixels: int) -> "Camera":
        """For a screen that has so many more pixels above the view."""
        return self._replace(y=self.y - pixels / 2 / self.scale) if pixels else self


def fit(box: Box, size: Size, *, crisp: bool = True, most: float = 12) -> Camera:
    """The whole box, as large as it goes. A crisp view gives every cell equally many pixels."""
    scale = min(max(size[0], 1) / box.width, max(size[1], 1) / box.height, most)
    if scale >= (1 if crisp else 3):
        scale = floor(scale)
    return Camera(*box.centre, scale)


def follow(focus: Box, world: Box, size: Size) -> Camera:
    """The whole world if a pixel a cell allows; otherwise the page of it that holds the focus."""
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
    """Part of the way between two cameras, with the edges of the view moving evenly."""
    if t <= 0 or t >= 1 or start == end:
        return start if t <= 0 else end
    return Camera(
        start.x + (end.x - start.x) * t,
        start.y + (end.y - start.y) * t,
        1 / (1 / start.scale + (1 / end.scale - 1 / start.scale) * t),
    )
