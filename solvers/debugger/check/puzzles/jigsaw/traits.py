"""The features of a board as its file has it, and what a program may give in place of an answer."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

import numpy as np

from solvers.debugger.check.puzzles.jigsaw.frames import board_of, monster_gaps, upright
from solvers.debugger.check.result import Result
from solvers.debugger.check.traits import Description, Feature, Features
from solvers.grids.arrays import Cell
from solvers.grids.orientation import MATRIX, PHRASE, SIDE_NAMES, TURNS, Orientation
from solvers.jigsaw.model import Jigsaw, Pose
from solvers.words import listed, plural

_ROTATIONS = TURNS[:4]
_PLACES = {
    (-1, -1): "top left",
    (-1, 1): "top right",
    (1, 1): "bottom right",
    (1, -1): "bottom left",
}
_NEAR = 10  # cells from an edge


def features(jigsaw: Jigsaw, part: int) -> list[Features]:
    return [dict([*_of_corners(jigsaw), *_of_tiles(jigsaw), *_of_monsters(jigsaw)])]


def _facing(outward: Cell, turn: Orientation) -> str:
    """Return where the outer corner of a tile points, after a turn."""
    (a, b), (c, d) = MATRIX[turn]
    return _PLACES[a * outward[0] + b * outward[1], c * outward[0] + d * outward[1]]


def _of_picture(start: str, needed: Orientation) -> Iterator[tuple[Feature, str]]:
    built = f"the picture, built from {start},"
    yield Feature("mirrored", f"{built} {{}} mirrored"), "is not" if needed in _ROTATIONS else "is"
    yield (
        Feature(
            "picture",
            *(
                f"{built} {it} {{}} to show the monsters"
                for it in ("must be", "must be anything but")
            ),
        ),
        PHRASE[needed],
    )


def _of_corners(jigsaw: Jigsaw) -> Iterator[tuple[Feature, str]]:
    board = board_of(jigsaw, upright(jigsaw))
    outward = {pose: (1 if r else -1, 1 if c else -1) for (r, c), pose in board.corners.items()}
    places = {pose: _facing(way, pose.turn.inverse) for pose, way in outward.items()}
    in_file = sorted(places, key=lambda pose: pose.tile.index)
    for place in _PLACES.values():
        feature = Feature("corner", f"{{}} corner tile lies in the file as the {place} one")
        yield feature, "some" if place in places.values() else "no"
    starts: dict[str, Pose] = {
        "the file's first corner": in_file[0],
        "the file's last corner": in_file[-1],
        "the corner with the lowest id": min(in_file, key=lambda pose: pose.tile.id),
    }
    for name, pose in starts.items():
        phrases = (
            f"{name} {it} its unmatched edges at the {{}}" for it in ("has", "does not have")
        )
        yield Feature("corner", *phrases), places[pose]
        turns = (
            it
            for it in _ROTATIONS
            if _facing(outward[pose], pose.turn.inverse.then(it)) == "top left"
        )
        yield from _of_picture(name, next(turns).inverse.then(pose.turn))


def _of_tiles(jigsaw: Jigsaw) -> Iterator[tuple[Feature, str]]:
    poses = board_of(jigsaw, upright(jigsaw)).poses.values()
    turns = [pose.turn for pose in sorted(poses, key=lambda pose: pose.tile.index)]
    has_flips = len({turn in _ROTATIONS for turn in turns}) > 1
    yield Feature("flips", "{} tile must be flipped to fit"), "some" if has_flips else "no"
    yield (
        Feature("turns", "{} tile must be turned or flipped"),
        "some" if len({*turns}) > 1 else "no",
    )
    yield from _of_picture("the file's first tile as it lies", turns[0])
    yield from _of_picture("the file's last tile as it lies", turns[-1])
    yield Feature("size", "the board has {} tiles"), str(len(turns))
    yield (
        Feature("size", "the board is an {} number of tiles wide"),
        ("even", "odd")[len(turns) % 2],
    )


def _of_monsters(jigsaw: Jigsaw) -> Iterator[tuple[Feature, str]]:
    gaps = monster_gaps(jigsaw)
    yield Feature("monsters", "there is {} monster"), "more than one" if len(gaps) > 1 else "one"
    yield Feature("monsters", "{} monsters share a row"), "two" if _crowded(jigsaw) else "no two"
    yield Feature("edge", "{} monster touches the picture's edge"), "no" if gaps.all() else "a"


def _crowded(jigsaw: Jigsaw) -> int:
    """Return how many monsters share a row with one before them."""
    return int((np.diff(monster_gaps(jigsaw)[:, 0]) < len(jigsaw.monster)).sum())


def _near(sides: tuple[int, ...], gap: int, jigsaw: Jigsaw) -> int:
    return int((monster_gaps(jigsaw)[:, sides] <= gap).any(axis=1).sum())


def _count(jigsaw: Jigsaw) -> int:
    return len(monster_gaps(jigsaw))


def _missed(result: Result) -> float:
    """Return by how many monsters part 2 is too high."""
    return (result.error(2) or 0) / int(result.case.model.monster.sum())


def _misses(count: Callable[[Jigsaw], int], result: Result) -> bool:
    return 0 != _missed(result) == count(result.case.model)


def _taken(result: Result) -> float:
    """Return how many cells it takes away for each monster."""
    jigsaw: Jigsaw = result.case.model
    return int(jigsaw.monster.sum()) - (result.error(2) or 0) / max(_count(jigsaw), 1)


def descriptions(first: Result, part: int) -> Iterator[Description]:
    if part == 1:
        return
    missed, taken, cells = _missed(first), _taken(first), first.case.model.monster.sum()
    yield Description(
        "no-monster", "It finds no monster, and counts every #.", partial(_misses, _count)
    )
    yield Description(
        "one-monster", "It finds only one monster.", partial(_misses, lambda it: _count(it) - 1)
    )
    if missed and missed.is_integer():
        way = "high" if missed > 0 else "low"
        text = f"It is too {way} by exactly {plural(abs(int(missed)), 'monster')} of {cells} cells."
        yield Description("monsters-off", text, lambda it: _missed(it) == missed)
    if taken.is_integer():
        text = f"It takes away {taken:.0f} for each monster, which has {cells} cells."
        yield Description("monster-size", text, lambda it: _taken(it) == taken)
    text = "It misses each monster that shares a row with another."
    yield Description("shared-rows", text, partial(_misses, _crowded))
    for sides in (*combinations(range(4), 1), *combinations(range(4), 2), (0, 1, 2, 3)):
        edge = f"the picture's {listed((SIDE_NAMES[it] for it in sides), last='or')} edge"
        for gap in range(_NEAR):
            text = f"It misses the monsters {_reach(gap)} {edge}, as they swim."
            yield Description("edge-monsters", text, partial(_misses, partial(_near, sides, gap)))
    for gap in range(_NEAR):  # for a program that turns the monster, and not the picture
        text = f"It misses the monsters that swim {_reach(gap)} one edge of the picture."
        yield Description("edge-monsters", text, partial(_misses_by_one_edge, gap))
    yield Description("some-monsters", "It counts the right #s, but misses monsters.", _misses_some)


def _reach(gap: int) -> str:
    return f"within {plural(gap, 'cell')} of" if gap else "against"


def _misses_by_one_edge(gap: int, result: Result) -> bool:
    return any(_misses(partial(_near, (side,), gap), result) for side in (0, 2))


def _misses_some(result: Result) -> bool:
    return _missed(result) in range(1, _count(result.case.model) + 1)


def drawing(example: Result, part: int) -> list[str]:
    jigsaw: Jigsaw = example.case.model
    board = board_of(jigsaw, upright(jigsaw))
    rows = [[board.poses[r, c] for c in range(board.shape[1])] for r in range(board.shape[0])]
    return ["  ".join(f"{it.tile.id} {it.turn:14}" for it in row).rstrip() for row in rows]
