"""Assemble the jigsaw and find its monsters.

Neighbours share an edge, so an index of the edges says who lies beside whom, and one pairing of
edges fixes a tile's whole orientation. Where edges are ambiguous, the search backtracks.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace

from solvers import limits
from solvers.grids import Bits, Cell
from solvers.jigsaw import say, say_sea
from solvers.jigsaw.edges import EdgeIndex, pose_of, tile_of
from solvers.jigsaw.model import Jigsaw, Placement, Sea, Sighting, Table, poses_on
from solvers.jigsaw.partial_board import partial_board
from solvers.jigsaw.sea import Paste, paste, picture_of, sightings
from solvers.jigsaw.search import UNDO, OverBudgetError, Plan, Search, slots
from solvers.steps.step import DETAIL, MOVE, Step

Steps = Iterator[Step[Table]]


def plan_board(jigsaw: Jigsaw, edges: EdgeIndex) -> Plan:
    """The moves that make the board, or those that lead up to the reason why there is none."""
    try:
        return Search(edges, limits.SEARCH_TRIES).plan() or partial_board(jigsaw, edges)
    except OverBudgetError:
        plan = partial_board(jigsaw, edges)
        assert plan.fault
        stopped = f"the search stopped at its limit of {limits.SEARCH_TRIES:,} tries"
        return replace(plan, fault=replace(plan.fault, text=f"{stopped}; {plan.fault.text}"))


@dataclass(frozen=True)
class Rules:
    """The parts of the method that a mistake can swap."""

    index: Callable[[Bits], EdgeIndex] = EdgeIndex
    plan: Callable[[Jigsaw, EdgeIndex], Plan] = plan_board
    paste: Paste = paste
    seek: Callable[[Bits, Bits], tuple[Sighting, ...]] = sightings


RULES = Rules()


def solve(jigsaw: Jigsaw, level: int, rules: Rules = RULES) -> Steps:
    """Index the edges, find the corners, place every tile, then search the picture."""
    table = Table(jigsaw, rules.index(jigsaw.pixels))
    yield say.start(table)
    yield from index_edges(table, level)
    yield from find_corners(table, level)

    plan = rules.plan(jigsaw, table.edges)
    table = yield from assemble(table._replace(shape=plan.shape), plan, level)
    if plan.fault:
        yield say.stuck(table, plan.fault)
        yield say.unfinished(table, plan.fault)
        return
    poses = poses_on(table.board, plan.shape)
    yield say.assembled(table, poses)

    picture = picture_of(jigsaw, poses, rules.paste)
    sea = Sea(picture, rules.seek(picture, jigsaw.monster))
    table = table._replace(sea=sea)
    yield say_sea.strip(table, sea)
    yield from seek_monsters(table, sea, level)
    yield say_sea.done(table, sea, poses)


def index_edges(table: Table, level: int) -> Steps:
    """File every edge under its content, read in both directions."""
    yield say.index(table)
    if level >= DETAIL:
        for tile in range(len(table.jigsaw.ids)):
            yield say.edges(table, tile)
    if level >= MOVE:
        yield say.indexed(table)


def find_corners(table: Table, level: int) -> Steps:
    """Count each tile's neighbours: a corner has two."""
    yield say.corners(table)
    corners = set(table.edges.corners())
    for tile in range(len(table.jigsaw.ids)):
        if tile in corners and level >= MOVE:
            yield say.corner(table, tile)
        elif level >= DETAIL:
            yield say.neighbours(table, tile)


def assemble(table: Table, plan: Plan, level: int) -> Generator[Step[Table], None, Table]:
    """Seat a corner, then turn each tile until it fits its left and upper neighbours."""
    yield say.assemble(table, plan)
    order, board = slots(plan.shape), None
    filled: dict[Cell, int] = {}
    for pose in plan.moves:
        if board and pose == UNDO:
            lifted, board = board, board.before
            del filled[lifted.slot]
            if level >= MOVE:
                yield say.undo(table._replace(board=board), lifted)
            continue

        slot = order[len(filled)]
        if level >= DETAIL:
            for tried in range(pose_of(tile_of(pose)), pose + 1):
                yield say.attempt(table._replace(board=board, held=tried), slot, tried, filled)

        filled[slot] = pose
        board = Placement(slot, pose, board)
        if level >= MOVE:
            yield say.place(table._replace(board=board, held=pose), slot, pose, filled)
    return table._replace(board=board)


def seek_monsters(table: Table, sea: Sea, level: int) -> Steps:
    """Slide the monster over the picture in each orientation, and mark every find."""
    yield say_sea.seek(table)
    if level < MOVE:
        return
    for turn, corners in sea.sightings:
        table = table._replace(turn=turn)
        yield say_sea.sweep(table, len(corners))
        for row, col in corners.tolist():
            table = table._replace(found=table.found + 1)
            yield say_sea.monster(table, row, col)
