"""One HTML page. The scenes draw every picture here, and its script only paints the cells."""

import base64
import gzip
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path, PurePath
from typing import Any, BinaryIO

from solvers import limits
from solvers.steps.step import CHAPTER, DETAIL, MOVE, title_of
from solvers.steps.trace import Origin
from solvers.words import plural, printable
from tui.drawing.cells import Area, Cells
from tui.drawing.roles import Role
from tui.drawing.stretches import stretches_of
from tui.export.film import Film
from tui.render.layout import bare_layout
from tui.render.picture import draw_picture
from tui.render.recording import Recording
from tui.render.versus import draw_versus
from tui.render.view import View
from tui.scenes.scene import Moment, still

_SIZE, _VERSUS_SIZE = (72, 28), (100, 30)
_BETWEEN, _ANIMATED = 7, 24  # frames within a move, and moves of one kind that get them


def write_page(file: BinaryIO, film: Film, progress: Callable[[int], None]) -> None:
    trace, everything = film.recording.trace, range(film.first, film.last + 1)
    # Leave out the details, and then ever more of the rest, until it fits.
    level, every = DETAIL, 1
    while True:
        kept = [index for index in everything if trace.levels[index] <= level][::every]
        kept = sorted({film.first, *kept, film.last})
        if len(kept) <= limits.PAGE_STEPS:
            note = "" if len(kept) == len(everything) else _left_out(len(kept), len(everything))
            page = _page(film, kept, note, progress)
            if len(page) <= limits.PAGE_BYTES or len(kept) <= 2:
                file.write(page)
                return
        level, every = MOVE, every * (1 if level == DETAIL else 2)


def _left_out(kept: int, count: int) -> str:
    return f"To fit in one page, the smaller steps are left out: {kept:,} of {count:,} are here."


def _page(film: Film, kept: Sequence[int], note: str, progress: Callable[[int], None]) -> bytes:
    recording, trace, first = film.recording, film.recording.trace, film.still(film.first)
    rows: dict[Any, int] = {}
    files: dict[str, int] = {}
    steps, pictures, animated = [], [], Counter[str]()

    def picture(view: View) -> list[int]:
        return [rows.setdefault((*row,), len(rows)) for row in stretches_of(_cells(view))]

    for done, (earlier, index) in enumerate(zip([kept[0], *kept], kept, strict=False)):
        step, before = trace.steps[index], trace.steps[earlier]
        view = replace(first, index=index, moment=still(step), between=(index, index))
        animated[step.kind] += 1
        moves = step.kind in recording.scene.seconds and animated[step.kind] <= _ANIMATED
        times = [n / _BETWEEN for n in range(1, _BETWEEN)] if moves else []
        frames = [
            replace(view, moment=Moment(step, before, t), between=(earlier, index)) for t in times
        ]
        pictures.append([picture(each) for each in [*frames, view]])
        origin = _origin(view)
        place = origin and [files.setdefault(origin.file, len(files)), origin.line]
        title = printable(title_of(step)) * (step.level == CHAPTER)
        steps.append([trace.numbers[index], step.level, printable(step.text), title, place])
        progress(done)
    packed = gzip.compress(json.dumps([[*rows], pictures], separators=(",", ":")).encode(), mtime=0)
    differences = recording.versus.comparison.differences if recording.versus else []
    data = {
        "steps": steps,
        "total": trace.numbers[-1],
        "opening": trace.numbers[recording.opening],
        "differences": [trace.numbers[index] for index in differences],
        "sources": [[PurePath(name).name, recording.sources.get(name, "")] for name in files],
        "note": " ".join(filter(None, [_advice(recording), note])),
        "size": _VERSUS_SIZE if recording.versus else _SIZE,
        "colours": [film.palette.hex(role) for role in Role],
        "pictures": base64.b64encode(packed).decode(),
    }
    roles = (Role.VOID, Role.PANEL, Role.TEXT, Role.DIM, Role.INK, Role.LIT, Role.LIT_PAPER)
    name = " · ".join(dict.fromkeys(filter(None, [recording.title, PurePath(recording.file).name])))
    parts = {
        "TITLE": escape(printable(name)),
        "COLOURS": ";".join(f"--{role.name.lower()}:{film.palette.hex(role)}" for role in roles),
        "DATA": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "SCRIPT": Path(__file__).with_name("page.js").read_text("utf-8"),
    }
    pieces = Path(__file__).with_name("page.html").read_text("utf-8").split("@@")
    return "".join(parts[each] if n % 2 else each for n, each in enumerate(pieces)).encode()


def _advice(recording: Recording) -> str:
    """What the viewer would have beside the picture: a mistake's mend, or a program's helpers."""
    if recording.versus:
        return f"{recording.versus.advice} x goes to the next difference."
    helpers = recording.trace.steps[0].state.whole.helpers if recording.is_program else ()
    told = (f"{each.function}: {each.does}, {plural(each.times, 'time')}" for each in helpers[:20])
    return f"Grid helpers, as recorded. {printable('; '.join(told))}." * bool(helpers)


def _origin(view: View) -> Origin | None:
    if versus := view.recording.versus:
        return versus.comparison.faulty.origins[versus.comparison.beside[view.index]]
    return view.trace.origins[view.index]


def _cells(view: View) -> Cells:
    if versus := view.recording.versus:
        width, height = _VERSUS_SIZE
        screen = Cells.blank(width, height + 1)
        draw_versus(screen, bare_layout(view, width, height + 1, above=1, below=0), view, versus)
        return screen.part(*Area(0, 1, width, height))
    draw_picture(cells := Cells.blank(*_SIZE), view)
    return cells
