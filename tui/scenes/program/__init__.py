"""The scene for a user's trace: a program, a generator or printed grids."""

from typing import Any

from tui.draw.roles import Role
from tui.scenes.marks import EDGE_MEANINGS
from tui.scenes.program.inspector import INSPECTOR
from tui.scenes.program.panels import panels
from tui.scenes.program.picture import camera_during, camera_on, layers, legend, numbers_at, signs
from tui.scenes.scene import Scene

SCENE = Scene[Any](
    camera_on=camera_on,
    layers=layers,
    legend=legend,
    numbers_at=numbers_at,
    panels=panels,
    inspector=INSPECTOR,
    briefs={},
    seconds={
        "grid": 1.0,
        "write": 0.3,
        "place": 0.8,
        "show": 0.5,
        "line": 0.4,
        "print": 0.6,
        "notice": 1.5,
        "call": 0.8,
    },
    things={"tile": "place"},
    signs=signs,
    ink_meanings={Role.LETTER: "an F laid over the grid, to show how it turns", **EDGE_MEANINGS},
    cover="grid",
    dotted=True,
    camera_during=camera_during,
)
