"""The bars above and below the picture: the header, the sentence and the key hints."""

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

Hint = tuple[str, str]  # keys, and what they do

_STEP_HINTS = (("←→", "move"), ("↑↓", "detail"), ("space", "play"))
_OTHER_HINTS = (
    ("hjkl", "inspect"), ("o", "bench"), ("[ ]", "chapter"), ("z", "zoom"), ("s", "source"),
    ("b", "break"), ("tab", "outline"), ("+ -", "speed"), ("ctrl+p", "commands"), ("?", "help"),
    ("q", "quit"),
)  # fmt: skip
_SOLVE_HINTS = (*_STEP_HINTS, ("/", "find"), *_OTHER_HINTS)
_VERSUS_HINTS = (("x", "next difference"), ("v", "one side"), *_SOLVE_HINTS)
_PROGRAM_HINTS = (
    *_STEP_HINTS, ("V", "variables"), ("u", "origin"), ("p", "pin"), ("/", "find"),
    (". ,", "over"), ("> <", "out"),
    *_OTHER_HINTS,
)  # fmt: skip
_TREE_HINTS = (
    ("↑↓", "choose"), ("→←", "open, close"), ("space", "show, hide"), ("p", "pin"), (". ,", "step"),
    ("?", "help"), ("esc", "back"),
)  # fmt: skip
TOUR_HINTS = (("→ ←", "take over"), ("space", "pause or go on"), ("q", "quit"))
LESSON_HINTS = (("space →", "next idea"), ("←", "back"), ("↑ ↓", "take over"), ("q", "quit"))
_NUMBERS_AND_EDGES = re.compile(r"(-?\b\d+(?:[,×]-?\d+)*\b|\b[TRBL]\b'?)")


def chapter_title(view: View) -> str:
    return title_of(view.trace.steps[view.trace.chapter_of(view.index)])


def answer_spans(view: View, roomy: bool) -> list[Span]:
    """Return the answers to both parts, with an ellipsis for one that is not yet reached."""
    spans: list[Span] = []
    for part, (index, value) in enumerate(view.recording.answers, 1):
        known = view.index >= index
        text = (
            shortened(str(_missing_answer(view) if value is None else value), 40) if known else "…"
        )
        name = "Correct part" if view.recording.versus and part == 1 else "Part"
        label = f"  {name} {part} " if roomy else f" {part}:"
        spans += [(label, Role.DIM), (text, Role.LIT + BOLD if known else Role.DIM)]
    return spans


def draw_header(cells: Cells, view: View) -> None:
    recording, roomy = view.recording, cells.width >= 64
    cells.fill(Role.PANEL)
    answers, title = answer_spans(view, roomy), chapter_title(view)
    right = cells.width - 1 - sum(width_of(text) for text, _ in answers)
    name, file = recording.title, recording.file
    if len(file) > len("2021/13"):  # an aocd date is kept whole
        file = PurePath(file).name
    room = right - len(name) - len(title) - 7
    spans: list[Span] = [(name, Role.INK + BOLD)] if roomy else []
    if file not in ("", name) and room >= 4:
        file = shortened(file, room)
        spans.append((f" · {file}" if roomy else f"{file}  ", Role.DIM))
    spans.append((f"  {title}" if roomy else title, Role.BRIGHT + BOLD))
    cells.part(0, 0, right, 1).spans(1, 0, spans)
    cells.spans(right, 0, answers)


def draw_view_line(cells: Cells, view: View) -> None:
    """Draw the view in force as text, with the key that edits it."""
    cells.fill(Role.PANEL)
    state = view.step.state
    text, turn = state.composition.view, state.arrangement.turn
    notes = ["swapped"] * state.arrangement.is_swapped + [str(turn)] * (turn != "identity")
    end = f" {', '.join(notes)}  " if notes else " "
    room = cells.width - len(" View ") - len(end) - len("S edits ")
    text = text if width_of(text) <= room else text[: max(room - 1, 0)] + "…"
    cells.spans(1, 0, [("View ", Role.BRIGHT + BOLD), (text, Role.TEXT)])
    spans: list[Span] = [(end, Role.LIT), ("S", Role.INK + BOLD), (" edits", Role.DIM)]
    cells.spans(cells.width - len(end) - len("S edits "), 0, spans)


def _missing_answer(view: View) -> str:
    return "no answer" if "error" in view.step.fields else "no letters"


@lru_cache(256)
def wrapped(text: str, width: int, most: int = 8) -> list[str]:
    """Return the text in at most `most` lines. The list is cached, so do not change it."""
    return textwrap.wrap(
        text, max(width, 1), break_on_hyphens=False, max_lines=max(most, 1), placeholder="…"
    )


def draw_sentence(screen: Cells, area: Area, text: str, ink: Role = Role.TEXT) -> None:
    """Draw text in an area. If it is too long, it grows upward over the picture."""
    lines = wrapped(text, area.width - 2)
    extra = max(0, len(lines) - area.height)
    cells = screen.part(area.x, area.y - extra, area.width, area.height + extra)
    cells.fill(Role.PANEL)
    for y, line in enumerate(lines):
        cells.spans(1, y, highlight_numbers(line, ink))


def draw_caption(screen: Cells, area: Area, view: View) -> None:
    """Draw the demo's caption on a band, and the step's sentence below it if there is room."""
    lines, cells = wrapped(view.caption, area.width - 2, area.height), screen.part(*area)
    cells.fill(Role.PANEL)
    cells.part(0, 0, area.width, len(lines)).fill(Role.LIT)
    for y, line in enumerate(lines):
        cells.centre(y, line, Role.VOID + BOLD)
    if not view.recording.versus and len(lines) < area.height:
        sentence = wrapped(view.step.text, area.width - 2, area.height - len(lines))
        for y, line in enumerate(sentence, len(lines)):
            cells.centre(y, line, Role.DIM)


def highlight_numbers(line: str, ink: Role = Role.TEXT) -> list[Span]:
    """Return a line with its numbers, and edge names such as T', in inks of their own."""
    pieces = enumerate(_NUMBERS_AND_EDGES.split(line))
    return [
        (piece, EDGE_INKS.get(piece[0], Role.BRIGHT) + BOLD if n % 2 else ink)
        for n, piece in pieces
        if piece
    ]


def is_too_long_for_hints(notice: str, width: int) -> bool:
    """Return whether a notice needs the sentence's area instead of the bottom line."""
    return width_of(notice) > width - 2


def draw_hints(cells: Cells, view: View) -> None:
    """Draw the bottom line: a notice, or else the keys that suit what is shown."""
    cells.fill(Role.PANEL)
    if view.notice and not is_too_long_for_hints(view.notice, cells.width):
        cells.write(1, 0, view.notice, Role.LIT)
    elif view.caption:
        draw_key_hints(cells, LESSON_HINTS if view.is_lesson else TOUR_HINTS)
    elif view.tree:
        draw_key_hints(cells, _TREE_HINTS)
    elif view.recording.is_program:
        draw_key_hints(cells, _PROGRAM_HINTS)
    else:
        draw_key_hints(cells, _VERSUS_HINTS if view.recording.versus else _SOLVE_HINTS)


def draw_key_hints(cells: Cells, keys: Sequence[Hint]) -> None:
    """Draw as many hints as fit, and always the last two."""
    line = _keys_line(tuple(keys), cells.width)
    cells.chars[:1], cells.inks[:1] = line.chars, line.inks


@lru_cache(8)
def _keys_line(keys: tuple[Hint, ...], width: int) -> Cells:
    line, hints, x = Cells.blank(width, 1), list(keys), 1
    while len(hints) > 2 and sum(len(key) + len(does) + 3 for key, does in hints) > width:
        del hints[-3]
    for key, does in hints:
        x = line.spans(x, 0, [(key, Role.INK + BOLD), (f" {does}  ", Role.DIM)])
    return line
