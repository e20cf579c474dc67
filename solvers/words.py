"""Small helpers for sentences."""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(1024)
def plural(count: int, noun: str, nouns: str = "") -> str:
    """The count with its noun: "1 dot", "2 dots"."""
    return f"1 {noun}" if count == 1 else f"{count} {nouns or noun + 's'}"


def listed(items: Iterable[object], most: int = 8, last: str = "and") -> str:
    """The items in prose, "a, b and c", with any beyond `most` only counted."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def printable(text: str) -> str:
    """The text with every control character spelt out, so that no terminal obeys it."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def clipped(text: str, width: int = 80) -> str:
    """The printable text, cut to `width` characters."""
    shown = printable(text[: width + 1])
    return shown if len(shown) <= width else shown[: width - 3] + "..."
