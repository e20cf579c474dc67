"""Find when a program fails: the simplest rule on one or two features, tested on fresh inputs.

The method follows Alhazen (Kampmann and others, 2020).
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb, log
from typing import NamedTuple

import numpy as np

from solvers.debugger.check.traits import Feature, Features
from solvers.grids.arrays import Bits
from solvers.words import listed

Input = Sequence[Features]  # those of each of its pieces

_ENOUGH = 5  # fresh failures that a rule must foretell
_CHANCE = 0.002  # the most often that a rule with no bearing on the failure may pass


class Term(NamedTuple):
    """The statement that a feature has one of these `values`, and none of the `rest`."""

    feature: Feature
    values: tuple[str, ...]
    rest: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.feature.denial and len(self.rest) == 1:
            return self.feature.denial.format(*self.rest)
        return self.feature.phrase.format(listed(self.values, last="or"))


class Rule(NamedTuple):
    """It holds of an input if one piece of that meets all the `terms`, or with "or" any of them."""

    terms: tuple[Term, ...]
    joint: str = "and"

    def holds(self, pieces: Input) -> bool:
        meets = all if self.joint == "and" else any
        return any(meets(it.get(f) in values for f, values, _ in self.terms) for it in pieces)

    def __str__(self) -> str:
        return f", {self.joint} ".join(map(str, self.terms))


class Counts(NamedTuple):
    """Of the inputs `tried`, so many `failed`."""

    failed: int
    tried: int

    @property
    def share(self) -> float:
        return self.failed / max(self.tried, 1)

    def __str__(self) -> str:
        return f"{self.failed} of {self.tried}"


def simplest_rule(inputs: Sequence[Input], failed: Sequence[bool], own: Input) -> Rule | None:
    """Return the rule that best tells failures from passes for its length, and holds of `own`."""
    if all(failed) or not any(failed):
        return None
    every = [*inputs, own]
    pieces = [piece for it in every for piece in it]
    starts, fails = np.cumsum([0, *map(len, every[:-1])]), np.array(failed)

    def by_input(mask: Bits) -> Bits:
        return np.logical_or.reduceat(mask, starts)

    def mask_of(term: Term) -> Bits:
        return np.array([it.get(term.feature) in term.values for it in pieces])

    values: dict[Feature, dict[str, None]] = {}
    for piece in pieces:
        for feature, value in piece.items():
            values.setdefault(feature, {})[value] = None
    terms = [Term(feature, (value,)) for feature in values for value in values[feature]]
    costs = dict.fromkeys(terms, log(len(terms)))
    for feature, seen in values.items():
        alone = {value: by_input(mask_of(Term(feature, (value,))))[:-1] for value in seen}
        failing = sorted(
            v for v, has in alone.items() if has.any() and fails[has].mean() > fails.mean()
        )
        if 1 < len(failing) < len(seen):
            rest = tuple(it for it in seen if it not in failing)
            choice = (len(seen) - 2) * log(2) / 2  # what it costs to say which values
            costs[Term(feature, tuple(failing), rest)] = log(len(terms)) + choice
    masks = {term: mask_of(term) for term in costs}

    def candidates() -> Iterator[tuple[Rule, Bits]]:
        yield from ((Rule((term,)), mask) for term, mask in masks.items())
        for (one, mask), (other, other_mask) in combinations(masks.items(), 2):
            yield Rule((one, other)), mask & other_mask
            yield Rule((one, other), "or"), mask | other_mask

    best, most = None, 0.0
    for rule, mask in candidates():
        if (holds := by_input(mask))[-1]:
            worth = _gain(holds[:-1], fails) - sum(costs[term] for term in rule.terms)
            best, most = (rule, worth) if worth > most + 1e-9 else (best, most)
    return best


def _gain(holds: Bits, fails: Bits) -> float:
    """Return how much likelier the failures are, in nats, to one who knows where a rule holds."""
    total = Counts(int(fails.sum()), len(fails))
    matching = Counts(int(np.count_nonzero(holds & fails)), int(np.count_nonzero(holds)))
    others = Counts(total.failed - matching.failed, total.tried - matching.tried)
    if matching.share <= others.share:
        return 0
    return _log_likelihood(matching) + _log_likelihood(others) - _log_likelihood(total)


def _log_likelihood(counts: Counts) -> float:
    sides = counts.failed, counts.tried - counts.failed
    return sum(n * log(n / counts.tried) for n in sides if n)


def is_borne_out(matching: Counts, others: Counts) -> bool:
    """Return whether a rule is nearly exact, or exact one way round, and that is beyond chance."""
    is_telling = (
        (matching.share >= 0.9 and others.share <= 0.1)
        or (others.failed == 0 and matching.share >= 0.4)
        or (matching.share == 1 and others.share <= 0.3)
    )
    # Fisher's exact test: how often a random choice of as many inputs has as many failures.
    failed, tried = matching.failed + others.failed, matching.tried + others.tried
    ways = sum(
        comb(failed, n) * comb(tried - failed, matching.tried - n)
        for n in range(matching.failed, matching.tried + 1)
    )
    return (
        is_telling and matching.failed >= _ENOUGH and ways <= _CHANCE * comb(tried, matching.tried)
    )
