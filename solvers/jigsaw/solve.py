"""Assemble the jigsaw and find its monsters.

Neighbours share an edge, so an index of the edges tells which tiles are neighbours. Each tile is
then turned until its edges meet those of the tiles already placed. Where an edge matches several
tiles, the search backtracks.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import starmap, takewhile
from math import prod
from typing import NamedTuple

import numpy as np

from solvers import limits
from solvers.grids.arrays import Bits, Ints
from solvers.grids.orientation import LEFT, TOP, Orientation
from solvers.jigsaw import facts
from solvers.jigsaw.assembly import Assembly, Budget, SearchLimitError
from solvers.jigsaw.attempts import attempts
from solvers.jigsaw.edges import LABELS, EdgeIndex, Labels
from solvers.jigsaw.model import Board, Jigsaw, Pose, Tile
from solvers.jigsaw.partial_board import partial_board
from solvers.jigsaw.sea import distinct_turns, find_monsters, interior, picture_of
from solvers.steps.solver import Work, finish


def solve(jigsaw: Jigsaw, rules: "Rules") -> Work[None]:
    """Index the edges, find the corners, place every tile, then search the picture."""
    yield facts.Started()
    edges = yield from index_edges(jigsaw.tiles, rules)
    corners = yield from find_corners(edges)

    try:
        board = yield from rules.build(edges, corners, rules)
    except SearchLimitError:
        yield facts.Unfinished(f"the search stopped at its limit of {limits.SEARCH_TRIES:,} tries")
        return
    if len(board.poses) < len(jigsaw.tiles):
        yield from rules.give_up(jigsaw, edges, corners, board)
        return
    corners = tuple(pose.tile for pose in board.corners.values())
    part1 = rules.multiply([tile.id for tile in corners])
    yield facts.Assembled(corners, part1)

    picture = picture_of(board, rules.paste)
    yield facts.BordersStripped(picture)
    monsters, covered = yield from search_sea(picture, rules.monster(jigsaw.monster), rules)
    part2 = int(np.count_nonzero(picture & ~covered))
    yield facts.Finished(board, part1, part2, monsters, int(np.count_nonzero(picture)))


def edge_key(edge: str) -> str:
    """Return one key for an edge and its reverse, since a flip turns one into the other."""
    return min(edge, edge[::-1])


def index_edges(tiles: Sequence[Tile], rules: "Rules") -> Work[EdgeIndex]:
    """Index every tile under each of its four edges."""
    yield facts.Indexing()
    owners = defaultdict(list)
    for tile in tiles:
        keys = tuple(map(rules.key, tile.edges))
        for key in keys:
            owners[key].append(tile)
        yield facts.TileIndexed(tile)
    edges = EdgeIndex(tiles, dict(owners), rules.key, rules.labels())
    yield facts.IndexBuilt(edges)
    return edges


def find_corners(edges: EdgeIndex) -> Work[tuple[Tile, ...]]:
    """Return the tiles that have neighbours on exactly two sides."""
    yield facts.FindingCorners()
    corners = []
    for tile in edges.tiles:
        pairings = edges.pairings(tile)
        sides = len({pairing.edge for pairing in pairings})
        if sides == 2:
            corners.append(tile)
            yield facts.CornerFound(tile, pairings)
        else:
            yield facts.NeighboursFound(tile, pairings)
    return tuple(corners)


def build_board(edges: EdgeIndex, corners: Sequence[Tile], rules: "Rules") -> Work[Board]:
    """Return a full board from the first attempt that succeeds, or else an empty board."""
    budget = Budget(limits.SEARCH_TRIES)
    for attempt in attempts(edges, corners):
        # Try an unlikely attempt unseen first, or damaged tiles would show thousands of failures.
        if not attempt.likely:
            if not finish(assemble(Assembly(edges, attempt, budget), rules)).poses:
                continue
            budget = Budget(limits.SEARCH_TRIES)
        board = yield from assemble(Assembly(edges, attempt, budget), rules)
        if board.poses:
            return board
    return Board((1, 1), {})


def assemble(assembly: Assembly, rules: "Rules") -> Work[Board]:
    """Fill each slot with the first pose that fits. At a dead end, remove the last tile."""
    attempt = assembly.attempt
    yield facts.Assembling(attempt.shape, attempt.guessing)
    first_test = fits_as_guess if attempt.guessing else rules.seat
    untried = [assembly.candidates()]  # a stack, with one iterator for each slot so far
    while not assembly.is_full:
        slot = assembly.slot
        test = fits_neighbours if assembly.poses else first_test
        for pose in untried[-1]:
            if (yield from test(assembly, pose)):
                assembly.place(pose)
                untried.append(assembly.candidates())
                yield facts.Placed(slot, pose)
                break
        else:
            if not (assembly.poses and attempt.careful):
                break
            untried.pop()
            pose = assembly.remove_last()
            yield facts.Removed(assembly.slot, pose)
    return Board(attempt.shape, assembly.poses)


def fits_first_slot(assembly: Assembly, pose: Pose) -> Work[bool]:
    """Test a pose for the first slot: its left and top edges must match no other tile."""
    edges = assembly.edges
    left, top = edges.along(pose, LEFT), edges.along(pose, TOP)
    left_free, top_free = edges.is_unmatched(pose.tile, left), edges.is_unmatched(pose.tile, top)
    fits = left_free and top_free and assembly.rim_allows(pose)
    yield facts.Tried(assembly.slot, pose, left_free, top_free, fits)
    return fits


def fits_as_guess(assembly: Assembly, pose: Pose) -> Work[bool]:
    """Test a guess for the first slot: only the rim can rule it out."""
    yield from ()  # a generator like the other tests, but with no step to show
    return assembly.rim_allows(pose)


def fits_neighbours(assembly: Assembly, pose: Pose) -> Work[bool]:
    """Test a pose for any later slot: it must match the tiles to its left and above it."""
    left, top = assembly.edges.along(pose, LEFT), assembly.edges.along(pose, TOP)
    wanted_left, wanted_top = assembly.wanted
    left_fits = left == wanted_left if wanted_left else None
    top_fits = top == wanted_top if wanted_top else None
    fits = False not in (left_fits, top_fits) and assembly.rim_allows(pose)
    yield facts.Tried(assembly.slot, pose, left_fits, top_fits, fits)
    return fits


def search_sea(picture: Bits, monster: Bits, rules: "Rules") -> Work[tuple[int, Bits]]:
    """Search each orientation. Return the number of monsters, and the cells that they cover."""
    turns, monsters = tuple(rules.turns(monster)), 0
    covered, (height, width) = np.zeros_like(picture), monster.shape
    yield facts.FindingMonsters(monster, turns)
    for turn in turns:
        places = rules.find(turn.apply(picture), monster)
        yield facts.OrientationSearched(turn, places)
        for row, col in places.tolist():
            turn.apply(covered)[row : row + height, col : col + width] |= monster
            monsters += 1
            yield facts.MonsterFound(row, col)
    return monsters, covered


def explain_failure(jigsaw: Jigsaw, edges: EdgeIndex, *_: object) -> Work[None]:
    """Lay as much of a board as the tiles allow, and report why it cannot be finished."""
    shape, placed, (cause, slot, nearest) = partial_board(jigsaw, edges, _likely_board)
    yield facts.LayingPartialBoard(shape)
    yield from starmap(facts.Placed, placed)
    yield facts.Stuck(slot, nearest)
    yield facts.Unfinished(cause, slot, nearest)


def _likely_board(tiles: Sequence[Tile], budget: Budget) -> Board | None:
    """Return the board that one of the likely attempts makes, if any, without showing steps."""
    edges = finish(index_edges(tiles, Rules()))
    likely = takewhile(lambda each: each.likely, attempts(edges, finish(find_corners(edges))))
    boards = (finish(assemble(Assembly(edges, attempt, budget), Rules())) for attempt in likely)
    return next((board for board in boards if board.poses), None)


class Rules(NamedTuple):
    """The replaceable parts of the algorithm. Replaying a known mistake swaps one of them."""

    #: Returns the key under which an edge is indexed.
    key: Callable[[str], str] = edge_key
    #: Returns the table of where each turn puts each edge.
    labels: Callable[[], Labels] = lambda: LABELS
    build: Callable[[EdgeIndex, Sequence[Tile], "Rules"], Work[Board]] = build_board
    #: Tests a pose for the top left corner.
    seat: Callable[[Assembly, Pose], Work[bool]] = fits_first_slot
    #: Yields the last facts when the board cannot be filled.
    give_up: Callable[[Jigsaw, EdgeIndex, Sequence[Tile], Board], Work[None]] = explain_failure
    multiply: Callable[[Sequence[int]], int] = prod
    #: Returns the pixels that a pose adds to the picture.
    paste: Callable[[Pose], Bits] = interior
    #: Returns the shape to search for, given the true monster.
    monster: Callable[[Bits], Bits] = np.asarray
    turns: Callable[[Bits], Iterable[Orientation]] = distinct_turns
    find: Callable[[Bits, Bits], Ints] = find_monsters
