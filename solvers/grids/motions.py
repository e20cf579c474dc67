"""Name what a function does to positions, headings or bits, from some of its calls."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .axes import axes_named
from .orientation import OUTWARD, Orientation
from .relations import REVERSED, REVERSED_SHORT, relation
from .values import as_python, named_parts, read_pairs, read_position

Cell = tuple[int, int]

#: The usual ways to spell up, right, down and left.
COMPASSES = (
    "^>v<",
    "nesw",
    "urdl",
    ("north", "east", "south", "west"),
    ("up", "right", "down", "left"),
)
_HEADINGS = {word: way for words in COMPASSES for word, way in zip(words, OUTWARD)}
_ORIGIN = (1, 1)  # the shape with which `Orientation.move` only swaps and negates
_FEWEST = 3  # different arguments, since any two fit too much
_WIDEST = 64  # bits
_SIZE = re.compile(r"(?i)(?:.*_|n|num)?(?:[hwnms]|size|dim|side|length|height|width|rows|cols)")
_HEIGHT, _WIDTH = re.compile(r"(?i)^h|height|row|y$"), re.compile(r"(?i)^w|width|col|x$")
_VERBS = {
    Orientation.CW: ("turns right", "clockwise"),
    Orientation.CCW: ("turns left", "anticlockwise"),
    Orientation.HALF: ("turns back", "a half turn"),
    Orientation.FLIP_LR: ("flips left and right", "a left-right flip"),
    Orientation.FLIP_TB: ("flips up and down", "a top-bottom flip"),
    Orientation.TRANSPOSE: ("transposes", "a transpose"),
    Orientation.ANTI_TRANSPOSE: ("anti-transposes", "an anti-transpose"),
}


class Call(NamedTuple):
    """The arguments of one call, by name, and its result, all as plain values."""

    arguments: Mapping[str, Any]
    result: Any


class PairMotion(NamedTuple):
    """What a function does to positions or headings, as seen on screen.

    It turns them about 0, 0, or else within a grid, where it may land `off` by rows and columns.
    `axes` says how its pairs were read, and `sizes` which arguments were the grid's size.
    """

    turn: Orientation
    axes: str
    is_in_grid: bool = False
    off: Cell = (0, 0)
    sizes: tuple[str, ...] = ()

    @property
    def is_exact(self) -> bool:
        return self.off == (0, 0)

    def __str__(self) -> str:
        verb, noun = _VERBS[self.turn]
        if not self.is_in_grid:
            start = OUTWARD[self.turn is Orientation.FLIP_LR]
            ways = (OUTWARD.index(it) for it in (start, self.turn.move(*start, _ORIGIN)))
            return f"{verb} on screen: {' → '.join(COMPASSES[-1][it] for it in ways)}"
        misses = [
            f"one {line} {'too far' if by > 0 else 'short'}"
            for line, by in zip(("row", "column"), self.off)
            if by
        ]
        return f"{noun}, but {' and '.join(misses)}" if misses else noun


class BitReversal(NamedTuple):
    """A function that reverses so many bits of an integer; with no `width`, only those it has.

    If it `is_text`, the bits are the characters of one row.
    """

    width: int = 0
    is_text: bool = False

    @property
    def is_exact(self) -> bool:
        return self.width > 0

    def __str__(self) -> str:
        if self.is_text:
            return "reverses a row"
        if self.width:
            return f"reverses {self.width} bits"
        return "reverses the bits, but drops leading zeros"


class _Move(NamedTuple):
    """One position before and after, as a row and a column, and the call's other numbers."""

    before: Cell
    after: Cell
    others: tuple[tuple[str, int], ...]
    axes: str


def motion_of(calls: Sequence[Call], axes: str = "xy") -> PairMotion | BitReversal | None:
    """Return what all these calls do. `axes` is for pairs whose names do not say how they run."""
    each = [list(_moves_in(call, axes)) for call in calls]
    if not all(each):
        return _reversal(calls)
    moves = {move for some in each for move in some}
    if len({it.before for it in moves}) < _FEWEST:
        return None
    fitting = [it for turn in Orientation if (it := _fitted(turn, list(moves)))]
    return fitting[0] if len(fitting) == 1 and fitting[0].turn in _VERBS else None


def _reversal(calls: Sequence[Call]) -> BitReversal | None:
    rows = [(result, *arguments.values()) for arguments, result in calls]
    if all(len(it) == 2 and type(it[0]) is type(it[1]) is str for it in rows):
        is_reversed = all(new == old[::-1] and "\n" not in old for new, old in rows)
        is_telling = len({old for new, old in rows if new != old}) > _FEWEST
        return BitReversal(len(rows[0][0]), True) if is_reversed and is_telling else None
    pairs = []
    for arguments, result in calls:
        numbers = [it for it in map(as_python, arguments.values()) if type(it) is int]
        if (
            not numbers
            or type(result := as_python(result)) is not int
            or min(numbers[0], result) < 0
        ):
            return None
        pairs.append((result, numbers[0]))
    if len({old for new, old in pairs if new != old}) <= _FEWEST:
        return None
    least = max(map(max, pairs)).bit_length()
    for width in range(max(least, _FEWEST), _WIDEST):
        if all(new == int(f"{old:0{width}b}"[::-1], 2) for new, old in pairs):
            return BitReversal(width)
    found = {relation(new, old, least) for new, old in pairs if new != old}
    return BitReversal() if found - {REVERSED} == {REVERSED_SHORT} else None


def _moves_in(call: Call, usual: str) -> Iterator[_Move]:
    """Yield the move of a call's position or heading, or of each in a list of them."""
    numbers = {name: it for name, it in call.arguments.items() if type(as_python(it)) is int}
    names, result = list(numbers), call.result
    held = [it for name, it in call.arguments.items() if name not in numbers]
    given: Any = next(
        (it for it in held if type(it) is str or read_position(it) or read_pairs(it)), None
    )
    if axes := len(names) > 1 and axes_named(*names[:2]):
        given = numbers.pop(names[0]), numbers.pop(names[1])
    elif type(given) is str:
        if given.lower() in _HEADINGS and type(result) is str and result.lower() in _HEADINGS:
            yield _Move(_HEADINGS[given.lower()], _HEADINGS[result.lower()], (), "")
        return
    is_list = type(given) is type(result) is list and not read_position(given)
    pairs = list(zip(given, result)) if is_list and len(given) == len(result) else [(given, result)]
    for old, new in pairs:
        fields = [*(named_parts(old) or ()), "", ""]
        own = "xy" if type(old) is complex else axes or axes_named(*fields[:2]) or usual
        own = usual if usual.startswith(own) else own  # which keeps "xy-up"
        if (before := read_position(old)) and (after := read_position(new)):
            yield _Move(_cell(before, own), _cell(after, own), tuple(numbers.items()), own)


def _cell(pair: Cell, axes: str) -> Cell:
    return pair if axes == "rc" else (-pair[1] if axes == "xy-up" else pair[1], pair[0])


def _fitted(turn: Orientation, moves: Sequence[_Move]) -> PairMotion | None:
    def misses(shapes: Sequence[Cell]) -> set[Cell]:
        due = (turn.move(*it.before, shape) for it, shape in zip(moves, shapes))
        return {(it.after[0] - row, it.after[1] - col) for it, (row, col) in zip(moves, due)}

    axes, names = moves[0].axes, tuple(name for name, _ in moves[0].others)
    if (offsets := misses([_ORIGIN] * len(moves))) == {(0, 0)}:
        return PairMotion(turn, axes)
    if 0 < len(names) <= 2 and all(it.others for it in moves):
        shapes = [_shape(dict(it.others)) for it in moves]
        # A number that a position reaches, or that is not named as a size, may be the last index.
        is_size = all(map(_SIZE.fullmatch, names))
        is_size &= all(max(it.before) < max(shape) for it, shape in zip(moves, shapes))
        found = misses(shapes)
        if found == {(0, 0)} or (is_size and len(found) == 1 and max(map(abs, min(found))) == 1):
            return PairMotion(turn, axes, True, min(found), names)
        if misses([(height + 1, width + 1) for height, width in shapes]) == {(0, 0)}:
            return PairMotion(turn, axes, True)
    # The size may be a constant, which then shows only as where 0, 0 lands.
    side = max(min(offsets)) + 1
    is_fixed = len(offsets) == 1 and side > 2 and misses([(side, side)] * len(moves)) == {(0, 0)}
    return PairMotion(turn, axes, True) if is_fixed else None


def _shape(numbers: Mapping[str, int]) -> Cell:
    sizes = list(numbers.values())
    height = next((it for name, it in numbers.items() if _HEIGHT.search(name)), sizes[0])
    return height, next((it for name, it in numbers.items() if _WIDTH.search(name)), sizes[-1])
