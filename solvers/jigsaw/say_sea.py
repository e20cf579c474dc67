"""The steps from a finished board to its roughness, each with its sentence."""

from math import prod

import numpy as np

from solvers.grids import Ints
from solvers.jigsaw.model import Sea, Table
from solvers.jigsaw.say import corner_ids
from solvers.jigsaw.sea import covered
from solvers.orientation import PHRASE, Orientation
from solvers.steps.step import Step, chapter, move
from solvers.words import plural


def strip(table: Table, sea: Sea) -> Step[Table]:
    height, width = sea.picture.shape
    text = (
        "The borders only served to match the tiles. Without them, the rest closes up into "
        f"one picture of {width}×{height}."
    )
    return chapter("strip", table, text, title="Strip the borders", width=width, height=height)


def seek(table: Table) -> Step[Table]:
    text = (
        f"A monster is wherever all {np.count_nonzero(table.jigsaw.monster)} of its cells land on "
        "#. The board may be turned or flipped as a whole, so seek it in all 8 orientations."
    )
    return chapter("seek", table, text, title="Seek the monsters")


def sweep(table: Table, monsters: int) -> Step[Table]:
    how = "as assembled" if table.turn is Orientation.IDENTITY else PHRASE[table.turn]
    result = f"it fits in {plural(monsters, 'place')}" if monsters else "it fits nowhere"
    text = f"Slide the monster over the picture {how}: {result}."
    return move("sweep", table, text, orientation=table.turn.value, monsters=monsters)


def monster(table: Table, row: int, col: int) -> Step[Table]:
    text = (
        f"Monster {table.found} at row {row}, column {col}: every one of its cells lands on #, "
        "so they are monster, not water."
    )
    return move(
        "monster", table, text, monster=table.found, row=row, col=col, orientation=table.turn.value
    )


def done(table: Table, sea: Sea, poses: Ints) -> Step[Table]:
    jigsaw, monsters = table.jigsaw, sea.monsters
    marked = int(np.count_nonzero(covered(sea, jigsaw.monster, monsters) & sea.picture))
    total = int(np.count_nonzero(sea.picture))
    if monsters:
        text = (
            f"{plural(monsters, 'monster covers', 'monsters cover')} {marked} of the {total} # "
            f"cells. The other {total - marked} are the water's roughness: part 2."
        )
    else:
        text = f"There is no monster, so all {total} # cells count as the roughness: part 2."
    best = max(sea.sightings, key=lambda sighting: len(sighting.corners))
    return chapter(
        "done", table._replace(turn=best.turn, found=monsters), text,
        title="Done", part1=prod(corner_ids(jigsaw, poses)), part2=total - marked,
        monsters=monsters, layout=tuple(map(tuple, np.array(jigsaw.ids)[poses >> 3].tolist())),
        warnings=() if monsters else ("no monster was found, so every # counts in part 2",),
    )  # fmt: skip
