"""What a folding finds out, and the state that this builds up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.grids import Bits, Ints, frozen
from solvers.origami.model import Dot, Extent, Fold, Sheet, as_array, distinct, keys_of


class Started(NamedTuple):
    dots: int


class Creased(NamedTuple):
    fold: Fold
    images: Mapping[Dot, Dot]  # in reading order
    dropped: tuple[Dot, ...]


class Moved(NamedTuple):
    dot: Dot
    image: Dot
    merged: bool


class Folded(NamedTuple):
    dots: int
    is_part1: bool


class Reading(NamedTuple):
    picture: Ints
    legible: bool


class Spelt(NamedTuple):
    """What a letter's cell reads as, and its top left corner."""

    char: str
    x: int
    y: int


class Finished(NamedTuple):
    counted: Fold
    part1: int
    part2: str | int | None
    picture: Ints
    losses: Sequence[tuple[Fold, tuple[Dot, ...]]]  # the dots that lay on a crease


@dataclass(frozen=True, eq=False)
class Crease:
    """One fold of these `dots`: each of `starts` goes to the same row of `ends`."""

    fold: Fold
    extent: Extent
    dots: Ints
    starts: Ints
    ends: Ints
    dropped: Ints

    @cached_property
    def merges(self) -> Bits:
        """For each dot that moves, whether another is already where it lands."""
        keys = keys_of(np.concatenate([staying(self), self.ends]))
        repeated = np.ones(len(keys), bool)
        repeated[np.unique(keys, return_index=True)[1]] = False
        return frozen(repeated[len(staying(self)) :])

    @cached_property
    def order(self) -> dict[Dot, int]:
        """For each dot that moves, how many have moved once it has."""
        return {(x, y): count for count, (x, y) in enumerate(self.starts.tolist(), 1)}


@lru_cache(4)
def staying(crease: Crease) -> Ints:
    keys = keys_of(np.concatenate([crease.dots, crease.starts, crease.dropped]))
    return frozen(crease.dots[~np.isin(keys[: len(crease.dots)], keys[len(crease.dots) :])])


class Folding(NamedTuple):
    """The state: the folds begun so far, and the dots and counts that the finished ones leave."""

    sheet: Sheet
    dots: Ints
    extent: Extent
    creases: tuple[Crease, ...] = ()
    counts: tuple[int, ...] = ()  # the first is that of the flat sheet
    letters: tuple[Spelt, ...] = ()


def after(state: Folding, fact: object) -> Folding:
    match fact:
        case Started():
            return state._replace(dots=distinct(state.dots), counts=(fact.dots,))
        case Creased(fold, images, dropped):
            starts, ends = as_array(images), as_array(images.values())
            crease = Crease(fold, state.extent, state.dots, starts, ends, as_array(dropped))
            return state._replace(creases=(*state.creases, crease))
        case Folded():
            crease, dots, extent = state.creases[-1], state.dots, state.extent
            if len(crease.starts) or len(crease.dropped):
                dots = distinct(np.concatenate([staying(crease), crease.ends]))
            extent = extent.folded(crease.fold).joined(Extent.of(dots)) if len(dots) else extent
            return state._replace(dots=dots, extent=extent, counts=(*state.counts, fact.dots))
        case Reading():
            return state._replace(dots=fact.picture)
        case Spelt():
            return state._replace(letters=(*state.letters, fact))
    return state
