"""The jigsaw's picture: first the tray of loose tiles, then the board, and then the sea."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np

from solvers.grids.arrays import Bits, Cell
from solvers.grids.orientation import OUTWARD
from solvers.jigsaw.edges import EdgeIndex
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Pose
from solvers.steps.step import Step
from tui.draw.camera import Box, Camera, Size, fit, follow
from tui.draw.cells import BOLD
from tui.draw.layers import Bitmap, Label, Layer, Outline
from tui.draw.legend import Legend, LegendEntry, Swatch
from tui.draw.motion import phase
from tui.draw.roles import Role, Roles, inked
from tui.draw.sight import Sight
from tui.scenes.jigsaw import sea
from tui.scenes.jigsaw.hand import RIM, UNINDEXED, hand_of, neighbours_of, slot_of
from tui.scenes.jigsaw.tiles import (
    chequered,
    closing_layers,
    grid_box,
    slot_box,
    slots_of,
    tile_layers,
)
from tui.scenes.marks import edge_tags, tile_bitmap
from tui.scenes.scene import Moment
from tui.scenes.seams import seam

_FEW_CORNERS = 8  # a damaged tile or two can make this many tiles look like corners
_CLOSE_UP_KINDS = ("try", "place", "undo")  # the kinds that are seen close up


def focus_of(step: Step[Table]) -> Cell:
    """Return the slot where the action is."""
    state = step.state
    if state.shape is None and state.held is not None:
        return divmod(state.held.tile.index, slots_of(state).shape[1])
    return slot_of(step) or (0, 0)


def camera_on(step: Step[Table], size: Size) -> Camera:
    step = _step_to_draw(step)
    state = step.state
    if state.sea:
        return sea.camera_on(step, state.sea, size)
    world = grid_box(state.jigsaw, slots_of(state).shape)
    if step.kind == "assembled":
        camera, pitch = fit(world.grown(0.5), size), state.jigsaw.side + 1
        # A whole number of pixels to a tile keeps the gaps even.
        return camera._replace(scale=int(camera.scale * pitch) / pitch or camera.scale)
    if step.kind in _CLOSE_UP_KINDS or (step.kind == "stuck" and state.shape):
        # The slot, with the near halves of the tiles to its left and above it.
        left, top, side, _ = slot_box(state.jigsaw, focus_of(step))
        box = Box(left - 0.55 * side, top - 0.55 * side, 1.9 * side, 1.9 * side)
        camera = fit(box, size, most=40)
        return camera._replace(scale=camera.scale // 2 * 2 if camera.scale > 3 else camera.scale)
    focus = slot_box(state.jigsaw, focus_of(step)).grown(state.jigsaw.side * 0.8)
    return follow(focus, world.grown(1), size)


def _step_to_draw(step: Step[Table]) -> Step[Table]:
    """Return the step, but with the tray for its board if bad corners made the solve fail."""
    state, is_stuck = step.state, step.kind == "stuck" or "error" in step.fields
    if not is_stuck or state.sea or not state.edges.owners:
        return step
    if state.placed is None or _is_corner(state.edges).sum() > _FEW_CORNERS:
        return replace(step, state=step.state._replace(shape=None, held=None))
    return step


def layers(moment: Moment[Table], sight: Sight) -> Iterator[Layer]:
    state = moment.step.state
    if moment.step.kind == "strip" and moment.t < 1:
        slots = slots_of(state)
        crumbled, closed = phase(moment.t, 0.15, 0.7), phase(moment.t, 0.7, 1)
        if closed:
            yield from closing_layers(slots, closed, sight)
        else:
            yield from tile_layers(slots, chequered(slots.shape), sight, crumbled=crumbled)
    elif state.sea:
        yield from sea.layers(moment, state.sea)
    elif (step := _step_to_draw(moment.step)).state.shape is None:
        yield from _tray(step, sight)
    else:
        yield from _board(moment, sight)


@lru_cache(4)
def _unmatched(edges: EdgeIndex) -> Bits:
    """Return whether each edge of each tile matches no other."""
    return np.array([[edges.is_unmatched(t, edge) for edge in t.edges] for t in edges.tiles])


def _is_corner(edges: EdgeIndex) -> Bits:
    """Return whether each tile looks like a corner, by having two unmatched edges."""
    return np.asarray(_unmatched(edges).sum(axis=1) == 2)


def inks_of(step: Step[Table]) -> Roles:
    """Return each slot's ink. Corners stand out once found, and so does the current tile."""
    state, slots = step.state, slots_of(step.state)
    inks = chequered(slots.shape)
    if step.kind == "assembled":
        inks[[0, 0, -1, -1], [0, -1, 0, -1]] = Role.LIT
    elif state.shape is None and state.held is not None:
        tile = state.held.tile.index
        if step.kind in ("index", "edges"):
            inks.flat[tile + 1 :] = Role.IDLE
        else:
            inks.flat[np.flatnonzero(_is_corner(state.edges)[:tile])] = Role.GOOD
        inks.flat[tile] = Role.LIT
    elif state.shape is None and state.edges.owners and step.kind in ("stuck", "done"):
        inks.flat[np.flatnonzero(_is_corner(state.edges))] = Role.FAULT
    return inks


def _tray(step: Step[Table], sight: Sight) -> Iterator[Layer]:
    state, slots = step.state, slots_of(step.state)
    rims = None
    if step.kind not in UNINDEXED:
        rims = _unmatched(state.edges) * np.uint8(RIM)
    yield from tile_layers(slots, inks_of(step), sight, rims=rims)
    if state.held is not None and step.kind in ("neighbours", "corner"):
        for other in neighbours_of(state, state.held, None).values():
            box = slot_box(state.jigsaw, divmod(other.tile.index, slots.shape[1]))
            if sight.shows(box) and box.width * sight.scale > len(str(other.tile)) + 2:
                yield Label(*box.centre, f" {other.tile} ", Role.VOID + BOLD, Role.TEXT)
    if state.held is not None:
        yield _id_label(state.held, slot_box(state.jigsaw, focus_of(step)), Role.LIT, sight)


def _board(moment: Moment[Table], sight: Sight) -> Iterator[Layer]:
    step, state = moment.step, moment.step.state
    jigsaw, slots = state.jigsaw, slots_of(state)
    slot, hand = slot_of(step), hand_of(moment)
    if slot and step.kind == "place":
        slots = slots.with_pose(slot, None)
    yield from tile_layers(slots, inks_of(step), sight)
    if step.kind == "assembled":
        for corner in product((0, slots.shape[0] - 1), (0, slots.shape[1] - 1)):
            if pose := slots.at(corner):
                yield _id_label(pose, slot_box(jigsaw, corner), Role.LIT, sight)
    if slot is None:
        return
    box = slot_box(jigsaw, slot)
    if hand is None or step.kind not in ("try", "place"):
        yield Outline(box, Role.FAULT)
        if hand:
            yield _id_label(hand.pose, box, Role.FAULT, sight)
        return
    if sight.characters:
        yield Bitmap(inked(hand.pose.pixels, Role.LIT), box.left, box.top)
        return
    for side, other in neighbours_of(state, hand.pose, slot).items():
        yield _neighbour_label(other, side, box, sight)
        if hand.turn.t >= 1:
            yield from seam(side, other.pixels, hand.pose.pixels, box, sight)
    yield tile_bitmap(hand.pose.tile.pixels, hand.turn, box.left, box.top)
    if sight.resolution >= 2:
        yield from edge_tags(box, hand.turn, sight, margin=1)
    yield _id_label(hand.pose, box._replace(left=box.left + box.width * 0.45), Role.LIT, sight)


def _neighbour_label(pose: Pose, side: int, box: Box, sight: Sight) -> Label:
    """Return the id of the tile on this side of the box, clear of the seam and the tag."""
    (down, across), (x, y), pixel = OUTWARD[side], box.centre, 1 / sight.scale
    x += across * (box.width / 2 + 2 + pixel) if across else box.width * 0.3
    y += down * (box.height / 2 + 2 + pixel) if down else -box.height * 0.3
    return Label(x, y, f" {pose.tile} ", Role.VOID + BOLD, Role.TEXT, 0.5 - across / 2)


def legend(step: Step[Table]) -> Legend:
    """Return what the tray's inks mean, once the edges are indexed."""
    if step.kind not in ("indexed", "corners", "neighbours", "corner"):
        return ()
    meanings = {RIM: "edge with no match", Role.GOOD: "corner found"}
    if step.kind == "indexed":
        del meanings[Role.GOOD]
    return tuple(
        LegendEntry((Swatch((ink, ink)), (f" {text}", Role.DIM))) for ink, text in meanings.items()
    )


def _id_label(pose: Pose, box: Box, ink: Role, sight: Sight) -> Label:
    """Return the tile's id on a tag below it, or above it at the foot of the screen."""
    seen, row = sight.seen, 2 / sight.scale
    y = box.top + box.height + row * 0.6
    if seen and y >= seen.top + seen.height:
        y = box.top - row * 0.6
    return Label(box.centre[0], y, f" {pose.tile} ", Role.VOID + BOLD, ink)
