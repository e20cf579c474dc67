"""The lines above and below the picture: header, sentence and key hints."""

import re
import textwrap
from functools import lru_cache
from pathlib import PurePath

from solvers.words import clipped
from tui.drawing.cells import BOLD, Area, Cells, Span, shortened, width_of
from tui.drawing.roles import Role
from tui.keys import HINTS
from tui.view.view import View

_FACTS = re.compile(r"(-?\b\d+(?:[,×]-?\d+)*\b|\b[TRBL]\b'?)")


def draw_header(cells: Cells, view: View) -> None:
    show = view.show
    cells.fill(Role.PANEL)
    answers: list[Span] = []
    for part, (index, value) in enumerate(show.answers, 1):
        known = view.index >= index
        text = shortened(str(_missing(view) if value is None else value), 40) if known else "…"
        answers += [(f"  Part {part} ", Role.DIM), (text, Role.LIT + BOLD if known else Role.DIM)]
    right = cells.width - 1 - sum(width_of(text) for text, _ in answers)
    title = show.trace.steps[show.trace.chapter_of(view.index)].fields["title"]
    name, file = show.puzzle.name, PurePath(show.puzzle.file or "").name
    room = right - len(name) - len(title) - 7
    spans: list[Span] = [(name, Role.INK + BOLD)]
    if file not in ("", name) and room >= 4:
        spans.append((f" · {shortened(file, room)}", Role.DIM))
    cells.part(0, 0, right, 1).spans(1, 0, [*spans, (f"  {title}", Role.BRIGHT + BOLD)])
    cells.spans(right, 0, answers)


def _missing(view: View) -> str:
    return "no answer" if "error" in view.step.fields else "no letters"


@lru_cache(8)
def wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 1), break_on_hyphens=False, max_lines=8, placeholder="…")


def draw_sentence(screen: Cells, area: Area, text: str, ink: Role = Role.TEXT) -> None:
    """The sentence, with its numbers picked out. A long one grows up over the picture."""
    lines = wrapped(text, area.width - 2)
    extra = max(0, len(lines) - area.height)
    cells = screen.part(area.x, area.y - extra, area.width, area.height + extra)
    cells.fill(Role.PANEL)
    for y, line in enumerate(lines):
        pieces = enumerate(_FACTS.split(line))
        cells.spans(1, y, [(piece, Role.BRIGHT + BOLD if n % 2 else ink) for n, piece in pieces])


def draw_hints(cells: Cells, view: View) -> None:
    cells.fill(Role.PANEL)
    if view.notice:
        cells.write(1, 0, clipped(view.notice, cells.width - 2), Role.LIT)
        return
    hints = list(HINTS)
    while len(hints) > 2 and sum(len(key) + len(does) + 3 for key, does in hints) > cells.width:
        del hints[-3]
    x = 1
    for key, does in hints:
        x = cells.spans(x, 0, [(key, Role.INK + BOLD), (f" {does}  ", Role.DIM)])
