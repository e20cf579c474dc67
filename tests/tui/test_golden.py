"""Whole screens, as text with each cell's ink and paper. `pytest --redraw` writes them again."""

from pathlib import Path
from string import ascii_lowercase

import pytest

from tests.tui.driving import view_at
from tui.draw.cells import BOLD
from tui.viewer.render.screen import draw_screen

GOLDEN = Path(__file__).with_name("golden")
FRAMES = {
    "jigsaw-start": ("start", 0, 1),
    "jigsaw-move": ("place", 4, 0.3),
    "jigsaw-board": ("assembled", 0, 1),
    "jigsaw-end": ("done", 0, 1),
    "origami-start": ("start", 0, 1),
    "origami-crease": ("crease", 1, 1),
    "origami-move": ("fold", 1, 0.2),
    "origami-end": ("done", 0, 1),
    "mirrors-start": ("start", 0, 1),
    "mirrors-line": ("candidate", 2, 1),
    "mirrors-move": ("mirror", 0, 0.28),
    "mirrors-end": ("done", 0, 1),
}


def spelt(roles):
    """A letter for each role, in the order of `Role`; a capital is bold."""
    names = ascii_lowercase + "αβγδεζηθικλμ"
    letters = dict(enumerate(names)) | dict(enumerate(names.upper(), BOLD))
    return "\n".join("".join(map(letters.get, row)) for row in roles.tolist())


@pytest.mark.parametrize("name", FRAMES)
def test_the_frame_is_as_it_was_last_looked_at(name, request):
    cells = draw_screen(view_at(f"{name.split('-')[0]}-small", *FRAMES[name]), 80, 24)
    frame = f"{cells.text()}\n\ninks\n{spelt(cells.inks)}\n\npapers\n{spelt(cells.papers)}\n"
    if request.config.getoption("redraw"):
        (GOLDEN / f"{name}.txt").write_text(frame, "utf-8", newline="\n")
    assert frame == (GOLDEN / f"{name}.txt").read_text("utf-8")
