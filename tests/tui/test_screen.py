from dataclasses import replace

import numpy as np
import pytest

from samples import SAMPLES
from solvers import read
from tests.support import Clock, recording_of, sample
from tests.tui.driving import controls_for
from tui.draw.cells import Cells
from tui.draw.stretches import stretches_of
from tui.scenes.scene import Moment
from tui.viewer.app.application import Settings
from tui.viewer.recordings.solves import solve_recording
from tui.viewer.render.screen import draw_screen

ODD_INPUTS = [
    "#\n",
    "Tile 1:\n...\n...\n...\n",
    "Tile 1:\n...\n...\n...\nTile 2:\n###\n###\n###\n",
    "3,3\nfold along x=3\nfold along y=0\n",
    "0,0\n1000000000000000,999999999999999\nfold along x=7\nfold along y=500000000000000\n",
    ("#." * 150 + "\n") * 3,
]


def one_of_each_kind(recording):
    """The first and last index of each kind of step."""
    steps = list(enumerate(recording.trace.steps))
    return sorted(
        {n for order in (steps, steps[::-1]) for n in {s.kind: n for n, s in order}.values()}
    )


def look(cells):
    return cells.chars.tobytes(), cells.inks.tobytes(), cells.papers.tobytes()


@pytest.mark.parametrize("text", [*map(sample, SAMPLES), *ODD_INPUTS], ids=lambda text: text[:9])
@pytest.mark.parametrize("size", [(40, 12), (80, 24), (200, 60)])
def test_every_kind_of_step_draws_at_rest_and_in_motion(text, size):
    recording = solve_recording(read(text))
    controls = Settings().controls(recording)
    for index in one_of_each_kind(recording):
        controls.player.seek(index)
        view, steps = controls.view(), recording.trace.steps
        for t in (0, 0.3, 0.62, 0.9, 1):
            moving = replace(view, moment=Moment(steps[index], steps[max(index - 1, 0)], t))
            assert f"Step {index + 1}/" in draw_screen(moving, *size).text()


@pytest.mark.parametrize("name", ["jigsaw-ambiguous", "origami-small", "mirrors-small"])
def test_a_step_looks_the_same_from_either_direction(name):
    clock = Clock()
    controls = controls_for(name, clock=clock, animate=True)
    for index in one_of_each_kind(recording_of(name))[1:-1]:
        looks = []
        for direction in (1, -1):
            controls.player.seek(index - direction)
            controls.player.advance(direction, 2)
            clock.now += 2
            looks.append(look(draw_screen(controls.view(), 100, 30)))
        assert looks[0] == looks[1]


@pytest.mark.parametrize("name", SAMPLES)
def test_the_whole_sentence_shows_at_80_columns(name):
    controls = controls_for(name)
    for index in one_of_each_kind(recording_of(name)):
        controls.player.seek(index)
        shown = " ".join(draw_screen(controls.view(), 80, 24).text().split())
        assert controls.player.step.text in shown


def test_a_file_name_stays_text():
    recording = solve_recording(read(sample("mirrors-small"), file="[b]\x1b[31m日本語.txt"))
    header = draw_screen(Settings().controls(recording).view(), 100, 24).text().splitlines()[0]
    assert r"[b]\x1b[31m日本語.txt" in header


def test_spaces_join_the_run_before_them():
    cells = Cells.blank(6, 2)
    cells.write(0, 0, "a", 20)
    cells.write(3, 0, "b", 20)
    cells.write(5, 0, "c", 21)
    assert [[text for text, _ in row] for row in stretches_of(cells)] == [["a  b ", "c"], [" " * 6]]
    assert np.count_nonzero(cells.chars != ord(" ")) == 3


@pytest.mark.parametrize(("x", "expected"), [(1, " a字"), (2, "漢a"), (0, "a 字")])
def test_writing_over_half_of_a_wide_character_blanks_the_other_half(x, expected):
    cells = Cells.blank(4, 1)
    cells.write(0, 0, "漢字")
    cells.write(x, 0, "a")
    assert cells.text() == expected
    assert 0 not in cells.chars[0, x + 1 : x + 2]
