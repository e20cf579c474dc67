"""The pictures of ink and blanks in a program's output, in every way that they could be meant."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.grids.arrays import Bits
from solvers.grids.ink import in_plain_ink, is_picture
from solvers.grids.text import RULING, drawn_rows, lists_in
from solvers.grids.values import as_picture, read_rows

SPACE, BLANK, INK, MARK = range(4)
_CODES = {ord(" "): SPACE, ord("."): BLANK, ord("#"): INK, ord("O"): MARK}
_AS_SPACES = str.maketrans(dict.fromkeys(RULING, " "))
_NUMBER = re.compile(r"\s*([-+]?[0-9]*\.[0-9]+|[-+]?[0-9]{1,4}|[0-9]( [0-9]){0,3})")  # and no row
_MOST_CELLS, _MOST_DRAWINGS = 16_000_000, 500

Kinds = NDArray[np.uint8]


class Drawing(NamedTuple):
    """A grid of SPACE, BLANK, INK and MARK, and the line of the text where it starts."""

    kinds: Kinds
    line: int

    @property
    def ink(self) -> Bits:
        return self.kinds >= INK

    def narrowings(self) -> Iterator["Drawing"]:
        """Yield the drawing as it is, and at half width or height if its cells are spaced or
        doubled.
        """
        yield self
        drawn = (self.kinds != SPACE).any(axis=0)
        if (self.kinds == BLANK).any() and not drawn.all():  # so spaces only set the cells apart
            yield self._replace(kinds=self.kinds[:, drawn])
        if len(self.kinds) > 2 and not (self.kinds[1::2] != SPACE).any():
            yield from self._replace(kinds=self.kinds[::2]).narrowings()
        for start in (0, 1):
            ink = np.pad(self.ink, ((0, 0), (start, (self.ink.shape[1] + start) % 2)))
            first, second = ink[:, 0::2], ink[:, 1::2]
            if not second.any() or np.array_equal(first, second):
                yield self._replace(kinds=self.kinds[:, start::2])


def drawings(text: str) -> list[Drawing]:
    """Return everything in the plain text that could be a picture, in order."""
    found = [*_drawn(text.split("\n")), *_listed(text)]
    return sorted((d for d in found if d.ink.any()), key=lambda drawing: drawing.line)


def stacked(found: list[Drawing]) -> Iterator[Drawing]:
    """Pictures printed in bands, with a heading or two between one band and the next."""
    chains: list[list[Drawing]] = []
    for drawing in found:
        last = chains[-1][-1] if chains else None
        if (
            last
            and 0 < drawing.line - last.line - len(last.kinds) <= 3
            and len(last.kinds) == len(drawing.kinds)
        ):
            chains[-1].append(drawing)
        else:
            chains.append([drawing])
    for chain in chains:
        width = max(band.kinds.shape[1] for band in chain)
        for gap in (0, 1) if len(chain) > 1 else ():
            bands = [
                np.pad(band.kinds, ((0, gap), (0, width - band.kinds.shape[1]))) for band in chain
            ]
            yield Drawing(np.vstack(bands), chain[0].line)


def _drawn(lines: list[str]) -> Iterator[Drawing]:
    rows = _pictured(drawn_rows(lines))
    found = []
    for drawn, group in groupby(enumerate(rows, 1), lambda pair: pair[1] is not None):
        run = [(number, row or "") for number, row in group] if drawn else []
        # Blank lines may divide pictures, or belong to one.
        blocks = [
            list(block) for filled, block in groupby(run, lambda pair: bool(pair[1])) if filled
        ]
        if len(blocks) > 1:
            first, last = blocks[0][0][0], blocks[-1][-1][0]
            blocks.append([pair for pair in run if first <= pair[0] <= last])
        found += blocks + [trimmed for block in blocks for trimmed in _without_prompts(block)]
    for block in found[-_MOST_DRAWINGS:]:
        yield from _drawing([row for _, row in block], block[0][0])


def _without_prompts(block: list[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """Yield the rows without what may be a root shell's `# `, on a line of its own or after the
    last.
    """
    *rows, (number, last) = block
    if len(rows) > 1 and "#" in (rows[0][1], last):
        yield block[rows[0][1] == "#" : len(block) - (last == "#")]
    elif rows and last.endswith("#") and {len(row) for _, row in rows} == {len(last) - 1}:
        yield [*rows, (number, last[:-1])]


def _pictured(rows: list[str | None]) -> Iterator[str | None]:
    """Yield the rows that are ink and blanks, and None for the others.

    One unusual character may serve as ink, if it is in most rows of its paragraph.
    """
    for _, group in groupby(rows, bool):
        paragraph = [row if row is None or not _NUMBER.fullmatch(row) else None for row in group]
        unusual = [
            {c for c in {*(row or "")} - {*RULING} if not is_picture(c)} for row in paragraph
        ]
        counts = Counter(char for chars in unusual if len(chars) == 1 for char in chars)
        ink = {c for c, count in counts.items() if 2 * count > max(len(paragraph), 4)}
        yield from (
            row if chars <= ink else None for row, chars in zip(paragraph, unusual, strict=True)
        )


def _drawing(rows: Sequence[str], line: int) -> Iterator[Drawing]:
    width = max(map(len, rows))
    if 0 < width * len(rows) <= _MOST_CELLS:
        text = "".join(row.ljust(width) for row in rows).translate(_AS_SPACES)
        kinds = np.frombuffer(in_plain_ink([text])[0].translate(_CODES).encode(), np.uint8)
        is_space = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32) == ord(" ")
        yield Drawing(np.where(is_space, np.uint8(SPACE), kinds).reshape(-1, width), line)


def _listed(text: str) -> Iterator[Drawing]:
    for listed in deque(lists_in(text), _MOST_DRAWINGS):
        if len(listed.rows) == 1 and (drawn := listed.cells):
            yield from _drawing(list(map(str, drawn)), listed.line)
        elif rows := read_rows(listed.cells or ()):
            picture = as_picture(rows)
            if picture and len(set(map(len, picture))) == 1:
                yield from _drawing(picture, listed.line)
