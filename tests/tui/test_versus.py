from pathlib import Path

import numpy as np
import pytest

from solvers import read
from solvers.debugger.check.puzzles.catalogue import MISTAKES
from solvers.debugger.check.puzzles.table import case_of
from solvers.debugger.check.say.report import worded
from solvers.debugger.check.search.report import Report, Verdict
from tests.support import PUZZLES, recording_of, sample
from tests.terminal import FLIPSTEP, Terminal
from tests.tui.driving import app_for, screen_text, synchronous
from tui.cli.check.opening import recording_for
from tui.draw.palette import Palette
from tui.draw.roles import Role
from tui.viewer.app.application import Settings
from tui.viewer.control.controls import Controls
from tui.viewer.recordings import solves
from tui.viewer.render.screen import draw_screen

EVERY = [(puzzle, name) for puzzle in PUZZLES for name in MISTAKES[puzzle]]


def replaying(name, mistake):
    puzzle = read(sample(name))
    return Settings(animate=False).controls(
        solves.mistake_recording(puzzle, MISTAKES[puzzle.name][mistake])
    )


@pytest.mark.parametrize(("puzzle", "name"), EVERY)
def test_every_mistake_opens_at_its_first_difference_and_draws_throughout(puzzle, name):
    controls = replaying(f"{puzzle}-traps", name)
    differences, steps = (
        controls.recording.versus.comparison.differences,
        controls.recording.trace.steps,
    )
    assert controls.player.index == differences[0]
    for index in {differences[0], *{step.kind: n for n, step in enumerate(steps)}.values()}:
        controls.player.seek(index)
        for size in ((40, 12), (80, 24), (120, 40)):
            assert name in draw_screen(controls.view(), *size).text()
    said = " ".join(draw_screen(controls.view(), 80, 24).text().split())
    assert MISTAKES[puzzle][name].fix in said


@pytest.mark.parametrize(
    ("name", "mistake", "kind"),
    [
        ("jigsaw-traps", "interior-unturned", "strip"),
        ("jigsaw-traps", "corner-half-oriented", "place"),
        ("origami-traps", "sized-from-dots", "fold"),
        ("origami-traps", "printed-upside-down", "read"),
        ("mirrors-traps", "subtract-not-xor", "candidate"),
    ],
)
def test_the_first_difference_is_where_the_rule_is_used_and_its_cells_are_marked(
    name, mistake, kind
):
    controls = replaying(name, mistake)
    cells = draw_screen(controls.view(), 120, 40).part(0, 3, 59, 12 if kind == "read" else 30)
    assert controls.player.step.kind == kind
    assert np.isin([cells.inks, cells.papers], (Role.FAULT, Role.FAULT_PAPER)).any()


def test_a_harmless_mistake_says_so():
    text = "0,0\n4,1\n\nfold along x=2\n"
    recording = solves.mistake_recording(read(text), MISTAKES["origami"]["sized-from-dots"])
    assert (
        "Harmless on this input"
        in draw_screen(Settings().controls(recording).view(), 80, 24).text()
    )


@synchronous
async def test_a_mistake_is_chosen_in_the_viewer_and_x_goes_to_the_next_difference():
    app = app_for("mirrors-traps")
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.press("m", *"weights")
        await pilot.press("enter")
        await pilot.pause()
        await pilot.press("x")
        assert "Difference 2 of 13" in screen_text(app)
        await pilot.press("v")
        assert "× weights-swapped" not in screen_text(app)


def test_a_grid_opens_beside_the_true_one_with_just_its_faults_marked():
    recording, case = recording_of("jigsaw-small"), case_of(read(sample("jigsaw-small")))
    text = recording.scene.inspector.text(recording.trace.steps[-1]).replace("O", "#")
    judgement = case.judging.judge_grid(case, ".#"[text[0] == "."] + text[1:], (1, 2))
    report = Report(Verdict.WRONG, judgement)
    opened, _ = recording_for(case, report, worded(report, []))
    steps = opened.versus.comparison.faulty_at(opened.opening), opened.trace.steps[opened.opening]
    assert np.vstack(recording.scene.inspector.differing(*steps)).tolist() == [[0, 0]]


def test_open_shows_the_shrunken_input():
    program = Path(__file__).parent.parent / "programs" / "mirrors.awk"
    command = [
        *FLIPSTEP,
        "check",
        "mirrors",
        "--open",
        "--",
        "awk",
        "-v",
        "bug=wide",
        "-f",
        program,
    ]
    with Terminal(command) as terminal:
        terminal.wait_for("Totals · 1 of 1")
        terminal.send("q")
        assert terminal.wait_exit() == 1


def test_wrong_tiles_are_named_by_their_turn_and_false_corners_are_shown():
    puzzle = read(sample("jigsaw-traps"))

    def frame(name, end):
        controls = Controls(
            solves.mistake_recording(puzzle, MISTAKES["jigsaw"][name]), Palette(), float
        )
        controls.player.seek(controls.player.trace.last if end else controls.player.index)
        return draw_screen(controls.view(), 160, 60)

    assert frame("interior-transposed", False).text().count("transpo") > 36
    corners = frame("no-reversed-edges", True).part(0, 2, 80, 50)
    assert (corners.inks == Role.FAULT).sum() > 300
