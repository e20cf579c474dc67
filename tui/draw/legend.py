"""What a picture's inks mean, and how that is laid out in the rows above it."""

from typing import NamedTuple

from tui.draw.cells import Span, width_of
from tui.draw.roles import Role

_MOST_ROWS, _GAP = 2, 2


class Swatch(NamedTuple):
    """A column of each role."""

    roles: tuple[Role, ...]


Part = Swatch | Span


class Key(NamedTuple):
    """One entry. An extra one never gets a row of its own, so it can come and go unfelt."""

    parts: tuple[Part, ...]
    is_extra: bool = False


Legend = tuple[Key, ...]


def _width(part: Part) -> int:
    return len(part.roles) if isinstance(part, Swatch) else width_of(part[0])


def placed(legend: Legend, width: int) -> list[tuple[int, int, Part]]:
    """The column and row of each part that there is room for."""
    parts: list[tuple[int, int, Part]] = []
    column, row = 1, 0
    for key in sorted(legend, key=lambda key: key.is_extra):
        if parts and column + sum(map(_width, key.parts)) > width:
            if key.is_extra:
                continue
            if row + 1 == _MOST_ROWS:
                return [*parts, (min(column, width - 1), row, ("…", Role.DIM))]
            column, row = 1, row + 1
        for part in key.parts:
            parts.append((column, row, part))
            column += _width(part)
        column += _GAP
    return parts


def rows_of(legend: Legend, width: int) -> int:
    return placed(legend, width)[-1][1] + 1 if legend else 0
