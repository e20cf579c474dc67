"""Sand pours into a cave. Each `yield` is one step of: flipstep trace sample-sand"""

from collections.abc import Iterator

CAVE = [
    ".......................",
    ".......................",
    ".......................",
    "..........#.#..........",
    "..........###..........",
    ".......................",
    "......#.......#..#.....",
    "......####...#####.....",
    "#.....................#",
    "#######################",
]


def pour() -> Iterator[dict[str, object]]:
    sand: set[tuple[int, int]] = set()
    for grain in range(1, 41):
        free = [(0, 11)]
        while free:
            r, c = free[0]
            yield {"cave": CAVE, "sand": sand, "at": (r, c), "text": f"Grain {grain} falls."}
            below = [(r + 1, c), (r + 1, c - 1), (r + 1, c + 1)]
            free = [(r, c) for r, c in below if CAVE[r][c] == "." and (r, c) not in sand]
        sand.add((r, c))
