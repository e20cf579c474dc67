"""A user's solver whose tiles know their neighbours, and turn pixels and edges separately."""

import sys
from math import isqrt, prod
from pathlib import Path

MONSTER = ("..................#.", "#....##....##....###", ".#..#..#..#..#..#...")


class Tile:
    def __init__(self, block):
        self.id, self.rows = int(block[1][:-1]), block[2:]
        columns = ["".join(column) for column in zip(*self.rows, strict=True)]
        self.edges = [self.rows[0], columns[-1], self.rows[-1], columns[0]]
        self.neighbours = []

    def rotate(self):
        self.rows = ["".join(column) for column in zip(*self.rows[::-1], strict=True)]
        top, right, bottom, left = self.edges
        self.edges = [left[::-1], top, right[::-1], bottom]

    def flip(self):
        self.rows = [row[::-1] for row in self.rows]
        top, right, bottom, left = self.edges
        self.edges = [top[::-1], left, bottom[::-1], right]

    def has(self, edge):
        return edge in self.edges or edge[::-1] in self.edges

    def shares(self, side):
        return any(other.has(self.edges[side]) for other in self.neighbours)

    def beside(self, side):
        edge = self.edges[side]
        tile = next(other for other in self.neighbours if other.has(edge))
        for count in range(8):
            if tile.edges[side - 2] == edge:
                return tile
            tile.flip() if count == 3 else tile.rotate()
        raise ValueError(edge)


tiles = [Tile(block.split()) for block in Path(sys.argv[1]).read_text().strip().split("\n\n")]
for tile in tiles:
    tile.neighbours = [t for t in tiles if t is not tile and any(map(t.has, tile.edges))]
corners = [tile for tile in tiles if len(tile.neighbours) == 2]
print("Part 1:", prod(tile.id for tile in corners))

while corners[0].shares(0) or corners[0].shares(3):
    corners[0].rotate()
board, side = [[corners[0]]], isqrt(len(tiles))
while len(board) < side:
    board.append([board[-1][0].beside(2)])
for row in board:
    while len(row) < side:
        row.append(row[-1].beside(1))

picture = ["".join(tile.rows[y][1:-1] for tile in row) for row in board for y in range(1, 9)]
cells = [(y, x) for y, row in enumerate(MONSTER) for x, cell in enumerate(row) if cell == "#"]
monsters = 0
for count in range(8):
    for top in range(len(picture) - 2):
        for left in range(len(picture) - 19):
            monsters += all(picture[top + y][left + x] == "#" for y, x in cells)
    picture = ["".join(c) for c in zip(*picture[:: 1 if count == 3 else -1], strict=True)]
print("Part 2:", "".join(picture).count("#") - 15 * monsters)
