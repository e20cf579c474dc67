"""The mirrors' scene."""

from tui.draw.roles import Role
from tui.scenes.mirrors import inspector, panels, picture
from tui.scenes.scene import Scene

SCENE = Scene(
    camera_on=picture.camera_on,
    layers=picture.layers,
    panels=panels.panels,
    inspector=inspector.INSPECTOR,
    briefs={
        "candidate": "{axis} line {at}: {mismatches} off",
        "mirror": "mirror +{score}",
        "smudge": "smudge +{score}",
        "no-line": "no line for part {part}",
    },
    things={"pattern": "pattern"},
    signs=picture.signs,
    cover="smudge",
    seconds={"pattern": 1.0, "pair": 0.3, "candidate": 0.3, "mirror": 1.4, "smudge": 1.5},
    description=(
        "Each pattern has a mirror line between two rows or columns, and one smudged cell hides "
        "a second. A line scores the columns to its left, or 100 times the rows above it."
    ),
    ink_meanings={
        Role.INK: "the pattern",
        Role.OTHER_INK: "the side that faces it",
        Role.IDLE: "no partner",
        Role.LINE: "the line being tried",
        Role.LIT: "in focus",
        Role.FAULT: "cells that differ",
        Role.GOOD: "a mirror",
    },
    ink_meanings_by_kind={
        "start": {Role.INK: "a pattern", Role.OTHER_INK: "another pattern"},
        "done": {},
    },
)
