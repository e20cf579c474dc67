"""Helpers for writing sentences, and for quoting users' text safely."""

from collections.abc import Iterable
from functools import lru_cache

from solvers.masking import masked

_LONGEST_SECRET = 4096


@lru_cache(1024)
def plural(count: int, noun: str, nouns: str = "") -> str:
    """Return the count with its noun: "1 dot", "2 dots". `nouns` is an irregular plural."""
    return f"1 {noun}" if count == 1 else f"{count} {nouns or noun + 's'}"


def listed(items: Iterable[object], most: int = 8, last: str = "and") -> str:
    """Return the items as "a, b and c". Items after the first `most` are only counted."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def printable(text: str) -> str:
    """Return the text with secrets masked and control characters escaped."""
    text = masked(text)
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def clipped(text: str, width: int = 80) -> str:
    """Return `printable(text)`, shortened with "..." to at most `width` characters."""
    # Mask before cutting, since a secret that is cut in half would not be recognised.
    shown = printable(masked(text[: width + _LONGEST_SECRET])[: width + 1])
    return shown if len(shown) <= width else shown[: width - 3] + "..."
