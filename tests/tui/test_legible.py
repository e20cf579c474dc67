"""What a newcomer needs from the screen, and once could not read there."""

import numpy as np
import pytest

from solvers.debugger.trace.state import Change, GridEvent
from solvers.debugger.views.layers import GridLayer, LineLayer
from solvers.grids.grid import Grid
from solvers.steps.trace import Origin
from tests.tui.composing import cells_of, controls_of, drawn
from tests.tui.driving import view_at
from tests.tui.test_versus import replaying
from tui.draw.cells import Cells
from tui.draw.roles import Role
from tui.viewer.recordings.sides import SourceLine
from tui.viewer.render.screen import draw_screen
from tui.viewer.render.source import draw_code

RISK = GridLayer("risk", Grid(np.arange(1, 9).reshape(2, 4)))


def below_legend(cells):
    return cells.text().partition("\n")[2]


def test_a_tile_is_tried_against_named_neighbours():
    view = view_at("jigsaw-small", "place", 4)
    picture = draw_screen(view, 80, 24).part(0, 1, 51, 19).text()
    assert "2634" in picture
    assert "3977" in picture


def test_a_tile_at_rest_wears_no_f():
    cells = draw_screen(view_at("jigsaw-small", "place", 4), 80, 24)
    assert not np.isin([cells.inks, cells.papers], (Role.LETTER, Role.LETTER_PAPER)).any()


@pytest.mark.parametrize("kind", ["seek", "done"])
def test_a_monster_keeps_its_shape_on_a_small_screen(kind):
    view = view_at("jigsaw", kind)
    assert view.scene.camera_on(view.step, (51, 38)).scale >= 1


def test_no_flips_opens_at_the_flip_that_shows_the_monsters():
    controls = replaying("jigsaw-small", "no-flips")
    assert controls.player.step.fields == {"orientation": "transpose", "monsters": 2}
    assert "never flips it" in draw_screen(controls.view(), 160, 40).text()


def test_no_flips_marks_no_cell_of_a_sea_that_is_only_another_way_up():
    cells = draw_screen(replaying("jigsaw-small", "no-flips").view(), 80, 24).part(0, 2, 39, 13)
    assert not np.isin([cells.inks, cells.papers], (Role.FAULT, Role.FAULT_PAPER)).any()


@pytest.mark.parametrize(
    "line", ["grid[row][col] + " * 6 + "end", "x" * 120, "'" + "海" * 50 + "'"]
)
def test_the_lit_line_is_shown_whole(line):
    cells, source = Cells.blank(51, 8), "pass\n" * 9 + f"        {line}\npass\n"
    draw_code(cells, "Source", SourceLine(Origin("a.py", 10, "f", 1), source))
    assert "".join(line.split()) in "".join(cells.text().split())


def test_a_cell_shaded_by_one_layer_does_not_show_the_digit_of_another():
    best = cells_of("best", (0, 0), (0, 1), values=[1000, 2000])
    assert sorted(filter(str.isdigit, below_legend(drawn(controls_of([RISK, best]), 51, 4)))) == [
        *"345678"
    ]


def test_without_colour_digits_stand_clear_of_their_shading():
    picture = below_legend(drawn(controls_of([RISK], depth="none"), 51, 3))
    assert picture.split() == [*"12345678"]


def test_a_crease_through_dots_keeps_its_own_ink():
    dots = cells_of("dots", *((row, col) for row in range(0, 200, 5) for col in range(0, 200, 5)))
    inks = drawn(controls_of([dots, LineLayer("n", "y", 102, True)])).inks[1:]
    assert Role.SET_1 in inks
    assert Role.SET_1 not in inks[(inks == Role.LINE).any(axis=1)]


def test_the_cells_that_a_step_changed_are_marked():
    was = GridEvent(Grid(RISK.grid.cells * (RISK.grid.cells > 5)), "risk")
    now = GridEvent(RISK.grid, "risk", source=was, change=Change("cells", cells=5))
    assert (
        drawn(controls_of([RISK], grid_event=now, is_grid_step=True))
        .text()
        .replace("• changed", "")
        .count("•")
        == 5
    )
