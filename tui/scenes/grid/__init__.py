"""Any grid: that of a user's trace, or a step whose state is simply rows."""

from typing import Any

from tui.scenes.grid.inspector import INSPECTOR
from tui.scenes.grid.panels import panels
from tui.scenes.grid.picture import camera_during, camera_on, draw
from tui.scenes.scene import Scene

SCENE = Scene[Any](
    camera_on=camera_on,
    draw=draw,
    panels=panels,
    inspector=INSPECTOR,
    briefs={},
    seconds={"grid": 1.0, "line": 0.4, "print": 0.6, "call": 0.8},
    cover="grid",
    dotted=True,
    camera_during=camera_during,
)
