"""Mistakes that people make with the jigsaw. A wrong number can depend on the starting corner."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from solvers.check.jigsaw import stuck
from solvers.check.jigsaw.frames import solve_in
from solvers.check.mistake import Mistake, Replay, amended, last_step, restated
from solvers.grids import Bits, Ints
from solvers.jigsaw.model import Jigsaw, Sighting, Table
from solvers.jigsaw.sea import sightings
from solvers.jigsaw.solve import Rules
from solvers.orientation import PHRASE, TURNS, Orientation
from solvers.steps.step import Step

IDENTITY, ROTATIONS = Orientation.IDENTITY, TURNS[:4]

# For each mistake in pasting, the turn that a tile's interior gets in place of its own.
PASTED: dict[str, Callable[[Orientation], Orientation]] = {
    "interior-unturned": lambda _: IDENTITY,
    "interior-turned-backwards": lambda turn: turn.inverse,
    "interior-transposed": lambda turn: turn.then(Orientation.TRANSPOSE),
}


def identity(step: Step[Table]) -> Hashable:
    if step.kind in ("edges", "neighbours", "corner"):
        return step.kind == "edges", step.fields["tile"]
    keys = {"place": ("row", "col"), "done": ()}.get(step.kind, ("row", "col", "orientation"))
    return step.kind, *map(step.fields.get, keys)


def outcome(step: Step[Table]) -> object:
    if step.kind == "strip" and step.state.sea:
        return step.state.sea.picture.tobytes()
    keys = ("unmatched", "tile", "orientation", "part1", "part2")
    return step.kind, step.kind == "sweep" and step.fields["monsters"], *map(step.fields.get, keys)


def _replay(
    jigsaw: Jigsaw, frame: Orientation, rules: Rules, faulty: Jigsaw | None = None
) -> Replay:
    correct = solve_in(jigsaw, frame)

    def facing_the_same_way(done: Step[Table]) -> Step[Table]:
        return replace(done, state=done.state._replace(turn=last_step(correct).state.turn))

    solve = amended(solve_in(faulty or jigsaw, frame, rules), facing_the_same_way)
    return Replay(correct, solve, "" if frame is IDENTITY else f"with the board {PHRASE[frame]}")


def _swapping(*rules: Rules, frames: int = 8) -> Callable[[Jigsaw], Iterator[Replay]]:
    return lambda jigsaw: (_replay(jigsaw, f, each) for each in rules for f in TURNS[:frames])


def _pasting(name: str) -> Rules:
    return Rules(paste=lambda tiles, turn: PASTED[name](turn).apply(tiles[:, 1:-1, 1:-1]))


def _keeping(keep: Callable[[Sighting, int, Bits], Ints | list[int]]) -> Rules:
    """The rules that find only the monsters that `keep` picks, by the picture's width."""

    def seek(picture: Bits, monster: Bits) -> tuple[Sighting, ...]:
        return tuple(
            Sighting(s.turn, s.corners[keep(s, s.turn.apply(picture).shape[1], monster)])
            for s in sightings(picture, monster)
        )

    return Rules(seek=seek)


def _turned(found: Sighting, *_: object, turns: tuple[Orientation, ...] = ROTATIONS) -> Ints:
    return np.arange(len(found.corners) * (found.turn in turns))


def _first_in_row(found: Sighting, *_: object) -> Ints:
    return np.unique(found.corners[:, 0], return_index=True)[1]


def _apart(found: Sighting, width: int, monster: Bits, *, trimmed: bool) -> list[int]:
    """The matches of a regex, each of which starts after the last one's end."""
    rows, cols = np.nonzero(monster if trimmed else np.ones_like(monster))
    offsets = rows * (width + 1) + cols
    kept, end = [], 0
    for n, start in enumerate((found.corners @ (width + 1, 1)).tolist()):
        if start + offsets[0] >= end:
            kept.append(n)
            end = start + offsets[-1] + 1
    return kept


def _no_flips(jigsaw: Jigsaw) -> Iterator[Replay]:
    def skipped(step: Step[Table]) -> Step[Table]:
        turn = step.state.turn
        return (
            step if turn in ROTATIONS else restated(step, f"The picture is never {PHRASE[turn]}.")
        )

    for replay in _swapping(_keeping(_turned))(jigsaw):
        yield replace(replay, faulty=amended(replay.faulty, skipped, "sweep"))


def _stripped(jigsaw: Jigsaw) -> Iterator[Replay]:
    monster = jigsaw.monster.copy()
    monster[0] = np.roll(monster[0], -monster[0].argmax())
    faulty = replace(jigsaw, monster=monster)
    yield _replay(jigsaw, IDENTITY, Rules(), faulty)
    for turn in TURNS:  # many programs stop at the first orientation that shows one
        only = _keeping(partial(_turned, turns=(turn,)))
        replay = _replay(jigsaw, IDENTITY, only, faulty)
        if replay.end.fields["monsters"]:
            yield replace(replay, variant="stopping at the first orientation with a match")


def _overflowing(jigsaw: Jigsaw) -> Iterator[Replay]:
    def wrapped(step: Step[Table], low: int) -> Step[Table]:
        part1 = (step.fields["part1"] - low) % 2**32 + low
        return restated(step, f"The corners' product, kept in 32 bits, is {part1}.", part1=part1)

    for low, variant in ((-(2**31), ""), (0, "unsigned")):
        correct, change = solve_in(jigsaw, IDENTITY), partial(wrapped, low=low)
        yield Replay(correct, amended(amended(correct, change), change, "assembled"), variant)


MISTAKES = (
    Mistake(
        "no-reversed-edges",
        stuck.no_reversed_edges,
        "Edges are matched only as they are read, never reversed.",
        "Dozens of tiles seem to be corners.",
        "File each edge under the smaller of itself and its reverse.",
    ),
    Mistake(
        "corner-half-oriented",
        stuck.half_oriented,
        "The first corner is turned until its left edge is unmatched; its top is never checked.",
        "Part 1 is right, then nothing fits the second row, on some inputs only.",
        "Turn it until both its left and its top are unmatched.",
        hidden=True,
    ),
    Mistake(
        "half-turn-table",
        stuck.half_turn_table,
        "The pixels turn a quarter, but the edge labels change as for a half turn.",
        "Assembly soon finds no tile that fits.",
        "Read the edges from the turned pixels; clockwise, T R B L become R B' L T'.",
    ),
    Mistake(
        "interior-unturned",
        _swapping(_pasting("interior-unturned")),
        "A tile's edges are oriented, but its interior is pasted as given.",
        "Part 1 is right, and no monster shows.",
        "Turn the pixels together with the edges.",
    ),
    Mistake(
        "interior-turned-backwards",
        _swapping(_pasting("interior-turned-backwards")),
        "Every quarter-turned tile goes the wrong way: its interior gets the inverse turn.",
        "Only some monsters show, so part 2 is too high.",
        "Check the direction: numpy's rot90 turns anticlockwise.",
    ),
    Mistake(
        "interior-transposed",
        _swapping(_pasting("interior-transposed"), frames=1),
        "x and y are swapped when a tile is pasted.",
        "Every tile is in its slot, and no monster shows.",
        "Index the tile and the picture the same way: row, then column.",
    ),
    Mistake(
        "borders-kept",
        _swapping(Rules(paste=lambda tiles, turn: turn.apply(tiles)), frames=1),
        "The tiles' borders stay in the picture.",
        "Part 2 is about twice what it should be.",
        "Cut the outer ring from every tile before joining them.",
    ),
    Mistake(
        "no-flips",
        _no_flips,
        "The monster is sought in the four rotations only.",
        "From half of the possible starts, no monster shows at all.",
        "Flip the picture, and try the four rotations again.",
        hidden=True,
    ),
    Mistake(
        "regex-no-overlap",
        _swapping(*(_keeping(partial(_apart, trimmed=t)) for t in (False, True)), frames=1),
        "A regex over the joined rows skips any monster that starts inside the last one's match.",
        "Monsters that share rows are missed, so part 2 is too high by a multiple of 15.",
        "Wrap the pattern in a lookahead, (?=...), or test every position.",
        hidden=True,
    ),
    Mistake(
        "one-per-row",
        _swapping(_keeping(_first_in_row), frames=1),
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
