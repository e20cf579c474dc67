"""The jigsaw on screen."""

from tui.scenes.jigsaw import faults, inspector, panels, picture
from tui.scenes.scene import Scene

SCENE = Scene(
    camera_on=picture.camera_on,
    layers=picture.layers,
    panels=panels.panels,
    inspector=inspector.INSPECTOR,
    briefs={
        "indexed": "{distinct} different edges", "corner": "corner {tile}",
        "place": "{tile} {orientation}", "undo": "undo {tile}",
        "sweep": "{orientation}: {monsters}", "monster": "  monster at {row},{col}",
    },
    mark_faults=faults.mark_faults,
    skipped=faults.skipped,
    legend=picture.legend,
    cover="place",
    part1_kind="assembled",
    seconds={
        "edges": 0.3, "neighbours": 0.3, "corner": 0.8, "try": 0.5, "place": 1.2, "undo": 0.5,
        "sweep": 1.2, "monster": 0.8,
    },
    travel={
        "corner": (0, 0.7), "edges": (0, 1), "neighbours": (0, 1), "try": (0, 1),
        "place": (0, 0.3), "undo": (0, 1), "stuck": (0, 0.5), "assembled": (0, 0.8),
        "strip": (0, 0.3), "seek": (0, 0.6),
        "sweep": (0, 0.4), "monster": (0, 0.6), "done": (0, 0.7),
    },
)  # fmt: skip
