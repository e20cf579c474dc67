"""The viewer on a user's own program."""

import re
import sys
from argparse import Namespace
from functools import partial

import numpy as np
import pytest

from solvers.steps.step import MOVE
from tests.support import Clock, json_lines
from tests.terminal import RIGHT, Terminal
from tui.cli.programs import TraceTarget
from tui.draw.palette import Palette
from tui.draw.raster import rasterise
from tui.draw.roles import IS_INK
from tui.viewer.control.controls import Controls
from tui.viewer.recordings.programs import recording_of_traced, sample_recording
from tui.viewer.render.picture import lens_of
from tui.viewer.render.screen import draw_screen

SOURCE = """\
def rotate(g):
    return ["".join(r) for r in zip(*g[::-1])]
def twice(g):
    once = rotate(g)
    return rotate(once)
tile = ["###.", "#...", "##..", "#..."]
other = twice(tile)
tile = [row[:3] for row in tile[1:]]
dots = {(0, 0), (4, 0), (5, 1), (6, 3), (1, 3)}
dots = {(min(x, 6 - x), y) for x, y in dots}
rocks = [list("O.#"), list("..\\x1b")]
rocks[1][0] = "界"
print("[b]done\\x1b[2J")
"""


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("traced") / "day.py"
    path.write_text(SOURCE, "utf-8")
    usual = {"target": [], "input": None, "printed": False, "focus": [], "timeout": 60}
    usual |= {"watch": False, "against": None, "show": None}
    traced = TraceTarget(Namespace(command=[sys.executable, str(path)], **usual)).record()
    return recording_of_traced(traced)


@pytest.fixture
def controls(recording):
    return Controls(recording, Palette(), Clock())


def screen(controls, size=(80, 24)):
    return draw_screen(controls.view(), *size).text()


def test_the_smallest_usual_screen_has_everything(controls):
    controls.search.find("function=rotate change=turn")
    text = screen(controls)
    for part in (
        "►   2",
        "twice day.py:4",
        "g = ",
        "return = [",
        "rotate: cw, 2 times",
        "turned `g` clockwise",
    ):
        assert part in text
    controls.player.seek_end(1)
    assert "[b]done\\x1b[2J" in screen(controls)


def test_a_tile_shows_all_four_of_its_edges_at_the_smallest_usual_size():
    controls = Controls(sample_recording(), Palette(), Clock())
    controls.search.find("function=rotate change=turn")
    assert {*re.findall(r"([TRBL])'?[←↑→↓]", screen(controls))} == {*"TRBL"}


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (200, 60)])
def test_every_step_draws_in_motion_and_answers_the_inspector(controls, size):
    for index in range(controls.player.trace.last):
        controls.player.seek(index)
        controls.player.advance(1, 2)
        for _ in range(3):
            controls.player.clock.now += 0.22
            assert "\x1b" not in screen(controls, size)
        controls.viewport.move_cursor(1, 1)
        controls.viewport.change_zoom(1)
        assert "Step" in screen(controls, size)


def test_a_turn_runs_from_the_grid_that_was_given_to_the_one_returned(controls):
    controls.search.find("orientation=half")
    view = controls.view()

    def drawn(t):
        lens = lens_of(view, (40, 40))
        moment = type(view.moment)(view.step, view.step, t)
        surface = rasterise(view.scene.picture(moment, lens.sight), lens)
        places = (np.arange(4) + 0.5) * lens.camera.scale
        rows, cols = ((places - edge).astype(int) for edge in (lens.top, lens.left))
        return [
            "".join(".#"[int(c)] for c in r) for r in IS_INK[surface.pixels[np.ix_(rows, cols)]]
        ]

    assert drawn(0) == ["###.", "#...", "##..", "#..."]
    assert drawn(0.99) == drawn(1) == ["...#", "..##", "...#", ".###"]


def test_step_over_and_out_in_both_directions(controls):
    def after(direction, rise):
        (controls.player.step_out if rise else controls.player.step_over)(direction)
        return controls.player.step.fields["function"], controls.player.step.fields["line"]

    controls.search.find("function=rotate change=turn")
    assert after(1, 1) == ("twice", 4)
    assert after(1, 0) == ("twice", 5)
    assert after(-1, 0) == ("twice", 4)
    assert after(-1, 1) == ("<module>", 6)


def test_a_pinned_variable_stays_in_sight_and_its_changes_are_the_moves(controls):
    controls.ask_pin()
    controls.do(partial(controls.prompt.answer, "tile"))
    steps = [controls.player.trace.steps[index] for index in controls.player.trace.moves]
    assert [step.fields["line"] for step in steps if step.level == 1] == [6, 8]
    assert steps[-1].state.composition.layers[0].grid.fields == {"grid": ["#..", "##.", "#.."]}
    controls.do(partial(controls.prompt.answer, "absent"))
    assert "no variable named absent" in controls.notice


def test_the_inspector_follows_a_cell_back(controls):
    controls.search.find("change=fold")
    fold = controls.player.index
    controls.viewport.point_at((1, 1))
    assert "folded over x=3, from row 1, column 5" in screen(controls, (200, 60))
    controls.player.advance(1, 2)
    controls.player.seek(fold)
    controls.go_to_change()
    assert controls.player.step.fields["line"] == 9
    assert controls.go_to_change() == "This step is the one that last changed it."


def test_swapped_pairs_are_drawn_the_other_way_round_at_the_same_step(controls):
    def cells():
        return {*map(tuple, controls.player.step.state.composition.layers[-1].cells.tolist())}

    controls.search.find("change=fold")
    index, before = controls.player.index, cells()
    controls.editor.swap_pairs()
    assert controls.player.index == index
    assert cells() == {(col, row) for row, col in before}


@pytest.mark.parametrize("ending", ["txt", "svg", "png", "cast", "gif"])
def test_every_export(flipstep, tmp_path, ending):
    (tmp_path / "in").write_text("<b>\nO.\n..\n\n.O\n..")
    status = flipstep("trace", "--printed", "in", "-o", f"out.{ending}", "--speed", 50)[0]
    data = (tmp_path / f"out.{ending}").read_bytes()
    assert (status, data == b".O\n..\n" if ending == "txt" else len(data) > 500) == (0, True)


def test_in_a_real_terminal_a_crash_opens_on_its_error():
    with Terminal([sys.executable, "-m", "tui", "trace", "sample-jigsaw"]) as terminal:
        terminal.wait_for("KeyError")
        terminal.send(RIGHT)
        terminal.wait_for("ended with status 1")


def test_level_1_lists_just_what_the_right_arrow_visits(flipstep):
    listed = json_lines(flipstep("trace", "--json", "--level", 1, "sample-jigsaw")[1])
    player = Controls(sample_recording(), Palette(), Clock(), animate=False).player
    player.seek(0)
    visited = [0]
    while player.index < player.trace.last:
        player.advance(1, MOVE)
        visited.append(player.index)
    assert [step["step"] - 1 for step in listed] == visited
