import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from solvers import Orientation, read
from tests.support import PUZZLES, index_of, recording_of, sample
from tests.tui.driving import app_for, controls_for, screen_text, synchronous
from tui.draw.palette import THEMES, Palette
from tui.draw.stretches import style_of
from tui.viewer.control.mouse import Mouse
from tui.viewer.recordings.solves import solve_recording
from tui.viewer.render.bench import BenchState
from tui.viewer.render.screen import draw_screen


def at(name, kind, nth=0):
    return controls_for(name, at=index_of(recording_of(name), kind, nth) + 1)


def story(controls, cell):
    return " ".join(controls.recording.scene.inspector.story(controls.player.step, cell).lines)


def picture(controls):
    return controls.recording.scene.inspector.text(controls.player.step).splitlines()


@pytest.mark.parametrize("name", ["jigsaw-small", "jigsaw-rectangle"])
@pytest.mark.parametrize("kind", ["start", "assembled", "strip", "done"])
def test_a_jigsaw_cell_is_traced_to_its_character_in_the_file(name, kind):
    controls, file, random = at(name, kind), sample(name).splitlines(), Random(1)
    rows = [row.replace(" ", "") for row in picture(controls) if row]
    for _ in range(60):
        row = random.randrange(len(rows))
        col = random.randrange(len(rows[row]))
        told = story(controls, (row, col))
        tile, y, x, line = map(
            int, re.search(r"tile (\d+), row (\d+), column (\d+).*line (\d+)", told).groups()
        )
        assert file[line - 2 - y] == f"Tile {tile}:"
        assert file[line - 1][x] == rows[row][col].replace("O", "#")
        assert ("In monster" in told) == (rows[row][col] == "O")


def test_every_input_dot_is_accounted_for_in_the_letters():
    controls = at("origami-small", "done")
    told = [story(controls, (y, x)) for y, x in controls.player.step.state.dots.tolist()]
    starts = [start for text in told for start in re.findall(r"• (\d+,\d+)", text)]
    assert sorted(starts) == sorted(re.findall(r"\d+,\d+", sample("origami-small")))


def test_a_dot_in_mid_fold_has_its_path_so_far():
    controls = at("origami-small", "dot", 3)
    x, y, to_x, to_y = (controls.player.step.fields[key] for key in ("x", "y", "to_x", "to_y"))
    assert f"• {x},{y}, fold 1 → {to_x},{to_y}" in story(controls, (to_y, to_x))
    assert story(controls, (y, x)) == "No dot is here."


def test_a_smudge_cell_names_its_partner():
    controls = at("mirrors-small", "smudge")
    ((cell, (row, col)),) = controls.player.step.fields["cells"]
    assert re.search(f"is row {row}, column {col}, .* differ", story(controls, cell))


def test_enter_goes_to_the_step_that_last_changed_the_cell():
    controls = at("jigsaw-small", "done")
    rows = picture(controls)
    for char, kind in (("O", "monster"), (".", "place")):
        controls.player.seek_end(1)
        row = next(n for n, text in enumerate(rows) if char in text)
        controls.viewport.point_at(cell := (row, rows[row].index(char)))
        origin = story(controls, cell).split("Orientation")[0]
        controls.go_to_change()
        assert controls.player.step.kind == kind
        assert story(controls, controls.view().cursor).startswith(origin)


@pytest.mark.parametrize("name", PUZZLES)
def test_zoom_ends_on_characters_and_a_click_picks_the_one_under_it(name):
    controls = at(f"{name}-small", "smudge" if name == "mirrors" else "done")
    for _ in range(6):
        controls.viewport.change_zoom(1)
    cells, mouse = draw_screen(controls.view(), 80, 24), Mouse(controls)
    inspector, step = controls.recording.scene.inspector, controls.player.step
    y, x = np.argwhere(cells.chars[:12, :50] == ord("#"))[-1].tolist()
    mouse.press(x, y)
    mouse.release(x, y)
    row, col = controls.view().cursor
    assert inspector.glyphs(step, np.array([row]), np.array([col])).item() == ord("#")


def test_zoom_out_ends_on_the_whole_board_and_a_drag_pans_until_0():
    controls = at("jigsaw", "place", 70)
    viewport, mouse = controls.viewport, Mouse(controls)
    followed = viewport.lens().camera
    mouse.press(20, 10)
    mouse.drag(15, 10)
    mouse.release(15, 10)
    assert (viewport.lens().camera.x, viewport.cursor) == (followed.x + 5 / followed.scale, None)
    for _ in range(5):
        viewport.change_zoom(-1)
    assert min(viewport.lens().seen[2:]) >= 131
    viewport.follow()
    assert viewport.lens().camera == followed


def test_on_the_bench_only_the_placed_orientation_fits_every_neighbour():
    controls = at("jigsaw-small", "place", 4)
    step = controls.player.step
    bench = BenchState(controls.recording.scene.inspector.specimen(step, None))
    assert [turn for turn in Orientation if all(bench.fits(turn).values())] == [
        step.fields["orientation"]
    ]


def test_the_bench_opens_when_the_solve_is_stuck_off_the_board():
    recording = solve_recording(read("Tile 1:\n...\n...\n...\nTile 2:\n###\n###\n###\n"))
    assert recording.scene.inspector.specimen(recording.trace.steps[-1], None).name == "Tile 2"


@synchronous
async def test_the_bench_names_compositions_and_y_copies():
    app = app_for("mirrors-small", at=2)
    async with app.run_test() as pilot:
        await pilot.press("o", "right", "f")
        assert "cw then flip-lr is transpose" in screen_text(app)
        assert "rot90(a, 2).T" in screen_text(app)
        await pilot.press("escape", "y")
        assert app.clipboard == sample("mirrors-small").split("\n\n")[0] + "\n"


@pytest.mark.parametrize("name", PUZZLES)
def test_the_source_pane_lights_a_yield_for_every_kind(name):
    controls = controls_for(f"{name}-small")
    controls.toggle_source()
    for index in {step.kind: n for n, step in enumerate(controls.recording.trace.steps)}.values():
        controls.player.seek(index)
        assert re.search(r"\n ► *\d+ +yield ", draw_screen(controls.view(), 120, 40).text())


def test_the_source_pane_has_the_values_at_the_lit_line_and_no_leftovers():
    controls = at("mirrors-small", "pair", 4)
    controls.toggle_source()
    fields, text = controls.player.step.fields, draw_screen(controls.view(), 120, 40).text()
    assert f"far = {fields['far']}   differing = {fields['xor']}" in text
    controls.player.seek(index_of(controls.recording, "pattern", 1))
    values = draw_screen(controls.view(), 120, 40).text().partition("pattern = pattern 2")
    assert values[1]
    assert "score = " not in values[2]


@pytest.mark.parametrize("depth", ["truecolor", "none"])
@pytest.mark.parametrize("name", ["jigsaw", "origami"])
def test_without_braille_there_is_none(name, depth):
    view = replace(controls_for(name).view(), palette=Palette(depth=depth, braille=False))
    assert not re.search("[\u2800-\u28ff]", draw_screen(view, 80, 24).text())


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("depth", ["truecolor", "256", "16"])
@pytest.mark.parametrize("name", PUZZLES)
def test_no_writing_is_the_colour_of_its_paper(theme, depth, name):
    palette = Palette(theme, depth)
    cells = draw_screen(replace(controls_for(name, at=640).view(), palette=palette), 120, 40)
    written = (cells.chars > ord(" ")) & (cells.chars < 128)
    for look in np.unique(cells.inks[written].astype(int) << 8 | cells.papers[written]).tolist():
        style = style_of(look, palette)
        assert style.color != style.bgcolor
