"""Parse an origami input: `x,y` dots, and then the folds."""

import re

import numpy as np

from solvers import limits
from solvers.errors import InputError
from solvers.grids.arrays import Ints, frozen
from solvers.grids.points import swapped
from solvers.origami.model import Fold, Sheet
from solvers.reading import Lines, read_number

TYPICAL_LINE = re.compile(r"-?[0-9]+\s*,\s*-?[0-9]+|fold\s*along", re.IGNORECASE)
_DOT = re.compile(r"([0-9]+)\s*,\s*([0-9]+)")
_FOLD = re.compile(r"fold\s+along\s+([xy])\s*=\s*([0-9]+)", re.IGNORECASE)
_PLAIN_DOTS = re.compile(r"(?:[0-9]{1,15}+,[0-9]{1,15}+\n)*+")


def parse(lines: Lines) -> Sheet:
    """Return the sheet that these lines describe, or raise InputError."""
    plain = _plain_dots(lines)
    dots: list[list[int]] = []
    folds: list[Fold] = []
    number = len(plain)
    for number, line in lines.numbered(len(plain)):
        if fold := _FOLD.fullmatch(line):
            folds.append(Fold(len(folds) + 1, fold[1].lower(), _coordinate(fold[2], number, line)))
            limits.require(len(folds), limits.FOLDS, "folds", number)
        elif not folds and (dot := _DOT.fullmatch(line)):
            dots.append([_coordinate(digits, number, line) for digits in dot.groups()])
            limits.require(len(plain) + len(dots), limits.DOTS, "dots", number)
        elif folds or "fold" in line.lower() or line[0] in "fF":
            raise InputError('expected a fold such as "fold along x=5"', number, line)
        else:
            raise InputError('expected a dot such as "6,10", both numbers 0 or more', number, line)
    every_dot = np.concatenate([plain, np.array(dots, np.int64).reshape(-1, 2)])
    if not len(every_dot):
        raise InputError('no dots: expected one such as "6,10" first', *next(lines.numbered()))
    if not folds:
        cause = 'no folds, so the file may be truncated: expected "fold along x=5" after this line'
        raise InputError(cause, number, lines.text[number - 1])
    limits.require(len(every_dot), limits.DOTS, "dots")
    limits.require(len(every_dot) * len(folds), limits.DOT_FOLDS, "dots times folds")
    return Sheet(frozen(swapped(every_dot).copy()), tuple(folds))


def _plain_dots(lines: Lines) -> Ints:
    """Return the x and y of the well-formed dots that start the file, read in bulk for speed."""
    text = _PLAIN_DOTS.match("\n".join(lines.text))
    numbers = text[0].replace("\n", ",") if text else ""
    return np.fromstring(numbers, np.int64, sep=",").reshape(-1, 2)


def _coordinate(digits: str, number: int, line: str) -> int:
    return read_number(digits, limits.COORDINATE, "a coordinate", number, line)
