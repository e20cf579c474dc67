"""The answers to a puzzle input: found by solving it, or known from generating it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Answers:
    """Both parts' answers. `extras` holds the other fields that `flipstep solve --json` gives."""

    part1: int
    part2: int | str | None
    warnings: tuple[str, ...]
    extras: Mapping[str, Any] = field(hash=False)


class Generated(NamedTuple):
    """A generated input and its answers. An answer is None if only solving would reveal it."""

    text: str
    part1: int | None
    part2: int | str | None
