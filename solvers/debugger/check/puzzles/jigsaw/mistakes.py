"""Mistakes that people make with the jigsaw. A wrong number can depend on the starting corner."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from solvers.debugger.check.mistake import Mistake, MistakeReplay
from solvers.debugger.check.puzzles.jigsaw.frames import board_of, building, solve_in
from solvers.grids.arrays import Bits, Ints
from solvers.grids.orientation import LEFT, PHRASE, TURNS, Orientation
from solvers.jigsaw.assembly import Assembly
from solvers.jigsaw.edges import Labels
from solvers.jigsaw.facts import Finished, Table, Tried, after
from solvers.jigsaw.model import Jigsaw, Pose
from solvers.jigsaw.say import solver_for
from solvers.jigsaw.sea import find_monsters
from solvers.steps.comparison import Alignment
from solvers.steps.solver import Work
from solvers.steps.step import Step

IDENTITY, HALF, ROTATIONS = Orientation.IDENTITY, Orientation.HALF, TURNS[:4]


def _identity(step: Step[Table]) -> Hashable:
    if step.kind in ("edges", "neighbours", "corner"):
        return step.kind == "edges", step.fields["tile"]
    keys = {"place": ("row", "col"), "done": ()}.get(step.kind, ("row", "col", "orientation"))
    return step.kind, *map(step.fields.get, keys)


def _outcome(step: Step[Table]) -> object:
    if step.kind == "strip" and step.state.sea:
        return step.state.sea.picture.tobytes()
    keys = ("unmatched", "tile", "orientation", "part1", "part2")
    return step.kind, step.kind == "sweep" and step.fields["monsters"], *map(step.fields.get, keys)


ALIGNMENT = Alignment(_identity, _outcome)


def swapped(jigsaw: Jigsaw, frame: Orientation, **rule: Any) -> MistakeReplay:
    """Return the solve in this frame, with one rule swapped."""
    rules, correct = solve_in(jigsaw, frame)

    def ending_the_same_way_up(table: Table, fact: object) -> Table:
        is_last = isinstance(fact, Finished)
        return table._replace(turn=correct.end.state.turn) if is_last else after(table, fact)

    faulty = replace(solver_for(jigsaw, rules._replace(**rule)), after=ending_the_same_way_up)
    variant = "" if frame is IDENTITY else f"with the whole board built {PHRASE[frame]}"
    return MistakeReplay(correct, faulty, next(iter(rule.values())), variant)


def _swapping(frames: int = 1, **rule: Any) -> Callable[[Jigsaw], Iterator[MistakeReplay]]:
    return lambda jigsaw: (swapped(jigsaw, frame, **rule) for frame in TURNS[:frames])


def _as_read(edge: str) -> str:
    return edge


def _left_only(assembly: Assembly, pose: Pose) -> Work[bool]:
    left = assembly.edges.along(pose, LEFT)
    fits = assembly.edges.is_unmatched(pose.tile, left)  # the mistake
    yield Tried(assembly.slot, pose, fits, None, fits)
    return fits


def _half_oriented(jigsaw: Jigsaw) -> Iterator[MistakeReplay]:
    # The four frames in which a corner is seated by turning alone, in the input's order.
    seats = [(board_of(jigsaw, frame).poses[0, 0], frame) for frame in TURNS]
    seats = sorted((s for s in seats if s[0].turn in ROTATIONS), key=lambda s: s[0].tile.index)
    by_id = sorted(seats, key=lambda seat: seat[0].tile.id)
    picks = {"first": seats[0], "last": seats[-1], "lowest": by_id[0], "highest": by_id[-1]}
    for way in (Orientation.CW, Orientation.CCW):
        for which, (pose, frame) in picks.items():
            poses = list(accumulate([way] * 3, Pose.then, initial=Pose(pose.tile)))
            rules = building(jigsaw, frame, poses)
            correct, faulty = (
                solver_for(jigsaw, rules),
                solver_for(jigsaw, rules._replace(seat=_left_only)),
            )
            yield MistakeReplay(
                correct, faulty, _left_only, f"with the {which} corner {PHRASE[way]}"
            )


def _half_turn_labels() -> Labels:
    # The pixels turn a quarter at a time.
    moves = [HALF, HALF, HALF, Orientation.FLIP_LR, HALF, HALF, HALF]  # the mistake
    believed = accumulate(moves, Orientation.then, initial=IDENTITY)
    return {turn: belief.inverse.edges for turn, belief in zip(TURNS, believed, strict=True)}


def _half_turn_table(jigsaw: Jigsaw) -> Iterator[MistakeReplay]:
    # A corner that needs a half turn comes first, since there the labels lie from the start.
    for frame in sorted(TURNS, key=lambda f: board_of(jigsaw, f).poses[0, 0].turn is not HALF):
        yield swapped(jigsaw, frame, labels=_half_turn_labels)


def _unturned(pose: Pose) -> Bits:
    return pose.tile.pixels[1:-1, 1:-1]


def _turned_backwards(pose: Pose) -> Bits:
    return pose.turn.inverse.apply(pose.tile.pixels[1:-1, 1:-1])


def _transposed(pose: Pose) -> Bits:
    return pose.pixels[1:-1, 1:-1].T


def _with_borders(pose: Pose) -> Bits:
    return pose.pixels


# For each mistake in pasting, the turn that a tile's interior gets in place of its own.
PASTED: dict[str, Callable[[Orientation], Orientation]] = {
    "interior-unturned": lambda _: IDENTITY,
    "interior-turned-backwards": lambda turn: turn.inverse,
    "interior-transposed": lambda turn: turn.then(Orientation.TRANSPOSE),
}


def _rotations(_: Bits) -> Sequence[Orientation]:
    return ROTATIONS


def _first_in_row(picture: Bits, monster: Bits) -> Ints:
    places = find_monsters(picture, monster)
    return places[np.unique(places[:, 0], return_index=True)[1]]


def _apart(picture: Bits, monster: Bits, *, trimmed: bool) -> Ints:
    """Return the matches of a regex, each of which starts after the last one's end."""
    places, pitch = find_monsters(picture, monster), picture.shape[1] + 1
    offsets = np.argwhere(monster if trimmed else np.ones_like(monster)) @ (pitch, 1)
    kept, end = [], 0
    for n, start in enumerate((places @ (pitch, 1)).tolist()):
        if start + offsets[0] >= end:  # the mistake
            kept.append(n)
            end = start + offsets[-1] + 1
    return places[kept]


def _regex(jigsaw: Jigsaw) -> Iterator[MistakeReplay]:
    return (swapped(jigsaw, IDENTITY, find=partial(_apart, trimmed=t)) for t in (False, True))


def _head_first(monster: Bits) -> Bits:
    return np.vstack([np.roll(monster[0], -monster[0].argmax()), monster[1:]])


def _stripped(jigsaw: Jigsaw) -> Iterator[MistakeReplay]:
    yield (replay := swapped(jigsaw, IDENTITY, monster=_head_first))
    sea = replay.faulty.end.state.sea
    for turn in (found.turn for found in sea.sightings if len(found.corners)):
        only = swapped(jigsaw, IDENTITY, monster=_head_first, turns=lambda _, turn=turn: [turn])
        yield replace(only, variant="stopping at the first orientation with a match")


def _in_32_bits(ids: Sequence[int], *, least: int) -> int:
    return (prod(ids) - least) % 2**32 + least


def _overflowing(jigsaw: Jigsaw) -> Iterator[MistakeReplay]:
    for least, variant in ((-(2**31), ""), (0, "unsigned")):
        replay = swapped(jigsaw, IDENTITY, multiply=partial(_in_32_bits, least=least))
        yield replace(replay, variant=variant)


MISTAKES = (
    Mistake(
        "no-reversed-edges",
        _swapping(key=_as_read),
        "Edges are matched only as they are read, never reversed.",
        "Dozens of tiles seem to be corners.",
        "File each edge under the smaller of itself and its reverse.",
    ),
    Mistake(
        "corner-half-oriented",
        _half_oriented,
        "The first corner is turned until its left edge is unmatched; its top is never checked.",
        "Part 1 is right, then nothing fits the second row, on some inputs only.",
        "Turn it until both its left and its top are unmatched.",
        hidden=True,
    ),
    Mistake(
        "half-turn-table",
        _half_turn_table,
        "The pixels turn a quarter, but the edge labels change as for a half turn.",
        "Assembly soon finds no tile that fits.",
        "Read the edges from the turned pixels; clockwise, T R B L become R B' L T'.",
    ),
    Mistake(
        "interior-unturned",
        _swapping(8, paste=_unturned),
        "A tile's edges are oriented, but its interior is pasted as given.",
        "Part 1 is right, and no monster shows.",
        "Turn the pixels together with the edges.",
    ),
    Mistake(
        "interior-turned-backwards",
        _swapping(8, paste=_turned_backwards),
        "Every quarter-turned tile goes the wrong way: its interior gets the inverse turn.",
        "Only some monsters show, so part 2 is too high.",
        "Check the direction: numpy's rot90 turns anticlockwise.",
    ),
    Mistake(
        "interior-transposed",
        _swapping(paste=_transposed),
        "x and y are swapped when a tile is pasted.",
        "Every tile is in its slot, and no monster shows.",
        "Index the tile and the picture the same way: row, then column.",
    ),
    Mistake(
        "borders-kept",
        _swapping(paste=_with_borders),
        "The tiles' borders stay in the picture.",
        "Part 2 is about twice what it should be.",
        "Cut the outer ring from every tile before joining them.",
    ),
    Mistake(
        "no-flips",
        _swapping(8, turns=_rotations),
        "The monster is sought in the four rotations only.",
        "From half of the possible starts, no monster shows at all.",
        "Flip the picture, and try the four rotations again.",
        hidden=True,
    ),
    Mistake(
        "regex-no-overlap",
        _regex,
        "A regex over the joined rows skips any monster that starts inside the last one's match.",
        "Monsters that share rows are missed, so part 2 is too high by a multiple of 15.",
        "Wrap the pattern in a lookahead, (?=...), or test every position.",
        hidden=True,
    ),
    Mistake(
        "one-per-row",
        _swapping(find=_first_in_row),
        "The search stops at a row's first monster.",
        "Part 2 is too high by a small multiple of 15.",
        "Go on along the row after a find.",
        hidden=True,
    ),
    Mistake(
        "stripped-monster",
        _stripped,
        "strip() on the monster's text moves its head to column 0.",
        "Only a few monsters show, by chance.",
        "Strip newlines only, or draw the monster with dots for its blanks.",
    ),
    Mistake(
        "product-32-bit",
        _overflowing,
        "The product of the corners' ids overflows 32 bits.",
        "Part 1 has ten digits or fewer, and may be negative.",
        "Multiply in 64 bits.",
    ),
)
