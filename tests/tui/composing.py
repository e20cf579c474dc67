"""Traces whose compositions are given by hand, so that only the drawing is tested."""

from dataclasses import dataclass, replace

import numpy as np

from solvers import Step
from solvers.debugger.trace.state import SharedState, StepState
from solvers.debugger.views.layers import CellsLayer, Composition
from solvers.steps.trace import Trace
from tests.support import Clock
from tui.draw.cells import Cells
from tui.draw.palette import Palette
from tui.draw.sight import Sight
from tui.scenes.program import SCENE
from tui.viewer.control.controls import Controls
from tui.viewer.recordings.recording import Recording
from tui.viewer.render.picture import draw_picture


@dataclass(eq=False)
class GivenProgram:
    compositions: tuple
    writes: dict

    @property
    def entries(self):
        return np.arange(len(self.compositions))

    def compose(self, state):
        return self.compositions[state.entry]

    def writes_at(self, state, cell):
        return self.writes.get(cell, [])


def controls_of(*compositions, writes=None, depth="truecolor", **state):
    """One step for each composition, which may be given as just its layers."""
    given = tuple(c if isinstance(c, Composition) else Composition(tuple(c)) for c in compositions)
    program = GivenProgram(given, writes or {})
    whole = SharedState(program=program, compose=program.compose)
    steps = [
        Step(1, "write", "A write.", {}, StepState(whole, n, **state)) for n in range(len(given))
    ]
    count = len(steps)
    trace = Trace(steps, range(1, count + 1), [1] * count, [None] * count, [{}] * count)
    return Controls(
        Recording("trace", trace, SCENE, {}), Palette(depth=depth), Clock(), animate=False
    )


def layers_at(moment):
    """All the layers of a picture, on a roomy screen."""
    return SCENE.picture(moment, Sight(SCENE.camera(moment, (160, 96)).scale)).layers


def cells_of(name, *cells, values=None):
    return CellsLayer(name, np.array(cells, np.int64).reshape(-1, 2), values)


def drawn(controls, width=51, height=11, **changes):
    """The picture alone; by default, at the size that it has on a screen of 80×24."""
    cells = Cells.blank(width, height)
    draw_picture(cells, replace(controls.view(), **changes))
    return cells
