"""Thousands of seeded keys, clicks and resizes, on every puzzle and screen. FUZZ=10 gives more."""

import os
from random import Random

import numpy as np
import pytest
from textual import events
from textual.geometry import Size

from samples import SAMPLES
from solvers import InputError, read
from solvers.debugger.check.puzzles.catalogue import MISTAKES
from tests.support import Clock, recording_of, sample
from tests.tui.driving import synchronous
from tests.tui.test_screen import ODD_INPUTS
from tui.draw.palette import Palette
from tui.scenes.inspector import Specimen
from tui.viewer.app.application import Flipstep, Settings
from tui.viewer.app.bench import BenchScreen
from tui.viewer.app.keys import KEYMAP
from tui.viewer.app.picker import Picker
from tui.viewer.app.viewer import Viewer
from tui.viewer.demo.script import script
from tui.viewer.demo.tour import Tour
from tui.viewer.recordings import solves
from tui.viewer.recordings.programs import sample_recording
from tui.viewer.recordings.solves import solve_recording

FUZZ = int(os.environ.get("FUZZ", "1"))
NAMES = [
    *(name for name in KEYMAP.by_name if name != "q"),
    *"12=<",
    "backspace",
    *["enter", "escape", "right", "z"] * 3,
]
SIZES = [
    (1, 1),
    (39, 11),
    (40, 12),
    (41, 60),
    (64, 18),
    (70, 13),
    (80, 24),
    (120, 40),
    (200, 12),
    (200, 60),
]
MOUSE = [
    events.MouseDown,
    events.MouseMove,
    events.MouseUp,
    events.MouseScrollUp,
    events.MouseScrollDown,
]


def load(name):
    if name not in SAMPLES:
        raise InputError("no such file", file=name)
    return read(sample(name), file=name)


def replaying(puzzle, mistake):
    return solves.mistake_recording(load(f"{puzzle}-traps"), MISTAKES[puzzle][mistake])


NAMED = ("jigsaw-ambiguous", "jigsaw-mistyped", "origami", "origami-off-centre", "mirrors-awkward")
SOURCES = {
    **{name: lambda _, name=name: recording_of(name) for name in NAMED},
    **{f"odd {n}": lambda _, t=t: solve_recording(read(t)) for n, t in enumerate(ODD_INPUTS)},
    "jigsaw mistake": lambda _: replaying("jigsaw", "borders-kept"),
    "origami mistake": lambda _: replaying("origami", "axes-swapped"),
    "mirrors mistake": lambda _: replaying("mirrors", "last-pattern-dropped"),
    "trace": lambda _: sample_recording(),
    "bench": lambda _: Specimen("wide", np.eye(3, 40, dtype=bool), {}),
    "picker": lambda _: load,
    "demo": lambda clock: Tour(script(), Palette(), clock, loop=True),
}  # fmt: skip


def event_for(app, random):
    if (luck := random.random()) < 0.04:
        size = Size(*random.choice(SIZES))
        return events.Resize(size, size)
    if luck < 0.3:
        x, y = (random.randrange(extent) for extent in app.size)
        return random.choice(MOUSE)(None, x, y, 0, 0, 1, False, False, False)
    name = random.choice(NAMES)
    if name == "escape" and isinstance(app.screen, Picker):  # where it would quit
        name = "down"
    return events.Key(name, name if len(name) == 1 else None)


@pytest.mark.parametrize("name", SOURCES)
@synchronous
async def test_a_monkey_never_crashes_it(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random, clock, screens = Random(f"{name} {FUZZ}"), Clock(), set()
    palette = Palette(depth=random.choice(["truecolor", "none"]))
    app = Flipstep(SOURCES[name](clock), Settings(palette, clock=clock))
    monkeypatch.setattr(app, "exit", lambda *_, **__: None)  # it may find Quit in the palette
    async with app.run_test() as pilot:
        for turn in range(250 * FUZZ):
            if turn >= 125 * FUZZ and isinstance(app.screen, Picker):  # it has had its half
                app.post_message(Picker.Picked(recording_of("mirrors-small")))
            clock.now += random.choice([0, 0.05, 0.3, 2])
            app.post_message(event_for(app, random))
            await pilot.pause(0)
            screens.add(type(app.screen))
            if (
                len(app.screen_stack) > 1
                and not isinstance(app.screen, Viewer)
                and random.random() < 0.1
            ):
                app.post_message(events.Key("escape", None))
        await pilot.pause()  # or run_test may remove the screens before the last key arrives
        assert app.is_running
    assert any(issubclass(screen, Viewer | BenchScreen) for screen in screens)
