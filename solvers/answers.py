"""What every generator returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Generated:
    """A fresh input, with the answers that its construction fixes; None where it fixes none."""

    text: str
    part1: int | None
    part2: int | str | None
