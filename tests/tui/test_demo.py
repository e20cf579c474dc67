from string import ascii_uppercase

import pytest

from solvers import InputError
from tests.support import Clock
from tests.terminal import FLIPSTEP, Terminal
from tests.tui.driving import screen_text, synchronous
from tui.draw.palette import Palette
from tui.viewer.app.application import Flipstep, Settings
from tui.viewer.demo import debugging
from tui.viewer.demo.script import script
from tui.viewer.demo.tour import Tour
from tui.viewer.render.screen import draw_screen

SLIDES = script()


def test_the_tour_lasts_about_90_seconds_and_each_beat_reaches_its_last_step():
    clock = Clock()
    tour = Tour(SLIDES, Palette(), clock)
    for slide in SLIDES:
        clock.now += slide.seconds - 0.01
        tour.tick()
        assert (tour.slide, tour.view().index) == (slide, slide.last)
        assert slide.title or slide.caption in draw_screen(tour.view(), 80, 24).text()
        clock.now += 0.01
        tour.tick()
    assert tour.finished
    assert 85 <= clock.now <= 99


def test_a_lesson_waits_at_each_idea():
    clock = Clock()
    tour = Tour(SLIDES, Palette(), clock, is_lesson=True)
    for slide in SLIDES[:4]:
        clock.now += 1000
        tour.tick()
        assert (tour.slide, tour.view().index) == (slide, slide.last)
        tour.turn(1)


def test_the_first_tiles_are_seated_by_a_turn_a_flip_and_both():
    steps = [slide.recording.trace.steps[slide.last] for slide in script(part="jigsaw")[2:5]]
    assert [step.fields["orientation"] for step in steps] == ["cw", "flip-tb", "transpose"]


@pytest.mark.parametrize("part", ["jigsaw", "origami", "mirrors"])
def test_a_part_plays_alone(part):
    assert {slide.recording.title for slide in script(part=part)} == {part}


def test_the_bug_is_shown_on_its_line_before_and_after_the_fix():
    clock, screens = Clock(), []
    tour = Tour([slide for slide in SLIDES if slide.shows_source], Palette(), clock)
    for slide in tour.slides:
        clock.now += slide.seconds - 0.01
        tour.tick()
        screens.append(draw_screen(tour.view(), 80, 24).text())
    before, after = screens
    assert "zip(*tile, strict=True)]" in before
    assert "zip(*tile[::-1], strict=True)]" in after


def test_a_fix_that_does_not_work_is_not_called_proved(monkeypatch):
    monkeypatch.setattr(debugging, "_FIXED", "zip(*tile[:],")
    with pytest.raises(InputError, match="did not fail, and then pass"):
        script(part="debug")


def test_a_word_is_refused_for_a_part_without_a_sheet(flipstep):
    status, _, errors = flipstep("demo", "mirrors", "--text", "HI")
    assert (status, "--text is for origami" in errors) == (2, True)


def test_it_can_loop():
    clock = Clock()
    tour = Tour(SLIDES, Palette(), clock, loop=True)
    clock.now = sum(slide.seconds for slide in SLIDES) + 1
    tour.tick()
    assert (tour.finished, tour.index) == (False, 0)


@pytest.mark.parametrize("text", ["hello world", ascii_uppercase])
def test_the_sheet_folds_into_the_presenters_word(text):
    (recording,) = {slide.recording for slide in script(text, "origami")}
    assert recording.trace.steps[-1].fields["part2"] == text.upper()


@synchronous
async def test_space_pauses_and_a_step_key_hands_over_until_space_again():
    clock = Clock()
    app = Flipstep(tour := Tour(SLIDES, Palette(), clock), Settings())
    async with app.run_test() as pilot:
        assert "Jurassic Jigsaw" in screen_text(app)
        clock.now = 15.9
        await pilot.press("space")
        paused, index = screen_text(app), tour.view().index
        clock.now = 500
        app.screen.redraw()
        assert screen_text(app) == paused
        await pilot.press("down")
        assert f"Step {index + 2}/" in screen_text(app)
        assert "Your turn" in screen_text(app)
        await pilot.press("space")
        assert tour.slide.caption in screen_text(app)
        assert not tour.paused


def test_it_runs_to_its_end_by_itself():
    with Terminal([*FLIPSTEP, "demo", "--speed", "100"]) as terminal:
        assert terminal.wait_exit() == 0
        assert b"Step " in terminal.output
