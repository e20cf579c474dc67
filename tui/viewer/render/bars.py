"""The lines above and below the picture: header, sentence and key hints."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePath

from solvers.steps.step import title_of
from tui.draw.cells import BOLD, Area, Cells, Span, shortened, width_of
from tui.draw.roles import Role
from tui.scenes.marks import EDGE_INKS
from tui.viewer.render.view import View

# The bottom line shows as many of these as fit, and always the last two.
HINTS = (
    ("←→", "move"), ("↑↓", "detail"), ("space", "play"), ("/", "find"), ("hjkl", "inspect"),
    ("o", "bench"), ("[ ]", "chapter"), ("z", "zoom"), ("s", "source"), ("b", "break"),
    ("tab", "outline"), ("+ -", "speed"), ("ctrl+p", "commands"), ("?", "help"), ("q", "quit"),
)  # fmt: skip
VERSUS_HINTS = (("x", "next difference"), ("v", "one side"))
PROGRAM_HINTS = (
    *HINTS[:3], ("V", "variables"), ("p", "pin"), HINTS[3], (". ,", "over"), ("> <", "out"),
    *HINTS[4:],
)  # fmt: skip
TREE_HINTS = (
    ("↑↓", "choose"), ("→←", "open, close"), ("space", "show, hide"), ("p", "pin"), (". ,", "step"),
    ("?", "help"), ("esc", "back"),
)  # fmt: skip
TOUR_HINTS = (("→ ←", "take over"), ("space", "pause or go on"), ("q", "quit"))
_NUMBERS_AND_EDGES = re.compile(r"(-?\b\d+(?:[,×]-?\d+)*\b|\b[TRBL]\b'?)")


def chapter_title(view: View) -> str:
    return title_of(view.trace.steps[view.trace.chapter_of(view.index)])


def answers_of(view: View, roomy: bool) -> list[Span]:
    """Both parts, as far as they have been reached."""
    spans: list[Span] = []
    for part, (index, value) in enumerate(view.recording.answers, 1):
        known = view.index >= index
        text = shortened(str(_missing(view) if value is None else value), 40) if known else "…"
        name = "Correct part" if view.recording.versus and part == 1 else "Part"
        label = f"  {name} {part} " if roomy else f" {part}:"
        spans += [(label, Role.DIM), (text, Role.LIT + BOLD if known else Role.DIM)]
    return spans


def draw_header(cells: Cells, view: View) -> None:
    recording, roomy = view.recording, cells.width >= 64
    cells.fill(Role.PANEL)
    answers, title = answers_of(view, roomy), chapter_title(view)
    right = cells.width - 1 - sum(width_of(text) for text, _ in answers)
    name, file = recording.title, recording.file
    file = file if len(file) <= len("2021/13") else PurePath(file).name
    room = right - len(name) - len(title) - 7
    spans: list[Span] = [(name * roomy, Role.INK + BOLD)]
    if file not in ("", name) and room >= 4:
        file = shortened(file, room)
        spans.append((f" · {file}" if roomy else f"{file}  ", Role.DIM))
    cells.part(0, 0, right, 1).spans(1, 0, [*spans, ("  " * roomy + title, Role.BRIGHT + BOLD)])
    cells.spans(right, 0, answers)


def _missing(view: View) -> str:
    return "no answer" if "error" in view.step.fields else "no letters"


@lru_cache(256)
def wrapped(text: str, width: int, most: int = 8) -> list[str]:
    return textwrap.wrap(
        text, max(width, 1), break_on_hyphens=False, max_lines=max(most, 1), placeholder="…"
    )


def draw_sentence(screen: Cells, area: Area, text: str, ink: Role = Role.TEXT) -> None:
    """The sentence. A long one grows up over the picture."""
    lines = wrapped(text, area.width - 2)
    extra = max(0, len(lines) - area.height)
    cells = screen.part(area.x, area.y - extra, area.width, area.height + extra)
    cells.fill(Role.PANEL)
    for y, line in enumerate(lines):
        cells.spans(1, y, with_numbers_lit(line, ink))


def draw_caption(screen: Cells, area: Area, view: View) -> None:
    """The presenter's caption on a band of its own, over the step's sentence if there is room."""
    lines, cells = wrapped(view.caption, area.width - 2, area.height), screen.part(*area)
    cells.fill(Role.PANEL)
    cells.part(0, 0, area.width, len(lines)).fill(Role.LIT)
    for y, line in enumerate(lines):
        cells.centre(y, line, Role.VOID + BOLD)
    if not view.recording.versus and len(lines) < area.height:
        sentence = wrapped(view.step.text, area.width - 2, area.height - len(lines))
        for y, line in enumerate(sentence, len(lines)):
            cells.centre(y, line, Role.DIM)


def with_numbers_lit(line: str, ink: Role = Role.TEXT) -> list[Span]:
    """The line with its numbers and edge names picked out."""
    pieces = enumerate(_NUMBERS_AND_EDGES.split(line))
    return [
        (piece, EDGE_INKS.get(piece[0], Role.BRIGHT) + BOLD if n % 2 else ink)
        for n, piece in pieces
        if piece
    ]


def is_long(notice: str, width: int) -> bool:
    """Whether a notice needs the sentence's place instead of the bottom line."""
    return width_of(notice) > width - 2


def draw_hints(cells: Cells, view: View) -> None:
    cells.fill(Role.PANEL)
    if view.notice and not is_long(view.notice, cells.width):
        cells.write(1, 0, view.notice, Role.LIT)
    elif view.caption:
        draw_keys(cells, TOUR_HINTS)
    elif view.tree:
        draw_keys(cells, TREE_HINTS)
    elif view.recording.is_program:
        draw_keys(cells, PROGRAM_HINTS)
    else:
        draw_keys(cells, (VERSUS_HINTS if view.recording.versus else ()) + HINTS)


def draw_keys(cells: Cells, keys: Sequence[tuple[str, str]]) -> None:
    """As many of the keys as fit, and always the last two."""
    line = _keys_line(tuple(keys), cells.width)
    cells.chars[:1], cells.inks[:1] = line.chars, line.inks


@lru_cache(8)
def _keys_line(keys: tuple[tuple[str, str], ...], width: int) -> Cells:
    line, hints, x = Cells.blank(width, 1), list(keys), 1
    while len(hints) > 2 and sum(len(key) + len(does) + 3 for key, does in hints) > width:
        del hints[-3]
    for key, does in hints:
        x = line.spans(x, 0, [(key, Role.INK + BOLD), (f" {does}  ", Role.DIM)])
    return line
