"""Where each part of the screen goes."""

from typing import NamedTuple

from tui.draw.camera import Size
from tui.draw.cells import Area
from tui.viewer.render.view import View

SMALLEST = (40, 12)
_NARROWEST_WITH_SIDE = 70
_NOWHERE = Area(0, 0, 0, 0)


class Layout(NamedTuple):
    """Beside a `faulty` picture, each has a title above it and `caption` rows below."""

    header: Area
    picture: Area
    side: Area
    source: Area
    sentence: Area
    status: Area
    hints: Area
    other_picture: Area = _NOWHERE
    rows_under_side: int = 0

    @property
    def pictures(self) -> list[Area]:
        return [area for area in (self.picture, self.other_picture) if area.width]

    @property
    def pixels(self) -> Size:
        return self.pictures[0].width, 2 * self.pictures[0].height


def layout_of(view: View, width: int, height: int) -> Layout:
    width, height = max(width, SMALLEST[0]), max(height, SMALLEST[1])
    if view.caption:
        layout = bare_layout(view, width, height, above=1, below=4 + (not view.recording.versus))
        rows, (_, top, _, body) = min(height // 5, 8) * view.source, layout.picture
        code = Area(0, top + body - rows, width, rows)
        return layout._replace(picture=layout.picture._replace(height=body - rows), source=code)
    versus, wide = view.recording.versus, view.step.kind in view.scene.wide
    said = 3 if versus and width < 110 and height >= 20 else 2
    source = min((height - 5) // 2, 24) * view.source
    body, beside, below = height - 3 - said - source, 0, 0
    asked_for = bool(view.cursor or view.outline or view.tree)
    if versus and not asked_for:
        pass
    elif wide or width < _NARROWEST_WITH_SIDE:
        below = body // 2 if asked_for else min(body // 3, 14) * (body >= 15)
        if view.tree:
            below = body + source - 1
            body, source = body + source, 0
    elif view.tree:
        beside = min(width // 2 + 2, 80)
    else:
        beside = min(width // 3 + 3, 63)
    under = Area(0, 1 + body - below, width, below)
    layout = Layout(
        header=Area(0, 0, width, 1),
        picture=Area(0, 1, width - beside, body - below),
        side=Area(width - beside, 1, beside, body) if beside else under,
        source=Area(0, 1 + body, width, source),
        sentence=Area(0, height - 2 - said, width, said),
        status=Area(0, height - 2, width, 1),
        hints=Area(0, height - 1, width, 1),
    )
    # The stack and the variables need the whole side.
    if view.recording.is_program and beside and not versus:
        source = min((height - 5) * 2 // 5 + 1, 24) * view.source
        body = height - 3 - said - source
        return layout._replace(
            picture=Area(0, 1, width - beside, body),
            source=Area(0, 1 + body, width - beside, source),
            side=Area(width - beside, 1, beside, body + source),
        )
    return _split(layout, view.sides, wide) if versus else layout


def bare_layout(view: View, width: int, height: int, *, above: int, below: int) -> Layout:
    """For an audience: the picture alone, between so many rows of words."""
    layout = Layout(
        header=Area(0, 0, width, above),
        picture=Area(0, above, width, height - above - below),
        side=_NOWHERE,
        source=_NOWHERE,
        sentence=Area(0, height - below, width, below - 2),
        status=Area(0, height - 2, width, 1),
        hints=Area(0, height - 1, width, 1),
    )
    wide = view.step.kind in view.scene.wide
    return _split(layout, "both", wide) if view.recording.versus else layout


def _split(layout: Layout, sides: str, wide: bool) -> Layout:
    """Two pictures side by side; one above the other if they are wide or the window is narrow."""
    x, y, width, height = layout.picture
    stacked = wide or width < _NARROWEST_WITH_SIDE
    if sides == "both" and stacked and height < 14:
        sides = "other"
    across, down = width, height
    if sides == "both":
        across, down = (width, height // 2) if stacked else ((width - 1) // 2, height)
    rows_under = min(-(-150 // across), 3, max(down - 4, 0) // 3)
    first = Area(x, y + 1, across, max(down - 1 - rows_under, 1))
    second = first._replace(y=first.y + down) if stacked else first._replace(x=width - across)
    other = _NOWHERE if sides == "main" else first
    picture = {"both": second, "other": _NOWHERE, "main": first}[sides]
    return layout._replace(picture=picture, other_picture=other, rows_under_side=rows_under)
