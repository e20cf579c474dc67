"""The tile in hand, enlarged between its neighbours, with its edges named and compared."""

import numpy as np

from solvers.grids import Cell
from solvers.jigsaw.edges import opposite
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Pose
from solvers.orientation import OUTWARD, SIDES
from solvers.steps.step import Step
from tui.drawing.camera import Camera
from tui.drawing.cells import BOLD, Cells, Span
from tui.drawing.figures import F
from tui.drawing.glyphs import inset
from tui.drawing.motion import turning
from tui.drawing.palette import Palette
from tui.drawing.roles import Role
from tui.drawing.seams import MARGIN, draw_seam, draw_turned
from tui.scenes.jigsaw.hand import Hand, slot_of
from tui.scenes.jigsaw.tiles import slots_of
from tui.scenes.scene import Panel, text_panel

_UNINDEXED = ("start", "index", "edges")


def neighbours_of(table: Table, pose: Pose, slot: Cell | None) -> dict[int, Pose]:
    """The pose beside each side: those placed around a slot, or else those that would match."""
    found = {}
    for side, (down, across) in enumerate(OUTWARD):
        if slot:
            other = slots_of(table).at((slot[0] + down, slot[1] + across))
        else:
            other = next(iter(table.edges.beside(pose, side)), None)
        if other and other.tile is not pose.tile:
            found[side] = other
    return found


def _known_neighbours(step: Step[Table], pose: Pose) -> dict[int, Pose]:
    return {} if step.kind in _UNINDEXED else neighbours_of(step.state, pose, slot_of(step))


def close_up(step: Step[Table], hand: Hand, width: int, rows: int) -> Panel:
    """The close-up, as large as fits in this many columns and rows."""
    jigsaw, neighbours = step.state.jigsaw, _known_neighbours(step, hand.pose)
    centre, span = jigsaw.side / 2, jigsaw.side + 2 * MARGIN
    scale = min((width - 6) / span, 2 * (rows - 2) / span)
    scale = min(int(scale), 4) or max(scale, 0.05)

    def draw(cells: Cells, palette: Palette) -> None:
        at_rest = hand.pose.pixels if hand.turn[2] >= 1 else None
        with inset(cells, Camera(centre, centre - 0.6 / scale, scale), palette) as surface:
            for side, other in neighbours.items():
                draw_seam(surface, side, other.pixels, at_rest)
            draw_turned(surface, hand.pose.tile.pixels, hand.turn, MARGIN if neighbours else 0)
        with inset(cells.part(cells.width - 5, 0, 5, 3), Camera(2.5, 3, 1), palette) as corner:
            corner.blit((F * Role.LINE).astype(np.uint8), 0, 0, turning(*hand.turn))

    title = f"Tile {hand.pose.tile} · {hand.pose.turn}"
    return Panel(title, round(span * scale / 2) + 2, draw)


def edge_table(step: Step[Table], pose: Pose, width: int) -> Panel:
    """What lies along each side of the pose, and the neighbour's edge that it meets."""
    table, neighbours = step.state, _known_neighbours(step, pose)
    edges, lines = table.edges, []
    for side, given in enumerate(edges.labels[pose.turn]):
        content = edges.along(pose, side)
        verdict: Span = ("", Role.DIM)
        if side in neighbours:
            other = neighbours[side]
            same = content == edges.along(other, opposite(side))
            theirs = edges.labels[other.turn][opposite(side)]
            text = f"{'=' if same else '×'} {other.tile} {theirs}"
            verdict = (text, Role.GOOD if same else Role.FAULT)
        elif step.kind not in _UNINDEXED and edges.is_unmatched(pose.tile, content):
            verdict = ("rim", Role.MERGED)
        name = f"{given:>2}→{SIDES[side]} " if table.shape else f"{given} "
        room = max(width - len(name) - 10, 1)
        if step.kind in _UNINDEXED and 2 * len(content) + 7 <= width:
            verdict = (f" {given}' {content[::-1]}", Role.DIM)
        content = content if len(content) <= room else content[: room - 1] + "…"
        lines.append([(name, Role.BRIGHT + BOLD), (content + " ", Role.TEXT), verdict])
    return text_panel("Edges · as given→now" if table.shape else "Edges · pairings", lines)
