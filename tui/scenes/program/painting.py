"""A map or a set of cells as it is painted: an ink and a text for each cell, and its key."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.caching import run_cache
from solvers.debugger.views.layers import CellsLayer, Composition, GridLayer
from solvers.grids.arrays import Ints
from solvers.grids.grid import Grid
from tui.draw.cells import width_of
from tui.draw.legend import Part, Swatch
from tui.draw.roles import HEAT, Role, Roles
from tui.scenes.program.heat import Scale, number_text, scale_of
from tui.scenes.program.inks import inks_of, kind_roles, set_inks

_GREYS = (Role.SLOT, Role.RULE, Role.IDLE, Role.WALL)  # the ramp for what lies under other cells
_BLANKS = (".", " ", "", "None")
_FEW = 3  # different numbers, up to which they are kinds of cell and not amounts
_KEYED, _WIDEST = 4, 7  # kinds that a legend lists, and columns that a cell's text may take


@dataclass(frozen=True, eq=False)
class PaintedLayer:
    """A map or a set of cells, with an ink for each cell, and its key in the legend.

    For a set, `roles` and `values` have an item for each of its `cells`. A map has no `cells`, and
    they are 2-D. `width` is the columns that a value needs, or 0 if the inks say it all.
    """

    name: str
    cells: Ints | None
    roles: Roles
    key: tuple[Part, ...]
    values: NDArray[Any] | None = None
    width: int = 0
    #: Whether each value is one character, or the code of one.
    is_lettered: bool = False

    @property
    def places(self) -> Ints:
        """The row and column of each value."""
        return np.indices(self.roles.shape).reshape(2, -1).T if self.cells is None else self.cells

    def texts(self, values: NDArray[Any], width: int) -> NDArray[np.str_]:
        """Return the texts of some of its values. One that is too long is marked, and never cut."""
        distinct, places = np.unique(values, return_inverse=True)
        texts = [self._text(value, width) for value in distinct.tolist()]
        fitting = [text if len(text) <= width else "+" for text in texts]
        return np.array(fitting, str)[places.reshape(values.shape)]

    def _text(self, value: Any, width: int) -> str:
        if self.is_lettered or isinstance(value, str):
            text = value if isinstance(value, str) else chr(value)
            # Anything else would break the columns, or be obeyed.
            return "".join(char if width_of(char) == 1 else "?" for char in text)
        return number_text(value, width)


def painted_layers(composition: Composition, program: Hashable) -> list[PaintedLayer]:
    """Paint the maps and sets, from the bottom up.

    Only the topmost numbers get the heat colours.
    """
    flat = [layer for layer in composition.layers if isinstance(layer, GridLayer | CellsLayer)]
    layers = [layer for layer in flat if not (isinstance(layer, GridLayer) and layer.is_beside)]
    sets = [layer for layer in layers if isinstance(layer, CellsLayer)]
    hot = next((layer for layer in sets[::-1] if _amounts(layer) is not None), None)
    area = max((layer.grid.ink.size for layer in layers if isinstance(layer, GridLayer)), default=0)
    # Numbers that cover the map would, in one ink, only hide it.
    grey = [s for s in sets if s is not hot and _amounts(s) is not None and 2 * len(s.cells) > area]
    plain = [s.name for s in sets if s is not hot and s not in grey and _kinds(s) is None]
    inks = set_inks(program, plain)
    painted = []
    for layer in layers:
        is_quiet = layer in grey or (layer is layers[0] and layer is not hot and len(layers) > 1)
        if isinstance(layer, GridLayer):
            painted.append(painted_map(layer.name, layer.grid, is_quiet=is_quiet))
        else:
            painted.append(_painted_cells(layer, inks.get(layer.name), is_quiet))
    return painted


@run_cache(16)
def painted_map(name: str, grid: Grid, *, is_quiet: bool) -> PaintedLayer:
    if grid.cells is None:
        return _plain(name, grid.dots, Role.WALL if is_quiet else Role.INK)
    values, ramp = grid.cells, _GREYS if is_quiet else HEAT
    distinct = np.unique(values)
    if grid.is_text and (scale := _heights(values, distinct)):
        ends = chr(int(scale.low)), chr(int(scale.high))
        roles = scale.roles(values, ramp)
        roles[(roles == Role.CLEAR) & grid.ink] = Role.DIM if is_quiet else Role.GOOD
        return PaintedLayer(
            name, None, roles, _ramp_key(name, ramp, ends), values, 1, is_lettered=True
        )
    if not grid.is_text and (len(distinct) > _FEW or not np.isin(distinct, range(-9, 10)).all()):
        return _heated(name, None, values, ramp)
    inks = inks_of(grid.inks, is_quiet=is_quiet)
    if Role.MERGED not in inks.values():  # the two blues are too alike at a pixel a cell
        inks = {kind: Role.MERGED if r is Role.OTHER_INK else r for kind, r in inks.items()}
    key = _kinds_key(name, {chr(k) if grid.is_text else number_text(k): r for k, r in inks.items()})
    width = 0 if len(inks) < 2 else 1 if grid.is_text else max(len(number_text(k)) for k in inks)
    return PaintedLayer(name, None, kind_roles(values, inks), key, values, width, grid.is_text)


def _heights(codes: Ints, distinct: Ints) -> Scale | None:
    """Return the scale of a map of heights: one with many digits or small letters."""
    for first, last, fewest in (("0", "9", _FEW + 1), ("a", "z", 10)):
        used = distinct[(distinct >= ord(first)) & (distinct <= ord(last))]
        if len(used) >= fewest and ((codes >= used[0]) & (codes <= used[-1])).mean() > 0.8:
            return Scale(int(used[0]), int(used[-1]))
    return None


@run_cache(16)
def _values(layer: CellsLayer) -> NDArray[Any] | None:
    """Return a dict's values as on or off, as amounts, or else as texts."""
    if layer.values is None or not len(layer.values):
        return None
    values = np.asarray(layer.values)
    if values.dtype.kind == "U" and np.isin(values, ("True", "False")).all():
        return np.asarray(values == "True")
    if values.dtype.kind in "bU":
        return values
    try:
        numbers = values.astype(float)
    except (TypeError, ValueError, OverflowError):
        return values.astype(str)
    # The first few of a dict of distances are 0 and 1 too.
    return numbers > 0 if len(numbers) > 8 and np.isin(numbers, (0, 1)).all() else numbers


def _amounts(layer: CellsLayer) -> NDArray[np.float64] | None:
    values = _values(layer)
    return values if values is not None and values.dtype.kind == "f" else None


@run_cache(16)
def _kinds(layer: CellsLayer) -> NDArray[np.str_] | None:
    """Return a dict's values, if they make a picture: single characters, or just a few words."""
    texts = _values(layer)
    if texts is None or texts.dtype.kind != "U":
        return None
    return texts if texts.itemsize == 4 or 1 < len(np.unique(texts)) <= _KEYED else None


@run_cache(16)
def _painted_cells(layer: CellsLayer, ink: Role | None, is_quiet: bool) -> PaintedLayer:
    if ink:
        painted_layer, values = _plain(layer.name, layer.cells, ink), _values(layer)
        if values is not None and values.dtype.kind == "b":
            painted_layer.roles[~values] = Role.CLEAR
        return painted_layer
    if (numbers := _amounts(layer)) is not None:
        return _heated(layer.name, layer.cells, numbers, _GREYS if is_quiet else HEAT)
    texts = _kinds(layer)
    assert texts is not None
    kinds = [kind for kind in np.unique(texts).tolist() if kind not in _BLANKS]
    inks, is_lettered = inks_of(kinds, is_quiet=is_quiet), texts.itemsize == 4
    width = 1 if is_lettered and len(kinds) > 1 else 0
    key = _kinds_key(layer.name, inks)
    return PaintedLayer(
        layer.name, layer.cells, kind_roles(texts, inks), key, texts, width, is_lettered
    )


def _plain(name: str, cells: Ints, ink: Role) -> PaintedLayer:
    key = Swatch((ink, ink)), (f" {name}", Role.TEXT)
    return PaintedLayer(name, cells, np.full(len(cells), ink, np.uint8), key)


def _heated(
    name: str, cells: Ints | None, values: NDArray[Any], ramp: tuple[Role, ...]
) -> PaintedLayer:
    numbers = values.astype(float)
    distinct = np.unique(numbers)
    scale = scale_of(distinct)
    finite = distinct[np.isfinite(distinct)]
    least = 1 if (finite == finite.round()).all() else 3
    width = min(max(least, *(len(number_text(end, 3)) for end in scale)), _WIDEST)
    key = _ramp_key(name, ramp, (number_text(scale.low), number_text(scale.high)))
    return PaintedLayer(name, cells, scale.roles(numbers, ramp), key, numbers, width)


def _ramp_key(name: str, ramp: tuple[Role, ...], ends: tuple[str, str]) -> tuple[Part, ...]:
    return (
        (f"{name} ", Role.TEXT),
        (f"{ends[0]} ", Role.DIM),
        Swatch(ramp),
        (f" {ends[1]}", Role.DIM),
    )


def _kinds_key(name: str, inks: dict[str, Role]) -> tuple[Part, ...]:
    if not 1 < len(inks) <= _KEYED:
        roles = tuple(dict.fromkeys(inks.values()))[:_KEYED] or (Role.SLOT,)
        return Swatch(roles if len(roles) > 1 else roles * 2), (f" {name}", Role.TEXT)
    parts: list[Part] = [(name, Role.TEXT)]
    for kind, role in inks.items():
        parts += [(" ", Role.DIM), Swatch((role,)), (kind[:8], Role.DIM)]
    return tuple(parts)
