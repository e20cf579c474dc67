"""The letters that dots spell: six rows high, in cells five columns wide."""

from collections import defaultdict

import numpy as np

from solvers import limits
from solvers.grids.arrays import Bits, Ints
from solvers.origami.model import Dot, Extent

HEIGHT, PITCH = 6, 5
_LONGEST_WORD = 1000

# The puzzle's own font has 18 letters. D, M, N, Q, T, V, W and X are drawn to match it.
_SPECIMEN = """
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

Glyph = frozenset[Dot]
LetterCell = tuple[int, int, Glyph]  # its top left corner, and the dots in it

FONT: dict[str, Glyph] = {" ": frozenset()} | {
    char: frozenset(
        (x, y) for y in range(HEIGHT) for x in range(PITCH) if rows[y][PITCH * n + x] == "#"
    )
    for names, *rows in map(str.splitlines, _SPECIMEN.strip().split("\n\n"))
    for n, char in enumerate(names.split())
}
CHARS = {glyph: char for char, glyph in FONT.items()}


def write(word: str) -> list[tuple[int, int]]:
    """The dots that spell the word."""
    return sorted((PITCH * n + x, y) for n, char in enumerate(word) for x, y in FONT[char])


def letter_cells(dots: Ints) -> list[LetterCell]:
    """The dots cut into cells; none at all unless half of those hold a letter."""
    extent = Extent.of(dots)
    (left, top), (width, height) = extent.low, extent.size
    if height != HEIGHT or width > PITCH * _LONGEST_WORD:
        return []
    # M, W and Y fill their cells and I starts late, so blank columns do not divide letters.
    starts = sorted(range(left - PITCH + 1, left + 1), key=lambda start: start % PITCH != 0)
    cells = max((_cut(dots, start, top) for start in starts), key=_known)
    return cells if _known(cells) >= sum(glyph not in CHARS for *_, glyph in cells) else []


def _cut(dots: Ints, left: int, top: int) -> list[LetterCell]:
    cells = defaultdict(set)
    for x, y in (dots - (left, top)).tolist():
        cells[x // PITCH].add((x % PITCH, y))
    return [(left + PITCH * n, top, frozenset(cells[n])) for n in range(max(cells) + 1)]


def _known(cells: list[LetterCell]) -> int:
    return sum(CHARS.get(glyph, "").isalpha() for *_, glyph in cells)


def picture_of(dots: Ints) -> Bits | None:
    """The dots as a grid cropped to them, or None if that would be over the limit."""
    extent = Extent.of(dots)
    width, height = extent.size if len(dots) else (0, 0)
    if width * height > limits.PICTURE_CELLS:
        return None
    picture = np.zeros((height, width), bool)
    xs, ys = (dots - extent.low).T
    picture[ys, xs] = True
    return picture
