"""Call a helper with positions, headings and integers, for one that takes no grid."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import Any

from ....grids.axes import axes_named
from ....grids.motions import COMPASSES
from ....grids.orientation import OUTWARD
from ....grids.relations import as_bits
from ....grids.values import as_python, read_position

#: The variables by which an expression may map a position, a heading or an integer.
VARIABLES: Sequence[tuple[str, ...]] = (
    ("x", "y"),
    ("dx", "dy"),
    ("r", "c"),
    ("dr", "dc"),
    ("z",),
    ("n",),
)
_POINTS = ((0, 0), (1, 0), (0, 2), (3, 1), (2, 4), (4, 3))
_SIZES = ((7, 9), (10, 6))
_BITS = 10  # as in a tile's edge
_NUMBERS = (1, 6, 22, 57, 180, 301, 590, 943)


def tried_on_pairs(function: Callable[..., Any], names: Sequence[str]) -> Iterator[list[Any]]:
    """Yield the calls of each way to call it that never raises, as arguments and a result."""
    for samples in _samples(names):
        try:
            results = [_plain(function(*arguments)) for arguments in samples]
        except (Exception, SystemExit):
            continue
        if None not in results:
            yield [(dict(zip(names, it)), result) for it, result in zip(samples, results)]


def on_new_objects(method: Callable[..., Any], owner: type) -> tuple[Callable[..., Any], list[str]]:
    """Return a method as a function of what makes its object, and that function's parameters."""
    if issubclass(owner, Enum):
        return lambda name: method(owner[name]), ["heading"]

    def call(*arguments: Any) -> Any:
        result = method(made := owner(*arguments))
        return made if result is None else result

    try:
        return call, list(inspect.signature(owner).parameters)[:2]
    except ValueError:  # as for a class that is built by C code
        return call, ["pair"]


def _samples(names: Sequence[str]) -> Iterator[list[tuple[Any, ...]]]:
    is_apart = len(names) > 1 and axes_named(*names[:2])
    others = len(names) - (2 if is_apart else 1)
    if not 0 <= others <= 2:
        return
    forms: list[Callable[..., Any]] = [lambda *pair: pair]
    if not is_apart:
        forms = [lambda *pair: (pair,), lambda *pair: (complex(*pair),)]
    for form in forms:
        for points in (_POINTS, OUTWARD):  # a table of headings knows no other pairs
            yield [(*form(*point), *sizes[:others]) for point in points for sizes in _SIZES]
    if not is_apart and others < 2:
        for compass in () if others else COMPASSES:
            yield from ([(spelt(it),) for it in compass] for spelt in (str.upper, str.lower))
        yield [(as_bits(number, _BITS),) for number in _NUMBERS]
        for bits in (_BITS, 8):
            yield [(number % 2**bits, bits)[: len(names)] for number in _NUMBERS]


def _plain(result: Any) -> Any:
    result = result.name if isinstance(result, Enum) else as_python(result)
    return result if type(result) in (int, str, complex) else read_position(result)
