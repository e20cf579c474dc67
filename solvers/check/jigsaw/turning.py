"""The helper whose pixels turn one way while the rest of the program takes them to turn another.

Such a program places every tile, from its edges, and pastes some wrongly. So replay each tile's
recorded calls with one helper turning otherwise, and see whether the picture then comes right.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from solvers.check.audit import Evidence, Suspect, turned
from solvers.check.jigsaw.diagnose import frame_of
from solvers.check.jigsaw.printed import picture_in
from solvers.grids import Bits, to_rows
from solvers.jigsaw.model import Pose
from solvers.orientation import Orientation
from solvers.recorder.grid import Grid
from solvers.recorder.puzzle_input import Known
from solvers.recorder.say import quoted
from solvers.recorder.state import Result
from solvers.words import listed

Instead = Mapping[Orientation, Orientation]  # what a helper should give, for what it does give

_SWAPS = (
    (Orientation.CW, Orientation.CCW),
    (Orientation.FLIP_LR, Orientation.FLIP_TB),
    (Orientation.TRANSPOSE, Orientation.ANTI_TRANSPOSE),
)


class _Call(NamedTuple):
    result: Result
    before: Orientation
    turn: Orientation


def disagreeing_helper(evidence: Evidence, picture: Bits) -> Iterator[Suspect]:
    """At most one: the innermost helper that alone explains every wrongly turned tile."""
    laid = picture_in("\n".join(to_rows(picture)), evidence.model)
    if laid is None or laid.known < len(evidence.model.tiles):
        return
    board = frame_of(evidence.model, laid)[0].board
    pasted = {piece.poses[0].tile.id: piece.poses[0].turn for piece in laid.pieces.values()}
    true = {pose.tile.id: pose.turn for pose in board.poses.values()}
    wrong = {tile for tile in true if pasted[tile] != true[tile]}
    # If all are wrong alike, it may as well be their places that are.
    if len(wrong) < 3 or len({true[tile].inverse.then(pasted[tile]) for tile in true}) == 1:
        return
    known, depths = Known([evidence.trial.data]), evidence.trace.depths
    for results in sorted(evidence.calls.values(), key=lambda each: -depths[each[0].step - 1]):
        calls = _by_tile(known, results)
        given = {call.turn for each in calls.values() for call in each}
        for instead in _alternatives(given) if wrong <= calls.keys() else ():
            if all(_replayed(calls[tile], pasted[tile], instead) == true[tile] for tile in true):
                faulty = (call for tile in wrong for call in calls[tile] if call.turn in instead)
                first = min(faulty, key=lambda call: call.result.step)
                yield _suspect(evidence, first, instead, len(wrong))
                return


def _by_tile(known: Known, results: list[Result]) -> dict[int, list[_Call]]:
    def pose_of(grid: Grid) -> Pose | None:
        return known.pose_of(grid) or known.pose_of(grid, border=False)

    calls = defaultdict(list)
    for result in results:
        old, new = pose_of(result.given.grid), pose_of(result.grid)
        if old and new and old.tile is new.tile:
            calls[old.tile.id].append(_Call(result, old.turn, old.turn.inverse.then(new.turn)))
    return calls


def _alternatives(given: set[Orientation]) -> Iterator[Instead]:
    """One turn for another, and then left for right or clockwise for anticlockwise throughout."""
    yield from ({old: new} for old, new in product(sorted(given), Orientation) if old != new)
    for swaps in (_SWAPS[:1], _SWAPS[1:2], _SWAPS[:2], _SWAPS[::2], _SWAPS[1:]):
        yield {old: new for pair in swaps for old, new in (pair, pair[::-1]) if old in given}


def _replayed(calls: list[_Call], pasted: Orientation, instead: Instead) -> Orientation:
    """How the tile would be pasted. Whatever else turned it between the calls stays as it was."""
    seen = would = Orientation.IDENTITY
    for _, before, turn in calls:
        would = would.then(seen.inverse.then(before)).then(instead.get(turn, turn))
        seen = before.then(turn)
    return would.then(seen.inverse.then(pasted))


def _suspect(evidence: Evidence, call: _Call, instead: Instead, wrong: int) -> Suspect:
    text = (
        f"{quoted(call.result.function)} gives {listed(instead)} where the rest of the program "
        f"expects {listed(instead.values())}: with that changed, the {wrong} wrongly turned tiles "
        "of the picture would all lie right."
    )
    truth = turned(call.result.given.grid, instead[call.turn])
    return Suspect(evidence.step_making(call.result), text, truth)
