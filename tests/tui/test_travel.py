import re

import pytest
from textual.events import Key

from solvers.debugger.check.puzzles.catalogue import MISTAKES
from tests.support import Clock, index_of, recording_of
from tests.tui.driving import app_for, controls_for, screen_text, synchronous, until
from tui.viewer.app.keys import KEYMAP
from tui.viewer.app.menu import CommandMenu
from tui.viewer.app.viewer import Viewer
from tui.viewer.control.mouse import Mouse
from tui.viewer.render.screen import draw_screen
from tui.viewer.render.timeline import timeline_columns

SHOW = recording_of("jigsaw-small")


def position(app):
    return app.screen.controls.player.index


@synchronous
async def test_breakpoints_are_set_marked_run_to_and_cleared():
    app = app_for("jigsaw-small")
    async with app.run_test() as pilot:
        await pilot.press("b", *"kind=corner", "enter", "c", "c")
        assert position(app) == index_of(SHOW, "corner", 1)
        assert "■" in screen_text(app).splitlines()[-2]
        await pilot.press("C")
        assert position(app) == index_of(SHOW, "corner")
        await pilot.press("b", *"kind=corner", "enter", "b", "enter", "end", "C")
        assert app.screen.controls.player.stops == (position(app),) == (index_of(SHOW, "corner"),)


@synchronous
async def test_search_and_go_to():
    app = app_for("jigsaw-small")
    async with app.run_test() as pilot:
        await pilot.press("/", *"kind=placeq", "backspace", "enter", "n", "n", "N")
        assert position(app) == index_of(SHOW, "place", 1)
        await pilot.press("N", "N")
        assert "Match 9 of 9" in screen_text(app)
        await pilot.press(":", *"17", "enter", ":", "5", "escape")
        assert "Step 17/" in screen_text(app)
        await pilot.press("/", *"a=1", "enter")
        assert "names no field" in screen_text(app)


@pytest.mark.parametrize(
    ("name", "kind", "noun", "nth"),
    [
        ("mirrors", "pattern", "pattern", 16),
        ("origami", "crease", "fold", 6),
        ("jigsaw-small", "place", "tile", 5),
    ],
)
def test_a_search_for_a_thing_goes_to_that_thing(name, kind, noun, nth):
    controls, index = controls_for(name), index_of(recording_of(name), kind, nth)
    controls.search.find(f"{noun} {recording_of(name).trace.steps[index].fields[noun]}")
    assert controls.player.index == index


def test_the_source_scrolls_until_the_step_changes():
    controls = controls_for("jigsaw-small", at=30)

    def numbers():
        text = draw_screen(controls.view(), 100, 30).text()
        return [int(it) for it in re.findall(r"(?m)^ [ ►] *(\d+)\b", text.partition("Source")[2])]

    controls.scroll_source(0)
    first = numbers()[0]
    controls.scroll_source(-3)
    assert numbers()[0] == first - 3
    controls.player.seek(0)
    assert controls.view().source_scroll == 0


def test_a_click_on_an_id_goes_to_that_tiles_placement():
    controls = controls_for("jigsaw-small", at=index_of(SHOW, "place", 1) + 1)
    first = index_of(SHOW, "place")
    tile, width, height = str(SHOW.trace.steps[first].fields["tile"]), *controls.viewport.screen
    lines = draw_screen(controls.view(), width, height).text().split("\n")
    y = max(n for n, line in enumerate(lines) if tile in line)
    mouse = Mouse(controls)
    mouse.press(lines[y].index(tile), y)
    mouse.release(lines[y].index(tile), y)
    assert controls.player.index == first


@synchronous
async def test_the_help_explains_what_is_on_screen_and_lists_no_idle_key():
    app = app_for("jigsaw-small", at=index_of(SHOW, "place", 2) + 1)

    def words():
        return " ".join(str(it.content) for it in app.screen.query("Static"))

    async with app.run_test() as pilot:
        await pilot.press("?")
        await until(lambda: "On screen" in words())
        assert all(it in words() for it in ("seam", "two colours", "rows become columns"))
        await pilot.press("?")
        await until(lambda: "breakpoint" in words())
        assert "pin" not in words()


@synchronous
async def test_a_burst_of_keys_that_closes_the_bench_leaves_the_viewer_open():
    app = app_for("jigsaw-small")
    async with app.run_test() as pilot:
        await pilot.press("o")
        await until(lambda: not isinstance(app.screen, Viewer))
        bench = app.screen
        bench.post_message(Key("o", "o"))
        bench.post_message(Key("o", "o"))
        await until(lambda: isinstance(app.screen, Viewer))
        await pilot.press("end")
        assert position(app) == SHOW.trace.last


@pytest.mark.parametrize("direction", [1, -1])
def test_play_stops_at_a_breakpoint_even_on_a_detail(direction):
    clock, stop = Clock(), index_of(SHOW, "try", 7)
    controls = controls_for("jigsaw-small", clock=clock, breakpoints=(f"step={stop + 1}",))
    controls.player.play(direction)
    clock.now = 100
    assert (controls.view().index, controls.view().playing) == (stop, 0)


def test_details_are_played_only_when_asked_for():
    clock, levels = Clock(), []
    controls = controls_for("jigsaw-small", clock=clock, play=True)
    for _ in range(2):
        levels.append(set())
        for _ in range(100):
            clock.now += 0.1
            levels[-1].add(controls.view().step.level)
        controls.toggle_details()
    assert (2 in levels[0], 2 in levels[1]) == (False, True)


def test_the_timeline_can_be_clicked_and_dragged():
    controls = controls_for("jigsaw-small")
    mouse, bar = Mouse(controls), timeline_columns(SHOW.trace, 80)
    mouse.press(bar[-1], 22)
    assert controls.player.index == SHOW.trace.last
    mouse.drag(bar[len(bar) // 2], 5)
    assert abs(controls.player.index - SHOW.trace.last / 2) < 2
    mouse.release(0, 0)
    mouse.drag(0, 22)
    assert controls.player.index > 0


@synchronous
async def test_a_click_on_the_outline_jumps():
    app = app_for("jigsaw-small")
    async with app.run_test() as pilot:
        await pilot.press("tab")
        lines = screen_text(app).splitlines()
        await pilot.click(offset=(60, next(y for y, line in enumerate(lines) if "Strip" in line)))
        assert position(app) == index_of(SHOW, "strip")


def test_the_outline_follows_the_position():
    controls = controls_for("mirrors", at=index_of(recording_of("mirrors"), "mirror", 56) + 1)
    controls.toggle_outline()
    text = draw_screen(controls.view(), 80, 24).text()
    assert text.count("Pattern 57") == 2
    assert "►   mirror +" in text


@synchronous
async def test_the_palette_lists_every_action_and_runs_one():
    app = app_for("jigsaw-small")
    async with app.run_test() as pilot:
        await pilot.press("ctrl+p")
        await until(lambda: isinstance(app.screen, CommandMenu) and app.screen.options.option_count)
        idle = {"ctrl+p", *KEYMAP.idle_in(app.screen_stack[-2])}
        keys = [it for it in KEYMAP.bindings if it.label not in idle]
        assert app.screen.options.option_count == len(keys) + len(MISTAKES["jigsaw"])
        await pilot.press("pagedown", *"step LAST")
        await pilot.press("enter")
        await until(lambda: isinstance(app.screen, Viewer) and position(app) == SHOW.trace.last)
