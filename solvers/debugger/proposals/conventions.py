"""Settle how the pairs of yielded or printed states run, where the states do not say."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.debugger.proposals.correspondence import Correspondence
from solvers.debugger.views.boards import BoardLayout, layout_for
from solvers.debugger.views.composer import Conventions
from solvers.debugger.views.evaluator import NamedValue
from solvers.debugger.views.shapes import Places, Position, Tiles
from solvers.grids.grid import Grid


def conventions_of(
    states: Sequence[Sequence[NamedValue]], known: PuzzleInput, usual: str
) -> Conventions:
    """Go by the input, and by which order keeps pairs on the map; or else by the `usual` axes."""
    votes, correspondence, boards = Counter[str](), Correspondence(known, ()), []
    for values in states:
        shapes = [it.outcome.shape for it in values if it.term.key not in ("points", "heading")]
        boards += [it for it in shapes if type(it) is Tiles]
        maps = [it for it in shapes if type(it) is Grid]
        for shape in shapes:
            if (
                type(shape) is Places
                and len(shape.pairs)
                and (match := correspondence.match(shape))
            ):
                votes[match.axes] += 2
            elif maps and isinstance(shape, Places | Position):
                pairs = shape.pairs if isinstance(shape, Places) else np.array([shape.pair])
                fits, fits_swapped = ((it < maps[0].shape).all() for it in (pairs, pairs[:, ::-1]))
                votes["" if fits == fits_swapped else "rc" if fits else "xy"] += 1
    fullest = max(boards, key=lambda it: len(it.seated), default=None)
    axes = usual if votes["rc"] == votes["xy"] else max(("rc", "xy"), key=votes.__getitem__)
    return Conventions(known, axes, board=layout_for(fullest, known) if fullest else BoardLayout())
