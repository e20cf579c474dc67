"""The level, kind, sentence and JSON fields of the step for each fact of the jigsaw solver."""

from functools import partial

import numpy as np

from solvers.grids.orientation import LEFT, PHRASE, SIDE_NAMES, SIDES, TOP, TURNS, Orientation
from solvers.jigsaw import facts
from solvers.jigsaw.edges import EdgeIndex
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Jigsaw
from solvers.jigsaw.solve import Rules, solve
from solvers.steps.solver import Narration, Solver, Wording, wording
from solvers.steps.step import CHAPTER, DETAIL, MOVE
from solvers.words import listed, plural


def start(state: Table, _: facts.Started) -> Wording:
    tiles, side = len(state.jigsaw.ids), state.jigsaw.side
    text = (
        f"{plural(tiles, 'tile')} of {side}×{side}, each turned and flipped at random, "
        "must be put together. Neighbours share an identical border: that is the only clue."
    )
    return wording("start", text, title="The tiles", tiles=tiles, side=side)


def index(*_: object) -> Wording:
    text = (
        "File each tile's edges by their pixels: T top, R right, B bottom, L left. "
        "A flip can reverse an edge, written T', so T and T' are filed together."
    )
    return wording("index", text, title="Index the edges")


def tile_indexed(_: Table, fact: facts.TileIndexed) -> Wording:
    tile = fact.tile
    each = ", ".join(f"{side} {edge}" for side, edge in zip(SIDES, tile.edges, strict=True))
    return wording(
        "edges", f"File the edges of tile {tile}: {each}", tile=tile.id, edges=tile.edges
    )


def indexed(_: Table, fact: facts.IndexBuilt) -> Wording:
    distinct, unmatched = len(fact.edges.owners), fact.edges.unmatched_count
    text = (
        f"The index holds {plural(distinct, 'different edge')}. {unmatched} of them "
        "match no other tile, so a whole board must have them on its rim."
    )
    text += " Some are on three or more tiles." * fact.edges.is_ambiguous
    return wording("indexed", text, distinct=distinct, unmatched=unmatched)


def corners(*_: object) -> Wording:
    text = (
        "Look up each tile's edges to find its neighbours. An inner tile has four, "
        "a border tile three, and a corner only two."
    )
    return wording("corners", text, title="Find the corners")


def neighbours(_: Table, fact: facts.NeighboursFound) -> Wording:
    tile, others = fact.tile, tuple(dict.fromkeys(each.other.id for each in fact.pairings))
    kind, has = "neighbours", plural(len(others), "neighbour")
    if isinstance(fact, facts.CornerFound):
        opposite = {each.edge for each in fact.pairings} in ({"T", "B"}, {"L", "R"})
        which = "opposite sides, as in a strip" if opposite else "sides, which marks a corner"
        kind, has = "corner", f"neighbours on only two {which}"
    text = f"Tile {tile} has {has}: {listed(fact.pairings, 4) or 'none'}."
    return wording(kind, text, tile=tile.id, neighbours=others)


def assemble(_: Table, fact: facts.Assembling) -> Wording:
    rows, cols = fact.shape
    text = f"Fill a board of {plural(rows, 'row')} and {plural(cols, 'column')} from its top left"
    if fact.guessing:
        text += ". No corner that was found leads to a board, so the first tile is a guess."
    else:
        text += ", one diagonal at a time, so each tile must fit those to its left and above it."
    return wording("assemble", text, title="Assemble", rows=rows, cols=cols)


def partial_board(_: Table, fact: facts.LayingPartialBoard) -> Wording:
    text = "The tiles make no whole board. Lay the largest part of one, to see where it fails."
    return wording(
        "assemble", text, title="A partial board", rows=fact.shape[0], cols=fact.shape[1]
    )


def tried(state: Table, fact: facts.Tried) -> Wording:
    slot, (tile, turn), verdicts, matching = fact.slot, fact.pose, [], []
    for side, other, passed in ((LEFT, slot.left, fact.left), (TOP, slot.above, fact.top)):
        if passed is None:
            continue
        if other:
            verdict = f"{'matches' if passed else 'does not match'} {other.tile}"
        else:
            verdict = "is unmatched, as a rim edge should be" if passed else "has a neighbour"
        label = state.edges.labels[turn][side]
        verdicts.append(f"its {label}, now at the {SIDE_NAMES[side]}, {verdict}")
        matching += [SIDES[side]] * passed
    if len(matching) == len(verdicts) and not fact.fits:
        verdicts.append("but that would leave too little rim for the unmatched edges")
    action = {TURNS[0]: "Take", TURNS[4]: "Flip"}.get(turn, "Turn")  # from the pose before
    return wording(
        "try", f"{action} tile {tile} (now {turn}): {'; '.join(verdicts)}.",
        tile=tile.id, row=slot.row, col=slot.col, orientation=turn.value,
        matching=tuple(matching), fits=fact.fits,
    )  # fmt: skip


def place(state: Table, fact: facts.Placed) -> Wording:
    (slot, (tile, turn)), edges = fact, state.edges
    labels, side = edges.labels[turn], LEFT if slot.left else TOP
    if other := slot.left or slot.above:
        text = (
            f"Tile {tile} goes {'right of' if slot.left else 'below'} {other.tile}: "
            f"its {labels[side]} must be at the {SIDE_NAMES[side]}, so it is {PHRASE[turn]}."
        )
        if slot.left and slot.above:
            text += f" Its {labels[TOP]} then matches {slot.above.tile} above."
    elif free := [s for s in (TOP, LEFT) if edges.is_unmatched(tile, edges.along(fact.pose, s))]:
        text = (
            f"Seat {'corner' if len(free) == 2 else 'tile'} {tile} first: its unmatched "
            f"{listed(labels[s] for s in free)} must be at the "
            f"{listed(SIDE_NAMES[s] for s in free)}, "
            f"so it is {PHRASE[turn]}."
        )
    else:
        text = f"Guess that tile {tile}, {PHRASE[turn]}, is the top left corner."
    return wording("place", text, tile=tile.id, row=slot.row, col=slot.col, orientation=turn.value)


def undo(_: Table, fact: facts.Removed) -> Wording:
    slot, (tile, turn) = fact
    text = f"Dead end: no tile left fits the next slot, so lift {tile} from {slot}."
    return wording("undo", text, tile=tile.id, row=slot.row, col=slot.col, orientation=turn.value)


def stuck(state: Table, fact: facts.Stuck) -> Wording:
    (row, col), tile = fact.slot, fact.nearest.tile.id if fact.nearest else None
    text = f"Stuck at row {row}, column {col}: no tile fits there exactly."
    if tile is not None:
        text += f" Tile {tile} comes nearest."
    if state.shape and not (0 <= row < state.shape[0] and 0 <= col < state.shape[1]):
        text = "The board is full, and not every tile is on it."
    return wording("stuck", text, title="Stuck", row=row, col=col, tile=tile)


def unfinished(_: Table, fact: facts.Unfinished) -> Wording:
    return wording(
        "done", f"No answer: {fact.cause}.", title="No answer",
        part1=fact.part1, part2=None, error=fact.cause, row=fact.slot[0], col=fact.slot[1],
    )  # fmt: skip


def assembled(_: Table, fact: facts.Assembled) -> Wording:
    ids = tuple(tile.id for tile in fact.corners)
    text = (
        "Every tile is placed. The corners' ids multiply to part 1: "
        f"{' × '.join(map(str, ids))} = {fact.part1}."
    )
    return wording("assembled", text, title="The board", corners=ids, part1=fact.part1)


def borders_stripped(_: Table, fact: facts.BordersStripped) -> Wording:
    height, width = fact.picture.shape
    text = (
        "The borders only served to match the tiles. What is kept of each tile closes up into "
        f"one picture of {width}×{height}."
    )
    return wording("strip", text, title="Strip the borders", width=width, height=height)


def seek(state: Table, fact: facts.FindingMonsters) -> Wording:
    text = (
        f"A monster is wherever all {np.count_nonzero(state.jigsaw.monster)} of its cells land on "
        "lit cells (#). The whole board may be turned or flipped, so seek it in "
        f"{'all ' * (len(fact.turns) == 8)}{plural(len(fact.turns), 'orientation')}."
    )
    return wording("seek", text, title="Seek the monsters")


def sweep(_: Table, fact: facts.OrientationSearched) -> Wording:
    how = "as assembled" if fact.turn is Orientation.IDENTITY else PHRASE[fact.turn]
    count = len(fact.places)
    result = f"it fits in {plural(count, 'place')}" if count else "it fits nowhere"
    text = f"Slide the monster over the picture {how}: {result}."
    return wording("sweep", text, orientation=fact.turn.value, monsters=count)


def monster(state: Table, fact: facts.MonsterFound) -> Wording:
    (row, col), turn = fact, state.turn.value
    text = (
        f"Monster {state.found} at row {row}, column {col}: every one of its cells lands on #, "
        "so they are monster, not water."
    )
    return wording("monster", text, monster=state.found, row=row, col=col, orientation=turn)


def done(_: Table, fact: facts.Finished) -> Wording:
    board, part1, part2, monsters, cells = fact
    text = f"No monster was found, so all {cells} # cells count as the roughness: part 2."
    if monsters:
        text = (
            f"{plural(monsters, 'monster covers', 'monsters cover')} {cells - part2} of the "
            f"{cells} # cells. The other {part2} are the water's roughness: part 2."
        )
    return wording(
        "done", text, title="Done", part1=part1, part2=part2, monsters=monsters,
        layout=tuple(tuple(pose.tile.id for pose in row) for row in board.rows),
        warnings=() if monsters else ("no monster was found, so every # counts in part 2",),
    )  # fmt: skip


NARRATION: Narration = {
    facts.Started: (CHAPTER, start),
    facts.Indexing: (CHAPTER, index),
    facts.TileIndexed: (DETAIL, tile_indexed),
    facts.IndexBuilt: (MOVE, indexed),
    facts.FindingCorners: (CHAPTER, corners),
    facts.NeighboursFound: (DETAIL, neighbours),
    facts.CornerFound: (MOVE, neighbours),
    facts.Assembling: (CHAPTER, assemble),
    facts.LayingPartialBoard: (CHAPTER, partial_board),
    facts.Tried: (DETAIL, tried),
    facts.Placed: (MOVE, place),
    facts.Removed: (MOVE, undo),
    facts.Stuck: (CHAPTER, stuck),
    facts.Unfinished: (CHAPTER, unfinished),
    facts.Assembled: (CHAPTER, assembled),
    facts.BordersStripped: (CHAPTER, borders_stripped),
    facts.FindingMonsters: (CHAPTER, seek),
    facts.OrientationSearched: (MOVE, sweep),
    facts.MonsterFound: (MOVE, monster),
    facts.Finished: (CHAPTER, done),
}


def solver_for(jigsaw: Jigsaw, rules: Rules | None = None) -> Solver[Table]:
    """Return the solver for this input, with the correct rules unless others are given."""
    state = Table(jigsaw, EdgeIndex(jigsaw.tiles))
    return Solver(partial(solve, jigsaw, rules or Rules()), state, facts.after, NARRATION)
