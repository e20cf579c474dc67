"""The finished board in each of its eight frames: any of them is a right answer."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from solvers.check.mistake import Solve, last_step
from solvers.grids import Ints
from solvers.jigsaw.model import Jigsaw, poses_on
from solvers.jigsaw.search import Plan, slots
from solvers.jigsaw.solve import RULES, Rules, solve
from solvers.orientation import TURNS, Orientation


@lru_cache(8)
def board_of(jigsaw: Jigsaw) -> Ints:
    """The pose in each slot of a jigsaw that can be solved."""
    table = last_step(partial(solve, jigsaw)).state
    return poses_on(table.board, table.shape)


def framed(jigsaw: Jigsaw, frame: Orientation) -> Ints:
    """The board, turned as a whole."""
    poses = frame.apply(board_of(jigsaw))
    turned = np.array([TURNS.index(turn.then(frame)) for turn in TURNS])
    return np.asarray(poses & ~7 | turned[poses & 7])


def plan_of(poses: Ints) -> Plan:
    shape = (len(poses), poses.shape[1])
    return Plan(shape, [int(poses[slot]) for slot in slots(shape)])


def solve_by(jigsaw: Jigsaw, plan: Plan, rules: Rules = RULES) -> Solve:
    """The solve that follows this plan."""
    return partial(solve, jigsaw, rules=replace(rules, plan=lambda *_: plan))


def solve_in(jigsaw: Jigsaw, frame: Orientation, rules: Rules = RULES) -> Solve:
    """The solve that builds the board in this frame."""
    return solve_by(jigsaw, plan_of(framed(jigsaw, frame)), rules)
