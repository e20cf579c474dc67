"""A user's solver: a path beside the script, a bare count, and doubled blocks on spaces."""

import sys
from pathlib import Path

bugs = {word.removeprefix("--bug=") for word in sys.argv if word.startswith("--bug=")}
points, folds = (Path(__file__).parent / "input.txt").read_text().strip().split("\n\n")
dots = {tuple(map(int, line.split(","))) for line in points.split()}
size = [max(values) + 1 for values in zip(*dots, strict=True)]

for number, fold in enumerate(folds.splitlines()):
    axis, at = "xy".index(fold[11]), int(fold[13:])
    last = size[axis] - 1 if "sized" in bugs else 2 * at
    near = {dot for dot in dots if dot[axis] < at}
    far = {(last - x, y) if axis == 0 else (x, last - y) for x, y in dots - near}
    dots, size[axis] = near ^ far if "cancel" in bugs else near | far, at
    if number == 0:
        print(len(dots))

for y in range(size[1])[:: -1 if "upside-down" in bugs else 1]:
    print("".join("██" if (x, y) in dots else "  " for x in range(size[0])))
