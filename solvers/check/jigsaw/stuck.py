"""The mistakes that keep a board from being built at all."""

from collections.abc import Iterator
from dataclasses import replace
from math import prod

from solvers.check.jigsaw.frames import framed, plan_of, solve_by, solve_in
from solvers.check.mistake import Replay, amended, last_step, restated
from solvers.grids import Ints
from solvers.jigsaw.edges import EdgeIndex, pose_of, tile_of, turn_of
from solvers.jigsaw.model import Jigsaw
from solvers.jigsaw.search import Fault, Plan, slots
from solvers.jigsaw.solve import Rules
from solvers.orientation import PHRASE, TURNS, Orientation

IDENTITY, ROTATIONS = Orientation.IDENTITY, TURNS[:4]


class _AsRead(EdgeIndex):
    @staticmethod
    def filed_under(forward: Ints, backward: Ints) -> Ints:
        return forward


def no_reversed_edges(jigsaw: Jigsaw) -> Iterator[Replay]:
    corners = _AsRead(jigsaw.pixels).corners()
    part1 = prod(jigsaw.ids[tile] for tile in corners[:500])
    fault = Fault(
        f"{len(corners)} tiles look like corners, and no board can be built", (0, 0), None
    )
    shape = plan_of(framed(jigsaw, IDENTITY)).shape
    stuck = solve_by(jigsaw, Plan(shape, [], fault), Rules(index=_AsRead))
    yield Replay(
        solve_in(jigsaw, IDENTITY), amended(stuck, lambda s: restated(s, s.text, part1=part1))
    )


def _stuck(jigsaw: Jigsaw, frame: Orientation, moves: list[int], why: str) -> Replay:
    """The replay that makes these moves and no more. Its part 1 comes from counting neighbours."""
    correct, shape = solve_in(jigsaw, frame), plan_of(framed(jigsaw, frame)).shape
    if len(moves) == prod(shape):
        return Replay(correct, solve_by(jigsaw, Plan(shape, moves)))
    stuck = solve_by(jigsaw, Plan(shape, moves, Fault(why, slots(shape)[len(moves)], None)))
    part1 = last_step(correct).fields["part1"]
    return Replay(correct, amended(stuck, lambda step: restated(step, step.text, part1=part1)))


def half_oriented(jigsaw: Jigsaw) -> Iterator[Replay]:
    # The four frames in which a corner is seated by turning alone, in the input's order.
    seats = sorted((int(framed(jigsaw, f)[0, 0]), f) for f in TURNS)
    seats = [(pose, frame) for pose, frame in seats if turn_of(pose) in ROTATIONS]
    by_id = sorted(seats, key=lambda seat: jigsaw.id_of(seat[0]))
    picks = {"first": seats[0], "last": seats[-1], "lowest": by_id[0], "highest": by_id[-1]}
    for way, order in (
        (Orientation.CW, ROTATIONS),
        (Orientation.CCW, (IDENTITY, *ROTATIONS[:0:-1])),
    ):
        for which, (pose, frame) in picks.items():
            poses, right = framed(jigsaw, frame), turn_of(pose)
            wrong = right.then(Orientation.CCW)  # its unmatched edges at the left and bottom
            moves = plan_of(poses).moves
            if order.index(wrong) < order.index(right) and min(poses.shape) > 1:
                below = int(poses[1, 0])
                beside = pose_of(tile_of(below), turn_of(below).then(Orientation.CCW))
                moves = [pose_of(tile_of(pose), wrong), beside]
            why = "the corner's bottom edge is unmatched, so nothing fits below it"
            variant = f"with the {which} corner {PHRASE[way]}"
            yield replace(_stuck(jigsaw, frame, moves, why), variant=variant)


def half_turn_table(jigsaw: Jigsaw) -> Iterator[Replay]:
    # One turn of the pixels gives the labels of two, so no labels ever describe a quarter turn.
    pixels = {
        IDENTITY: IDENTITY,
        Orientation.HALF: Orientation.CW,
        Orientation.FLIP_LR: Orientation.FLIP_LR,
        Orientation.FLIP_TB: Orientation.FLIP_LR.then(Orientation.CW),
    }
    for frame in sorted(
        TURNS, key=lambda f: turn_of(framed(jigsaw, f)[0, 0]) is not Orientation.HALF
    ):
        moves = []
        for pose in plan_of(framed(jigsaw, frame)).moves:
            if turn_of(pose) not in pixels:
                break
            moves.append(pose_of(tile_of(pose), pixels[turn_of(pose)]))
        yield _stuck(
            jigsaw, frame, moves, "the next tile needs a quarter turn, which the labels skip"
        )
