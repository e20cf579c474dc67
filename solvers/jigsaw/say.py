"""The steps from loose tiles to a finished board, each with its sentence."""

from math import prod

from solvers.grids import Cell, Ints, to_rows
from solvers.jigsaw.edges import opposite, pose_of, tile_of, turn_of
from solvers.jigsaw.model import Jigsaw, Placement, Table
from solvers.jigsaw.search import Fault, Plan
from solvers.orientation import LEFT, PHRASE, SIDE_NAMES, SIDES, TOP
from solvers.steps.step import Step, chapter, detail, move
from solvers.words import listed, plural


def start(table: Table) -> Step[Table]:
    tiles, side = len(table.jigsaw.ids), table.jigsaw.side
    text = (
        f"{plural(tiles, 'tile')} of {side}×{side}, each turned and flipped at random. "
        "Neighbours share an identical border, and that is all there is to go on."
    )
    return chapter("start", table, text, title="The tiles", tiles=tiles, side=side)


def index(table: Table) -> Step[Table]:
    text = (
        "File every edge under its pixels. T and B read left to right, L and R top to bottom. "
        "A flip reverses an edge, so file each backwards too: T', R', B', L'."
    )
    return chapter("index", table._replace(held=0), text, title="Index the edges")


def edges(table: Table, tile: int) -> Step[Table]:
    name, contents = table.jigsaw.ids[tile], to_rows(table.edges.bits[tile, :4])
    each = ", ".join(f"{side} {content}" for side, content in zip(SIDES, contents, strict=True))
    text = f"File the edges of tile {name}, and their reverses: {each}"
    return detail("edges", table._replace(held=pose_of(tile)), text, tile=name, edges=contents)


def indexed(table: Table) -> Step[Table]:
    edges = table.edges
    text = (
        f"The index holds {plural(edges.distinct, 'different edge')}. {edges.lonely} of them "
        "match no other tile, so they must lie on the rim of the board."
    )
    if edges.ambiguous:
        text += " Some are on three or more tiles."
    return move("indexed", table, text, distinct=edges.distinct, unmatched=edges.lonely)


def corners(table: Table) -> Step[Table]:
    text = (
        "Look up each tile's edges to find its neighbours. An inner tile has four, "
        "a border tile three, and a corner only two."
    )
    return chapter("corners", table._replace(held=0), text, title="Find the corners")


def _pairings(table: Table, tile: int) -> tuple[str, tuple[int, ...]]:
    ids, pairings = table.jigsaw.ids, table.edges.pairings(tile)
    words = listed((f"{edge}–{theirs} with {ids[other]}" for edge, other, theirs in pairings), 4)
    return words or "none", tuple(dict.fromkeys(ids[pairing.other] for pairing in pairings))


def neighbours(table: Table, tile: int) -> Step[Table]:
    name, (words, others) = table.jigsaw.ids[tile], _pairings(table, tile)
    text = f"Tile {name} has {plural(len(others), 'neighbour')}: {words}."
    state = table._replace(held=pose_of(tile))
    return detail("neighbours", state, text, tile=name, neighbours=others)


def corner(table: Table, tile: int) -> Step[Table]:
    name, (words, others) = table.jigsaw.ids[tile], _pairings(table, tile)
    text = f"Tile {name} has neighbours on only two sides, which marks a corner: {words}."
    return move("corner", table._replace(held=pose_of(tile)), text, tile=name, neighbours=others)


def assemble(table: Table, plan: Plan) -> Step[Table]:
    rows, cols = plan.shape
    text = (
        f"Fill a board of {plural(rows, 'row')} and {plural(cols, 'column')} from its top left, "
        "one diagonal at a time, so that each tile must fit the ones to its left and above it."
    )
    return chapter("assemble", table, text, title="Assemble", rows=rows, cols=cols)


def _beside(slot: Cell, filled: dict[Cell, int]) -> list[tuple[int, int]]:
    """The sides of the slot that face a placed tile, with that tile's pose."""
    row, col = slot
    around = ((LEFT, (row, col - 1)), (TOP, (row - 1, col)))
    return [(side, filled[cell]) for side, cell in around if cell in filled]


def attempt(table: Table, slot: Cell, pose: int, filled: dict[Cell, int]) -> Step[Table]:
    jigsaw, edges, turn = table.jigsaw, table.edges, turn_of(pose)
    neighbours = dict(_beside(slot, filled))
    verdicts, matching = [], []
    for side in neighbours or (LEFT, TOP):
        if neighbours:
            fits = edges.sides[pose, side] == edges.sides[neighbours[side], opposite(side)]
            verdict = f"{'matches' if fits else 'does not match'} {jigsaw.id_of(neighbours[side])}"
        else:
            fits = edges.posed_partners[pose, side] == 0
            verdict = "is unmatched, as a rim edge should be" if fits else "has a neighbour"
        verdicts.append(f"its {turn.inverse.edges[side]}, now at the {SIDE_NAMES[side]}, {verdict}")
        matching += [SIDES[side]] * bool(fits)
    action = {0: "Take", 4: "Flip"}.get(pose & 7, "Turn")
    name, fits = jigsaw.id_of(pose), len(matching) == len(verdicts)
    return detail(
        "try", table, f"{action} tile {name} ({turn}): {'; '.join(verdicts)}.",
        tile=name, row=slot[0], col=slot[1], orientation=turn.value,
        matching=tuple(matching), fits=fits,
    )  # fmt: skip


def place(table: Table, slot: Cell, pose: int, filled: dict[Cell, int]) -> Step[Table]:
    jigsaw, turn, (row, col) = table.jigsaw, turn_of(pose), slot
    name, given = jigsaw.id_of(pose), turn.inverse.edges
    if neighbours := _beside(slot, filled):
        side, other = neighbours[0]
        text = (
            f"Tile {name} goes {'right of' if side == LEFT else 'below'} {jigsaw.id_of(other)}: "
            f"its {given[side]} must {'stay' if given[side] == SIDES[side] else 'become'} "
            f"{SIDES[side]}, so it is {PHRASE[turn]}."
        )
        for _, other in neighbours[1:]:
            text += f" Its {given[TOP]} then matches {jigsaw.id_of(other)} above."
    elif table.edges.posed_partners[pose, [TOP, LEFT]].any():
        text = f"Guess that tile {name}, {PHRASE[turn]}, is the top left corner."
    else:
        text = (
            f"Seat corner {name}: its unmatched {given[TOP]} and {given[LEFT]} must become "
            f"T and L, so it is {PHRASE[turn]}."
        )
    return move("place", table, text, tile=name, row=row, col=col, orientation=turn.value)


def undo(table: Table, lifted: Placement) -> Step[Table]:
    name, (row, col) = table.jigsaw.id_of(lifted.pose), lifted.slot
    text = (
        f"Dead end: no tile left fits the next slot, so lift {name} from row {row}, column {col}."
    )
    return move(
        "undo", table._replace(held=lifted.pose), text,
        tile=name, row=row, col=col, orientation=turn_of(lifted.pose).value,
    )  # fmt: skip


def stuck(table: Table, fault: Fault) -> Step[Table]:
    (row, col), nearest = fault.slot, fault.nearest
    tile = None if nearest is None else table.jigsaw.id_of(nearest)
    text = f"Stuck at row {row}, column {col}: no tile fits there exactly."
    if tile is not None:
        text += f" Tile {tile} comes nearest."
    state = table._replace(held=nearest)
    return chapter("stuck", state, text, title="Stuck", row=row, col=col, tile=tile)


def unfinished(table: Table, fault: Fault) -> Step[Table]:
    return chapter(
        "done", table._replace(held=fault.nearest), f"No answer: {fault.text}.",
        title="No answer", part1=None, part2=None, error=fault.text,
        row=fault.slot[0], col=fault.slot[1],
    )  # fmt: skip


def corner_ids(jigsaw: Jigsaw, poses: Ints) -> list[int]:
    """The distinct corner tiles of a finished board."""
    corners = poses[[0, 0, -1, -1], [0, -1, 0, -1]].tolist()
    return [jigsaw.ids[tile] for tile in dict.fromkeys(map(tile_of, corners))]


def assembled(table: Table, poses: Ints) -> Step[Table]:
    ids = corner_ids(table.jigsaw, poses)
    text = (
        "Every tile is placed. The corners' ids multiply to part 1: "
        f"{' × '.join(map(str, ids))} = {prod(ids)}."
    )
    return chapter("assembled", table, text, title="The board", corners=tuple(ids), part1=prod(ids))
