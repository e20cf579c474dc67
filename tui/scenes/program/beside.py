"""Grids that do not lie on the picture, such as a tile that is being tried, drawn to its right."""

from collections.abc import Iterator

from solvers.debugger.views.layers import Composition, GridLayer
from tui.draw.camera import Box
from tui.draw.layers import Bitmap, Fill, Label, Layer
from tui.draw.roles import Role
from tui.draw.sight import Sight
from tui.scenes.program.painting import painted_map

_GAP = 3  # cells


def _placed(composition: Composition, main: Box) -> Iterator[tuple[GridLayer, Box]]:
    left = main.left + main.width
    for layer in composition.layers:
        if isinstance(layer, GridLayer) and layer.is_beside:
            height, width = layer.grid.shape
            yield layer, Box(left + _GAP, main.top, width, height)
            left += _GAP + width


def whole_box(composition: Composition, main: Box) -> Box | None:
    """Return the box round the picture and all that is beside it, if anything is."""
    boxes = [box for _, box in _placed(composition, main)]
    if not boxes:
        return None
    height = max(main.height, *(box.height + _GAP for box in boxes))
    return main._replace(width=boxes[-1].left + boxes[-1].width - main.left, height=height)


def layers(composition: Composition, main: Box, sight: Sight) -> Iterator[Layer]:
    for layer, box in _placed(composition, main):
        yield Fill(box, Role.SLOT)
        yield Bitmap(painted_map(layer.name, layer.grid, is_quiet=False).roles, box.left, box.top)
        yield Label(box.centre[0], box.top + box.height + 1 / sight.scale, layer.name, Role.DIM)
