"""Decode an input file into clean, numbered lines, however it was saved or pasted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from solvers import limits
from solvers.errors import InputError
from solvers.words import clipped

_ENCODINGS = ["utf_8", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be", "cp1252"]
# charset-normalizer expects prose: it takes dense punctuation or colour codes for a wrong decoding.
# So it is given a digit in place of each such byte. The digit is 4 because "44", misread as UTF-16,
# is a rare character, which counts against that reading.
_MASK = bytes.maketrans(bytes([0x1B, *range(0x21, 0x7F)]), b"4" * 95)
_FENCE = re.compile(r"(```+|~~~+) ?[a-zA-Z]*")
# Patterns for the first line of a file that was saved by mistake, and the error for each.
_WRONG_FILES = {
    r"log in to get your puzzle input|inputs differ by user": (
        'this is the site\'s "please log in" message: expected the input that it gives once you do'
    ),
    r"before it unlocks|^404 not found": "this is the site's error message, not a puzzle input",
    r"^<(!doctype|html|head|body|pre|\?xml)": (
        "this is an HTML page; save the puzzle input itself, as plain text"
    ),
    r"^\{\\rtf": "this is rich text (RTF); save the input as plain text",
}
# A dot, a fold or a Tile header, whole or damaged. "Day 20:" is none of them.
_DATA = re.compile(
    r"^\W*\d+\s*,|\d,\d|^\S*\s*,\s*\d+$|^\d\S*\d$|^tile(?![a-z])|tile\s*\d+\s*:|^fold\s*along"
    r"|^(?!day|part|input|aoc|puzzle)[a-z]{0,5}\s*\d+\s*:$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Lines:
    """A file's stripped lines. A title or a code fence is blanked, so line numbers stay true."""

    text: list[str]
    warnings: tuple[str, ...] = ()

    def numbered(self, start: int = 0) -> Iterator[tuple[int, str]]:
        """Yield the number and text of each line that is not blank, after the first `start`."""
        return ((n, line) for n, line in enumerate(self.text[start:], start + 1) if line)


def decode(data: bytes | str) -> str:
    """Return the text of a file in any usual encoding, with `\\n` ending its lines."""
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the file is over the limit of {limits.FILE_BYTES >> 20} MiB")
    text = data if isinstance(data, str) else data.decode(encoding_of(data))
    if "\0" in text:
        raise InputError("this is a binary file; expected text")
    text = text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")
    if "\r" in text:
        # Writing CRLF in text mode on Windows doubles the CR.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    limits.require(text.count("\n"), limits.LINES, "lines")
    return text


def encoding_of(data: bytes) -> str:
    """Return the file's codec: one that keeps a BOM in decoding, and adds none in encoding."""
    if data.isascii() and b"\0" not in data:
        return "utf_8"
    from charset_normalizer import from_bytes  # slow to import, and few files need it

    matches = from_bytes(data.translate(_MASK), cp_isolation=_ENCODINGS, threshold=1.0)
    if (best := matches.best()) is None:
        raise InputError("this is a binary file, or text cut short")
    return best.encoding


def read_lines(data: bytes | str, *, indented: bool = False) -> Lines:
    """Return a file's lines without any title or code fence, or raise InputError.

    With `indented`, leading spaces are kept, as a drawing needs.
    """
    text = decode(data)
    if indented:
        lines = [line.rstrip() for line in text.replace("\xa0", " ").expandtabs().split("\n")]
    else:
        lines = list(map(str.strip, text.split("\n")))
    _blank_fence(lines)
    filled = (n for n, line in enumerate(lines) if line)
    first, second = next(filled, None), next(filled, None)
    if first is None:
        raise InputError("the file is empty")
    for pattern, cause in _WRONG_FILES.items():
        if re.search(pattern, lines[first][:500], re.IGNORECASE):
            raise InputError(cause, first + 1, lines[first])
    if second is None or not _is_title(lines[first].strip(), lines[second].strip()):
        return Lines(lines)
    title, lines[first] = lines[first], ""
    return Lines(lines, (f'line {first + 1}: skipped the title "{clipped(title)}"',))


def _blank_fence(lines: list[str]) -> None:
    """Blank a Markdown code fence around the lines; a title may stand above it."""
    filled = (n for n, line in enumerate(lines) if line)
    opening = [next(filled, 0), next(filled, 0)]
    closing = next((n for n in reversed(range(len(lines))) if lines[n]), 0)
    for n in (*opening, closing):
        if _FENCE.fullmatch(lines[n].strip()):
            lines[n] = ""


def _is_title(line: str, below: str) -> bool:
    """Return whether a first line is prose. Damaged data is not, so the parser reports it."""
    line = line[:500]
    chars = "".join(line.split())
    cells = sum(map(chars.count, "#.O"))
    end = chars[-len(below) :]
    if len(below) > 3 and is_row(below + end) and ("#" in end or len(end) > 4):
        return False  # a row, with something stuck on its front
    if re.fullmatch(r"#{1,6}\s+[^\W\d_]{3}.*", line):  # a Markdown heading
        return True
    if 2 * cells >= len(chars) or _DATA.search(line) or re.match(r"[#.]{3}", line):
        return False
    has_word = re.search(r"[^\W\d_]{3}", line) is not None
    if line == chars and len(line) == len(below) and is_row(below) and (cells or not has_word):
        return False
    return has_word or not any(char.isdigit() for char in line)


def is_row(line: str) -> bool:
    """Return whether the line holds nothing but `#` and `.`."""
    return line.count("#") + line.count(".") == len(line)


def check_row(number: int, line: str, width: int) -> None:
    """Raise InputError unless the line with this number is a row of `width` cells."""
    if not is_row(line):
        at = len(line) - len(line.lstrip("#."))
        stray = f'"{clipped(line[at])}" at character {at + 1}'
        raise InputError(f"stray {stray}: expected a row of # and .", number, line)
    if len(line) != width:
        raise InputError(f"ragged row: expected {width} cells, not {len(line)}", number, line)


def read_number(digits: str, limit: int, what: str, number: int, line: str) -> int:
    """Return the digits as an integer, or raise InputError for this line if it is too large."""
    digits = digits.lstrip("0") or "0"
    if len(digits) > len(str(limit)) or int(digits) > limit:
        raise InputError(f"expected {what} within the limit of {limit:,}", number, line)
    return int(digits)
