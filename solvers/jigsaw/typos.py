"""On a small board, chance matches can hide a mistyped pixel. So try mending each in turn."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from solvers.jigsaw.edges import EdgeIndex
from solvers.jigsaw.model import Jigsaw
from solvers.jigsaw.search import UNDO, OverBudgetError, Plan, Search

_TILES, _GUESSES, _TRIES = 64, 400, 2000


def mended_boards(jigsaw: Jigsaw, edges: EdgeIndex) -> Iterator[Plan]:
    """The boards that the tiles would make if one border pixel were different."""
    if len(jigsaw.ids) > _TILES or jigsaw.side > 32:
        return
    for tile, row, col in islice(_suspects(jigsaw, edges), _GUESSES):
        pixels = jigsaw.pixels.copy()
        pixels[tile, row, col] ^= True
        try:
            plan = Search(EdgeIndex(pixels), _TRIES).plan()
        except OverBudgetError:
            continue
        if plan:
            board: list[int] = []
            for move in plan.moves:
                board = board[:-1] if move == UNDO else [*board, move]
            yield Plan(plan.shape, board)


def _suspects(jigsaw: Jigsaw, edges: EdgeIndex) -> Iterator[tuple[int, int, int]]:
    """The pixels that alone keep an edge from matching one that has no partner."""
    last = jigsaw.side - 1
    for lonely, side in np.argwhere(edges.partners == 0).tolist():
        differs = np.stack([edges.bits[:, :4] != edges.bits[lonely, n] for n in (side, side + 4)])
        for way, tile, other in np.argwhere(differs.sum(axis=-1) == 1).tolist():
            at = int(differs[way, tile, other].argmax())
            if tile != lonely:
                yield tile, *((0, at), (at, last), (last, at), (at, 0))[other]
