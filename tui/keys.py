"""The one table of the viewer's keys, which also makes its help."""

from typing import NamedTuple


class Key(NamedTuple):
    """`action` names a method of Controls or of the viewer, to be called with `args`."""

    names: str  # as Textual spells them
    shown: str
    does: str
    action: str
    args: tuple[int, ...] = ()


GROUPS = {
    "Step": (
        Key("right", "→", "Next move", "advance", (1, 1)),
        Key("left", "←", "Previous move", "advance", (-1, 1)),
        Key("down", "↓", "Next detail", "advance", (1, 2)),
        Key("up", "↑", "Previous detail", "advance", (-1, 2)),
        Key("] pagedown", "]", "Next chapter", "advance", (1, 0)),
        Key("[ pageup", "[", "Previous chapter", "advance", (-1, 0)),
        Key("home g", "home g", "First step", "first"),
        Key("end G", "end G", "Last step", "last"),
    ),
    "Play": (
        Key("space", "space", "Play or pause", "toggle_play"),
        Key("+ =", "+", "Faster", "change_speed", (1,)),
        Key("- _", "-", "Slower", "change_speed", (-1,)),
    ),
    "Program": (
        Key("? f1", "?", "Help", "help"),
        Key("q", "q", "Quit", "quit"),
    ),
}
KEYS = {name: key for group in GROUPS.values() for key in group for name in key.names.split()}

# The bottom line shows as many of these as fit, and always the last two.
HINTS = (
    ("←→", "move"), ("↑↓", "detail"), ("[ ]", "chapter"), ("space", "play"), ("+ -", "speed"),
    ("?", "help"), ("q", "quit"),
)  # fmt: skip
