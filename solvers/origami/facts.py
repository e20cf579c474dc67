"""The facts that the origami solver yields, and the state that they build up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Bits, Ints, frozen
from solvers.grids.points import Extent, as_array, distinct, keys_of
from solvers.origami.model import Dot, Fold, Sheet, extent_after

_STORED_EVERY = 16  # folds


class Started(NamedTuple):
    """The solver has started, with this many distinct dots."""

    dots: int


class Creased(NamedTuple):
    """A fold has begun: it is known where each dot will go, but none has moved."""

    fold: Fold
    images: Mapping[Dot, Dot]  # where each dot that moves will land, in reading order
    dropped: tuple[Dot, ...]  # the dots that lie on the crease


class Moved(NamedTuple):
    """One dot has moved to its image. It `merged` if another was there already."""

    dot: Dot
    image: Dot
    merged: bool


class Folded(NamedTuple):
    """A fold is complete, and leaves this many dots."""

    dots: int
    is_part1: bool


class ReadingStarted(NamedTuple):
    """Every fold is made. The `picture` is the dots that are left, which may not be letters."""

    picture: Ints
    legible: bool


class LetterRead(NamedTuple):
    """The letter with this top left corner was read as `char`, which is "?" if it is unknown."""

    char: str
    row: int
    col: int


class Finished(NamedTuple):
    """The answers, with the fold that part 1 counted and the dots that each fold dropped."""

    counted: Fold
    part1: int
    part2: str | int | None
    picture: Ints
    losses: Sequence[tuple[Fold, tuple[Dot, ...]]]


@dataclass(frozen=True, eq=False)
class LazyDots:
    """The dots between two folds: `stored`, or else recomputed from the crease that left them.

    Few are stored, so that memory does not grow as dots times folds.
    """

    stored: Ints | None
    crease: "Crease | None" = None
    folds_since_stored: int = 0

    @property
    def dots(self) -> Ints:
        return _dots_after(self.crease) if self.stored is None else self.stored


class DotMoves(NamedTuple):
    """What one fold does: each dot in `starts` goes to the same index in `ends`."""

    starts: Ints
    ends: Ints
    dropped: Ints


@dataclass(frozen=True, eq=False)
class Crease:
    """One fold, with the sheet's extent and dots before it, and the moves that it makes."""

    fold: Fold
    extent: Extent
    before: LazyDots
    #: A correct fold's moves are recomputed on demand. Only a replayed mistake's are stored.
    faulty_moves: DotMoves | None = None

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
def _moves(crease: Crease) -> DotMoves:
    if crease.faulty_moves:
        return crease.faulty_moves
    dots, fold = crease.dots, crease.fold
    starts = frozen(dots[dots[:, fold.dimension] > fold.at])
    return DotMoves(
        starts, frozen(fold.applied(starts)), frozen(dots[dots[:, fold.dimension] == fold.at])
    )


@lru_cache(_STORED_EVERY)
def _dots_after(crease: Crease) -> Ints:
    if len(crease.starts) or len(crease.dropped):
        return distinct(np.concatenate([staying(crease), crease.ends]))
    return crease.dots


@lru_cache(2)
def order_of(crease: Crease) -> dict[Dot, int]:
    """Return each moving dot's place in the order of moves, counting from 1."""
    return {(row, col): count for count, (row, col) in enumerate(crease.starts.tolist(), 1)}


@lru_cache(4)
def staying(crease: Crease) -> Ints:
    """Return the dots that the fold neither moves nor drops."""
    keys = keys_of(np.concatenate([crease.dots, crease.starts, crease.dropped]))
    return frozen(crease.dots[~np.isin(keys[: len(crease.dots)], keys[len(crease.dots) :])])


class Folding(NamedTuple):
    """The state at one step: the folds begun so far, and what the completed ones have left."""

    sheet: Sheet
    lazy_dots: LazyDots
    extent: Extent
    creases: tuple[Crease, ...] = ()
    counts: tuple[int, ...] = ()  # of the dots at the start, and after each completed fold
    letters: tuple[LetterRead, ...] = ()

    @property
    def dots(self) -> Ints:
        return self.lazy_dots.dots


def after(state: Folding, fact: object) -> Folding:
    """Return the state after a fact."""
    match fact:
        case Started():
            return state._replace(lazy_dots=LazyDots(distinct(state.dots)), counts=(fact.dots,))
        case Creased(fold, images, dropped):
            moves = DotMoves(as_array(images), as_array(images.values()), as_array(dropped))
            crease = Crease(fold, state.extent, state.lazy_dots)
            if not all(map(np.array_equal, moves, _moves(crease))):
                crease = replace(crease, faulty_moves=moves)
            return state._replace(creases=(*state.creases, crease))
        case Folded():
            return _after_fold(state, fact)
        case ReadingStarted():
            return state._replace(lazy_dots=LazyDots(fact.picture))
        case LetterRead():
            return state._replace(letters=(*state.letters, fact))
    return state


def _after_fold(state: Folding, fact: Folded) -> Folding:
    crease, extent = state.creases[-1], state.extent
    dots, folds = _dots_after(crease), state.lazy_dots.folds_since_stored + 1
    lazy_dots = LazyDots(dots) if folds == _STORED_EVERY else LazyDots(None, crease, folds)
    if len(dots):  # a faulty fold may put some outside the sheet
        extent = extent_after(extent, crease.fold).joined(Extent.of(dots))
    return state._replace(lazy_dots=lazy_dots, extent=extent, counts=(*state.counts, fact.dots))
