"""A film as an asciicast v2 file: the whole screen, and then only what each frame changes."""

import json
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import BinaryIO

import numpy as np

from solvers.steps.step import title_of
from solvers.words import printable
from tui.draw.cells import SPILL, Cells
from tui.draw.palette import Palette
from tui.draw.stretches import split_style, stretches_of
from tui.export.film import CLOSING, ByteBudget, Film
from tui.viewer.render.screen import draw_screen

_OUTPUT, _MARKER = "o", "m"  # the kinds of event
_HIDE_CURSOR_AND_CLEAR, _RESET_AND_SHOW_CURSOR = "\x1b[?25l\x1b[2J", "\x1b[0m\x1b[?25h"
_WORTH_SKIPPING = 8  # unchanged cells; fewer are cheaper to write again than to jump


def write_cast(
    file: BinaryIO, film: Film, size: tuple[int, int], progress: Callable[[int], None]
) -> None:
    def event(time: float, output: str, kind: str = _OUTPUT) -> int:
        line = json.dumps([round(time, 3), kind, output], ensure_ascii=False, separators=(",", ":"))
        return file.write(f"{line}\n".encode())

    title = f"flipstep: {film.recording.title}"
    header = {"version": 2, "width": size[0], "height": size[1], "title": title}
    file.write(json.dumps(header | {"env": {"TERM": "xterm-256color"}}).encode() + b"\n")
    event(0, _HIDE_CURSOR_AND_CLEAR)
    budget, shown = ByteBudget(film), None
    trace = film.recording.trace
    chapters = deque(n for n in trace.chapters if n >= trace.chapter_of(film.first))
    for time, view in film.frames():
        while chapters and chapters[0] <= view.index:
            chapter = trace.steps[chapters.popleft()]
            budget.spent += event(time, printable(title_of(chapter)), _MARKER)
        if budget.allows(time, view):
            cells = draw_screen(view, *size)
            if output := _changes(shown, cells, film.palette):
                budget.spent += event(time, output)
            shown = cells
        progress(int(time))
    event(time + CLOSING, _RESET_AND_SHOW_CURSOR)


@cache
def _colour(role: int, palette: Palette) -> str:
    return "2;{};{};{}".format(*palette.rgb(role))


def _changes(old: Cells | None, new: Cells, palette: Palette) -> str:
    """Return the text and escape codes that change the old screen into the new one."""
    changed = np.ones(new.chars.shape, bool) if old is None else new.differs_from(old)
    output, pen = [], ["", "", ""]  # the pen is the current weight, foreground and background
    for y in np.flatnonzero(changed.any(axis=1)).tolist():
        xs = np.flatnonzero(changed[y])
        if (new.chars[y] == SPILL).any():  # a wide character cannot be written by halves
            xs = np.arange(new.width)
        for span in np.split(xs, np.flatnonzero(np.diff(xs) > _WORTH_SKIPPING) + 1):
            output.append(f"\x1b[{y + 1};{span[0] + 1}H")
            for text, style_code in stretches_of(new.part(span[0], y, span[-1] - span[0] + 1, 1))[
                0
            ]:
                ink, paper, bold = split_style(style_code)
                weight = "1" if bold else "22"
                wanted = [weight, f"38;{_colour(ink, palette)}", f"48;{_colour(paper, palette)}"]
                if text.isspace():
                    wanted[:2] = pen[:2]
                codes = ";".join(code for code, had in zip(wanted, pen, strict=True) if code != had)
                output.append(f"\x1b[{codes}m{text}" if codes else text)
                pen = wanted
    return "".join(output)
