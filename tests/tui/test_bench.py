"""The bench on its own, and the marks that make a turn visible."""

from pathlib import Path

import numpy as np
import pytest

from solvers import Orientation
from tests.support import Clock
from tests.terminal import FLIPSTEP, RIGHT, Terminal
from tests.tui.driving import screen_text, synchronous, view_at
from tui.draw.raster import rasterise
from tui.draw.roles import IS_INK, PAPER_OF
from tui.scenes.inspector import LETTER_F
from tui.scenes.jigsaw.tiles import slot_box
from tui.scenes.marks import EDGE_INKS, marked
from tui.viewer.app.application import Flipstep, Settings
from tui.viewer.render.picture import lens_of
from tui.viewer.render.snippets import SNIPPETS

ROWS = ["abc", "def"]


@pytest.mark.parametrize("turn", Orientation)
def test_each_spelling_does_what_it_is_shown_for(turn):
    array = np.array([list(row) for row in ROWS])
    right = turn.apply(array)
    numpy, strings, cell = (each[turn] for each in SNIPPETS.values())
    assert np.array_equal(eval(numpy, {"np": np, "a": array}), right)
    assert eval(strings, {"g": ROWS}) == ["".join(row) for row in right]
    for r, c in np.ndindex(2, 3):
        assert right[eval(cell, {"r": r, "c": c, "h": 2, "w": 3})] == array[r, c]


def test_the_marks_hide_no_cell_and_tell_all_eight_orientations_apart():
    cells = np.random.default_rng(0).random((10, 10)) < 0.5
    assert np.array_equal(IS_INK[marked(cells)], cells)
    blank = marked(np.zeros((10, 10), bool), solid=True)
    assert len({IS_INK[turn.apply(blank)].tobytes() for turn in Orientation}) == 8


@pytest.mark.parametrize("nth", range(9))
def test_each_edge_keeps_its_colour_wherever_it_is_turned(nth):
    view = view_at("jigsaw-small", "place", nth)
    lens, state, fields = lens_of(view, (80, 80)), view.step.state, view.step.fields
    pixels = rasterise(view.scene.picture(view.moment, lens.sight), lens).pixels
    left, top, _, _ = slot_box(state.jigsaw, (fields["row"], fields["col"]))
    middles = ((5, 0), (9, 5), (5, 9), (0, 5))
    for name, (x, y) in zip(state.held.turn.inverse.edges, middles, strict=True):
        column, row = lens.character_at(left + x + 0.5, top + y + 0.5)
        assert PAPER_OF[pixels[2 * row, column]] == PAPER_OF[EDGE_INKS[name[0]]]


@synchronous
async def test_it_composes_inverts_and_copies():
    app = Flipstep(LETTER_F, Settings(clock=Clock(), animate=False))
    async with app.run_test() as pilot:
        await pilot.press("f", "t")
        assert "flip-lr then transpose is ccw, which cw undoes" in screen_text(app)
        await pilot.press("s", "y")
        assert app.clipboard == SNIPPETS["strings"][Orientation.CCW]


def test_any_grid_opens_from_a_file(tmp_path):
    (tmp_path / "wide").write_text("Tile 1:\r\n#....#..#\r\n##.......\r\n")
    with Terminal([*FLIPSTEP, "bench", str(tmp_path / "wide")], size=(120, 40)) as terminal:
        terminal.wait_for("Orientation bench")
        terminal.send(RIGHT)
        terminal.wait_for("zip(*g[::-1])")
        terminal.send("q")
        assert terminal.wait_exit() == 0
        terminal.assert_usable()


def test_a_file_with_no_grid_is_refused(flipstep):
    Path("notes").write_text("some words\nand more")
    status, _, err = flipstep("bench", "notes")
    assert (status, "notes: no grid found" in err) == (2, True)


@synchronous
async def test_a_prompt_takes_an_expression():
    app = Flipstep(LETTER_F, Settings(clock=Clock(), animate=False))
    async with app.run_test() as pilot:
        await pilot.press("e", *"a.T", "enter")
        await app.workers.wait_for_complete()
        await pilot.pause()
        assert "It is transpose" in screen_text(app)
