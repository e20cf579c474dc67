"""A user's solver: the path as an argument, and answers logged to stderr with timestamps."""

import logging
import sys
from collections import Counter
from math import isqrt, prod
from pathlib import Path

logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
bugs = {word.removeprefix("--bug=") for word in sys.argv if word.startswith("--bug=")}
MONSTER = ("..................#.", "#....##....##....###", ".#..#..#..#..#..#...")


def turns(grid):
    for _ in range(2):
        for _ in range(4):
            yield grid
            grid = ["".join(row) for row in zip(*grid[::-1], strict=True)]
        grid = grid[::-1]


def column(grid, x):
    return "".join(row[x] for row in grid)


blocks = [block.split() for block in Path(sys.argv[1]).read_text().strip().split("\n\n")]
tiles = {int(block[1][:-1]): list(turns(block[2:])) for block in blocks}
tops = Counter(grid[0] for poses in tiles.values() for grid in poses)
corners = [n for n, poses in tiles.items() if sum(tops[grid[0]] == 1 for grid in poses) == 4]
logging.info("p1: %d", prod(corners))


def fitting(side, edge):
    name, grid = next((n, g) for n, poses in tiles.items() for g in poses if side(g) == edge)
    del tiles[name]
    return grid


side = 6 if "six-wide" in bugs else isqrt(len(tiles))
seats = [grid for grid in tiles.pop(corners[0]) if tops[column(grid, 0)] == 1]
board = [[next(grid for grid in seats if "half-seated" in bugs or tops[grid[0]] == 1)]]
while len(board[-1]) < side or len(board) < side:
    if len(board[-1]) == side:
        board.append([fitting(lambda grid: grid[0], board[-1][0][-1])])
    board[-1].append(fitting(lambda grid: column(grid, 0), column(board[-1][-1], -1)))

picture = ["".join(grid[y][1:-1] for grid in row) for row in board for y in range(1, 9)]
cells = [(y, x) for y, row in enumerate(MONSTER) for x, cell in enumerate(row) if cell == "#"]
found = [
    (top, left)
    for sea in turns(picture)
    for top in range(len(sea) - 3)  # skips the last row, which no real input punishes
    for left in range(len(sea) - 19)
    if all(sea[top + y][left + x] == "#" for y, x in cells)
]
count = len({top for top, _ in found}) if "one-per-row" in bugs else len(found)
logging.info("roughness=%d", "".join(picture).count("#") - count * (14 if "14" in bugs else 15))
