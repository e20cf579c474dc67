"""The page's HTML file: choosing the steps that fit, and filling in `index.html`."""

import base64
import gzip
import json
import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import BinaryIO

import numpy as np

from solvers import limits
from solvers.steps.step import MOVE
from solvers.steps.trace import array_of
from solvers.words import printable
from tui.draw.palette import THEMES, Palette
from tui.draw.roles import Role
from tui.export.film import Film
from tui.export.page.about import title_and_description
from tui.export.page.data import data_of

_SCRIPTS = ("data.js", "draw.js", "gestures.js", "panels.js", "player.js")
_PLAIN_STEPS = 20  # listed as text, for a preview that runs no script


def write_page(file: BinaryIO, film: Film, progress: Callable[[int], None]) -> None:
    recording, count = film.recording, film.last + 1 - film.first
    levels = array_of(recording.trace.levels)[film.first : film.last + 1]
    differences = recording.versus.comparison.differences if recording.versus else []
    moves = np.union1d(np.flatnonzero(levels <= MOVE) + film.first, np.array(differences, int))
    moves = moves[(moves >= film.first) & (moves <= film.last)]
    needed = {film.first, min(max(recording.opening, film.first), film.last), film.last}
    # Try every step, then every move, every second move and so on, until the page fits.
    chosen, every = np.arange(film.first, film.last + 1), 0
    while True:
        if len(chosen) <= limits.PAGE_STEPS:
            kept = sorted({*needed, *chosen.tolist()})
            page = _page(film, kept, _note_on_omissions(len(kept), count, every), progress)
            if len(page) <= limits.PAGE_BYTES or len(chosen) <= 1:
                file.write(page)
                return
        every = max(2 * every, 1)
        chosen = moves[::every]


def _note_on_omissions(kept: int, count: int, every: int) -> str:
    if kept == count:
        return ""
    what = "the details are" if every == 1 else f"the details and all but 1 in {every:,} moves are"
    return f"To fit in one page, {what} left out: {kept:,} of {count:,} steps are here."


def _page(film: Film, kept: Sequence[int], note: str, progress: Callable[[int], None]) -> bytes:
    recording, scene = film.recording, film.recording.scene
    title, description = title_and_description(recording)
    data = data_of(recording, kept, progress)
    if data.first_undrawn:
        note += f" From step {data.first_undrawn:,}, a detail shows the picture of the next move."
    by_kind = {kind: [*key.items()] for kind, key in scene.ink_meanings_by_kind.items()}
    tables = data.tables | {"key": [*scene.ink_meanings.items()], "keysByKind": by_kind}
    tables |= {"speed": film.speed, "roles": [role.name.lower() for role in Role]}
    text = json.dumps(tables, separators=(",", ":"), check_circular=False).encode()
    plain = (recording.trace.steps[index].text for index in kept[:_PLAIN_STEPS])
    parts = {
        "TITLE": _escaped(title),
        "ABOUT": _escaped(description),
        "ADVICE": _escaped(recording.versus.advice if recording.versus else ""),
        "NOTE": _escaped(note.strip()),
        "PLAIN": "".join(f"<li>{_escaped(sentence)}</li>" for sentence in plain),
        "STYLE": _colour_css(film.palette) + _read("style.css"),
        "DATA": base64.b64encode(gzip.compress(text + b"\n" + data.blob, 5, mtime=0)).decode(),
        "SCRIPT": "".join(map(_read, _SCRIPTS)),
    }
    return re.sub(r"@@(\w+)@@", lambda name: parts[name[1]], _read("index.html")).encode()


def _escaped(text: str) -> str:
    return escape(printable(text))


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _colour_css(palette: Palette) -> str:
    """Return each role's colour as a CSS variable. The default theme follows the system's."""

    def rule(chosen: Palette) -> str:
        colours = "".join(f"--{role.name.lower()}:{chosen.hex(role)};" for role in Role)
        return f":root{{{colours}color-scheme:{'light' if chosen.theme == 'light' else 'dark'}}}"

    if palette.theme != THEMES[0]:
        return rule(palette) + "\n"
    return f"{rule(palette)}\n@media (prefers-color-scheme: light){{{rule(Palette('light'))}}}\n"
