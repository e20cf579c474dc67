"""The viewer's keys. This one table also makes the help screen and the command palette.

To add a key, add a binding to `_GROUPS`. Its action is given the `Viewer`, and may return a notice
for the bottom line. The bench has its own keys, in `bench.py`.
"""

from collections.abc import Callable

from solvers.grids.orientation import Orientation
from solvers.steps.step import CHAPTER, DETAIL, MOVE
from tui.viewer.app.viewer import Hotkey, KeyGroups, Keymap, Viewer

_ALL_ROWS = 10**9

# Each group is a section of the help screen, and each of its entries is a line there.
_GROUPS: KeyGroups = {
    "Step": {
        "next, previous move": (
            Hotkey("right", "→", "Next move", lambda v: v.player.advance(1, MOVE)),
            Hotkey("left", "←", "Previous move", lambda v: v.player.advance(-1, MOVE)),
        ),
        "next, previous detail": (
            Hotkey("down", "↓", "Next detail", lambda v: v.player.advance(1, DETAIL)),
            Hotkey("up", "↑", "Previous detail", lambda v: v.player.advance(-1, DETAIL)),
        ),
        "next, previous chapter": (
            Hotkey("] pagedown", "]", "Next chapter", lambda v: v.player.advance(1, CHAPTER)),
            Hotkey("[ pageup", "[", "Previous chapter", lambda v: v.player.advance(-1, CHAPTER)),
        ),
        "over a call, on or back": (
            Hotkey(".", ".", "Step over", lambda v: v.player.step_over(1)),
            Hotkey(",", ",", "Step over, backward", lambda v: v.player.step_over(-1)),
        ),
        "out of a call, on or back": (
            Hotkey(">", ">", "Step out", lambda v: v.player.step_out(1)),
            Hotkey("<", "<", "Step out, backward", lambda v: v.player.step_out(-1)),
        ),
        "first, last (also g G)": (
            Hotkey("home g", "home", "First step", lambda v: v.player.seek_end(-1)),
            Hotkey("end G", "end", "Last step", lambda v: v.player.seek_end(1)),
        ),
        "go to a step number": (Hotkey(":", ":", "Go to step", lambda v: v.controls.ask_step()),),
    },
    "Look": {
        "inspect a cell (or click)": (
            Hotkey("h", "h", "Inspect: cursor left", lambda v: v.viewport.move_cursor(0, -1)),
            Hotkey("j", "j", "Inspect: cursor down", lambda v: v.viewport.move_cursor(1, 0)),
            Hotkey("k", "k", "Inspect: cursor up", lambda v: v.viewport.move_cursor(-1, 0)),
            Hotkey("l", "l", "Inspect: cursor right", lambda v: v.viewport.move_cursor(0, 1)),
        ),
        "go to its last change": (
            Hotkey(
                "enter",
                "enter",
                "Jump to the cell's last change",
                lambda v: v.controls.go_to_change(),
            ),
        ),
        "inspector: more, close": (
            Hotkey("i", "i", "Inspector: next page", lambda v: v.viewport.next_inspector_page()),
            Hotkey("escape", "esc", "Inspector: close", lambda v: v.go_back()),
        ),
        "zoom in, out (or wheel)": (
            Hotkey("z", "z", "Zoom in", lambda v: v.viewport.change_zoom(1)),
            Hotkey("Z", "Z", "Zoom out", lambda v: v.viewport.change_zoom(-1)),
        ),
        "pan (or drag)": (
            Hotkey("H shift+left", "H", "Pan left", lambda v: v.viewport.pan(-12, 0)),
            Hotkey("J shift+down", "J", "Pan down", lambda v: v.viewport.pan(0, 6)),
            Hotkey("K shift+up", "K", "Pan up", lambda v: v.viewport.pan(0, -6)),
            Hotkey("L shift+right", "L", "Pan right", lambda v: v.viewport.pan(12, 0)),
        ),
        "follow the action again": (
            Hotkey("0", "0", "Follow the action", lambda v: v.viewport.follow()),
        ),
        "orientation bench": (Hotkey("o", "o", "Orientation bench", lambda v: v.open_bench()),),
        "scroll the source": (
            Hotkey("{", "{", "Scroll the source up", lambda v: v.controls.scroll_source(-7)),
            Hotkey("}", "}", "Scroll the source down", lambda v: v.controls.scroll_source(7)),
        ),
        "source pane, full outline": (
            Hotkey("s", "s", "Source pane", lambda v: v.controls.toggle_source()),
            Hotkey("tab", "tab", "Outline", lambda v: v.controls.toggle_outline()),
        ),
    },
    "Play": {
        "play or pause": (
            Hotkey("space", "space", "Play or pause", lambda v: v.player.toggle_play()),
        ),
        "faster, slower": (
            Hotkey("+ =", "+", "Speed: faster", lambda v: v.player.change_speed(1)),
            Hotkey("- _", "-", "Speed: slower", lambda v: v.player.change_speed(-1)),
        ),
        "in reverse, details too": (
            Hotkey("r", "r", "Play in reverse", lambda v: v.player.reverse()),
            Hotkey("d", "d", "Play details too", lambda v: v.controls.toggle_details()),
        ),
    },
    "Find": {
        "find by name or number": (Hotkey("/", "/", "Search", lambda v: v.controls.ask_search()),),
        "next, previous match": (
            Hotkey("n", "n", "Next match", lambda v: v.controls.next_match(1)),
            Hotkey("N", "N", "Previous match", lambda v: v.controls.next_match(-1)),
        ),
        "set or clear a breakpoint": (
            Hotkey("b", "b", "Set or clear a breakpoint", lambda v: v.controls.ask_breakpoint()),
        ),
        "continue forward, back": (
            Hotkey(
                "c", "c", "Continue to the next breakpoint", lambda v: v.search.run_to_breakpoint(1)
            ),
            Hotkey("C", "C", "Continue backward", lambda v: v.search.run_to_breakpoint(-1)),
        ),
    },
    "View": {
        "edit, copy as a comment": (
            Hotkey("S", "S", "Edit the view", lambda v: v.controls.ask_view()),
            Hotkey("#", "#", "Copy the view as a comment", lambda v: v.copy_view()),
        ),
        "flip, transpose, swap x y": (
            Hotkey(
                "f",
                "f",
                "Flip top to bottom",
                lambda v: v.controls.editor.flip(Orientation.FLIP_TB),
            ),
            Hotkey(
                "F",
                "F",
                "Flip left to right",
                lambda v: v.controls.editor.flip(Orientation.FLIP_LR),
            ),
            Hotkey("T", "T", "Transpose", lambda v: v.controls.editor.flip(Orientation.TRANSPOSE)),
            Hotkey("w", "w", "Swap x and y in pairs", lambda v: v.controls.editor.swap_pairs()),
        ),
        "move by outer, inner loop": (
            Hotkey("(", "(", "Moves: next loop out", lambda v: v.controls.editor.shift_loop(1)),
            Hotkey(")", ")", "Moves: next loop in", lambda v: v.controls.editor.shift_loop(-1)),
        ),
    },
    "Debug": {
        "variables, pin one": (
            Hotkey("V", "V", "Variables and layers", lambda v: v.controls.toggle_tree()),
            Hotkey("p", "p", "Pin a variable", lambda v: v.controls.ask_pin()),
        ),
        "notices; a value's origin": (
            Hotkey("a", "a", "Notices and helpers", lambda v: v.open_leads()),
            Hotkey("u", "u", "Go to where a value came from", lambda v: v.controls.go_to_origin()),
        ),
        "edit this line, run again": (
            Hotkey("E", "E", "Edit this line", lambda v: v.edit()),
            Hotkey("R", "R", "Run the program again", lambda v: v.run_again()),
        ),
        "replay a known mistake": (
            Hotkey("m", "m", "Choose a mistake to replay", lambda v: v.open_mistakes()),
        ),
        "next, previous difference": (
            Hotkey("x", "x", "Next difference", lambda v: v.next_difference(1)),
            Hotkey("X", "X", "Previous difference", lambda v: v.next_difference(-1)),
        ),
        "faulty, correct or both": (
            Hotkey("v", "v", "Show one side or both", lambda v: v.controls.next_side()),
        ),
    },
    "Program": {
        "copy; save text, save SVG": (
            Hotkey("y", "y", "Copy the picture as text", lambda v: v.copy_picture()),
            Hotkey("Y", "Y", "Save the picture as text", lambda v: v.save_picture()),
            Hotkey("e ctrl+s", "e", "Save this step as SVG", lambda v: v.save_step()),
        ),
        "theme, braille": (
            Hotkey("t", "t", "Next theme", lambda v: v.controls.next_theme()),
            Hotkey("B", "B", "Braille on or off", lambda v: v.controls.toggle_braille()),
        ),
        "command palette": (
            Hotkey("ctrl+p", "ctrl+p", "Command palette", lambda v: v.open_commands()),
        ),
        "help, quit": (
            Hotkey("? f1", "?", "Help", lambda v: v.open_help()),
            Hotkey("q", "q", "Quit", lambda v: v.app.exit()),
        ),
    },
}

# While the tree of variables is open, these take priority.
_TREE = (
    Hotkey("up k", "↑", "Row above", lambda v: v.controls.tree.move(-1)),
    Hotkey("down j", "↓", "Row below", lambda v: v.controls.tree.move(1)),
    Hotkey("pageup", "pageup", "Page up", lambda v: v.controls.tree.move(-15)),
    Hotkey("pagedown", "pagedown", "Page down", lambda v: v.controls.tree.move(15)),
    Hotkey("home", "home", "First row", lambda v: v.controls.tree.move(-_ALL_ROWS)),
    Hotkey("end", "end", "Last row", lambda v: v.controls.tree.move(_ALL_ROWS)),
    Hotkey("right l", "→", "Open", lambda v: v.controls.tree.go_in()),
    Hotkey("left h", "←", "Close", lambda v: v.controls.tree.go_out()),
    Hotkey("enter", "enter", "Open or close", lambda v: v.controls.tree.toggle()),
    Hotkey("p", "p", "Pin or unpin", lambda v: v.controls.tree.toggle_pin()),
    Hotkey(
        "space",
        "space",
        "Show or hide",
        lambda v: v.controls.editor.toggle_layer(v.controls.tree.selected_path),
    ),
    Hotkey("escape q", "esc", "Back", lambda v: v.controls.toggle_tree()),
)

# The lines of the help's first page, by their first keys. The first dozen that apply are shown.
_CHIEF = ("→", "↓", "space", "x", "v", "/", "V", "a", "S", "]", "h", "z", "o", "s", "m", "home")

# What these keys need, to do anything.
_NEEDS: dict[str, Callable[[Viewer], object]] = {
    "V p a u E": lambda v: v.controls.recording.is_program,
    "S # f F T w": lambda v: v.controls.recording.arrangement is not None,
    "( )": lambda v: v.controls.recording.trace.depths,
    "R": lambda v: v.reruns,
    "m": lambda v: v.controls.recording.about,
    "x X": lambda v: v.controls.recording.versus or v.reruns,
    "v": lambda v: v.controls.recording.versus,
}

KEYMAP = Keymap(_GROUPS, _TREE, _CHIEF, _NEEDS)
