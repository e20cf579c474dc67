"""The source pane: the code with the step's line highlighted, and the values of its variables."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import PurePath

from rich.cells import chop_cells

from solvers.caching import run_cache
from tui.draw.cells import BOLD, Cells, Span, width_of
from tui.draw.roles import Role
from tui.viewer.recordings.sides import RecordingSide, SourceLine, sides_of
from tui.viewer.render.sidebar import draw_title
from tui.viewer.render.versus import side_title
from tui.viewer.render.view import View

_INKS = {
    "Token.Keyword": Role.LINE, "Token.Operator.Word": Role.LINE, "Token.Comment": Role.DIM,
    "Token.Literal.String": Role.DIM, "Token.Literal.Number": Role.LIT,
    "Token.Name.Function": Role.INK + BOLD, "Token.Name.Class": Role.INK + BOLD,
}  # fmt: skip
_WIDTH_FOR_TWO_PANES, _GUTTER, _HANGING_INDENT = 170, 7, 2  # columns


@run_cache(16)
def highlighted(source: str) -> list[list[Span]]:
    """Return each line of Python source as spans, coloured by syntax."""
    from pygments.lexers.python import PythonLexer  # on demand, for a quick start

    lines: list[list[Span]] = [[]]
    for token, text in PythonLexer(stripnl=False, tabsize=4).get_tokens(source):
        ink = _ink_of(token)
        first, *others = text.split("\n")
        lines[-1].append((first, ink))
        lines += [[(piece, ink)] for piece in others]
    return lines[:-1]


@cache
def _ink_of(token: object) -> int:
    return next((ink for name, ink in _INKS.items() if str(token).startswith(name)), Role.TEXT)


def draw_source(cells: Cells, view: View) -> None:
    """Draw the source of both runs, or of one solve: the faulty one, if that is shown."""
    cells.fill(Role.PANEL)
    sides, versus = sides_of(view.recording), view.recording.versus
    shown = {"both": sides, "other": sides[:1], "main": sides[-1:]}[view.sides]
    if versus and versus.old_run:
        _draw_runs(cells, shown, view.index)
    else:
        _draw_solve(cells, shown[0], view.index, view.source_scroll)


def _draw_runs(cells: Cells, sides: Sequence[RecordingSide], index: int) -> None:
    """Draw the old run's source above the new run's, or beside it on a very wide screen."""
    is_stacked = cells.width < _WIDTH_FOR_TWO_PANES
    width = cells.width if is_stacked else cells.width // len(sides)
    height = cells.height // len(sides) if is_stacked else cells.height
    for n, side in enumerate(sides):
        x, y = (0, n * height) if is_stacked else (n * width, 0)
        if source := side.source_at(index):
            draw_code(cells.part(x, y, width, height), "Old" if side.is_other else "New", source)


def _draw_solve(cells: Cells, side: RecordingSide, index: int, scroll: int) -> None:
    """Draw the code, then its variables, and then the function that a mistake swapped in."""
    recording, source, height = side.recording, side.source_at(index), cells.height
    if source is None:
        draw_title(cells.part(1, 0, cells.width - 2, 1), "Source · none for this step")
        return
    title, rule = "Source", None
    if recording.versus and side.is_faulty:
        title, rule = side_title(side), recording.versus.rule
        if not side.matches_at(index):
            title += ", at its nearest step"
    if rule and rule.function != source.origin.function and height >= 9:
        height -= min(rule.line - rule.start + 2, height // 2)
        swapped = SourceLine(rule, recording.sources.get(rule.file, ""))
        below = cells.part(0, height, cells.width, cells.height)
        draw_code(below, "Swapped in", swapped, is_lit=False)
    rows = 0 if recording.is_program else min(height // 4, 3)
    draw_code(cells.part(0, 0, cells.width, height - rows), title, source, scroll=scroll)
    values, own_index = side.trace.values, side.index_at(index)
    now = _values_used_so_far(values[own_index], source)
    earlier = values[own_index - 1] if own_index else {}
    _draw_values(cells.part(1, height - rows, cells.width - 2, rows), now, earlier)


def draw_code(
    cells: Cells, title: str, source: SourceLine, *, is_lit: bool = True, scroll: int = 0
) -> None:
    """Draw a title, and below it the code around the line, or `scroll` lines further down."""
    origin, lines, height = source.origin, highlighted(source.file_text), cells.height - 1
    lit = origin.line if is_lit else 0
    path = "/".join(PurePath(origin.file).parts[-2:])
    line = f":{lit or origin.start}" if origin.line else ""  # a step with no line names none
    where = f"{title} · {path}{line} · {origin.function}"
    draw_title(cells.part(1, 0, cells.width - 2, 1), where)
    lit_rows = (
        _wrapped_spans(lines[lit - 1], cells.width - _GUTTER) if 0 < lit <= len(lines) else [[]]
    )
    room_above = max(height - len(lit_rows), 0)
    # Start at the top of the function, if the whole lit line is visible from there.
    if lit < origin.start + room_above:
        first = max(origin.start, 1)
    else:
        first = max(lit - min(height * 2 // 3, room_above), 1)
    first = max(min(first + scroll, len(lines)), 1)
    rows = [
        (number, f"{number:>4} " if n == 0 else " " * 5, spans)
        for number in range(first, min(first + height, len(lines) + 1))
        for n, spans in enumerate(lit_rows if number == lit else [lines[number - 1]])
    ]
    for y, (number, label, spans) in enumerate(rows[:height], 1):
        if number == lit:
            cells.part(0, y, cells.width, 1).fill(Role.LIT_PAPER)
        mark = "►" if number == lit and label.strip() else " "
        ink = Role.LIT + BOLD if number == lit else Role.IDLE
        is_cut = y == height and len(lit_rows) > height
        if cells.spans(1, y, [(mark + label, ink), *spans]) > cells.width or is_cut:
            cells.write(cells.width - 1, y, "…", Role.DIM)


def _wrapped_spans(line: list[Span], width: int) -> list[list[Span]]:
    """Return a line in rows of this width, broken at spaces where possible."""
    text = "".join(piece for piece, _ in line).rstrip()
    if width_of(text) <= width:
        return [line]
    inks = [ink for piece, ink in line for _ in piece]
    start = len(text) - len(text.lstrip())
    indent = min(start, width // 2)
    rows: list[list[Span]] = []
    while start < len(text):
        margin = indent + _HANGING_INDENT if rows else indent
        fitting = chop_cells(text[start : start + width], max(width - margin, 2))[0]
        end = start + max(len(fitting), 1)
        if end < len(text) and (space := text.rfind(" ", (start + end) // 2, end)) > 0:
            end = space + 1
        characters = zip(text[start:end], inks[start:end], strict=True)
        rows.append([(" " * margin, Role.TEXT), *characters])
        start = end
    return rows


def _values_used_so_far(values: Mapping[str, str], source: SourceLine) -> dict[str, str]:
    """Return the variables named on the current line or above it, nearest first.

    Any others are left over from an earlier iteration of a loop.
    """
    origin, text = source
    lines = text.split("\n")[origin.start - 1 : origin.line][::-1]
    names = re.findall(r"(?<![\w.])\w+", "\n".join(lines)) if text else values
    return {name: values[name] for name in names if name in values}


def _draw_values(cells: Cells, values: Mapping[str, str], earlier: Mapping[str, str]) -> None:
    """Draw as many variables as fit, and highlight those that have just changed."""
    x = y = 0
    for name, text in values.items():
        text = text if len(text) <= 36 else f"{text[:35]}…"
        if x and x + width_of(f"{name} = {text}") > cells.width:
            x, y = 0, y + 1
        ink = Role.TEXT if earlier.get(name) == values[name] else Role.LIT + BOLD
        x = cells.spans(x, y, [(f"{name} = ", Role.INK), (text, ink)]) + 3
