from string import ascii_uppercase

import pytest

from tests.support import Clock
from tests.terminal import FLIPSTEP, Terminal
from tests.tui.driving import screen_text, synchronous
from tui.app.application import Flipstep, Settings
from tui.demo.script import script
from tui.demo.tour import Tour
from tui.drawing.palette import Palette
from tui.render.frame import draw_frame

BEATS = script()


def test_the_tour_lasts_about_90_seconds_and_each_beat_reaches_its_last_step():
    clock = Clock()
    tour = Tour(BEATS, Palette(), clock)
    for beat in BEATS:
        clock.now += beat.seconds - 0.01
        tour.tick()
        assert (tour.beat, tour.view().index) == (beat, beat.last)
        assert beat.title or beat.caption in draw_frame(tour.view(), 80, 24).text()
        clock.now += 0.01
        tour.tick()
    assert tour.finished
    assert 85 <= clock.now <= 95


def test_it_can_loop():
    clock = Clock()
    tour = Tour(BEATS, Palette(), clock, loop=True)
    clock.now = sum(beat.seconds for beat in BEATS) + 1
    tour.tick()
    assert (tour.finished, tour.index) == (False, 0)


@pytest.mark.parametrize("text", ["hello world", ascii_uppercase])
def test_the_sheet_folds_into_the_presenters_word(text):
    (recording,) = {beat.recording for beat in script(text) if beat.recording.title == "origami"}
    assert recording.trace.steps[-1].fields["part2"] == text.upper()


@synchronous
async def test_space_pauses_and_a_step_key_hands_over_until_space_again():
    clock = Clock()
    app = Flipstep(tour := Tour(BEATS, Palette(), clock), Settings())
    async with app.run_test() as pilot:
        assert "Jurassic Jigsaw" in screen_text(app)
        clock.now = 14
        await pilot.press("space")
        paused, index = screen_text(app), tour.view().index
        clock.now = 500
        app.screen.redraw()
        assert screen_text(app) == paused
        await pilot.press("down")
        assert f"Step {index + 2}/" in screen_text(app)
        assert "Your turn" in screen_text(app)
        await pilot.press("space")
        assert tour.beat.caption in screen_text(app)
        assert not tour.paused


def test_it_runs_to_its_end_by_itself():
    with Terminal([*FLIPSTEP, "demo", "--speed", "100"]) as terminal:
        assert terminal.wait_exit() == 0
        assert b"Step " in terminal.output
