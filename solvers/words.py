"""Small helpers for sentences."""

import re
from collections.abc import Iterable
from functools import lru_cache

from solvers.masking import masked

_LONGEST_SECRET = 4096
_NUMPY_SCALAR = re.compile(
    r"""np\.(?:(True|False)_|[a-z]+\d*_?\(b?('[^'\n]*'|"[^"\n]*"|[^()\s]+)\))"""
)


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
    """The text with secrets masked, and control characters spelt out for no terminal to obey."""
    text = masked(text)
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def clipped(text: str, width: int = 80) -> str:
    """The printable text, cut to `width` characters."""
    shown = printable(masked(text[: width + _LONGEST_SECRET])[: width + 1])
    return shown if len(shown) <= width else shown[: width - 3] + "..."


def without_numpy_types(text: str) -> str:
    """The text with numpy 2's scalars as plain values: `np.int64(1)` becomes `1`."""
    return _NUMPY_SCALAR.sub(lambda scalar: scalar[1] or scalar[2], text)
