"""Parse a jigsaw input, made of `Tile 1234:` blocks, and the drawing of a custom monster."""

import re
from collections import Counter
from itertools import compress, count, pairwise

import numpy as np

from solvers import limits
from solvers.errors import InputError
from solvers.grids.arrays import Bits, cropped, from_rows, frozen
from solvers.jigsaw.model import MONSTER, Jigsaw
from solvers.reading import Lines, check_row, is_row, read_number

TYPICAL_LINE = re.compile(r"tile\s*[0-9]", re.IGNORECASE)
_HEADER = re.compile(r"tile\s*([0-9]+)\s*:", re.IGNORECASE)
_EXPECTED_HEADER = 'expected a header such as "Tile 1234:"'


def parse(lines: Lines) -> Jigsaw:
    """Return the tiles in these lines, or raise InputError."""
    numbers = list(compress(count(1), lines.text))  # of the lines that are not blank
    filled = list(filter(None, lines.text))
    starts = [n for n, line in enumerate(filled) if line[0] in "tT"]
    if not starts or starts[0]:
        raise InputError(_EXPECTED_HEADER, numbers[0], filled[0])
    limits.require(len(starts), limits.TILES, "tiles")
    widths = Counter(len(line) for line in filled[:500] if is_row(line))
    side = widths.most_common(1)[0][0] if widths else 0
    limits.require(side, limits.TILE_SIDE, "cells on a tile's side")

    ids: dict[int, int] = {}  # from each id to the line of its header
    rows: list[str] = []
    for start, end in pairwise([*starts, len(filled)]):
        number, header, block = numbers[start], filled[start], filled[start + 1 : end]
        tile = _tile_id(number, header)
        if ids.setdefault(tile, number) != number:
            cause = f"duplicate id: expected a new one, as line {ids[tile]} has tile {tile} too"
            raise InputError(cause, number, header)
        square = len(block) == side >= 3 and set(map(len, block)) == {side}
        if not (square and is_row("".join(block))):
            _raise_bad_tile(
                tile, side, numbers[start:end], filled[start:end], last=end == len(filled)
            )
        rows += block
    row_lines = np.delete(numbers, starts).reshape(-1, side)
    return Jigsaw(tuple(ids), from_rows(rows).reshape(-1, side, side), frozen(row_lines))


def _tile_id(number: int, line: str) -> int:
    header = _HEADER.fullmatch(line)
    if not header:
        raise InputError(_EXPECTED_HEADER, number, line)
    return read_number(header[1], limits.TILE_ID, "a tile id", number, line)


def _raise_bad_tile(tile: int, side: int, numbers: list[int], block: list[str], last: bool) -> None:
    """Raise the error that best explains why a block, header included, is not a square tile."""
    rows = len(block) - 1
    cut_short = last and rows <= side and len(block[-1]) < side and is_row(block[-1])
    for number, line in list(zip(numbers, block, strict=True))[1 : min(side, rows - cut_short) + 1]:
        check_row(number, line, side)
    if rows > side:
        cause = f"tile {tile} is square after {side} rows: {_EXPECTED_HEADER}"
        raise InputError(cause, numbers[side + 1], block[side + 1])
    if side < 3 and rows == side:
        cause = f"tile {tile} is too small: expected at least 3 rows of 3 cells"
    else:
        problem = f"the last tile, {tile}, is truncated" if last else f"tile {tile} is too short"
        cause = f"{problem}: expected {side} rows of {side} cells"
    raise InputError(cause, numbers[-1], block[-1])


def parse_monster(lines: Lines) -> Bits:
    """Return the shape that these lines draw with `#` or `O`, on spaces or dots."""
    filled = list(lines.numbered())
    for number, row in filled:
        if row.strip("#Oo. "):
            raise InputError("expected a monster drawn with # on spaces or dots", number, row)
    for (above, _), (number, row) in pairwise(filled):
        if number > above + 1:
            cause = "a blank line inside the monster: expected none, or dots for an empty row"
            raise InputError(cause, number, row)
    rows = lines.text[filled[0][0] - 1 : filled[-1][0]]
    width = max(map(len, rows))
    limits.require(max(width, len(rows)), limits.MONSTER_SIDE, "cells on a monster's side")
    monster = cropped(from_rows([row.upper().replace("O", "#").ljust(width) for row in rows]))
    if not monster.size:
        raise InputError("the monster is blank: expected at least one #")
    return monster


def monster_warnings(monster: Bits) -> tuple[str, ...]:
    """Warn if this is the usual monster with its head in column 0, as `strip()` leaves it."""
    same_body = monster.shape == MONSTER.shape and np.array_equal(monster[1:], MONSTER[1:])
    moved = same_body and monster[0].sum() == 1 and monster[0, 0]
    return ("first row: its head is in column 0; were its leading spaces lost?",) if moved else ()
