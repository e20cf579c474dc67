"""Make other jigsaw inputs: small boards, with their monsters and their tiles' turns at random."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

import numpy as np

from solvers.debugger.check.puzzles.jigsaw.frames import board_of, monster_gaps, solved, upright
from solvers.grids.arrays import Bits, Cell
from solvers.grids.orientation import TURNS, Orientation
from solvers.jigsaw import generate
from solvers.jigsaw.model import Jigsaw
from solvers.jigsaw.sea import searched
from solvers.words import plural

POPULATION = 64
_EXTRA_TILES = (0, 0, 0, 1, 1, 1, 2, 3)  # on a side, beyond the fewest on which a monster fits
_RARE_BY_CHANCE = 12  # cells of a monster
_MOST_MONSTERS, _TRIES = 4, 30
# For each corner, as whether it is at the bottom and at the right, the turn to the top left.
_TO_TOP_LEFT = {
    (False, False): Orientation.IDENTITY,
    (True, False): Orientation.CW,
    (True, True): Orientation.HALF,
    (False, True): Orientation.CCW,
}

Tiles = Mapping[Cell, Bits]  # by slot, each as it lies when the monsters are upright


def write(jigsaw: Jigsaw) -> str:
    return generate.write([(tile.id, tile.pixels) for tile in jigsaw.tiles])


def size(jigsaw: Jigsaw) -> str:
    sea, (rows, cols) = solved(jigsaw).sea, board_of(jigsaw).shape
    return f"{rows}×{cols} tiles with {plural(sea.monsters if sea else 0, 'monster')}"


def sizes(jigsaw: Jigsaw) -> set[int]:
    across = board_of(jigsaw).shape[1]
    return {across, len(jigsaw.ids), across * (jigsaw.side - 2)} - {*range(11)}


def effort(jigsaw: Jigsaw) -> int:
    return 20 * jigsaw.pixels.size


def is_small(jigsaw: Jigsaw) -> bool:
    return len(jigsaw.ids) <= (_fewest_across(jigsaw) + max(_EXTRA_TILES)) ** 2


def is_cut_from(small: Jigsaw, jigsaw: Jigsaw) -> bool:
    tiles, others = ({(t.id, t.pixels.sum()) for t in each.tiles} for each in (small, jigsaw))
    return tiles <= others


def _fewest_across(jigsaw: Jigsaw) -> int:
    return max(3, -(-(max(jigsaw.monster.shape) + 2) // (jigsaw.side - 2)))


def member(jigsaw: Jigsaw, random: Random, is_least: bool) -> str:
    fewest, extra = _fewest_across(jigsaw), 0 if is_least else random.choice(_EXTRA_TILES)
    across = max(fewest, min(fewest + extra, *board_of(jigsaw).shape))
    height, width = jigsaw.monster.shape
    # A monster touches the edge only if one of the user's does.
    margin = int(monster_gaps(jigsaw).min(initial=1) > 0)
    end, wanted = across * (jigsaw.side - 2) - margin, random.randint(1, _MOST_MONSTERS)
    places: list[Cell] = []
    if end - margin >= 2 * width:  # two side by side, which chance seldom gives
        row, wanted = random.randint(margin, end - height), wanted + 1
        places = [(row, margin), (row, end - width)]
    for _ in range(_TRIES):
        row, col = random.randint(margin, end - height), random.randint(margin, end - width)
        if all(abs(row - r) >= height or abs(col - c) >= width for r, c in places):
            places.append((row, col))
    text = _dealt(_tiles(jigsaw, random, across, places[:wanted]), random)
    return text or member(jigsaw, random, is_least)


def variation(jigsaw: Jigsaw, random: Random) -> str:
    poses = board_of(jigsaw, upright(jigsaw)).poses
    return _dealt({slot: pose.pixels for slot, pose in poses.items()}, random)


def shrink(jigsaw: Jigsaw, fails: Callable[[str], bool]) -> None:
    """No tile can be taken out of a board."""


def oddity(jigsaw: Jigsaw, random: Random) -> tuple[str, str, str] | None:
    across, seed = _fewest_across(jigsaw), random.random()
    row, col = (across * (jigsaw.side - 2) - it for it in jigsaw.monster.shape)

    def with_margin(gap: int) -> str:
        same = Random(seed)
        places = [(gap, gap), (row // 2, 1), (row - gap, col - gap)]
        return _dealt(_tiles(jigsaw, same, across, places), same)

    if not monster_gaps(jigsaw).all():
        return None
    return "a monster touches the picture's edge", with_margin(1), with_margin(0)


def _tiles(jigsaw: Jigsaw, random: Random, across: int, monsters: Sequence[Cell]) -> Tiles:
    inner, (height, width) = jigsaw.side - 2, jigsaw.monster.shape
    sea = generate.noise(random, (across * inner,) * 2, generate.WAVE_SHARE)
    for row, col in monsters:
        sea[row : row + height, col : col + width] |= jigsaw.monster
    if (
        searched(sea, jigsaw.monster).monsters > len(monsters)
        and jigsaw.monster.sum() > _RARE_BY_CHANCE
    ):
        return {}  # as another has formed by chance, which real inputs never have
    tiles = generate.blank_tiles(random, (across, across), jigsaw.side, ())
    tiles[:, :, 1:-1, 1:-1] = sea.reshape(across, inner, across, inner).swapaxes(1, 2)
    return {(row, col): tiles[row, col] for row, col in np.ndindex(across, across)}


def _dealt(tiles: Tiles, random: Random) -> str:
    """Return the text of an input with these tiles, shuffled and turned."""
    if not tiles:
        return ""
    frame, allowed = random.choice(TURNS), TURNS[: random.choice((1, 4, 8, 8, 8, 8, 8, 8))]
    turns = {slot: frame.then(random.choice(allowed)) for slot in tiles}
    if len(allowed) > 1 and random.random() < 0.5:
        # With all four corners alike, it does not matter from which one a program starts.
        (bottom, right), alike = max(tiles), frame.then(random.choice(allowed))
        for (is_low, is_right), turn in _TO_TOP_LEFT.items():
            turns[bottom * is_low, right * is_right] = turn.then(alike)
    ids = random.sample(range(1000, 4000 + len(tiles)), len(tiles))
    slots = random.sample(sorted(tiles), len(tiles))
    return generate.write(
        [(n, turns[it].apply(tiles[it])) for n, it in zip(ids, slots, strict=True)]
    )
