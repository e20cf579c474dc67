"""The tree of variables, pinning, layers, and long traces."""

from functools import partial

import pytest

from tests.support import Clock
from tests.tui.driving import screen_text, synchronous
from tests.tui.programs import WALK, controls_on, recorded, screen, text_of
from tui.viewer.app.application import Flipstep, Settings

NESTED = """\
big = list(range(100_000))
class Guard:
    def __init__(self):
        self.x, self.y = 0, 0
    def walk(self):
        for n in range(3):
            self.x = self.x + n
            self.y += 1
def main():
    n = "outer"
    guard = Guard()
    guard.walk()
main()
"""
LONG = WALK.replace("30", "5000").replace('"............"]', '"............"] * 200')


def browse(controls, label):
    """Open the tree, and choose a row."""
    controls.is_tree_open = True
    controls.tree.select([row.label for row in controls.tree.view().rows].index(label))
    return controls.tree


def pin(controls, name):
    controls.ask_pin()
    controls.do(partial(controls.prompt.answer, name))


def moves_of(controls):
    """Press → until it goes no further."""
    while True:
        before = controls.player.index
        controls.player.advance(1, 1)
        if controls.player.index == before:
            return
        yield controls.player.step


def drawn(controls):
    return [layer.name for layer in controls.player.step.state.composition.layers]


@synchronous
async def test_the_keys_reach_the_last_of_many_members():
    app = Flipstep(recorded(NESTED), Settings(at=10**6, clock=Clock(), animate=False))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("V", "right", "end", "right", "end", "enter", "end")
        assert "[99999] = 99999" in screen_text(app)
        await pilot.press("left", "left")
        assert "[99999]" not in screen_text(app)
        await pilot.press("escape")
        assert "V opens" in screen_text(app)


def test_each_frame_has_its_own_variables_and_only_the_changed_one_is_marked():
    controls = controls_on(NESTED)
    controls.search.find("if n == 1")
    controls.toggle_tree()
    rows = [row for row in controls.view().tree.rows if row.label == "n"]
    assert [row.value.text for row in rows] == ["1", "'outer'"]
    assert [row.is_changed for row in rows] == [True, False]


def test_rows_stay_open_from_step_to_step():
    controls = controls_on(NESTED)
    controls.search.find("if self.y == 1")
    browse(controls, "self").go_in()
    controls.search.find("if self.y == 2")
    assert ".y = 2" in screen(controls)


def test_space_hides_a_layer_and_shows_it_again():
    controls = controls_on(WALK)
    controls.search.find("if len(seen) == 20")
    before = drawn(controls)
    browse(controls, "seen")
    assert "● seen" in screen(controls).replace("•", "")
    controls.editor.toggle_layer(controls.tree.selected_path)
    assert drawn(controls) == [name for name in before if name != "seen"]
    controls.editor.toggle_layer(controls.tree.selected_path)
    assert drawn(controls) == before


def test_a_variable_that_is_no_picture_is_not_shown():
    controls = controls_on(NESTED)
    controls.search.find("if n == 'outer'")
    assert controls.editor.toggle_layer("n") == "n cannot be drawn at this step."


def test_a_pinned_number_moves_by_its_changes():
    controls = controls_on(WALK)
    pin(controls, "r")
    assert [text_of(controls, "r") for _ in moves_of(controls)] == ["0", "1", "2"]


def test_a_write_that_changes_nothing_is_no_move_of_a_pinned_variable():
    controls = controls_on("seen = set()\nfor n in [1, 1, 2, 1]:\n    seen.add((n, 0))\n")
    pin(controls, "seen")
    sizes = [text_of(controls, "seen") for _ in moves_of(controls)]
    assert sizes == ["empty set", "set of 1", "set of 2"]


def test_an_attribute_is_pinned_from_the_tree():
    controls = controls_on(NESTED)
    controls.search.find("if n == 0")
    browse(controls, "self").go_in()
    browse(controls, ".x").toggle_pin()
    controls.toggle_tree()
    shown = [screen(controls) for _ in moves_of(controls)]
    assert [text.partition("■self.x = ")[2][0] for text in shown] == ["1", "3"]


def test_pinning_an_unknown_name_changes_nothing():
    controls = controls_on(WALK)
    pin(controls, "absent")
    assert "no variable named absent" in controls.notice
    assert controls.recording.arrangement.pinned == ""


def test_a_pin_outlasts_a_swap():
    controls = controls_on(WALK)
    pin(controls, "seen")
    controls.editor.swap_pairs()
    assert controls.player.step.state.arrangement.is_swapped
    assert controls.player.step.state.arrangement.pinned == "seen"


def test_the_outline_counts_a_long_run_of_moves():
    controls = controls_on(WALK)
    pin(controls, "seen")
    controls.search.find("if len(seen) == 20")
    controls.toggle_outline()
    assert screen(controls).count("30 changes to seen") == 1


@pytest.mark.parametrize("direction", [1, -1])
def test_a_long_trace_starts_slowly_and_plays_in_about_a_minute(direction):
    player = controls_on(LONG).player
    player.play(direction)
    player.clock.now += 1
    player.tick()
    assert sum((player.index - move) * direction > 0 for move in player.trace.moves) < 6
    player.clock.now += 70
    player.tick()
    assert not player.playing
