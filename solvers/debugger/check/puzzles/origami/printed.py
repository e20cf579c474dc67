"""Find the sheets in what a user printed, and match each to a stage of the folding."""

import re
from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from solvers.debugger.check.reading.drawings import Drawing, drawings
from solvers.grids.arrays import Bits, Ints
from solvers.grids.points import Extent, distinct, swapped
from solvers.origami.letters import HEIGHT, PITCH
from solvers.origami.model import Sheet

_DOT = r"[(\[]?(-?[0-9]{1,16}) ?, ?(-?[0-9]{1,16})[)\]]?"
_A_DOT_A_LINE = rf"(?:^ *+{_DOT}\n){{2,}}+"
_TUPLES = r"(?:\(-?[0-9]{1,16}, ?-?[0-9]{1,16}\),?\s*){2,}"
_DOT_LISTS = re.compile(f"{_A_DOT_A_LINE}|{_TUPLES}", re.MULTILINE)
_MOST_PICTURES = 40

Dots = frozenset[tuple[int, int]]


class PrintedSheet(NamedTuple):
    """A picture or a list of dots in a program's output, starting at `line`.

    It has several `readings`, each a set of dots, as its cells may be spaced out or framed.
    """

    readings: list[Ints]
    line: int
    paper: tuple[int, ...] = (1, 0)  # lines and columns, if it is drawn

    @property
    def end(self) -> int:
        return self.line + self.paper[0]


class Seen(NamedTuple):
    """A printed sheet, aligned with the true one after `stage` folds. `likeness` is 0 to 1."""

    dots: Dots
    line: int
    stage: int
    likeness: float = 0


def as_set(dots: Ints) -> Dots:
    return frozenset(map(tuple, dots.tolist()))


def pictures_in(text: str, sheet: Sheet) -> list[PrintedSheet]:
    most = 4 * len(sheet.dots) + 3000  # dots that a picture of this sheet could have
    found = []
    drawn = drawings(text)
    drawn = [each for each in [*drawn, *_side_by_side(drawn)] if each.ink.sum() <= most]
    drawn.sort(key=lambda each: (each.line + len(each.kinds), len(each.kinds)))
    for drawing in drawn[-_MOST_PICTURES:]:
        inks = [ink for each in drawing.narrowings() for ink in _unframed(each.ink)]
        readings = [np.argwhere(ink) for ink in inks if 0 < ink.sum() <= most]
        found.append(PrintedSheet(readings, drawing.line, drawing.kinds.shape))
    for listing in list(_DOT_LISTS.finditer(text + "\n"))[-_MOST_PICTURES:]:
        dots = distinct(swapped(np.array(re.findall(_DOT, listing[0][: 40 * most]), np.int64)))
        found.append(PrintedSheet([dots], text.count("\n", 0, listing.start()) + 1))
    return sorted(found, key=lambda picture: picture.line)


def _side_by_side(drawn: list[Drawing]) -> Iterator[Drawing]:
    """Letters that were printed one at a time, as one picture."""
    letters = [d for d in drawn if d.kinds.shape in ((HEIGHT, PITCH - 1), (HEIGHT, PITCH))]
    if len(letters) > 2:
        cells = [np.pad(d.kinds, ((0, 0), (0, PITCH - d.kinds.shape[1]))) for d in letters]
        yield Drawing(np.hstack(cells), letters[0].line)


def has_final_size(picture: PrintedSheet, sheet: Sheet) -> bool:
    """Return whether it is about as large as the folded sheet, by its dots or by the
    paper drawn.
    """
    wanted = np.sort(sheet.folded_extent.shape)
    sizes = (
        np.sort(size) for size in [picture.paper, *(Extent.of(d).shape for d in picture.readings)]
    )
    return any(((size <= 1.5 * wanted + 2) & (size >= 0.6 * wanted)).all() for size in sizes)


def last_of_its_size(pictures: list[PrintedSheet], sheet: Sheet) -> list[PrintedSheet]:
    """Return the last picture that is about as large as the folded sheet, in each way that it was
    cut.
    """
    sized = (picture for picture in pictures if has_final_size(picture, sheet))
    last = max(sized, key=lambda picture: picture.end, default=None)
    ends = (last.line, last.end) if last else (0, inf)
    return [p for p in pictures if p.line < ends[1] and p.end > ends[0]]


def _unframed(ink: Bits) -> Iterator[Bits]:
    """Yield the ink as it is, without solid rules around it, and inverted if the paper is drawn."""
    yield ink
    if len(ink) > 2 and ink[0, :10].all() and ink.size > 60:
        inner = ink[1 : -1 if ink[-1, :10].all() else None]
        yield from (inner, inner[:, 1:-1])
    if len(ink) > 2 and ink.size > 60 and ink.mean() > 0.5:
        yield ~ink


def recognised(picture: PrintedSheet, stages: list[Ints]) -> Seen:
    """Return the picture on the stage that it is most like."""
    sights = []
    for dots in picture.readings:
        size = np.array(Extent.of(dots).shape)
        # Only a stage of about this size can be meant; of equals, the last.
        gaps = [abs(np.log(size / Extent.of(stage).shape)).sum() for stage in stages]
        for stage in sorted(range(len(stages)), key=lambda n: (gaps[n], -n))[:2]:
            moved, target = _laid_on(dots, stages[stage]), as_set(stages[stage])
            sights.append(
                Seen(moved, picture.line, stage, len(moved & target) / len(moved | target))
            )
    return max(sights, key=lambda seen: seen.likeness)


def _laid_on(dots: Ints, stage: Ints) -> Dots:
    """Return the dots, moved to cover as many of the stage's as they can."""
    target, firsts = as_set(stage), dots[:8]
    corners = np.subtract(Extent.of(stage), Extent.of(dots)).tolist()
    votes = Counter(tuple(shift) for dot in firsts for shift in (stage[:40] - dot).tolist())
    shifts = [(0, 0), *corners, *dict(votes.most_common(2))]
    return max((as_set(dots + shift) for shift in shifts), key=lambda moved: len(moved & target))
