"""The folding on screen."""

from tui.scenes.origami import inspector, panels, picture
from tui.scenes.scene import Scene

SCENE = Scene(
    camera_on=picture.camera_on,
    layers=picture.layers,
    panels=panels.panels,
    inspector=inspector.INSPECTOR,
    briefs={"fold": "{dots} dots left", "letter": "letter {letter}"},
    cover="crease",
    part1_kind="fold",
    seconds={"crease": 1.0, "dot": 0.6, "fold": 1.5, "letter": 0.5},
    travel={"crease": (0, 0.5), "fold": (0.65, 1), "read": (0, 0.7)},
    dotted=True,
    wide=frozenset({"read", "letter", "done"}),
)
