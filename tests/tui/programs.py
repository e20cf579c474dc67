"""The viewer's controls on a small program, traced just now."""

import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from solvers.debugger.running.launcher import Launch
from solvers.debugger.trace.traced import program_of
from tests.support import Clock
from tui.draw.palette import Palette
from tui.viewer.control.controls import Controls
from tui.viewer.recordings.programs import recording_of_traced
from tui.viewer.render.screen import draw_screen

WALK = """\
room = ["............", ".....#......", "............", "............"]
seen = set()
r, c = 0, 0
for turn in range(30):
    seen.add((r, c))
    c += 1
    if c == 12:
        r, c = r + 1, 0
print(len(seen))
"""


@cache
def recorded(source):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "day.py")).write_text(source, "utf-8")
        command = [sys.executable, str(path)]
        run = Launch(command, 60, plan={}).run()
        return recording_of_traced(program_of(run, command))


def controls_on(source, clock=None):
    controls = Controls(recorded(source), Palette(), clock or Clock(), animate=False)
    controls.player.seek(0)
    return controls


def screen(controls, size=(80, 24)):
    return draw_screen(controls.view(), *size).text()


def text_of(controls, name):
    """A variable's value at the current step."""
    state = controls.player.step.state
    return state.shared.history.lookup(name, state.entry).text
