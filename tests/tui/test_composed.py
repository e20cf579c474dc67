"""A program's state as one picture: a map, sets, numbers, a marker, a board and lines."""

from pathlib import Path

import numpy as np
import pytest

from solvers import Orientation
from solvers.debugger.trace.state import CellWrite
from solvers.debugger.views.layers import (
    BoardLayer,
    Composition,
    GridLayer,
    LineLayer,
    MarkerLayer,
    Slot,
)
from solvers.grids.grid import Grid
from solvers.jigsaw.model import Tile
from tests.tui.composing import cells_of, controls_of, drawn, layers_at
from tui.draw.figures import F
from tui.draw.layers import Label, Points
from tui.draw.palette import THEMES, Palette
from tui.draw.roles import HEAT, INK_ON, SETS, Role
from tui.export.role_image import colours_of
from tui.scenes.program import SCENE
from tui.scenes.program.heat import scale_of
from tui.scenes.scene import Moment, still
from tui.viewer.render.zoom import Zoom

YARD = GridLayer("yard", Grid.of_rows(["#....", ".....", "....#"]))
ROOM = GridLayer("room", Grid.of_rows(["#" + "." * 129] * 130))
TILE = Tile(0, 2311, np.kron(F, np.ones((2, 2), bool)), {})


def numbers(rows):
    return GridLayer("heat", Grid(np.array(rows)))


def body(cells):
    """The text below the legend."""
    return cells.text().partition("\n")[2]


def text_of(*layers):
    return SCENE.inspector.text(controls_of(layers).view().step)


def story_of(controls, cell):
    return SCENE.inspector.story(controls.view().step, cell).lines


def test_the_text_has_the_map_each_set_and_the_marker():
    seen, queue = cells_of("seen", (1, 0), (1, 1)), cells_of("queue", (2, 1))
    assert text_of(YARD, seen, queue, MarkerLayer("at", (1, 2), "right")) == "#....\noo>..\n.+..#\n"


def test_the_text_of_a_dict_has_its_own_characters():
    assert text_of(cells_of("cave", (-1, 5), (0, 6), values=["o", "#"])) == "o.\n.#\n"


def test_a_dict_of_on_and_off_shows_only_what_is_on():
    assert text_of(cells_of("seats", (0, 0), (0, 1), values=[False, True])) == ".#\n"


def test_a_map_is_dimmer_under_a_set():
    assert Role.INK in drawn(controls_of([YARD])).inks
    assert Role.INK not in drawn(controls_of([YARD, cells_of("seen", (1, 1))])).inks


def test_without_colour_each_set_has_a_mark_even_at_a_pixel_a_cell():
    layers = ROOM, cells_of("seen", (4, 4)), cells_of("queue", (8, 8))
    picture = body(drawn(controls_of(layers, depth="none")))
    assert picture.count("o") == picture.count("+") == 1


def test_a_name_keeps_its_ink_when_the_set_below_it_goes():
    seen, queue = cells_of("seen", (1, 0)), cells_of("queue", (2, 1))
    steps = controls_of([YARD, seen, queue], [YARD, queue]).recording.trace.steps
    pictures = [layers_at(still(step)) for step in steps]
    both, alone = ([p.role for p in layers if isinstance(p, Points)] for layers in pictures)
    assert len(set(both)) == 2
    assert alone == both[1:]


def test_the_texts_of_a_dict_get_different_inks():
    cave = cells_of("cave", (0, 0), (1, 1), values=["#", "o"])
    layers = layers_at(controls_of([cave]).view().moment)
    assert len({layer.role for layer in layers if isinstance(layer, Points)}) == 2


@pytest.mark.parametrize("at", [(0, 0), (64, 65), (129, 129), (90, 20)])
def test_the_marker_is_in_sight_on_a_small_screen(at):
    assert body(drawn(controls_of([ROOM, MarkerLayer("guard", at, "left")]))).count("◄") == 1


def test_the_camera_moves_by_pages():
    steps = controls_of(*([ROOM, MarkerLayer("at", (60, col))] for col in range(130)))
    cameras = {SCENE.camera_on(step, (51, 20)) for step in steps.recording.trace.steps}
    assert {camera.scale for camera in cameras} == {1}
    assert len(cameras) <= 5


def test_the_camera_seldom_moves_while_a_set_grows_without_a_map():
    sets = ([cells_of("seen", (0, 0), (0, col))] for col in range(32, 64))
    steps = controls_of(*sets).recording.trace.steps
    assert len({SCENE.camera_on(step, (100, 40)) for step in steps}) <= 5


def test_the_marker_slides_between_steps():
    walk = ([YARD, MarkerLayer("at", (1, col), "right")] for col in (0, 4))
    before, after = controls_of(*walk).recording.trace.steps
    layers = layers_at(Moment(after, before, 0.5))
    assert [round(layer.x) for layer in layers if isinstance(layer, Label)] == [2]


def test_a_written_cell_is_marked():
    assert "■" not in body(drawn(controls_of(Composition((ROOM,)))))
    assert "■" in body(drawn(controls_of(Composition((ROOM,), (70, 70)))))


@pytest.mark.parametrize("zoom", [Zoom(), Zoom(0.1), Zoom(2, characters=True)])
def test_the_legend_names_every_layer_at_any_zoom(zoom):
    dist = cells_of("dist", (1, 1), (1, 2), values=[3, 40])
    layers = ROOM, cells_of("seen", (4, 4)), dist, MarkerLayer("guard", (5, 5), "up")
    text = drawn(controls_of(Composition(layers, stale=("seen",))), zoom=zoom).text()
    for words in ("room", "seen (last recorded)", "dist 3 ", " 40", "▲ guard"):
        assert words in "".join(text.splitlines()[:2])


@pytest.mark.parametrize("sentinel", [np.inf, np.nan, 10**9, 2**63 - 1, -(10**9)])
def test_a_sentinel_does_not_flatten_the_scale(sentinel):
    assert scale_of(np.array([0, 5, 20, sentinel], float)) == (0, 20)


def test_heat_runs_from_the_least_number_to_the_greatest():
    cells = drawn(controls_of([numbers([np.linspace(0, 1, 40)] * 20)]))
    row = [role for role in cells.inks[5].tolist() if role in HEAT]
    assert row == sorted(row)
    assert set(row) == set(HEAT)


def test_numbers_are_written_where_there_is_room():
    picture = body(drawn(controls_of([numbers([[0.25, 0.5], [np.inf, 0.75]])]), 80, 24))
    assert all(number in picture for number in ("0.25", "0.5", "∞", "0.75"))


def test_zooming_in_reaches_the_digits_of_long_numbers():
    controls = controls_of([numbers(np.arange(1000, 4600).reshape(60, 60))])
    for _ in range(6):
        controls.viewport.change_zoom(1)
    assert "1001" in body(drawn(controls, 80, 24))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("depth", ["truecolor", "256", "16"])
def test_a_digit_is_never_the_colour_of_its_cell(theme, depth):
    palette = Palette(theme, depth)
    for role in (*HEAT, *SETS, Role.WALL):
        assert palette.colour(INK_ON[role]) != palette.colour(role)


def test_every_role_and_shade_fits_an_image_table():
    assert len(colours_of(Palette())) == 3 * 256


def test_a_board_has_ids_turns_and_a_cross_on_a_bad_side():
    slots = Slot(-1, -1, TILE, Orientation.CW, ("right",)), Slot(-1, 0, TILE, None)
    picture = body(drawn(controls_of([BoardLayer("board", slots)], depth="none")))
    assert picture.count("2311") == 2
    assert picture.count("cw") == 1
    assert "×" in picture


def test_the_text_of_a_board_has_its_tiles_as_turned():
    board = BoardLayer("board", (Slot(-2, 3, TILE, Orientation.CW),))
    rows = [[char == "#" for char in row] for row in text_of(board).split()]
    assert rows == np.rot90(TILE.pixels, -1).tolist()


@pytest.mark.parametrize("name", ["walk", "board"])
def test_without_colour_it_is_as_it_was_last_looked_at(name, request):
    walk = YARD, cells_of("seen", (1, 0), (1, 1)), MarkerLayer("guard", (1, 2), "right")
    slots = Slot(0, 0, TILE, Orientation.CW, ("right",)), Slot(0, 1, TILE, Orientation.HALF)
    layers = walk if name == "walk" else (BoardLayer("board", slots),)
    frame = drawn(controls_of(layers, depth="none")).text() + "\n"
    golden = Path(__file__).with_name("golden") / f"program-{name}.txt"
    if request.config.getoption("redraw"):
        golden.write_text(frame, "utf-8", newline="\n")
    assert frame == golden.read_text("utf-8")


def test_a_crease_runs_through_its_column():
    dots = cells_of("dots", (0, 0), (1, 2))
    assert text_of(dots, LineLayer("fold", "x", 1, is_crease=True)) == "#|.\n.|#\n"


def test_a_mirror_line_is_drawn_across_the_map():
    cells = drawn(controls_of([YARD, LineLayer("row", "y", 1, is_crease=False)]))
    assert (cells.inks[1:] == Role.LINE).sum(axis=1).max() >= 5 * 6


def test_the_inspector_says_what_each_layer_has():
    layers = YARD, cells_of("dist", (0, 0), values=[7]), MarkerLayer("at", (0, 0), "up")
    assert story_of(controls_of(layers), (0, 0)) == [
        "`at` is here, heading up.",
        "`dist` holds 7.",
        "`yard` holds '#'.",
    ]


WRITES = {(1, 1): [CellWrite(step, "yard", 10 + step, "set") for step in (1, 3, 5)]}


def test_the_inspector_lists_earlier_and_later_writes():
    controls = controls_of(*[[YARD]] * 6, writes=WRITES)
    controls.player.seek(4)
    assert story_of(controls, (1, 1))[1:] == [
        "2 writes so far:",
        "Step 4, line 13: set",
        "Step 2, line 11: set",
        "1 write to come:",
        "Step 6, line 15: set",
    ]


def test_enter_goes_back_through_the_writes():
    controls = controls_of(*[[YARD]] * 6, writes=WRITES)
    controls.player.seek(5)
    controls.viewport.point_at((1, 1))
    visited = []
    for _ in range(3):
        controls.go_to_change()
        visited.append(controls.player.index)
    assert visited == [3, 1, 1]
