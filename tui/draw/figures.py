"""Large digits and letters, as grids of pixels."""

import numpy as np

from solvers.grids.arrays import Bits, from_rows
from solvers.origami.letters import HEIGHT, PITCH, write

_DIGITS = from_rows(
    [
        "###..#..###.###.#.#.###.###.###.###.###.",
        "#.#.##....#...#.#.#.#...#.....#.#.#.#.#.",
        "#.#..#..###..##.###.###.###...#.###.###.",
        "#.#..#..#.....#...#...#.#.#...#.#.#...#.",
        "###.###.###.###...#.###.###...#.###.###.",
    ]
)

# No turn or flip of an F looks like another, so it shows a whole orientation at a glance.
F = from_rows([".###.", ".#...", ".##..", ".#...", ".#..."])


def digits(number: int) -> Bits:
    """Return the number's digits as a grid, five pixels high."""
    return np.hstack([_DIGITS[:, 4 * int(d) : 4 * int(d) + 4] for d in str(abs(number))])[:, :-1]


def lettering(word: str) -> Bits:
    """Return the word in the origami puzzle's font, with a blank column between letters."""
    columns = []
    for char in word.upper():
        grid = np.zeros((HEIGHT, PITCH), bool)
        for dot in write(char):
            grid[dot] = True
        letter = grid[:, grid.any(axis=0)] if char.strip() else grid[:, :2]
        columns += [letter, np.zeros((HEIGHT, 1), bool)]
    return np.hstack(columns[:-1])
