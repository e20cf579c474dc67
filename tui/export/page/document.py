"""The page's HTML file: `index.html`, filled in with as many steps as fit."""

import base64
import gzip
import json
import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import BinaryIO

from solvers import limits
from solvers.words import printable
from tui.draw.palette import THEMES, Palette
from tui.draw.roles import IS_INK, Role
from tui.export.film import Film
from tui.export.page.about import title_and_description
from tui.export.page.choosing import steps_for
from tui.export.page.data import data_of
from tui.scenes.glossary import WORD, WORDS

_SCRIPTS = ("data.js", "draw.js", "gestures.js", "panels.js", "going.js", "player.js")
_PLAIN_STEPS = 20  # listed as text, for a preview that runs no script


def write_page(file: BinaryIO, film: Film, progress: Callable[[int], None]) -> None:
    most = limits.PAGE_PROGRAM_STEPS if film.recording.is_program else limits.PAGE_STEPS
    count = film.last + 1 - film.first
    while True:
        kept = steps_for(film, most)
        note = (
            f"To fit in one page, {len(kept):,} of {count:,} steps are here: "
            "the moves first, and then the details around them."
        )
        page = _page(film, kept, note * (len(kept) < count), progress)
        if len(page) <= limits.PAGE_BYTES or most == 1:
            file.write(page)
            return
        most = max(int(min(most, count) * 0.8 * limits.PAGE_BYTES / len(page)), 1)


def _page(film: Film, kept: Sequence[int], note: str, progress: Callable[[int], None]) -> bytes:
    recording, scene = film.recording, film.recording.scene
    title, description = title_and_description(recording)
    data = data_of(recording, kept, progress)
    by_kind = {kind: [*key.items()] for kind, key in scene.ink_meanings_by_kind.items()}
    tables = data.tables | {"key": [*scene.ink_meanings.items()], "keysByKind": by_kind}
    tables |= {"word": WORD, "words": WORDS}
    tables |= {"speed": film.speed, "roles": [role.name.lower() for role in Role]}
    tables["inks"] = IS_INK[: len(Role)].tolist()
    text = json.dumps(tables, separators=(",", ":"), check_circular=False).encode()
    plain = (recording.trace.steps[index].text for index in kept[:_PLAIN_STEPS])
    parts = {
        "TITLE": _escaped(title),
        "ABOUT": _escaped(description),
        "ADVICE": _escaped(recording.versus.advice if recording.versus else ""),
        "NOTE": _escaped(note.strip()),
        "PLAIN": "".join(f"<li>{_escaped(sentence)}</li>" for sentence in plain),
        "STYLE": _colour_css(film.palette) + _read("style.css"),
        "DATA": base64.b64encode(gzip.compress(text + b"\n" + data.blob, 6, mtime=0)).decode(),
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
        colours += "".join(f"--{role.name.lower()}-text:{chosen.legible(role)};" for role in Role)
        return f":root{{{colours}color-scheme:{'light' if chosen.theme == 'light' else 'dark'}}}"

    if palette.theme != THEMES[0]:
        return rule(palette) + "\n"
    return f"{rule(palette)}\n@media (prefers-color-scheme: light){{{rule(Palette('light'))}}}\n"
