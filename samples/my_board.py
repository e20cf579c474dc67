"""A jigsaw solver that is half written. See its board: flipstep trace sample-board"""

import sys
from collections.abc import Iterator
from pathlib import Path

Tile = list[str]


def orientations(tile: Tile) -> Iterator[Tile]:
    for _ in range(2):
        for _ in range(4):
            yield tile
            tile = ["".join(column) for column in zip(*tile[::-1], strict=True)]
        tile = tile[::-1]


def side(tile: Tile, at: int) -> str:
    return "".join(row[at] for row in tile)


blocks = Path(sys.argv[1]).read_text().strip().split("\n\n")
loose = {int(block[5 : block.index(":")]): block.split("\n")[1:] for block in blocks}
board = {(0, 0): loose.popitem()[1]}
waiting = [(0, 0)]
for row, col in waiting:
    seated = board[row, col]
    for number in list(loose):
        for tile in orientations(loose[number]):
            # It only looks to the right and below, so far.
            if side(tile, 0) == side(seated, -1):
                slot = row, col + 1
            elif tile[0] == seated[-1]:
                slot = row + 1, col
            else:
                continue
            board[slot] = tile
            waiting.append(slot)
            del loose[number]
            break
print(len(board), "tiles seated,", len(loose), "to go")
