"""The legend, which says what a picture's colours mean, and its layout above the picture."""

from typing import NamedTuple

from tui.draw.cells import Span, width_of
from tui.draw.roles import Role

_MOST_ROWS, _GAP = 2, 2


class Swatch(NamedTuple):
    """A sample of colours: one column for each role."""

    roles: tuple[Role, ...]


Part = Swatch | Span


class LegendEntry(NamedTuple):
    """Swatches and text that belong together.

    An extra entry never starts a new row, so the picture does not jump when it comes and goes.
    """

    parts: tuple[Part, ...]
    is_extra: bool = False


Legend = tuple[LegendEntry, ...]


def _width(part: Part) -> int:
    return len(part.roles) if isinstance(part, Swatch) else width_of(part[0])


def lay_out(legend: Legend, width: int) -> list[tuple[int, int, Part]]:
    """Return the column and row of each part that there is room for."""
    parts: list[tuple[int, int, Part]] = []
    column, row = 1, 0
    for entry in sorted(legend, key=lambda entry: entry.is_extra):
        if parts and column + sum(map(_width, entry.parts)) > width:
            if entry.is_extra:
                continue
            if row + 1 == _MOST_ROWS:
                return [*parts, (min(column, width - 1), row, ("…", Role.DIM))]
            column, row = 1, row + 1
        for part in entry.parts:
            parts.append((column, row, part))
            column += _width(part)
        column += _GAP
    return parts


def rows_of(legend: Legend, width: int) -> int:
    return lay_out(legend, width)[-1][1] + 1 if legend else 0
