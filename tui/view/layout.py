"""Where each part of the screen goes."""

from typing import NamedTuple

from tui.drawing.cells import Area
from tui.view.view import View

SMALLEST = (40, 12)
_NARROWEST_WITH_SIDE = 70


class Layout(NamedTuple):
    header: Area
    picture: Area
    side: Area
    sentence: Area
    status: Area
    hints: Area


def layout_of(view: View, width: int, height: int) -> Layout:
    body = height - 5
    picture, side = Area(0, 1, width, body), Area(width, 1, 0, body)
    if view.moment.step.kind in view.show.scene.wide:
        below = min(body // 3, 14) if body >= 15 else 0
        picture, side = Area(0, 1, width, body - below), Area(0, 1 + body - below, width, below)
    elif width >= _NARROWEST_WITH_SIDE:
        beside = min(width // 3 + 3, 63)
        picture, side = Area(0, 1, width - beside, body), Area(width - beside, 1, beside, body)
    return Layout(
        header=Area(0, 0, width, 1),
        picture=picture,
        side=side,
        sentence=Area(0, height - 4, width, 2),
        status=Area(0, height - 2, width, 1),
        hints=Area(0, height - 1, width, 1),
    )
