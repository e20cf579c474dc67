import pytest
from textual.widgets import Input, OptionList

from solvers import InputError, read
from tests.support import PUZZLES, Clock, parts, recording_of, sample
from tests.tui.driving import app_for, screen_text, synchronous, until
from tui.viewer.app.application import Flipstep, Settings
from tui.viewer.app.help import Help
from tui.viewer.app.viewer import Viewer


@synchronous
async def test_each_pair_of_step_keys_stops_at_its_own_level():
    app, steps = app_for("jigsaw-small"), recording_of("jigsaw-small").trace.steps
    async with app.run_test() as pilot:
        for forward, back, level in (("]", "[", 0), ("right", "left", 1), ("down", "up", 2)):
            stops = [n for n, step in enumerate(steps, 1) if step.level <= level]
            await pilot.press("home", forward, forward, forward)
            assert f"Step {stops[3]}/{len(steps)}" in screen_text(app)
            await pilot.press(back)
            assert f"Step {stops[2]}/" in screen_text(app)


@synchronous
async def test_answers_appear_when_they_are_reached():
    for name in PUZZLES:
        app, (part1, part2) = app_for(name), parts(sample(name))
        async with app.run_test() as pilot:
            assert "Part 1 …  Part 2 …" in screen_text(app)
            await pilot.press("G")
            assert f"Part 1 {part1}  Part 2 {part2}" in screen_text(app)
            await pilot.press("g")
            assert "Step 1/" in screen_text(app)


@synchronous
async def test_play_follows_the_clock_until_paused():
    clock = Clock()
    app = app_for("origami", clock=clock)
    async with app.run_test() as pilot:
        await pilot.press("space", "+")
        assert "playing 2×" in screen_text(app)
        clock.now += 5
        app.screen.redraw()
        await pilot.press("space")
        reached = app.screen.controls.player.index
        clock.now += 5
        await pilot.press("-")
        assert app.screen.controls.player.index == reached > 0
        assert "paused 1×" in screen_text(app)


@synchronous
async def test_help_opens_and_closes_and_q_quits():
    app = app_for("mirrors-small", at=5)
    async with app.run_test() as pilot:
        await pilot.press("?")
        assert isinstance(app.screen, Help)
        await pilot.press("escape")
        assert "Step 5/" in screen_text(app)
        await pilot.press("q")
        assert app.return_code == 0


@synchronous
async def test_resizing_redraws():
    app = app_for("jigsaw-small")
    async with app.run_test() as pilot:
        await pilot.resize_terminal(20, 5)
        await until(lambda: "too small" in screen_text(app))
        await pilot.resize_terminal(150, 50)
        await until(lambda: "Step 1/" in screen_text(app))
        assert "Step 1/" in screen_text(app).splitlines()[48]


@synchronous
async def test_the_picker_fits_each_name_on_a_line_and_hints_at_keys_that_work():
    app = Flipstep(lambda name: read(sample(name)), Settings())
    async with app.run_test() as pilot:
        choices = app.screen.query_one(OptionList)
        await until(lambda: choices.size.width)
        longest = max(len(str(option.prompt)) for option in choices.options)
        assert longest <= choices.scrollable_content_region.width
        assert "q quit" in app.screen.status.content
        await pilot.press("tab")
        await until(lambda: "esc quit" in app.screen.status.content)
        await pilot.press("escape")
        await until(lambda: app.return_code == 0)


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("down down down enter", "my_jigsaw.py"),
        ("down down down down enter", "my_walk.py"),
        ("down down down down down enter", "my_board.py"),
        ("down down down down down down enter", "Orientation bench"),
        ("end up up enter", "fit the tiles"),
        ("end up enter enter", "jigsaw-small"),
        ("end enter enter", "no-reversed-edges"),
    ],
)
@synchronous
async def test_the_picker_leads_to_each_way_in(keys, shown):
    app = Flipstep(lambda name: read(sample(name), file=name), Settings())
    async with app.run_test() as pilot:
        await pilot.press(*keys.split())
        await until(lambda: len(app.screen_stack) == 2 and app.screen.canvas.cells)
        await until(lambda: shown in screen_text(app))


@synchronous
async def test_the_picker_opens_a_sample_and_reports_a_bad_path_as_text():
    def load(name):
        if name.startswith("["):
            raise InputError("no such file", file=name)
        return read(sample(name), file=name)

    app = Flipstep(load, Settings())
    async with app.run_test() as pilot:
        await pilot.press("down")
        await until(lambda: "Transparent Origami" in app.screen.preview.cells.text())
        app.screen.query_one(Input).value = "[/b]"
        await pilot.press("tab", "enter")
        await until(lambda: app.screen.status.content == "[/b]: no such file")
        await pilot.press("tab", "enter")
        await until(lambda: isinstance(app.screen, Viewer) and "A clear sheet" in screen_text(app))
