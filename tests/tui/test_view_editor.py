"""The view is on screen as text, and keys edit it, copy it and flip its picture."""

from tests.support import Clock
from tests.tui.driving import screen_text, synchronous
from tests.tui.programs import WALK, controls_on, recorded
from tui.viewer.app.application import Flipstep, Settings
from tui.viewer.control.reruns import Reruns, RunUpdate


def app_on(source):
    return Flipstep(recorded(source), Settings(clock=Clock(), animate=False))


def layers(controls):
    return controls.player.step.state.composition.layers


@synchronous
async def test_s_edits_the_view_with_completion_and_a_key_copies_it():
    app = app_on(WALK)
    async with app.run_test() as pilot:
        assert "View room, seen, at=(r, c)" not in screen_text(app)
        await pilot.press("S")
        assert app.screen.line.input.value == "seen, at=(r, c)"
        await pilot.press("home", "r", "o", "tab", ",", "enter")
        assert "View room, seen, at=(r, c)" in screen_text(app)
        await pilot.press("#")
        assert app.clipboard == "# flipstep: room, seen, at=(r, c)"
        await pilot.press("S", "ctrl+u", "enter")
        assert "View seen, at=(r, c)" in screen_text(app)


@synchronous
async def test_a_view_that_draws_nothing_is_refused_and_the_old_one_stays():
    app = app_on(WALK)
    async with app.run_test() as pilot:
        await pilot.press("S", "ctrl+u", *"turn", "enter")
        assert "can be drawn at no step" in screen_text(app)
        assert "View seen" in screen_text(app)


@synchronous
async def test_flips_add_up_and_are_named():
    app = app_on(WALK)
    async with app.run_test() as pilot:
        await pilot.press("S", "ctrl+u", *"room", "enter", "T", "F")
        assert "turned clockwise" in screen_text(app)
        assert layers(app.screen.controls)[0].grid.fields["grid"][5] == "..#."


def test_an_edited_view_survives_a_rerun():
    controls = controls_on(WALK)
    controls.editor.set_view("room, seen")
    Reruns(controls, None).receive(RunUpdate("", recorded(WALK + "# edited")))
    controls.player.seek_end(1)
    assert [layer.name for layer in layers(controls)] == ["room", "seen"]
