"""Where each part of the screen goes."""

from typing import NamedTuple

from tui.drawing.camera import Size
from tui.drawing.cells import Area
from tui.view.view import View

SMALLEST = (40, 12)
_NARROWEST_WITH_SIDE = 70


class Layout(NamedTuple):
    header: Area
    picture: Area
    side: Area
    source: Area
    sentence: Area
    status: Area
    hints: Area

    @property
    def pixels(self) -> Size:
        return self.picture.width, 2 * self.picture.height


def layout_of(view: View, width: int, height: int) -> Layout:
    width, height = max(width, SMALLEST[0]), max(height, SMALLEST[1])
    source = min((height - 5) // 2, 24) * view.source
    body, beside, below = height - 5 - source, 0, 0
    asked_for = bool(view.cursor or view.outline)
    if view.step.kind in view.show.scene.wide or width < _NARROWEST_WITH_SIDE:
        below = body // 2 if asked_for else min(body // 3, 14) * (body >= 15)
    else:
        beside = min(width // 3 + 3, 63)
    return Layout(
        header=Area(0, 0, width, 1),
        picture=Area(0, 1, width - beside, body - below),
        side=Area(width - beside, 1, beside, body)
        if beside
        else Area(0, 1 + body - below, width, below),
        source=Area(0, 1 + body, width, source),
        sentence=Area(0, height - 4, width, 2),
        status=Area(0, height - 2, width, 1),
        hints=Area(0, height - 1, width, 1),
    )
