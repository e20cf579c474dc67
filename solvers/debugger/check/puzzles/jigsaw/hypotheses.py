"""Experiments on a jigsaw input: start from the finished board, and turn one thing at a time."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from solvers.debugger.check.judgement import Finding
from solvers.debugger.check.lab import Experiment, Lab
from solvers.debugger.check.proof import Fact, Hypothesis, Prediction, RuledOut
from solvers.debugger.check.puzzles.jigsaw import monsters
from solvers.debugger.check.puzzles.jigsaw.edits import in_order
from solvers.debugger.check.puzzles.jigsaw.frames import board_of, upright
from solvers.debugger.check.result import Result
from solvers.grids.arrays import Cell
from solvers.grids.orientation import Orientation
from solvers.jigsaw.model import Jigsaw
from solvers.jigsaw.sea import covered, picture_of, searched
from solvers.words import listed

IDENTITY = Orientation.IDENTITY
_FLIPS = tuple(Orientation)[4:]
_THINGS = {"tile": "an inner tile", "corner": "the first corner", "picture": "the whole picture"}


class FailingTurns(NamedTuple):
    """The claim that a program fails when a tile, the corner or the picture needs certain turns.

    Everything else lies as it should for the board in `frame`. If the program fails on the finished
    board itself, the first corner needs the turn `start` throughout.
    """

    of: str
    fails: tuple[Orientation, ...]
    frame: Orientation = IDENTITY
    start: Orientation = IDENTITY

    @property
    def finding(self) -> Finding:
        which = listed(self.fails, last="or")
        if self.fails == _FLIPS:
            which = "a flip"
        elif self.fails == tuple(Orientation)[1:]:
            which = "any turn or flip"
        text = (
            f"It fails when {_THINGS[self.of]} needs {which}, and is right when that alone is "
            "given otherwise."
        )
        return Finding("turns", text, {"of": self.of, "fails": [turn.value for turn in self.fails]})

    def inputs(self, jigsaw: Jigsaw) -> dict[Orientation, str]:
        """For each orientation, the board on which the thing needs it."""
        if self.of == "picture":
            frames = {turn: upright(jigsaw).then(turn.inverse) for turn in Orientation}
            return {turn: in_order(board_of(jigsaw, frame)) for turn, frame in frames.items()}
        board = board_of(jigsaw, upright(jigsaw).then(self.frame.inverse))
        slots = list(board.corners) if self.of == "corner" else _inner_slot(jigsaw, self.frame)
        start: Mapping[Cell, Orientation] = dict.fromkeys(board.corners, self.start)
        return {
            turn: in_order(board, {**start, **dict.fromkeys(slots[:1], turn)})
            for turn in Orientation
        }


def _inner_slot(jigsaw: Jigsaw, frame: Orientation) -> list[Cell]:
    """Return the one with most of the monsters on it, so that a wrong turn of its
    pixels shows too.
    """
    board = board_of(jigsaw, upright(jigsaw).then(frame.inverse))
    sea, side = searched(picture_of(board), jigsaw.monster), jigsaw.side - 2
    cells = covered(sea, jigsaw.monster, sea.monsters)
    counts = cells.reshape(board.shape[0], side, board.shape[1], side).sum(axis=(1, 3))
    inner = [(row + 1, col + 1) for row, col in np.ndindex(counts[1:-1, 1:-1].shape)]
    return sorted(inner, key=lambda slot: -counts[slot])


def _filled(lab: Lab, jigsaw: Jigsaw, table: FailingTurns) -> FailingTurns | None:
    """None unless every run is known to be right or to fail."""
    fails = []
    for turn, text in table.inputs(jigsaw).items():
        if lab.fails(result := lab.on(text)):
            fails.append(turn)
        elif not lab.is_right(result):
            return None
    return table._replace(fails=tuple(fails))


def observe(lab: Lab, study: Result) -> Iterator[Fact]:
    jigsaw = study.case.model
    picture = _filled(lab, jigsaw, FailingTurns("picture", ()))
    frame = next((turn for turn in Orientation if picture and turn not in picture.fails), IDENTITY)
    corner = _filled(lab, jigsaw, FailingTurns("corner", (), frame))
    if corner is None:
        return
    if len(corner.fails) == 8:
        yield RuledOut("which way up the file has its tiles")
        return
    start = next(turn for turn in Orientation if turn not in corner.fails)
    tile = _filled(lab, jigsaw, FailingTurns("tile", (), frame, start))
    for table in filter(None, (tile, corner, picture)):
        # A corner that is given flipped flips the picture too.
        is_implied = table is corner and picture and 0 < len(picture.fails) < 8
        if not table.fails:
            yield RuledOut(f"the turn that {_THINGS[table.of]} needs")
        elif len(table.fails) < 8 and not is_implied:
            yield table


def hypotheses(lab: Lab, study: Result, seen: Sequence[Fact]) -> Iterator[Hypothesis]:
    """Yield a tile that cannot be turned is reason enough for a corner or a picture that cannot."""
    tables = [fact for fact in seen if isinstance(fact, FailingTurns)]
    for table in tables[:1]:
        inputs = {
            turn: Experiment(lab.saved(text))
            for turn, text in table.inputs(study.case.model).items()
        }
        alike = (inputs[turn] for turn in table.fails if lab.fails_alike(lab.run(inputs[turn])))
        cure = next(inputs[turn] for turn in Orientation if turn not in table.fails)
        yield Hypothesis(table, next(alike, cure), cure, _on_a_fresh_board(lab, study, table))
    if not tables:
        yield from monsters.hypotheses(lab)


def _on_a_fresh_board(lab: Lab, study: Result, table: FailingTurns) -> Iterator[Prediction]:
    cases = (lab.case_of(lab.saved(lab.fresh(study, seed))) for seed in range(1, 9))
    jigsaw = next(case.model for case in cases if case)
    for turn, text in table.inputs(jigsaw).items():
        yield Prediction(
            [Experiment(lab.saved(text))], lab.fails if turn in table.fails else lab.is_right
        )
