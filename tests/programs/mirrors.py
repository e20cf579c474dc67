"""A user's solver: a fixed path, labels, colour and a timing. --bug=NAME adds a bug."""

import sys
import time
from pathlib import Path

bugs = {word.removeprefix("--bug=") for word in sys.argv if word.startswith("--bug=")}


def smudges(a, b):
    if "subtract" in bugs and abs(a - b).bit_count() == 1:
        return 1
    return (a ^ b).bit_count()


def line(rows, wanted):
    numbers = [int("".join(row).replace("#", "1").replace(".", "0"), 2) for row in rows]
    for at in range(1, len(rows)):
        if sum(map(smudges, numbers[:at][::-1], numbers[at:])) == wanted:
            return at
    while "hang" in bugs and len(rows) == 17 and len(rows[0]) == 7:
        time.sleep(1)
    return 0


started = time.perf_counter()
text = Path("input.txt").read_text()
blocks = (text if "newline" in bugs else text.strip()).split("\n\n")
patterns = [block.split("\n") for block in blocks]
print(f"Day 13: {len(patterns)} patterns")
for part in (1, 2):
    total = sum(
        100 * line(rows, part - 1) or line(list(zip(*rows, strict=True)), part - 1)
        for rows in patterns
    )
    print(
        f"\x1b[1mPart {part}:\x1b[0m \x1b[32m{total}\x1b[0m ({time.perf_counter() - started:.4f}s)"
    )
