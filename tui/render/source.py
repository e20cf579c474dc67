"""The source pane: the solver's own code, lit at the line that yielded this step."""

import keyword
import linecache
import token
import tokenize
from functools import cache
from pathlib import PurePath

from tui.drawing.cells import BOLD, Cells
from tui.drawing.roles import Role
from tui.render.side import draw_title
from tui.render.view import View

_INKS = {token.STRING: Role.DIM, token.COMMENT: Role.DIM, token.NUMBER: Role.LIT}


@cache
def _coloured(file: str) -> dict[int, list[tuple[int, str, int]]]:
    """For each line, the column, text and ink of the pieces that are not plain."""
    pieces: dict[int, list[tuple[int, str, int]]] = {}
    lines, previous = iter(linecache.getlines(file)), ""
    for kind, text, (number, column), _, _ in tokenize.generate_tokens(lambda: next(lines, "")):
        ink: int | None = _INKS.get(kind)
        if kind == token.NAME:
            ink = (
                Role.LINE
                if keyword.iskeyword(text)
                else Role.INK + BOLD
                if previous == "def"
                else None
            )
        for n, piece in enumerate(text.split("\n")):
            if ink:
                pieces.setdefault(number + n, []).append((0 if n else column, piece, ink))
        previous = text
    return pieces


def draw_source(cells: Cells, view: View) -> None:
    code, lit = view.recording.trace.source_of(view.index)
    lines = linecache.getlines(code.co_filename)
    cells.fill(Role.PANEL)
    path = "/".join(PurePath(code.co_filename).parts[-3:])
    draw_title(cells.part(1, 0, cells.width - 2, 1), f"Source · {path}:{lit} · {code.co_name}")
    height = cells.height - 1
    # From the top of the function, if the lit line is in sight from there.
    first = code.co_firstlineno if lit < code.co_firstlineno + height - 1 else lit - height * 2 // 3
    first = max(1, min(first, len(lines) - height + 1))
    for y, number in enumerate(range(first, min(first + height, len(lines) + 1)), 1):
        if number == lit:
            cells.part(0, y, cells.width, 1).fill(Role.LIT_PAPER)
        ink = Role.LIT + BOLD if number == lit else Role.IDLE
        cells.write(1, y, f"{'►' if number == lit else ' '}{number:>4}", ink)
        cells.write(
            7, y, lines[number - 1].rstrip(), Role.BRIGHT + BOLD if number == lit else Role.TEXT
        )
        for column, piece, ink in _coloured(code.co_filename).get(number, ()):
            cells.write(7 + column, y, piece, ink)
        if len(lines[number - 1].rstrip()) > cells.width - 7:
            cells.write(cells.width - 1, y, "…", Role.DIM)
