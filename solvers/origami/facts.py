"""What a folding finds out, and the state that this builds up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Bits, Ints, frozen
from solvers.grids.points import Extent, as_array, distinct, keys_of
from solvers.origami.model import Dot, Fold, Sheet, extent_after

_KEPT_EVERY = 16  # folds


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
    row: int
    col: int


class Finished(NamedTuple):
    counted: Fold
    part1: int
    part2: str | int | None
    picture: Ints
    losses: Sequence[tuple[Fold, tuple[Dot, ...]]]  # the dots that lay on a crease


@dataclass(frozen=True, eq=False)
class Stage:
    """The dots at some point: `kept`, or else worked out again from the fold that leaves them.

    Few are kept, so that memory does not grow as dots times folds.
    """

    kept: Ints | None
    crease: "Crease | None" = None
    since: int = 0  # folds since a stage that was kept

    @property
    def dots(self) -> Ints:
        return _left_by(self.crease) if self.kept is None else self.kept


class Moves(NamedTuple):
    starts: Ints
    ends: Ints
    dropped: Ints


@dataclass(frozen=True, eq=False)
class Crease:
    """One fold of these `dots`: each of `starts` goes to the same row of `ends`.

    The moves are only stored if they are `odd`, as a faulty fold's are.
    """

    fold: Fold
    extent: Extent
    before: Stage
    odd: Moves | None = None

    @property
    def dots(self) -> Ints:
        return self.before.dots

    @property
    def starts(self) -> Ints:
        return _moves(self).starts

    @property
    def ends(self) -> Ints:
        return _moves(self).ends

    @property
    def dropped(self) -> Ints:
        return _moves(self).dropped

    @cached_property
    def merges(self) -> Bits:
        """For each dot that moves, whether another is already where it lands."""
        keys = keys_of(np.concatenate([staying(self), self.ends]))
        repeated = np.ones(len(keys), bool)
        repeated[np.unique(keys, return_index=True)[1]] = False
        return frozen(repeated[len(staying(self)) :])


@lru_cache(4)
def _moves(crease: Crease) -> Moves:
    if crease.odd:
        return crease.odd
    dots, fold = crease.dots, crease.fold
    starts = frozen(dots[dots[:, fold.dimension] > fold.at])
    return Moves(
        starts, frozen(fold.applied(starts)), frozen(dots[dots[:, fold.dimension] == fold.at])
    )


@lru_cache(_KEPT_EVERY)
def _left_by(crease: Crease) -> Ints:
    if len(crease.starts) or len(crease.dropped):
        return distinct(np.concatenate([staying(crease), crease.ends]))
    return crease.dots


@lru_cache(2)
def order_of(crease: Crease) -> dict[Dot, int]:
    """For each dot that moves, how many have moved once it has."""
    return {(row, col): count for count, (row, col) in enumerate(crease.starts.tolist(), 1)}


@lru_cache(4)
def staying(crease: Crease) -> Ints:
    keys = keys_of(np.concatenate([crease.dots, crease.starts, crease.dropped]))
    return frozen(crease.dots[~np.isin(keys[: len(crease.dots)], keys[len(crease.dots) :])])


class Folding(NamedTuple):
    """The state: the folds begun so far, and the dots and counts that the finished ones leave."""

    sheet: Sheet
    stage: Stage
    extent: Extent
    creases: tuple[Crease, ...] = ()
    counts: tuple[int, ...] = ()  # the first is that of the flat sheet
    letters: tuple[Spelt, ...] = ()

    @property
    def dots(self) -> Ints:
        return self.stage.dots


def after(state: Folding, fact: object) -> Folding:
    match fact:
        case Started():
            return state._replace(stage=Stage(distinct(state.dots)), counts=(fact.dots,))
        case Creased(fold, images, dropped):
            moves = Moves(as_array(images), as_array(images.values()), as_array(dropped))
            crease = Crease(fold, state.extent, state.stage)
            if not all(map(np.array_equal, moves, _moves(crease))):
                crease = replace(crease, odd=moves)
            return state._replace(creases=(*state.creases, crease))
        case Folded():
            crease, extent, since = state.creases[-1], state.extent, state.stage.since + 1
            dots = _left_by(crease)
            stage = Stage(dots) if since == _KEPT_EVERY else Stage(None, crease, since)
            extent = (
                extent_after(extent, crease.fold).joined(Extent.of(dots)) if len(dots) else extent
            )
            return state._replace(stage=stage, extent=extent, counts=(*state.counts, fact.dots))
        case Reading():
            return state._replace(stage=Stage(fact.picture))
        case Spelt():
            return state._replace(letters=(*state.letters, fact))
    return state
