"""An origami solver that is right. Watch it: flipstep trace sample-origami"""

import sys
from pathlib import Path

Dots = set[tuple[int, int]]


def fold(dots: Dots, axis: str, at: int) -> Dots:
    if axis == "x":
        return {(min(x, 2 * at - x), y) for x, y in dots}
    return {(x, min(y, 2 * at - y)) for x, y in dots}


def main() -> None:
    points, creases = Path(sys.argv[1]).read_text().split("\n\n")
    dots = {(int(x), int(y)) for x, y in (point.split(",") for point in points.split())}
    for count, crease in enumerate(creases.splitlines()):
        axis, at = crease.split()[-1].split("=")
        dots = fold(dots, axis, int(at))
        if count == 0:
            print("Part 1:", len(dots))
    width = max(x for x, _ in dots) + 1
    for y in range(6):
        print("".join(".#"[(x, y) in dots] for x in range(width)))


if __name__ == "__main__":
    main()
