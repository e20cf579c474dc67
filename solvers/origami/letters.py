"""The font in which dots spell letters: each is six rows high, and five columns from the next."""

from collections import defaultdict

import numpy as np

from solvers import limits
from solvers.grids.arrays import Bits, Ints
from solvers.grids.points import Extent
from solvers.origami.model import Dot

HEIGHT, PITCH = 6, 5
_LONGEST_WORD = 1000

# The puzzle's own font has 18 letters. D, M, N, Q, T, V, W and X are drawn to match it.
_ALPHABET = """
A    B    C    D    E    F    G    H    I    J    K    L    M
.##..###...##..###..####.####..##..#..#..###...##.#..#.#....#...#
#..#.#..#.#..#.#..#.#....#....#..#.#..#...#.....#.#.#..#....##.##
#..#.###..#....#..#.###..###..#....####...#.....#.##...#....#.#.#
####.#..#.#....#..#.#....#....#.##.#..#...#.....#.#.#..#....#...#
#..#.#..#.#..#.#..#.#....#....#..#.#..#...#..#..#.#.#..#....#...#
#..#.###...##..###..####.#.....###.#..#..###..##..#..#.####.#...#

N    O    P    Q    R    S    T    U    V    W    X    Y    Z
#..#..##..###...##..###...###..###.#..#.#..#.#...##..#.#...#####.
##.#.#..#.#..#.#..#.#..#.#......#..#..#.#..#.#...##..#.#...#...#.
##.#.#..#.#..#.#..#.#..#.#......#..#..#.#..#.#...#.##...#.#...#..
#.##.#..#.###..#..#.###...##....#..#..#.#..#.#.#.#.##....#...#...
#.##.#..#.#....#.#..#.#.....#...#..#..#..##..##.###..#...#..#....
#..#..##..#.....#.#.#..#.###....#...##...##..#...##..#...#..####.
"""
PUZZLE_LETTERS = "ABCEFGHIJKLOPRSUYZ"

Glyph = frozenset[Dot]  # a letter's dots, from its top left corner
LetterCell = tuple[int, int, Glyph]  # the row and column of one letter's space, and its dots

FONT: dict[str, Glyph] = {" ": frozenset()} | {
    char: frozenset(
        (row, col)
        for row in range(HEIGHT)
        for col in range(PITCH)
        if rows[row][PITCH * n + col] == "#"
    )
    for names, *rows in map(str.splitlines, _ALPHABET.strip().split("\n\n"))
    for n, char in enumerate(names.split())
}
CHARS = {glyph: char for char, glyph in FONT.items()}


def write(word: str) -> list[Dot]:
    """Return the dots that spell a word."""
    return sorted((row, PITCH * n + col) for n, char in enumerate(word) for row, col in FONT[char])


def letter_cells(dots: Ints) -> list[LetterCell]:
    """Cut the dots into one cell per letter. Return none unless half of them are in the font."""
    extent = Extent.of(dots)
    top, left = extent.low
    if extent.height != HEIGHT or extent.width > PITCH * _LONGEST_WORD:
        return []
    # M, W and Y fill their cells and I starts late, so blank columns do not divide letters.
    starts = sorted(range(left - PITCH + 1, left + 1), key=lambda start: start % PITCH != 0)
    cells = max((_cut(dots, top, start) for start in starts), key=_count_letters)
    return cells if _count_letters(cells) >= sum(glyph not in CHARS for *_, glyph in cells) else []


def _cut(dots: Ints, top: int, left: int) -> list[LetterCell]:
    cells = defaultdict(set)
    for row, col in (dots - (top, left)).tolist():
        cells[col // PITCH].add((row, col % PITCH))
    return [(top, left + PITCH * n, frozenset(cells[n])) for n in range(max(cells) + 1)]


def _count_letters(cells: list[LetterCell]) -> int:
    return sum(CHARS.get(glyph, "").isalpha() for *_, glyph in cells)


def picture_of(dots: Ints) -> Bits | None:
    """Return the dots as a grid cropped to them, or None if that would be over the limit."""
    extent = Extent.of(dots)
    height, width = extent.shape if len(dots) else (0, 0)
    if width * height > limits.PICTURE_CELLS:
        return None
    picture = np.zeros((height, width), bool)
    rows, cols = (dots - extent.low).T
    picture[rows, cols] = True
    return picture
