"""The key to the marks that are now on screen, for the help."""

from typing import NamedTuple

from tui.draw.roles import TEXTURE, Role
from tui.scenes.glossary import inks_in, words_in
from tui.viewer.render.layout import layout_of
from tui.viewer.render.picture import lens_of, picture_of
from tui.viewer.render.screen import draw_screen
from tui.viewer.render.view import View

_SIGNS = {"•": "has just changed", "▪": "where in the input these bits are from"}
_ON_THE_TIMELINE = {"!": "a notice", "×": "a difference", "■": "a breakpoint"}


class Meaning(NamedTuple):
    """A mark or a word as it is drawn, and what it means."""

    mark: str
    text: str
    ink: Role = Role.TEXT


def key_to(view: View, width: int, height: int) -> list[Meaning]:
    layout, scene, kind = layout_of(view, width, height), view.scene, view.step.kind
    picture = picture_of(view, lens_of(view, layout.pixels))
    is_plain = view.palette.depth == "none"
    key = [
        Meaning((chr(TEXTURE[role]) if is_plain else "█") * 2, text, role)
        for role, text in inks_in(scene, kind, picture.layers).items()
    ]
    lines = draw_screen(view, width, height).text().split("\n")
    timeline, rest = "".join(lines[layout.status.y :][:1]), "\n".join(lines[: layout.status.y])
    key += [Meaning(*it) for it in scene.signs(view.step).items()]
    key += [Meaning(*it) for it in _SIGNS.items() if it[0] in rest and view.recording.is_program]
    bar = timeline[: timeline.rfind("paused")]
    key += [
        Meaning(it, f"{text}, on the timeline")
        for it, text in _ON_THE_TIMELINE.items()
        if it in bar
    ]
    words = words_in(view.step.text) | {
        it: text for it, text in words_in(rest).items() if len(it) > 1
    }
    return key + [Meaning(*it) for it in words.items()]
