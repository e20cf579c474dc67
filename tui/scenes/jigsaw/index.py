"""The panel of the edge index: edges filed together, and those left over."""

from solvers.grids.orientation import SIDES
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Tile
from solvers.steps.step import Step
from tui.draw.cells import Span
from tui.draw.roles import Role
from tui.scenes.jigsaw.close_up import edge_spans
from tui.scenes.jigsaw.hand import RIM
from tui.scenes.scene import Panel, text_panel

Lines = list[list[Span]]


def _filed(tile: Tile, name: str, width: int, mark: str, note: Span = ("", Role.DIM)) -> list[Span]:
    head = f"{mark} {tile} "
    return [(head, Role.DIM), *edge_spans(name, tile.named[name], width - len(head) - 4), note]


def _twins(step: Step[Table], tile: Tile, width: int) -> dict[str, Lines]:
    """For each of the tile's edges, it and what is filed with it by now."""
    drawers = {side: [_filed(tile, side, width, "·", ("alone", RIM))] for side in SIDES}
    for side, other, theirs in step.state.edges.pairings(tile, 1):
        if step.kind != "edges" or other.index < tile.index:
            note = (("reversed" if width > 30 else "rev.") * theirs.endswith("'"), Role.LIT)
            drawers[side] = [
                _filed(tile, side, width, "┌"),
                _filed(other, theirs, width, "└", note),
            ]
    return drawers


def index_panels(step: Step[Table], width: int, height: int) -> list[Panel]:
    state = step.state
    if step.kind == "edges" and state.held:
        lines = [line for each in _twins(step, state.held.tile, width).values() for line in each]
        return [text_panel("Filed so far", lines + [[]] * (8 - len(lines)))]
    drawers = [
        each for tile in state.jigsaw.tiles[:30] for each in _twins(step, tile, width).values()
    ]
    count = max((height - 10) // 7, 1)
    straight, backward = (
        [d for d in drawers if len(d) == 2 and bool(d[1][-1][0]) == way][:count]
        for way in (False, True)
    )
    alone = [drawer[0] for drawer in drawers if len(drawer) == 1][: count + 2]
    return [
        text_panel("Filed together", [line for each in (*straight, *backward) for line in each]),
        text_panel(f"Left over: {state.edges.unmatched_count} on the rim", alone),
    ]
