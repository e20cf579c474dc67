"""What a stranger needs to be told: a title, two sentences and a key."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

from tui.draw.roles import Role
from tui.viewer.recordings.recording import Recording


class About(NamedTuple):
    """The `key` is for the inks in a picture that its scene's legend does not explain."""

    title: str
    text: str
    key: Mapping[Role, str]
    #: Kinds of step whose inks mean something else.
    keys_by_kind: Mapping[str, Mapping[Role, str]] = {}


_SEA = {Role.WATER: "waves", Role.BRIGHT: "the shape sought", Role.MONSTER: "a sea monster"}
_LETTERS = {Role.INK: "a dot", Role.BRIGHT: "being read", Role.LIT: "read", Role.FAULT: "unknown"}
_PUZZLES: dict[str, tuple[str, Mapping[Role, str], Mapping[str, Mapping[Role, str]]]] = {
    "jigsaw": (
        "Square tiles were shuffled, turned and flipped, and must be fitted edge to edge. "
        "Part 1 multiplies the corners' ids; part 2 counts the waves that are not sea monsters.",
        {
            Role.INK: "a tile",
            Role.OTHER_INK: "another tile",
            Role.LIT: "in focus",
            Role.TOP: "top edge as given",
            Role.RIGHT: "right edge",
            Role.BOTTOM: "bottom edge",
            Role.LEFT: "left edge",
            Role.GOOD: "a corner, or a fit",
            Role.FAULT: "does not fit",
        },
        dict.fromkeys(("seek", "sweep", "monster", "done"), _SEA)
        | {"strip": {Role.INK: "the picture"}},
    ),
    "origami": (
        "A clear sheet with dots on it is folded again and again, and dots that meet become one. "
        "Part 1 counts the dots after one fold; part 2 reads the letters left after the last.",
        {
            Role.INK: "a dot",
            Role.LIT: "beyond the crease, or moved",
            Role.GHOST: "its mirror image",
            Role.MERGED: "two dots merged",
            Role.LINE: "the crease",
        },
        dict.fromkeys(("read", "letter", "done"), _LETTERS),
    ),
    "mirrors": (
        "Each pattern has a mirror line between two rows or columns, and one smudged cell hides "
        "a second. A line scores the columns to its left, or 100 times the rows above it.",
        {
            Role.INK: "the pattern",
            Role.OTHER_INK: "the side that faces it",
            Role.IDLE: "no partner",
            Role.LINE: "the line being tried",
            Role.LIT: "in focus",
            Role.FAULT: "cells that differ",
            Role.GOOD: "a mirror",
        },
        {"start": {Role.INK: "a pattern", Role.OTHER_INK: "another pattern"}, "done": {}},
    ),
}
_TRACE = (
    "A recording of a program as it ran, which you can step through both ways. "
    "The picture is drawn from its variables, and the lit line is the one that has just run."
)
_RUNS = (
    "Two versions of a program, recorded and kept in step. "
    "Go to a difference to see where they part, and the line that did it in each."
)
_FRAMES = "The grids that a run gave, one after another. Step through them both ways, or play them."


def about(recording: Recording) -> About:
    file = PurePath(recording.file).name
    if recording.about and recording.title in _PUZZLES:
        return About(recording.about, *_PUZZLES[recording.title])
    title = " · ".join(dict.fromkeys(filter(None, [recording.title, file])))
    if recording.versus and recording.versus.old_run:
        return About(title, _RUNS, {})
    return About(title, _TRACE if recording.is_program else _FRAMES, {})
