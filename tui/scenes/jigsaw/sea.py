"""The sea: the assembled picture without its borders, as it is searched for monsters."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from solvers.grids.arrays import Bits, Ints
from solvers.grids.orientation import Orientation
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Jigsaw
from solvers.jigsaw.sea import Sea, covered
from solvers.steps.step import Step
from tui.draw.camera import Box, Camera, Size, fit, follow
from tui.draw.layers import Bitmap, Layer, Outline, Points
from tui.draw.motion import Floats, mix, phase, turning
from tui.draw.roles import Role, Roles, inked
from tui.scenes.scene import Moment

_PASSES = 4  # how often the sweeping monster crosses the picture on screen


def sea_box(state: Table, sea: Sea) -> Box:
    height, width = state.turn.apply(sea.picture).shape
    return Box(0, 0, width, height)


def monster_box(step: Step[Table]) -> Box:
    """Return where the monster rests: on this step's find, or at the start of its sweep."""
    height, width = step.state.jigsaw.monster.shape
    return Box(step.fields.get("col", 0), step.fields.get("row", 0), width, height)


def camera_on(step: Step[Table], sea: Sea, size: Size) -> Camera:
    world = sea_box(step.state, sea)
    if step.kind in ("strip", "monster"):
        return follow(monster_box(step).grown(4), world, size)
    whole = fit(world, size)
    if whole.scale >= 1:
        return whole
    # At a smaller scale a monster is only a dash, so go close to one if any has been found.
    state = step.state
    focus = monster_box(step) if step.kind == "seek" else first_monster(state, sea)
    if focus is None and state.found:
        y, x = _marked_cells(state.jigsaw, sea, 1, state.turn).mean(axis=0).tolist()
        focus = Box(x, y, 1, 1).grown(6)
    return follow(focus.grown(4), world, size) if focus else whole


def first_monster(state: Table, sea: Sea) -> Box | None:
    """Return the first monster that was found in the sea's current orientation."""
    height, width = state.jigsaw.monster.shape
    for turn, corners in sea.sightings:
        if turn is state.turn and len(corners):
            return Box(int(corners[0, 1]), int(corners[0, 0]), width, height)
    return None


@lru_cache(4)
def monster_mask(jigsaw: Jigsaw, sea: Sea, found: int) -> Bits:
    """Return which cells of the unturned picture lie under the first `found` monsters."""
    return covered(sea, jigsaw.monster, found)


@lru_cache(4)
def _marked_cells(jigsaw: Jigsaw, sea: Sea, found: int, turn: Orientation) -> Ints:
    rows, cols = np.divmod(np.flatnonzero(monster_mask(jigsaw, sea, found)), sea.picture.shape[1])
    rows, cols = turn.move(rows, cols, sea.picture.shape)
    return np.column_stack([rows, cols])


def monster_at(jigsaw: Jigsaw, left: float, top: float) -> Floats:
    """Return the monster's cells, each a (row, column)."""
    return np.asarray(np.add(np.argwhere(jigsaw.monster), (top, left)), float)


@lru_cache(10)
def water(sea: Sea, ink: Role, turn: Orientation) -> Roles:
    if turn is Orientation.IDENTITY:
        return inked(sea.picture, ink)
    return turn.apply(water(sea, ink, Orientation.IDENTITY))


def layers(moment: Moment[Table], sea: Sea) -> Iterator[Layer]:
    step, t, state = moment.step, moment.t, moment.step.state
    ink = Role.INK if step.kind == "strip" else Role.WATER
    start = moment.before.state.turn
    if start is not state.turn and (turned := phase(t, 0, 0.5)) < 1:
        picture = water(sea, ink, Orientation.IDENTITY)
        picture = np.where(
            monster_mask(state.jigsaw, sea, state.found), np.uint8(Role.MONSTER), picture
        )
        was, now = sea_box(moment.before.state, sea).centre, sea_box(state, sea).centre
        x, y = (mix(a, b, turned) for a, b in zip(was, now, strict=True))
        height, width = picture.shape
        yield Bitmap(picture, x - width / 2, y - height / 2, turning(start, state.turn, turned))
        return

    yield Bitmap(water(sea, ink, state.turn))
    if step.kind == "sweep" and t >= 1:
        fits = sea.sightings[-1].corners[:, None] + np.argwhere(state.jigsaw.monster)
        yield Points(fits.reshape(-1, 2), Role.BRIGHT)
    sliding = step.kind == "monster" and t < 0.6
    found = Points(
        _marked_cells(state.jigsaw, sea, state.found - sliding, state.turn), Role.MONSTER
    )
    box = monster_box(step)
    if step.kind == "sweep" and t < 1:
        box = _sweeping(box, sea_box(state, sea), (t - 0.5) * 2 if start is not state.turn else t)
    elif sliding:
        was_at, slid = monster_box(moment.before), phase(t, 0, 0.6)
        left, top = mix(was_at.left, box.left, slid), mix(was_at.top, box.top, slid)
        box = box._replace(left=left, top=top)
    elif step.kind not in ("seek", "monster"):
        yield found
        return
    yield Outline(box.grown(1), Role.LINE)
    yield found
    if step.kind != "monster" or t < 0.8:
        yield Points(monster_at(state.jigsaw, round(box.left), round(box.top)), Role.BRIGHT)


def _sweeping(monster: Box, world: Box, t: float) -> Box:
    """Return the monster's box, part of the way along its zigzag down the sea."""
    across = 1 - abs(t * _PASSES % 2 - 1)
    left, top = (world.width - monster.width) * across, (world.height - monster.height) * t
    return monster._replace(left=round(left), top=round(top))
