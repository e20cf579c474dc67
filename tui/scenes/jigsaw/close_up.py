"""The tile in hand, enlarged between its neighbours, with its edges named and compared."""

from math import ceil

import numpy as np

from solvers.grids import to_rows
from solvers.jigsaw.edges import opposite, tile_of, turn_of
from solvers.jigsaw.model import Table
from solvers.orientation import OUTWARD, SIDES
from solvers.step import Step
from tui.drawing.camera import Box, Camera
from tui.drawing.cells import BOLD, Cells, Span
from tui.drawing.figures import F
from tui.drawing.glyphs import inset
from tui.drawing.palette import Palette
from tui.drawing.roles import Role, inked
from tui.drawing.surface import Surface
from tui.scenes.jigsaw.hand import Hand, slot_of
from tui.scenes.jigsaw.tiles import poses_of
from tui.scenes.scene import Panel, text_panel

_STRIP = 2  # how many rows of each neighbour show
_MARGIN = _STRIP + 1


def neighbours_of(step: Step[Table], pose: int) -> dict[int, int]:
    """The pose beside each side: on the board, those placed; in the tray, those that match."""
    table, slot = step.state, slot_of(step)
    found = {}
    for side, (down, across) in enumerate(OUTWARD):
        if slot is not None:
            poses, row, col = poses_of(table), slot[0] + down, slot[1] + across
            inside = 0 <= row < len(poses) and 0 <= col < poses.shape[1]
            others = [int(poses[row, col])] if inside else []
        elif step.kind in ("start", "index", "edges"):
            others = []
        else:
            others = table.edges.poses_with(opposite(side), table.edges.sides[pose, side])[:9]
        if others := [other for other in others if other >= 0 and tile_of(other) != tile_of(pose)]:
            found[side] = others[0]
    return found


def close_up(step: Step[Table], hand: Hand, width: int, rows: int) -> Panel:
    """The close-up, as large as fits in this many columns and rows."""
    table, side = step.state, step.state.jigsaw.side
    neighbours, span = neighbours_of(step, hand.pose), side + 2 * _MARGIN
    scale = min((width - 6) / span, 2 * (rows - 2) / span)
    scale = min(int(scale), 4) or max(scale, 0.05)

    def draw(cells: Cells, palette: Palette) -> None:
        with inset(cells, Camera(side / 2, side / 2 - 0.6 / scale, scale), palette) as surface:
            for facing, other in neighbours.items():
                _neighbour(surface, table, hand, facing, other)
            surface.blit(
                inked(table.jigsaw.pixels[tile_of(hand.pose)], Role.LIT), 0, 0, hand.matrix
            )
            _label_edges(surface, side, hand, _MARGIN if neighbours else 0)
        with inset(cells.part(cells.width - 5, 0, 5, 3), Camera(2.5, 3, 1), palette) as corner:
            corner.blit((F * Role.LINE).astype(np.uint8), 0, 0, hand.matrix)

    title = f"Tile {table.jigsaw.id_of(hand.pose)} · {turn_of(hand.pose)}"
    return Panel(title, round(span * scale / 2) + 2, draw)


def _label_edges(surface: Surface, side: int, hand: Hand, margin: float) -> None:
    """Name each edge of the tile as given, wherever the turn has carried it."""
    centre, pixel, seen = side / 2, 1 / surface.scale, surface.seen
    for name, outward, now in zip(SIDES, OUTWARD, turn_of(hand.pose).edges, strict=True):
        down, across = hand.matrix @ outward
        x = centre + across * (centre + margin + 1.6 * pixel)
        y = centre + down * (centre + 2 * pixel * ceil(margin / pixel / 2) + 0.9 * pixel)
        y = min(max(y, seen.top + pixel), seen.top + seen.height - pixel)
        surface.label(x, y, name + now[1:], Role.BRIGHT + BOLD, anchor=0.5 * (across < 0.5))


def _neighbour(surface: Surface, table: Table, hand: Hand, facing: int, other: int) -> None:
    side, (down, across) = table.jigsaw.side, OUTWARD[facing]
    part = {-1: slice(-_STRIP, None), 0: slice(None), 1: slice(_STRIP)}
    start, gap = {-1: -_MARGIN, 0: 0, 1: side + 1}, {-1: -1, 1: side}
    strip = table.jigsaw.posed(other)[part[down], part[across]]
    surface.blit(inked(strip, Role.INK), start[across], start[down])
    if not hand.turned:
        return
    wrong = table.edges.along(hand.pose, facing) != table.edges.along(other, opposite(facing))
    for n in np.flatnonzero(wrong).tolist():
        x, y = gap.get(across, n), gap.get(down, n)
        surface.fill(Box(x, y, 1, 1), Role.FAULT)
        if surface.scale >= 2:
            surface.label(x + 0.5, y + 0.5, "×" * int(surface.scale), Role.VOID + BOLD, Role.FAULT)
    if not wrong.any():
        seam = Box(gap.get(across, 0), gap.get(down, 0), 1 if across else side, 1 if down else side)
        surface.fill(seam, Role.GOOD)


def edge_table(step: Step[Table], pose: int, width: int) -> Panel:
    """What lies along each side of the pose, and the neighbour's edge that it meets."""
    table, neighbours = step.state, neighbours_of(step, pose)
    edges, lines = table.edges, []
    for side, given in enumerate(turn_of(pose).inverse.edges):
        content = to_rows(edges.along(pose, side)[None])[0]
        verdict: Span = ("", Role.DIM)
        if side in neighbours:
            other = neighbours[side]
            same = edges.sides[pose, side] == edges.sides[other, opposite(side)]
            theirs = turn_of(other).inverse.edges[opposite(side)]
            text = f"{'=' if same else '×'} {table.jigsaw.id_of(other)} {theirs}"
            verdict = (text, Role.GOOD if same else Role.FAULT)
        elif step.kind not in ("start", "index", "edges") and not edges.posed_partners[pose, side]:
            verdict = ("rim", Role.MERGED)
        name = f"{given:>2}→{SIDES[side]} " if table.shape else f"{given} "
        room = max(width - len(name) - 10, 1)
        if step.kind in ("start", "index", "edges") and 2 * len(content) + 7 <= width:
            verdict = (f" {given}' {content[::-1]}", Role.DIM)
        content = content if len(content) <= room else content[: room - 1] + "…"
        lines.append([(name, Role.BRIGHT + BOLD), (content + " ", Role.TEXT), verdict])
    return text_panel("Edges · as given→now" if table.shape else "Edges · pairings", lines)
