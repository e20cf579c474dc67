"""The jigsaw's scene."""

from tui.draw.roles import Role
from tui.scenes.jigsaw import faults, inspector, panels, picture
from tui.scenes.marks import EDGE_MEANINGS, TAG_MEANING
from tui.scenes.scene import Scene

_SEA = {Role.WATER: "waves", Role.BRIGHT: "the shape sought", Role.MONSTER: "a sea monster"}
_SEAMS = {"seam": "the gap between two tiles: a bar where they fit, × where not", **TAG_MEANING}

SCENE = Scene(
    camera_on=picture.camera_on,
    layers=picture.layers,
    panels=panels.panels,
    inspector=inspector.INSPECTOR,
    briefs={
        "indexed": "{distinct} different edges",
        "corner": "corner {tile}",
        "place": "{tile} {orientation}",
        "undo": "undo {tile}",
        "sweep": "{orientation}: {monsters}",
        "monster": "  monster at {row},{col}",
    },
    mark_faults=faults.mark_faults,
    skipped=faults.skipped,
    legend=picture.legend,
    things={"tile": "place", "monster": "monster"},
    signs=lambda step: _SEAMS if step.kind in ("try", "place") else {},
    cover="place",
    part1_kind="assembled",
    seconds={
        "edges": 0.3,
        "neighbours": 0.3,
        "corner": 0.8,
        "try": 0.5,
        "place": 1.2,
        "undo": 0.5,
        "sweep": 1.2,
        "monster": 0.8,
    },
    travel={
        "corner": (0, 0.7),
        "edges": (0, 1),
        "neighbours": (0, 1),
        "try": (0, 1),
        "place": (0, 0.3),
        "undo": (0, 1),
        "stuck": (0, 0.5),
        "assembled": (0, 0.8),
        "strip": (0, 0.3),
        "seek": (0, 0.6),
        "sweep": (0, 0.4),
        "monster": (0, 0.6),
        "done": (0, 0.7),
    },
    description=(
        "Square tiles were shuffled, turned and flipped, and must be fitted edge to edge. "
        "Part 1 multiplies the corners' ids; part 2 counts the waves that are not sea monsters."
    ),
    ink_meanings={
        Role.INK: "a tile",
        Role.OTHER_INK: "a tile too: two colours only keep neighbours apart",
        Role.LIT: "in focus",
        **EDGE_MEANINGS,
        Role.GOOD: "a corner, or a fit",
        Role.FAULT: "does not fit",
    },
    ink_meanings_by_kind=dict.fromkeys(("seek", "sweep", "monster", "done"), _SEA)
    | {"strip": {Role.INK: "the picture"}},
)
