"""The answers to an input: those that a solve gives, and those that its construction fixes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Answers:
    """The result of a solve. `extras` holds the other fields that `flipstep solve --json` gives."""

    part1: int
    part2: int | str | None
    warnings: tuple[str, ...]
    extras: Mapping[str, Any] = field(hash=False)


class Generated(NamedTuple):
    """A fresh input, with None for an answer that is not known without solving it."""

    text: str
    part1: int | None
    part2: int | str | None
