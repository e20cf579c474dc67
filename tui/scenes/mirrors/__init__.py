"""The search for mirrors on screen."""

from tui.scenes.mirrors import inspector, panels, picture
from tui.scenes.scene import Scene

SCENE = Scene(
    camera_on=picture.camera_on,
    layers=picture.layers,
    panels=panels.panels,
    inspector=inspector.INSPECTOR,
    briefs={
        "candidate": "{axis} line {at}: {mismatches} off", "mirror": "mirror +{score}",
        "smudge": "smudge +{score}", "no-line": "no line for part {part}",
    },
    cover="smudge",
    seconds={"pattern": 1.0, "pair": 0.3, "candidate": 0.3, "mirror": 1.4, "smudge": 1.5},
)  # fmt: skip
