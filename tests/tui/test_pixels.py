"""What is drawn, against what the input file and the steps' fields say should be there."""

import re

import numpy as np
import pytest

from solvers import Orientation
from tests import plain
from tests.support import sample, steps_of
from tests.tui.driving import view_at
from tui.draw.camera import Camera
from tui.draw.raster import rasterise
from tui.draw.roles import IS_INK, Role
from tui.draw.sight import Lens

SCALE = 3


def pixels(view, width, height):
    """The world from 0,0, at SCALE pixels a cell."""
    lens = Lens(Camera(width / 2, height / 2, SCALE), (SCALE * width, SCALE * height))
    return rasterise(view.scene.picture(view.moment, lens.sight), lens).pixels


def roles(view, width, height):
    """The role in the middle of each cell."""
    return pixels(view, width, height)[1::SCALE, 1::SCALE]


def bits(rows):
    return np.array([list(row) for row in rows]) == "#"


def dots_after(folds):
    points, creases = sample("origami-small").split("\n\n")
    dots = {tuple(map(int, line.split(","))) for line in points.split()}
    for axis, at in re.findall(r"(.)=(\d+)", creases)[:folds]:
        last = 2 * int(at)
        dots = {(min(x, last - x), y) if axis == "x" else (x, min(y, last - y)) for x, y in dots}
    return dots


def places(where):
    return {(x, y) for y, x in np.argwhere(where).tolist()}


@pytest.mark.parametrize(("kind", "nth", "count"), [("place", 5, 6), ("assembled", 0, 9)])
def test_each_placed_tile_is_drawn_in_its_slot_with_its_turn(kind, nth, count):
    text = sample("jigsaw-small")
    tiles = {int(name): bits(rows.split()) for name, rows in re.findall(r"(\d+):([#.\n]+)", text)}
    ink = IS_INK[roles(view_at("jigsaw-small", kind, nth), 34, 34)]
    placed = [step.fields for step in steps_of(text, "place")][:count]
    assert len({each["orientation"] for each in placed}) > 3
    for each in placed:
        drawn = ink[11 * each["row"] :, 11 * each["col"] :][:10, :10]
        assert np.array_equal(drawn, Orientation(each["orientation"]).apply(tiles[each["tile"]]))


def test_the_sea_shows_the_roughness_as_water_and_the_rest_as_monster():
    view = view_at("jigsaw-small", "done")
    drawn = roles(view, 24, 24)
    assert (drawn == Role.WATER).sum() == plain.jigsaw(sample("jigsaw-small"))[1]
    assert (drawn == Role.MONSTER).sum() == 15 * view.step.fields["monsters"] > 0


@pytest.mark.parametrize("fold", range(4))
def test_a_crease_runs_across_the_sheet_between_the_dots_that_stay_and_those_that_move(fold):
    view = view_at("origami-small", "crease", fold)
    drawn, axis, at = pixels(view, 44, 60), view.step.fields["axis"], view.step.fields["at"]
    line = np.argwhere(drawn == Role.LINE)[:, "yx".index(axis)]
    assert set((line // SCALE).tolist()) == {at}
    assert len(line) >= 13 * SCALE
    beyond = {dot for dot in dots_after(fold) if dot["xy".index(axis)] > at}
    assert places(roles(view, 44, 60) == Role.LIT) == beyond
    assert places(roles(view, 44, 60) == Role.INK) == dots_after(fold) - beyond


def test_the_flap_swings_from_the_far_side_to_the_near_side():
    at = view_at("origami-small", "fold").step.fields["at"]
    flaps = [roles(view_at("origami-small", "fold", 0, t), 44, 60) for t in (0.1, 0.2, 0.4, 0.5)]
    middles = [np.argwhere(flap == Role.LIT_PAPER)[:, 1].mean() for flap in flaps]
    assert middles[0] > middles[1] > at > middles[2] > middles[3]


@pytest.mark.parametrize("fold", range(4))
def test_a_fold_leaves_just_the_folded_dots(fold):
    drawn = roles(view_at("origami-small", "fold", fold), 44, 60)
    assert places(np.isin(drawn, (Role.INK, Role.LIT, Role.MERGED))) == dots_after(fold + 1)


@pytest.mark.parametrize("nth", range(0, 36, 5))
def test_a_pattern_is_parted_by_the_line_that_is_tried(nth):
    view = view_at("mirrors-small", "candidate", nth)
    number, axis, at = (view.step.fields[name] for name in ("pattern", "axis", "at"))
    pattern, drawn = (
        bits(sample("mirrors-small").split("\n\n")[number - 1].split()),
        roles(view, 12, 12),
    )
    if axis == "column":
        pattern, drawn = pattern.T, drawn.T
    height, width = pattern.shape
    assert (drawn[at, :width] == Role.LINE).all()
    assert np.array_equal(IS_INK[np.delete(drawn, at, axis=0)[:height, :width]], pattern)
