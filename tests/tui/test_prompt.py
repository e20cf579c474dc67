import pytest
from textual import events
from textual.widgets import Input

from tests.support import Clock
from tests.terminal import FLIPSTEP, RIGHT, Terminal, emulate
from tests.tui.driving import app_for, screen_text, synchronous, until
from tui.draw.palette import Palette
from tui.viewer.app.application import Flipstep, Settings
from tui.viewer.demo.script import script
from tui.viewer.demo.tour import Tour


def typed(app):
    return app.screen.line.input.value


@synchronous
async def test_the_cursor_moves_and_edits_happen_there():
    app = app_for("mirrors-small")
    async with app.run_test() as pilot:
        await pilot.press(":", *"92", "left", "1", "home", "delete")
        assert (typed(app), app.screen.line.input.cursor_position) == ("12", 0)
        assert app.screen.line.region == (0, 23, 80, 1)
        assert app.screen.canvas.size == app.size
        await pilot.press("enter")
        assert "Step 12/" in screen_text(app)
        await until(lambda: not app.screen.query(Input))


@synchronous
async def test_a_paste_goes_in_at_the_cursor_without_its_control_characters():
    app = app_for("jigsaw-small")
    async with app.run_test() as pilot:
        await pilot.press("/", *"ke", "left")
        app.post_message(events.Paste("ind=\x1bplac\n"))
        await until(lambda: typed(app) == "kind=place")


@synchronous
async def test_each_prompt_has_its_own_history():
    app = app_for("mirrors-small")
    async with app.run_test() as pilot:
        await pilot.press(*":3", "enter", *":5", "enter", *":5", "enter", *":6", "escape")
        await pilot.press(*"/a", "enter", *":7")
        seen = []
        for key in ("up", "up", "up", "down", "down", "down"):
            await pilot.press(key)
            seen.append(typed(app))
        assert seen == ["5", "3", "3", "5", "7", "7"]


@synchronous
async def test_q_and_space_are_text_even_in_the_demo():
    app = Flipstep(Tour(script(), Palette(), Clock()), Settings())
    async with app.run_test() as pilot:
        await pilot.press("/", "q", "space")
        assert (typed(app), app.screen.touring, app.return_code) == ("q ", False, None)
        await pilot.press("escape", "space")
        assert app.screen.touring


def test_a_burst_of_keys_stays_in_order():
    with Terminal([*FLIPSTEP, "mirrors-small", "--no-animation"]) as terminal:
        terminal.wait_for("Step 1/")
        terminal.send(":7\r:29\x7f\x1b[D1\r\x1b[B")
        terminal.wait_for("Step 13/")
        terminal.send(f":12\r{RIGHT}q")
        assert terminal.wait_exit() == 0


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}, {"TERM": "xterm", "COLORTERM": ""}])
def test_the_cursor_shows_at_any_depth_of_colour(env):
    with Terminal([*FLIPSTEP, "mirrors-small"], **env) as terminal:
        terminal.wait_for("Step 1/")
        terminal.send("/ac\x1b[Db")
        terminal.wait_for("Find: abc")
        row = emulate(terminal.output, terminal.size).buffer[23]
        assert [row[x].data for x in range(80) if row[x].reverse] == ["c"]
