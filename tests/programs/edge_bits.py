"""A user's solver whose tiles keep their edges as integers, beside their pixels."""

from pathlib import Path


def number(cells):
    return int("".join("01"[cell == "#"] for cell in cells), 2)


def backward(edge):
    return int(format(edge, "010b")[::-1], 2)


class Tile:
    def __init__(self, block):
        self.name, self.rows = int(block[1][:-1]), block[2:]
        left, *_, right = zip(*self.rows, strict=True)
        self.edges = [number(it) for it in (self.rows[0], right, self.rows[-1], left)]

    def rotate(self):
        self.rows = ["".join(column) for column in zip(*self.rows[::-1], strict=True)]
        top, right, bottom, left = self.edges
        self.edges = [backward(left), top, backward(right), bottom]

    def flip(self):
        self.rows = [row[::-1] for row in self.rows]
        top, right, bottom, left = self.edges
        self.edges = [backward(top), left, backward(bottom), right]

    def seek(self, fits):
        for count in range(8):
            if fits(self):
                return True
            self.flip() if count == 3 else self.rotate()
        return False


def join(tile, other):
    assert other.seek(lambda it: it.edges[3] == tile.edges[1])


blocks = [block.split() for block in Path("input.txt").read_text().strip().split("\n\n")]
for index in range(len(blocks)):
    tile, *rest = map(Tile, blocks[index:] + blocks[:index])
    for other in rest:
        if {tile.edges[1], backward(tile.edges[1])} & {*other.edges}:
            join(tile, other)
