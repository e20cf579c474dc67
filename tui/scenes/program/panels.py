"""The terminal's sidebar for a traced program: `listings.py`, fitted to the rows that there are."""

from textwrap import wrap

from solvers.debugger.trace.state import StepState
from tui.draw.cells import BOLD, Span, width_of
from tui.draw.roles import Role
from tui.scenes.program.compared import xor_panel
from tui.scenes.program.listings import Listed, calls_of, helpers_of, output_of, variables_in_scope
from tui.scenes.program.tree import VariableRow
from tui.scenes.scene import Moment, Panel, text_panel

Lines = list[list[Span]]

_HELPERS = "Grid helpers · a lists all"


def panels(moment: Moment[StepState], width: int, height: int) -> list[Panel]:
    state = moment.step.state
    calls = calls_of(state)
    helper_rows = [
        (it, line) for it in helpers_of(state, calls) for line in _helper_lines(it, width)
    ]
    # Each panel keeps its height from step to step, so that the panels below it hold still.
    share = max((height - 4 - 12 * (height >= 24)) // 5, 1)
    helpers = [line for _, line in helper_rows][: max(share, 2)]
    output: Lines = [[(line, Role.TEXT)] for line in output_of(state)[-share:]]
    output_rows = min(share, len(state.shared.output[:2000].splitlines()))
    parts = [(_HELPERS, helpers, len(helpers)), ("Output", output, output_rows)]
    stated: Lines = [
        [(f" {name} = ", Role.INK), (text, Role.TEXT)] for name, text in state.composition.variables
    ]
    if stated and not state.shared.history:
        parts.insert(0, ("Variables", stated, min(len(stated), 2 * share)))
    if state.shared.history:
        spare = sum(share + 1 for _, _, rows in parts if not rows) // 2
        room = 2 * share + spare + ((height - 4) % 5 if height < 24 else 0)
        pinned = state.arrangement.pinned
        listed = dict(state.composition.variables)
        rows = [row for row in variables_in_scope(state) if row.path not in listed]
        lines = (line for row in rows[:room] for line in _variable_lines(row, pinned, width))
        variables = [*stated, *lines][:room]
        parts[:0] = [
            ("Variables · V opens all", variables, room),
            ("Call stack", [_call_line(call) for call in calls], min(share, 5)),
        ]
    shown = [text_panel(title, _fitted(lines, rows, width)) for title, lines, rows in parts if rows]
    steps = [helper.step for helper, _ in helper_rows]
    shown = [it._replace(steps=steps) if it.title == _HELPERS else it for it in shown]
    shown[1:1] = filter(None, [xor_panel(state, width)])
    return shown


def _variable_lines(row: VariableRow, pinned: str, width: int) -> Lines:
    """Return a variable's line. The source of its bits gets another, if it does not fit."""
    line: list[Span] = [
        ("■" if row.path == pinned else "•" if row.is_changed else " ", Role.LIT),
        (f"{row.label} = ", Role.INK),
        (row.text, Role.LIT + BOLD if row.is_changed else Role.TEXT),
    ]
    bits, _, source = row.note.partition(" ▪ ")
    if not source or sum(width_of(text) for text, _ in line) + len(row.note) < width:
        return [[*line, (f" {row.note}", Role.DIM)] if row.note else line]
    return [[*line, (f" {bits}", Role.DIM)], [(f" ▪ {source}", Role.DIM)]]


def _call_line(call: Listed) -> list[Span]:
    return [(call.name, Role.LIT if call.is_running else Role.DIM), (f" {call.text}", Role.DIM)]


def _helper_lines(helper: Listed, width: int) -> Lines:
    """Return a helper's line, or two if what it does cannot be told on one."""
    name = f"{'! ' * helper.is_odd}{helper.name}: "
    head: Span = name, Role.LIT if helper.is_running or helper.is_odd else Role.INK
    does = helper.text.rpartition(", ")[0]
    if width_of(name + does) <= width or width_of(name) > width - 6:
        return [[head, (helper.text, Role.TEXT)]]
    first = wrap(does, width - width_of(name), break_long_words=False)[0]
    return [[head, (first, Role.TEXT)], [(f" {does.removeprefix(first)}", Role.TEXT)]]


def _fitted(lines: Lines, rows: int, width: int) -> Lines:
    """Return exactly `rows` lines, each no wider than `width`."""
    if len(lines) > rows > 2:
        lines = [*lines[: rows - 1], [(f"and {len(lines) - rows + 1} more", Role.DIM)]]
    return [*(_truncated(spans, width) for spans in lines[:rows]), *[[]] * rows][:rows]


def _truncated(spans: list[Span], width: int) -> list[Span]:
    *head, (text, ink) = spans
    room = width - sum(width_of(text) for text, _ in head)
    return spans if width_of(text[:400]) <= room else [*head, (text[: max(room - 1, 0)] + "…", ink)]
