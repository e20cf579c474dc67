"""The one table of the viewer's keys, which also makes its help and its command palette."""

from typing import NamedTuple


class Key(NamedTuple):
    """`action` is the path to a method from the viewer, to be called with `args`."""

    names: str  # as Textual spells them
    shown: str
    does: str
    action: str
    args: tuple[int, ...] = ()


_PLAYER, _SEARCH, _VIEWPORT = "controls.player", "controls.search", "controls.viewport"

# Each row is one line of the help.
GROUPS: dict[str, dict[str, tuple[Key, ...]]] = {
    "Step": {
        "next, previous move": (
            Key("right", "→", "Next move", f"{_PLAYER}.advance", (1, 1)),
            Key("left", "←", "Previous move", f"{_PLAYER}.advance", (-1, 1)),
        ),
        "next, previous detail": (
            Key("down", "↓", "Next detail", f"{_PLAYER}.advance", (1, 2)),
            Key("up", "↑", "Previous detail", f"{_PLAYER}.advance", (-1, 2)),
        ),
        "next, previous chapter": (
            Key("] pagedown", "]", "Next chapter", f"{_PLAYER}.advance", (1, 0)),
            Key("[ pageup", "[", "Previous chapter", f"{_PLAYER}.advance", (-1, 0)),
        ),
        "over a call, on or back": (
            Key(".", ".", "Step over", f"{_PLAYER}.surface", (1, 0)),
            Key(",", ",", "Step over, backward", f"{_PLAYER}.surface", (-1, 0)),
        ),
        "out of a call, on or back": (
            Key(">", ">", "Step out", f"{_PLAYER}.surface", (1, 1)),
            Key("<", "<", "Step out, backward", f"{_PLAYER}.surface", (-1, 1)),
        ),
        "first, last (also g G)": (
            Key("home g", "home", "First step", "controls.seek_end", (-1,)),
            Key("end G", "end", "Last step", "controls.seek_end", (1,)),
        ),
        "go to a step number": (Key(":", ":", "Go to step", "controls.ask_step"),),
    },
    "Look": {
        "inspect a cell (or click)": (
            Key("h", "h", "Inspect: cursor left", f"{_VIEWPORT}.move_cursor", (0, -1)),
            Key("j", "j", "Inspect: cursor down", f"{_VIEWPORT}.move_cursor", (1, 0)),
            Key("k", "k", "Inspect: cursor up", f"{_VIEWPORT}.move_cursor", (-1, 0)),
            Key("l", "l", "Inspect: cursor right", f"{_VIEWPORT}.move_cursor", (0, 1)),
        ),
        "go to its last change": (
            Key("enter", "enter", "Jump to the cell's last change", "controls.go_to_change"),
        ),
        "inspector: more, close": (
            Key("i", "i", "Inspector: next page", f"{_VIEWPORT}.turn_page"),
            Key("escape", "esc", "Inspector: close", "go_back"),
        ),
        "zoom in, out (or wheel)": (
            Key("z", "z", "Zoom in", f"{_VIEWPORT}.magnify", (1,)),
            Key("Z", "Z", "Zoom out", f"{_VIEWPORT}.magnify", (-1,)),
        ),
        "pan (or drag)": (
            Key("H shift+left", "H", "Pan left", f"{_VIEWPORT}.pan", (-12, 0)),
            Key("J shift+down", "J", "Pan down", f"{_VIEWPORT}.pan", (0, 6)),
            Key("K shift+up", "K", "Pan up", f"{_VIEWPORT}.pan", (0, -6)),
            Key("L shift+right", "L", "Pan right", f"{_VIEWPORT}.pan", (12, 0)),
        ),
        "follow the action again": (Key("0", "0", "Follow the action", f"{_VIEWPORT}.follow"),),
        "orientation bench": (Key("o", "o", "Orientation bench", "open_bench"),),
        "source pane, full outline": (
            Key("s", "s", "Source pane", "controls.toggle_source"),
            Key("tab", "tab", "Outline", "controls.toggle_outline"),
        ),
    },
    "Play": {
        "play or pause": (Key("space", "space", "Play or pause", "controls.toggle_play"),),
        "faster, slower": (
            Key("+ =", "+", "Speed: faster", f"{_PLAYER}.change_speed", (1,)),
            Key("- _", "-", "Speed: slower", f"{_PLAYER}.change_speed", (-1,)),
        ),
        "play in reverse": (Key("r", "r", "Play in reverse", "controls.reverse"),),
        "play details too": (Key("d", "d", "Play details too", "controls.toggle_details"),),
    },
    "Find": {
        "search: level=0, if x > 3": (Key("/", "/", "Search", "controls.ask_search"),),
        "next, previous match": (
            Key("n", "n", "Next match", "controls.next_match", (1,)),
            Key("N", "N", "Previous match", "controls.next_match", (-1,)),
        ),
        "set or clear a breakpoint": (
            Key("b", "b", "Set or clear a breakpoint", "controls.ask_breakpoint"),
        ),
        "continue forward, back": (
            Key("c", "c", "Continue to the next breakpoint", f"{_SEARCH}.run_to_breakpoint", (1,)),
            Key("C", "C", "Continue backward", f"{_SEARCH}.run_to_breakpoint", (-1,)),
        ),
    },
    "Debug": {
        "variables, pin, swap pairs": (
            Key("V", "V", "Variables and layers", "controls.toggle_tree"),
            Key("p", "p", "Pin a variable", "controls.ask_pin"),
            Key("w", "w", "Swap x and y in pairs", "controls.swap_pairs"),
        ),
        "edit this line, run again": (
            Key("E", "E", "Edit this line", "edit"),
            Key("R", "R", "Run the program again", "run_again"),
        ),
        "replay a known mistake": (
            Key("m", "m", "Choose a mistake to replay", "open_palette", (True,)),
        ),
        "next, previous difference": (
            Key("x", "x", "Next difference", "next_difference", (1,)),
            Key("X", "X", "Previous difference", "next_difference", (-1,)),
        ),
        "faulty, correct or both": (Key("v", "v", "Show one side or both", "controls.next_side"),),
    },
    "Program": {
        "copy; save text, save SVG": (
            Key("y", "y", "Copy the picture as text", "copy_picture"),
            Key("Y", "Y", "Save the picture as text", "save_picture"),
            Key("e ctrl+s", "e", "Save this step as SVG", "save_step"),
        ),
        "theme, braille": (
            Key("t", "t", "Next theme", "controls.next_theme"),
            Key("B", "B", "Braille on or off", "controls.toggle_braille"),
        ),
        "command palette": (Key("ctrl+p", "ctrl+p", "Command palette", "open_palette"),),
        "help, quit": (
            Key("? f1", "?", "Help", "open_help"),
            Key("q", "q", "Quit", "app.exit"),
        ),
    },
}
_BROWSER = "controls.tree"
# While the tree of variables is open, these come before the others.
_TREE = (
    Key("up k", "↑", "Row above", f"{_BROWSER}.move", (-1,)),
    Key("down j", "↓", "Row below", f"{_BROWSER}.move", (1,)),
    Key("pageup", "pageup", "Page up", f"{_BROWSER}.move", (-15,)),
    Key("pagedown", "pagedown", "Page down", f"{_BROWSER}.move", (15,)),
    Key("home", "home", "First row", f"{_BROWSER}.move", (-(10**9),)),
    Key("end", "end", "Last row", f"{_BROWSER}.move", (10**9,)),
    Key("right l", "→", "Open", f"{_BROWSER}.go_in"),
    Key("left h", "←", "Close", f"{_BROWSER}.go_out"),
    Key("enter", "enter", "Open or close", f"{_BROWSER}.toggle"),
    Key("p", "p", "Pin or unpin", f"{_BROWSER}.toggle_pin"),
    Key("space", "space", "Show or hide", f"{_BROWSER}.toggle_layer"),
    Key("escape q", "esc", "Back", "controls.toggle_tree"),
)
ACTIONS = [key for group in GROUPS.values() for row in group.values() for key in row]
KEYS = {name: key for key in ACTIONS for name in key.names.split()}
TREE_KEYS = KEYS | {name: key for key in _TREE for name in key.names.split()}
