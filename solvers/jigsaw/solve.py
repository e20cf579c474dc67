"""Assemble the jigsaw and find its monsters.

Neighbours share an edge, so an index of the edges says which tile lies beside which, and turning
it until that edge meets says how. Where edges are ambiguous, the search backtracks.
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
from solvers.jigsaw.assembly import Assembly, Budget, OverBudgetError
from solvers.jigsaw.attempts import attempts
from solvers.jigsaw.edges import LABELS, EdgeIndex, Labels
from solvers.jigsaw.model import Board, Jigsaw, Pose, Tile
from solvers.jigsaw.partial_board import partial_board
from solvers.jigsaw.sea import distinct_turns, find_monsters, interior, picture_of
from solvers.steps.solve import Work, finish


def solve(jigsaw: Jigsaw, rules: "Rules") -> Work[None]:
    """Index the edges, find the corners, place every tile, then search the picture."""
    yield facts.Started()
    edges = yield from index_edges(jigsaw.tiles, rules)
    corners = yield from find_corners(edges)

    try:
        board = yield from rules.build(edges, corners, rules)
    except OverBudgetError:
        yield facts.Unfinished(f"the search stopped at its limit of {limits.SEARCH_TRIES:,} tries")
        return
    if len(board.poses) < len(jigsaw.tiles):
        yield from rules.give_up(jigsaw, edges, corners, board)
        return
    corners = tuple(pose.tile for pose in board.corners.values())
    part1 = rules.multiply([tile.id for tile in corners])
    yield facts.Assembled(corners, part1)

    picture = picture_of(board, rules.paste)
    yield facts.Stripped(picture)
    monsters, covered = yield from seek_monsters(picture, rules.monster(jigsaw.monster), rules)
    part2 = int(np.count_nonzero(picture & ~covered))
    yield facts.Finished(board, part1, part2, monsters, int(np.count_nonzero(picture)))


def either_way(edge: str) -> str:
    """One key for an edge and its reverse, since a flip turns one into the other."""
    return min(edge, edge[::-1])


def index_edges(tiles: Sequence[Tile], rules: "Rules") -> Work[EdgeIndex]:
    """File every tile under each of its four edges."""
    yield facts.Indexing()
    owners = defaultdict(list)
    for tile in tiles:
        keys = tuple(map(rules.key, tile.edges))
        for key in keys:
            owners[key].append(tile)
        yield facts.Filed(tile)
    edges = EdgeIndex(tiles, dict(owners), rules.key, rules.labels())
    yield facts.Indexed(edges)
    return edges


def find_corners(edges: EdgeIndex) -> Work[tuple[Tile, ...]]:
    """Look up each tile's edges: a corner has neighbours on two sides."""
    yield facts.Counting()
    corners = []
    for tile in edges.tiles:
        pairings = edges.pairings(tile)
        sides = len({pairing.edge for pairing in pairings})
        if sides == 2:
            corners.append(tile)
            yield facts.Corner(tile, pairings)
        else:
            yield facts.Neighbours(tile, pairings)
    return tuple(corners)


def build(edges: EdgeIndex, corners: Sequence[Tile], rules: "Rules") -> Work[Board]:
    """Make one attempt after another, until a board is full."""
    budget = Budget(limits.SEARCH_TRIES)
    for attempt in attempts(edges, corners):
        # An unlikely attempt is only shown if it works, or damaged tiles would show thousands.
        if not attempt.likely:
            if not finish(assemble(Assembly(edges, attempt, budget), rules)).poses:
                continue
            budget = Budget(limits.SEARCH_TRIES)
        board = yield from assemble(Assembly(edges, attempt, budget), rules)
        if board.poses:
            return board
    return Board((1, 1), {})


def assemble(assembly: Assembly, rules: "Rules") -> Work[Board]:
    """Turn each candidate until it fits the next slot. At a dead end, take the last tile back."""
    attempt = assembly.attempt
    yield facts.Assembling(attempt.shape, attempt.guessing)
    untried = [assembly.candidates()]  # for each slot so far
    while not assembly.is_full:
        slot = assembly.slot
        test = fit if assembly.poses else guess if attempt.guessing else rules.seat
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
            pose = assembly.lift()
            yield facts.Lifted(assembly.slot, pose)
    return Board(attempt.shape, assembly.poses)


def seat(assembly: Assembly, pose: Pose) -> Work[bool]:
    """The first corner needs its unmatched edges at the left and the top."""
    edges = assembly.edges
    left, top = edges.along(pose, LEFT), edges.along(pose, TOP)
    left_free, top_free = edges.is_unmatched(pose.tile, left), edges.is_unmatched(pose.tile, top)
    fits = left_free and top_free and assembly.rim_allows(pose)
    yield facts.Tried(assembly.slot, pose, left_free, top_free, fits)
    return fits


def guess(assembly: Assembly, pose: Pose) -> Work[bool]:
    yield from ()
    return assembly.rim_allows(pose)


def fit(assembly: Assembly, pose: Pose) -> Work[bool]:
    """Any other tile must match the neighbours to its left and above it."""
    left, top = assembly.edges.along(pose, LEFT), assembly.edges.along(pose, TOP)
    wanted_left, wanted_top = assembly.wanted
    left_fits = left == wanted_left if wanted_left else None
    top_fits = top == wanted_top if wanted_top else None
    fits = False not in (left_fits, top_fits) and assembly.rim_allows(pose)
    yield facts.Tried(assembly.slot, pose, left_fits, top_fits, fits)
    return fits


def seek_monsters(picture: Bits, monster: Bits, rules: "Rules") -> Work[tuple[int, Bits]]:
    """Slide the monster over the picture in each orientation, and mark what it covers."""
    turns, monsters = tuple(rules.turns(monster)), 0
    covered, (height, width) = np.zeros_like(picture), monster.shape
    yield facts.Seeking(monster, turns)
    for turn in turns:
        places = rules.find(turn.apply(picture), monster)
        yield facts.Swept(turn, places)
        for row, col in places.tolist():
            turn.apply(covered)[row : row + height, col : col + width] |= monster
            monsters += 1
            yield facts.Sighted(row, col)
    return monsters, covered


def find_fault(jigsaw: Jigsaw, edges: EdgeIndex, *_: object) -> Work[None]:
    """The tiles make no board, so lay the largest part of one, up to the place where it fails."""
    shape, placed, (cause, slot, nearest) = partial_board(jigsaw, edges, _likely_board)
    yield facts.Patching(shape)
    yield from starmap(facts.Placed, placed)
    yield facts.Stuck(slot, nearest)
    yield facts.Unfinished(cause, slot, nearest)


def _likely_board(tiles: Sequence[Tile], budget: Budget) -> Board | None:
    edges = finish(index_edges(tiles, Rules()))
    likely = takewhile(lambda each: each.likely, attempts(edges, finish(find_corners(edges))))
    boards = (finish(assemble(Assembly(edges, attempt, budget), Rules())) for attempt in likely)
    return next((board for board in boards if board.poses), None)


class Rules(NamedTuple):
    """The parts of the method that a mistake can swap."""

    key: Callable[[str], str] = either_way
    labels: Callable[[], Labels] = lambda: LABELS
    build: Callable[[EdgeIndex, Sequence[Tile], "Rules"], Work[Board]] = build
    seat: Callable[[Assembly, Pose], Work[bool]] = seat
    give_up: Callable[[Jigsaw, EdgeIndex, Sequence[Tile], Board], Work[None]] = find_fault
    multiply: Callable[[Sequence[int]], int] = prod
    paste: Callable[[Pose], Bits] = interior
    monster: Callable[[Bits], Bits] = np.asarray
    turns: Callable[[Bits], Iterable[Orientation]] = distinct_turns
    find: Callable[[Bits, Bits], Ints] = find_monsters
