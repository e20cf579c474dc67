"""Straightforward solvers in pure Python that share nothing with the real ones.

The tests check answers against them, and the benchmarks time them.
"""

import sys
from collections import defaultdict
from math import isqrt, prod

MONSTER = ("..................#.", "#....##....##....###", ".#..#..#..#..#..#...")


def transposed(grid):
    return tuple(map("".join, zip(*grid, strict=True)))


def variants(grid):
    for _ in range(4):
        grid = transposed(grid)
        yield grid
        grid = grid[::-1]
        yield grid


def jigsaw(text, shape=None):
    tiles = {}
    for block in text.strip().split("\n\n"):
        header, *rows = block.splitlines()
        tiles[int(header[5:-1])] = tuple(rows)
    board = assemble(tiles, shape or (isqrt(len(tiles)),) * 2)
    height, width = max(board)
    corners = {board[row, col][0] for row in (0, height) for col in (0, width)}
    side = len(board[0, 0][1])
    picture = tuple(
        "".join(board[row, col][1][y][1:-1] for col in range(width + 1))
        for row in range(height + 1)
        for y in range(1, side - 1)
    )
    return prod(corners), roughness(picture)


def assemble(tiles, shape):
    poses = [(name, grid) for name, tile in tiles.items() for grid in variants(tile)]
    by_left, by_top, right = defaultdict(list), defaultdict(list), {}
    for name, grid in poses:
        by_left["".join(row[0] for row in grid)].append((name, grid))
        by_top[grid[0]].append((name, grid))
        right[grid] = "".join(row[-1] for row in grid)
    # Trying likely corners first, as most solvers do, saves nearly all of the search.
    poses.sort(key=lambda p: len(by_top[p[1][0]]) + len(by_left["".join(r[0] for r in p[1])]))
    order = sorted(((row, col) for row in range(shape[0]) for col in range(shape[1])), key=sum)
    board, used = {}, set()
    sys.setrecursionlimit(max(sys.getrecursionlimit(), len(order) + 1000))

    def fill(count):
        if count == len(order):
            return True
        row, col = order[count]
        above = board[row - 1, col][1][-1] if row else None
        fitting = by_left[right[board[row, col - 1][1]]] if col else by_top[above] if row else poses
        for name, grid in fitting:
            if name not in used and above in (None, grid[0]):
                board[row, col] = name, grid
                used.add(name)
                if fill(count + 1):
                    return True
                used.remove(name)
        return False

    assert fill(0)
    return board


def roughness(picture):
    water = {(y, x) for y, row in enumerate(picture) for x, cell in enumerate(row) if cell == "#"}
    covered = set()
    for monster in variants(MONSTER):
        cells = [(y, x) for y, row in enumerate(monster) for x, c in enumerate(row) if c == "#"]
        cells = [(y - cells[0][0], x - cells[0][1]) for y, x in cells]
        for top, left in water:
            if all((top + y, left + x) in water for y, x in cells):
                covered.update((top + y, left + x) for y, x in cells)
    return len(water - covered)


def origami(text):
    """The count after the first fold, and the final picture, cropped."""
    points, folds = text.strip().split("\n\n")
    dots = {tuple(map(int, line.split(","))) for line in points.splitlines()}
    counts = []
    for line in folds.splitlines():
        axis, at = line[11], int(line[13:])
        if axis == "x":
            dots = {(x if x < at else 2 * at - x, y) for x, y in dots if x != at}
        else:
            dots = {(x, y if y < at else 2 * at - y) for x, y in dots if y != at}
        counts.append(len(dots))
    if not dots:
        return counts[0], ()
    xs, ys = (range(min(values), max(values) + 1) for values in zip(*dots, strict=True))
    return counts[0], tuple("".join(".#"[(x, y) in dots] for x in xs) for y in ys)


def mirror_at(rows, smudges):
    for at in range(1, len(rows)):
        pairs = zip(rows[:at][::-1], rows[at:], strict=False)
        if sum(a != b for near, far in pairs for a, b in zip(near, far, strict=True)) == smudges:
            return at
    return 0


def mirrors(text, smudges=1):
    patterns = [block.split() for block in text.strip().split("\n\n")]
    return tuple(
        sum(
            100 * mirror_at(rows, wanted) or mirror_at(transposed(rows), wanted)
            for rows in patterns
        )
        for wanted in (0, smudges)
    )
