"""Pictures, as layers of plain data in world coordinates."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.grids.arrays import Bits
from tui.draw.camera import Box
from tui.draw.legend import Legend
from tui.draw.motion import Floats
from tui.draw.roles import Role, Roles


@dataclass(frozen=True, eq=False)
class Bitmap:
    """A grid of roles with its top left at x, y. A CLEAR cell is transparent."""

    roles: Roles
    x: float = 0
    y: float = 0
    #: Acts on (row, column), about the grid's centre.
    matrix: Floats | None = None
    #: The share of each cell, at its right and at its bottom, that is left clear.
    grout: float = 0
    #: The cells that have a × written on them.
    crosses: Bits | None = None

    def __post_init__(self) -> None:
        self.roles.flags.writeable = False  # since pictures share it


@dataclass(frozen=True, eq=False)
class Points:
    """Single cells, each a (row, column). At any scale, each covers at least a pixel."""

    cells: NDArray[Any]
    role: Role


@dataclass(frozen=True)
class Fill:
    """A filled box, which covers at least a pixel each way."""

    box: Box
    role: Role


@dataclass(frozen=True)
class Outline:
    """A thin line just outside a box."""

    box: Box
    role: Role


@dataclass(frozen=True)
class Polygon:
    """A filled convex shape, by the x and y of its corners in order."""

    corners: tuple[tuple[float, float], ...]
    role: Role


class Label(NamedTuple):
    """Text above all other kinds of layer. Its ink may have BOLD added."""

    x: float
    y: float
    text: str
    ink: int
    paper: int = Role.CLEAR
    #: 0 starts at the point, 0.5 is centred on it and 1 ends there.
    anchor: float = 0.5


@dataclass(frozen=True, eq=False)
class Writing:
    """A short text in the middle of each of many cells, in an ink that suits what lies there.

    Each of `cells` is a (row, column). Each character of `texts` must be one column wide.
    """

    cells: NDArray[Any]
    texts: NDArray[np.str_]


Layer = Bitmap | Points | Fill | Outline | Polygon | Label | Writing


@dataclass(frozen=True)
class Picture:
    """Layers from the bottom up, with a caption or a legend that stays at the top of the screen."""

    layers: tuple[Layer, ...] = ()
    caption: str = ""
    legend: Legend = ()

    def with_layers(self, *layers: Layer) -> "Picture":
        return Picture(self.layers + layers, self.caption, self.legend)
