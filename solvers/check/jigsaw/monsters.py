"""Which monsters a program misses."""

from collections.abc import Sequence

import numpy as np

from solvers.check.jigsaw.frames import board_of, solved
from solvers.check.lab import Lab
from solvers.check.report import Finding
from solvers.grids import Cell
from solvers.jigsaw import generate
from solvers.jigsaw.model import Jigsaw
from solvers.jigsaw.sea import find_monsters, picture_of
from solvers.orientation import SIDE_NAMES
from solvers.words import listed, plural

_MOST_SOUGHT, _NEAR = 12, 8  # missed monsters, and cells from an edge


def find_missed(lab: Lab) -> None:
    """Spoil some of the monsters, and see whether the answer is then too high by fewer."""
    jigsaw: Jigsaw = lab.first.case.model
    sea, side = solved(jigsaw).sea, jigsaw.side - 2
    found = next(iter(lab.report.of_kind("monsters")), None)
    if not (found and sea and found.fields["missed"] < min(sea.monsters, _MOST_SOUGHT + 1)):
        return
    board = board_of(jigsaw, max(sea.sightings, key=lambda seen: len(seen.corners)).turn)
    picture, head = picture_of(board), np.argwhere(jigsaw.monster)[0]
    places: list[Cell] = [
        (row, col) for row, col in find_monsters(picture, jigsaw.monster).tolist()
    ]

    def missed_among(spoilt: Sequence[Cell]) -> int | None:
        pixels = jigsaw.pixels.copy()
        for row, col in spoilt + head:
            pose = board.poses[row // side, col // side]
            pose.turn.apply(pixels[pose.tile.index])[row % side + 1, col % side + 1] = False
        error = lab.error(lab.attempt(generate.write(list(zip(jigsaw.ids, pixels, strict=True)))))
        count, rest = divmod(error or 0, int(jigsaw.monster.sum()))
        return None if error is None or rest else found.fields["missed"] - count

    def among(some: list[Cell], count: int) -> list[Cell]:
        if count in (0, len(some)):
            return some[:count]
        half = len(some) // 2
        first = missed_among(some[:half])
        if first is None or not max(0, count - len(some) + half) <= first <= min(half, count):
            return []
        return among(some[:half], first) + among(some[half:], count - first)

    missed = among(places, found.fields["missed"])
    if len(missed) == found.fields["missed"] == missed_among(missed or places[:1]):
        heads = [(row + head[0], col + head[1]) for row, col in missed]
        tiles = sorted({board.poses[row // side, col // side].tile.id for row, col in heads})
        where = _shared(missed, places, np.subtract(picture.shape, jigsaw.monster.shape).tolist())
        text = f"It misses {len(missed)} of the {len(places)} monsters{where}"
        text += (
            f"; their heads are in tiles {listed(tiles)}."
            if tiles[1:]
            else f"; its head is in tile {tiles[0]}."
        )
        lab.report.retract(found)
        lab.report.find_cause(Finding("monsters", text, found.fields | {"tiles": tiles}))


def _shared(missed: list[Cell], places: list[Cell], last: Sequence[int]) -> str:
    """What the missed monsters have in common, and the others have not."""
    gaps = {(r, c): (r, last[1] - c, last[0] - r, c) for r, c in places}
    others = [place for place in places if place not in missed]
    for gap, side in sorted(
        (max(gaps[place][side] for place in missed), side) for side in range(4)
    ):
        if (gap <= _NEAR or len(missed) > 2) and all(gaps[place][side] > gap for place in others):
            reach = f"within {plural(gap, 'cell')} of" if gap else "against"
            return f", just those {reach} the picture's {SIDE_NAMES[side]} edge, as they swim"
    if all(any(abs(row - other[0]) < 3 for other in others) for row, _ in missed):
        return ", each of which shares rows with one that it finds"
    return ""
