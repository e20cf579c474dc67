"""The origami's scene."""

from tui.draw.roles import Role
from tui.scenes.origami import inspector, panels, picture
from tui.scenes.scene import Scene

_LETTERS = {Role.INK: "a dot", Role.BRIGHT: "being read", Role.LIT: "read", Role.FAULT: "unknown"}

SCENE = Scene(
    camera_on=picture.camera_on,
    layers=picture.layers,
    panels=panels.panels,
    inspector=inspector.INSPECTOR,
    briefs={"fold": "{dots} dots left", "letter": "letter {letter}"},
    things={"fold": "crease"},
    cover="crease",
    part1_kind="fold",
    seconds={"crease": 1.0, "dot": 0.6, "fold": 1.5, "letter": 0.5},
    travel={"crease": (0, 0.5), "fold": (0.65, 1), "read": (0, 0.7)},
    dotted=True,
    wide=frozenset({"read", "letter", "done"}),
    description=(
        "A clear sheet with dots on it is folded again and again, and dots that meet become one. "
        "Part 1 counts the dots after one fold; part 2 reads the letters left after the last."
    ),
    ink_meanings={
        Role.INK: "a dot",
        Role.LIT: "beyond the crease, or moved",
        Role.GHOST: "its mirror image",
        Role.MERGED: "where two dots meet",
        Role.LINE: "the crease",
    },
    ink_meanings_by_kind=dict.fromkeys(("read", "letter", "done"), _LETTERS),
)
