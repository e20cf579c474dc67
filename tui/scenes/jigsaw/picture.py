"""The main picture: the tray, then the board, then the sea."""

from functools import lru_cache
from itertools import product

import numpy as np

from solvers.grids import Bits, Cell
from solvers.jigsaw.edges import EdgeIndex
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Pose
from solvers.steps.step import Step
from tui.drawing.camera import Box, Camera, Size, fit, follow
from tui.drawing.cells import BOLD
from tui.drawing.motion import phase, turning
from tui.drawing.roles import Role, Roles, inked
from tui.drawing.surface import Surface
from tui.scenes.jigsaw import sea
from tui.scenes.jigsaw.hand import hand_of, slot_of
from tui.scenes.jigsaw.tiles import chequered, draw_tiles, grid_box, slot_box, slots_of
from tui.scenes.scene import Moment

_HOVER = 0.35  # how far from its slot a tile is turned, in tiles


def focus_of(step: Step[Table]) -> Cell:
    """The slot where the action is."""
    table = step.state
    if table.shape is None and table.held is not None:
        return divmod(table.held.tile.index, slots_of(table).shape[1])
    return slot_of(step) or (0, 0)


def camera_on(step: Step[Table], size: Size) -> Camera:
    table = step.state
    if table.sea:
        return sea.camera_on(step, table.sea, size)
    world = grid_box(table.jigsaw, slots_of(table).shape)
    if step.kind == "assembled":
        camera, pitch = fit(world.grown(0.5), size), table.jigsaw.side + 1
        # A whole number of pixels to a tile keeps the gaps even.
        return camera._replace(scale=int(camera.scale * pitch) / pitch or camera.scale)
    focus = slot_box(table.jigsaw, focus_of(step)).grown(table.jigsaw.side * 0.8)
    return follow(focus, world.grown(1), size)


def draw(surface: Surface, moment: Moment[Table]) -> None:
    table = moment.step.state
    if moment.step.kind == "strip" and moment.t < 1:
        slots = slots_of(table)
        worn, closed = phase(moment.t, 0.15, 0.7), phase(moment.t, 0.7, 1)
        draw_tiles(surface, slots, chequered(slots.shape), worn=worn, closed=closed)
    elif table.sea:
        sea.draw(surface, moment, table.sea)
    elif table.shape is None:
        _tray(surface, moment.step)
    else:
        _board(surface, moment)


@lru_cache(4)
def _unmatched(edges: EdgeIndex) -> Bits:
    return np.array([[edges.is_unmatched(t, edge) for edge in t.edges] for t in edges.tiles])


def inks_of(step: Step[Table]) -> Roles:
    """Each slot's ink: corners stand out once found, and so does the slot in focus."""
    table, slots = step.state, slots_of(step.state)
    inks = chequered(slots.shape)
    if step.kind == "assembled":
        inks[[0, 0, -1, -1], [0, -1, 0, -1]] = Role.LIT
    elif table.shape is None and table.held is not None:
        tile = table.held.tile.index
        if step.kind in ("index", "edges"):
            inks.flat[tile + 1 :] = Role.IDLE
        else:
            inks.flat[np.flatnonzero(_unmatched(table.edges)[:tile].sum(axis=1) == 2)] = Role.GOOD
        inks.flat[tile] = Role.LIT
    return inks


def _tray(surface: Surface, step: Step[Table]) -> None:
    table, slots = step.state, slots_of(step.state)
    rims = None
    if step.kind not in ("start", "index", "edges"):
        rims = _unmatched(table.edges) * np.uint8(Role.MERGED)
    draw_tiles(surface, slots, inks_of(step), rims=rims)
    if table.held is not None:
        _name(surface, table.held, slot_box(table.jigsaw, focus_of(step)), Role.LIT)


def _board(surface: Surface, moment: Moment[Table]) -> None:
    step, table = moment.step, moment.step.state
    jigsaw, slots = table.jigsaw, slots_of(table)
    slot, hand = slot_of(step), hand_of(moment)
    if slot and step.kind == "place":
        slots = slots.holding(slot, None)
    draw_tiles(surface, slots, inks_of(step))
    if step.kind == "assembled":
        for corner in product((0, slots.shape[0] - 1), (0, slots.shape[1] - 1)):
            if pose := slots.at(corner):
                _name(surface, pose, slot_box(jigsaw, corner), Role.LIT)
    if slot is None:
        return
    ink = Role.FAULT if step.kind in ("undo", "stuck", "done") else Role.LIT
    box = slot_box(jigsaw, slot)
    if hand is None or hand.lift:
        surface.outline(box, ink if ink is Role.FAULT else Role.IDLE)
    if hand:
        lift = 0 if surface.camera.characters else hand.lift
        away = round(lift * _HOVER * jigsaw.side * surface.scale) / surface.scale
        box = box._replace(left=box.left + away, top=box.top + away)
        surface.blit(inked(hand.pose.tile.pixels, ink), box.left, box.top, turning(*hand.turn))
        _name(surface, hand.pose, box, ink)


def _name(surface: Surface, pose: Pose, box: Box, ink: Role) -> None:
    """The tile's id on a tag below it, or above it at the foot of the screen."""
    seen, row = surface.seen, 2 / surface.camera.scale
    y = box.top + box.height + row * 0.6
    if y >= seen.top + seen.height:
        y = box.top - row * 0.6
    surface.label(box.centre[0], y, f" {pose.tile} ", Role.VOID + BOLD, ink)
