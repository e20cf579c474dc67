"""The mapping from the world to the screen, and the part of it that a scene may know."""

from dataclasses import dataclass
from functools import cached_property
from math import floor

from tui.draw.camera import Box, Camera, Size, fit
from tui.draw.cells import Cells
from tui.draw.glyphs import size_of


@dataclass(frozen=True)
class Sight:
    """What a scene knows of the screen, to size its lines and labels and to skip what is hidden."""

    #: Columns of text per cell. A row of text is as tall as two columns are wide.
    scale: float
    #: Pixels across a column: 1 for half blocks, 2 for braille, and more for an image.
    density: int = 1
    #: The part of the world in view, or None for all of it.
    seen: Box | None = None
    #: Whether cells will be covered by their own characters.
    characters: bool = False

    @property
    def resolution(self) -> float:
        """Pixels per cell."""
        return self.scale * self.density

    @property
    def thin(self) -> float:
        """The width of a thin line, in cells."""
        return max(1, self.density // 2) / self.resolution

    def shows(self, box: Box) -> bool:
        """Return whether any of the box is on screen."""
        seen = self.seen
        return seen is None or (
            -box.width < box.left - seen.left < seen.width
            and -box.height < box.top - seen.top < seen.height
        )


@dataclass(frozen=True)
class Lens:
    """A camera on a screen of some size, which converts between world and screen positions.

    `left` and `top` give the screen's corner, in pixels from the world's origin.
    """

    camera: Camera
    size: Size
    density: int = 1

    @classmethod
    def on(cls, cells: Cells, view: Box | Camera) -> "Lens":
        """Return a lens for half blocks on these cells, from a camera or from a box to fit."""
        size = size_of(cells)
        return cls(fit(view, size) if isinstance(view, Box) else view, size)

    @cached_property
    def resolution(self) -> float:
        return self.camera.scale * self.density

    # Both are snapped to whole characters, so that a still picture does not shimmer.
    @cached_property
    def left(self) -> int:
        return self.density * round(self.camera.x * self.camera.scale - self.size[0] / 2)

    @cached_property
    def top(self) -> int:
        return 2 * self.density * round((self.camera.y * self.camera.scale - self.size[1] / 2) / 2)

    @property
    def seen(self) -> Box:
        """The part of the world that is on screen."""
        width, height = (length * self.density for length in self.size)
        return Box(*(value / self.resolution for value in (self.left, self.top, width, height)))

    @property
    def sight(self) -> Sight:
        return Sight(self.camera.scale, self.density, self.seen, self.camera.characters)

    def character_at(self, x: float, y: float) -> tuple[int, int]:
        """Return the column and row of the character over a point of the world."""
        across, down = x * self.resolution - self.left, y * self.resolution - self.top
        return floor(across / self.density), floor(down / self.density / 2)

    def point_at(self, column: int, row: int) -> tuple[float, float]:
        """Return the point of the world under a character."""
        across, down = (column + 0.5) * self.density, (2 * row + 0.9) * self.density
        return (across + self.left) / self.resolution, (down + self.top) / self.resolution
