"""The layout of the screen: where each part goes."""

from math import ceil
from typing import NamedTuple

from tui.draw.camera import Size
from tui.draw.cells import Area
from tui.viewer.render.view import ShownSides, View

SMALLEST = (40, 12)
_NARROW = 70  # columns; a narrower screen has no room for two things side by side
_NOWHERE = Area(0, 0, 0, 0)


class Layout(NamedTuple):
    """The area of each part of the screen. A part that is not shown has an empty area."""

    header: Area
    picture: Area
    sidebar: Area
    source: Area
    sentence: Area
    status: Area
    hints: Area
    #: The other side of a comparison. Both pictures then have a title in the row above them.
    other_picture: Area = _NOWHERE
    #: In a comparison, the number of rows under each picture for its own sentence.
    sentence_rows: int = 0
    #: The text of the view in force, for a user's trace.
    view_line: Area = _NOWHERE

    @property
    def pictures(self) -> list[Area]:
        return [area for area in (self.picture, self.other_picture) if area.width]

    @property
    def pixels(self) -> Size:
        """The size of one picture, in pixels."""
        return self.pictures[0].width, 2 * self.pictures[0].height


def layout_of(view: View, width: int, height: int) -> Layout:
    """Return the layout for a screen of so many columns and rows."""
    width, height = max(width, SMALLEST[0]), max(height, SMALLEST[1])
    if view.caption:
        return _demo_layout(view, width, height)
    versus = view.recording.versus
    sentence_rows = 3 if versus and width < 110 and height >= 20 else 2
    body_rows = height - 3 - sentence_rows  # for the picture, the sidebar and the source
    picture, sidebar, source = _body_areas(view, width, height, body_rows)
    layout = Layout(
        header=Area(0, 0, width, 1),
        picture=picture,
        sidebar=sidebar,
        source=source,
        sentence=Area(0, 1 + body_rows, width, sentence_rows),
        status=Area(0, height - 2, width, 1),
        hints=Area(0, height - 1, width, 1),
    )
    if versus:
        return _split_picture(layout, view.sides, view)
    if view.recording.arrangement is None or picture.height < 5:
        return layout
    if source.height > 6:  # which can spare the row better than the picture can
        line = source._replace(height=1)
        return layout._replace(
            view_line=line, source=Area(0, line.y + 1, line.width, source.height - 1)
        )
    line = Area(0, picture.y + picture.height - 1, picture.width, 1)
    return layout._replace(view_line=line, picture=picture._replace(height=picture.height - 1))


def _body_areas(view: View, width: int, height: int, body_rows: int) -> tuple[Area, Area, Area]:
    """Return the areas of the picture, the sidebar and the source."""
    versus = view.recording.versus
    source_rows = min((height - 5) // 2, 24) if view.shows_source else 0
    rows = body_rows - source_rows
    source = Area(0, 1 + rows, width, source_rows)
    is_sidebar_wanted = bool(view.cursor or view.is_outline_full or view.tree)
    if versus and not is_sidebar_wanted:
        return Area(0, 1, width, rows), _NOWHERE, source

    if _is_stacked(view, width):  # the sidebar goes below the picture
        if view.tree:
            return Area(0, 1, width, 1), Area(0, 2, width, body_rows - 1), _NOWHERE
        spare = min(rows // 3, 14) if rows >= 15 else 0
        below = rows // 2 if is_sidebar_wanted else spare
        return Area(0, 1, width, rows - below), Area(0, 1 + rows - below, width, below), source

    beside = min(width // 2 + 2, 80) if view.tree else min(width // 3 + 3, 63)
    left = width - beside
    if view.recording.is_program and not versus:  # its variables and stack need the full height
        source_rows = min((height - 5) * 2 // 5 + 1, 24) if view.shows_source else 0
        rows = body_rows - source_rows
        source = Area(0, 1 + rows, left, source_rows)
        return Area(0, 1, left, rows), Area(left, 1, beside, body_rows), source
    return Area(0, 1, left, rows), Area(left, 1, beside, rows), source


def _demo_layout(view: View, width: int, height: int) -> Layout:
    below = 4 if view.recording.versus else 5
    layout = presentation_layout(view, width, height, above=1, below=below)
    source_rows = min(height // 5, 8) if view.shows_source else 0
    picture = layout.picture._replace(height=layout.picture.height - source_rows)
    source = Area(0, picture.y + picture.height, width, source_rows)
    return layout._replace(picture=picture, source=source)


def presentation_layout(view: View, width: int, height: int, *, above: int, below: int) -> Layout:
    """Return a layout with no sidebar or source, and so many rows above and below the picture."""
    layout = Layout(
        header=Area(0, 0, width, above),
        picture=Area(0, above, width, height - above - below),
        sidebar=_NOWHERE,
        source=_NOWHERE,
        sentence=Area(0, height - below, width, below - 2),
        status=Area(0, height - 2, width, 1),
        hints=Area(0, height - 1, width, 1),
    )
    return _split_picture(layout, "both", view) if view.recording.versus else layout


def _is_stacked(view: View, width: int) -> bool:
    """Return whether the picture needs all of this width, so that nothing fits beside it."""
    return view.step.kind in view.scene.wide or width < _NARROW


def _split_picture(layout: Layout, sides: ShownSides, view: View) -> Layout:
    """Divide the picture's area between the sides of a comparison."""
    x, y, width, height = layout.picture
    is_stacked = _is_stacked(view, width)
    if sides == "both" and is_stacked and height < 14:
        sides = "other"
    across, down = width, height
    if sides == "both":
        across, down = (width, height // 2) if is_stacked else ((width - 1) // 2, height)
    sentence_rows = min(ceil(150 / across), 3, max(down - 4, 0) // 3)
    first = Area(x, y + 1, across, max(down - 1 - sentence_rows, 1))
    second = first._replace(y=first.y + down) if is_stacked else first._replace(x=width - across)
    other = _NOWHERE if sides == "main" else first
    picture = {"both": second, "other": _NOWHERE, "main": first}[sides]
    return layout._replace(picture=picture, other_picture=other, sentence_rows=sentence_rows)
