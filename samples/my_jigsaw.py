"""A jigsaw solver with an orientation bug. Find it: flipstep trace sample-jigsaw"""

import sys
from collections.abc import Iterator
from pathlib import Path

Tile = list[str]


def rotate(tile: Tile) -> Tile:
    return ["".join(column) for column in zip(*tile, strict=True)]


def flip(tile: Tile) -> Tile:
    return [row[::-1] for row in tile]


def orientations(tile: Tile) -> Iterator[Tile]:
    for _ in range(2):
        for _ in range(4):
            yield tile
            tile = rotate(tile)
        tile = flip(tile)


def edges(tile: Tile) -> dict[tuple[int, int], str]:
    left, right = ("".join(row[at] for row in tile) for at in (0, -1))
    return {(-1, 0): tile[0], (0, 1): right, (1, 0): tile[-1], (0, -1): left}


def assemble(loose: dict[int, Tile]) -> dict[tuple[int, int], int]:
    number, first = loose.popitem()
    board, numbers, waiting = {(0, 0): first}, {(0, 0): number}, [(0, 0)]
    for row, col in waiting:
        for (down, across), edge in edges(board[row, col]).items():
            for number in list(loose):
                for tile in orientations(loose[number]):
                    if edges(tile)[-down, -across] == edge:
                        board[row + down, col + across] = tile
                        numbers[row + down, col + across] = number
                        waiting.append((row + down, col + across))
                        del loose[number]
                        break
    return numbers


def main() -> None:
    blocks = Path(sys.argv[1]).read_text().strip().split("\n\n")
    tiles = {int(block[5 : block.index(":")]): block.split("\n")[1:] for block in blocks}
    numbers = assemble(tiles)
    rows, cols = zip(*numbers, strict=True)
    product = 1
    for row in (min(rows), max(rows)):
        for col in (min(cols), max(cols)):
            product *= numbers[row, col]
    print("Part 1:", product)


if __name__ == "__main__":
    main()
