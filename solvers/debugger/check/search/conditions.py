"""Find when a program fails: the simplest rule on one or two features, tested on fresh inputs.

The method follows Alhazen (Kampmann and others, 2020).
"""

from collections.abc import Sequence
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


class Clause(NamedTuple):
    """The statement that a feature has one of these `values`, and none of the `rest`."""

    feature: Feature
    values: tuple[str, ...]
    rest: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.feature.denial and len(self.rest) == 1:
            return self.feature.denial.format(*self.rest)
        return self.feature.phrase.format(listed(self.values, last="or"))


class FailureRule(NamedTuple):
    """It holds of an input if one piece of that meets all the `clauses`, or with "or"
    any of them.
    """

    clauses: tuple[Clause, ...]
    joint: str = "and"

    def holds(self, pieces: Input) -> bool:
        meets = all if self.joint == "and" else any
        return any(meets(it.get(f) in values for f, values, _ in self.clauses) for it in pieces)

    def __str__(self) -> str:
        return f", {self.joint} ".join(map(str, self.clauses))


class Counts(NamedTuple):
    """Of the inputs `tried`, so many `failed`."""

    failed: int
    tried: int

    @property
    def share(self) -> float:
        return self.failed / max(self.tried, 1)

    def __str__(self) -> str:
        return f"{self.failed} of {self.tried}"


def simplest_rule(
    inputs: Sequence[Input], failed: Sequence[bool], own: Input
) -> FailureRule | None:
    """Return the rule that best tells failures from passes for its length, and holds of `own`."""
    if all(failed) or not any(failed):
        return None
    every = [*inputs, own]
    pieces = [piece for it in every for piece in it]
    starts, fails = np.cumsum([0, *map(len, every[:-1])]), np.array(failed)

    def by_input(mask: Bits) -> Bits:
        return np.logical_or.reduceat(mask, starts)

    def mask_of(clause: Clause) -> Bits:
        return np.array([it.get(clause.feature) in clause.values for it in pieces])

    values: dict[Feature, dict[str, None]] = {}
    for piece in pieces:
        for feature, value in piece.items():
            values.setdefault(feature, {})[value] = None
    clauses = [Clause(feature, (value,)) for feature in values for value in values[feature]]
    costs = dict.fromkeys(clauses, log(len(clauses)))
    for feature, seen in values.items():
        alone = {value: by_input(mask_of(Clause(feature, (value,))))[:-1] for value in seen}
        failing = sorted(
            v for v, has in alone.items() if has.any() and fails[has].mean() > fails.mean()
        )
        if 1 < len(failing) < len(seen):
            rest = tuple(it for it in seen if it not in failing)
            choice = (len(seen) - 2) * log(2) / 2  # what it costs to say which values
            costs[Clause(feature, tuple(failing), rest)] = log(len(clauses)) + choice
    masks = {clause: mask_of(clause) for clause in costs}

    def worth(mask: Bits, *clauses: Clause) -> float:
        return _gain(by_input(mask)[:-1], fails) - sum(costs[it] for it in clauses)

    singly = {clause: worth(mask, clause) for clause, mask in masks.items()}
    worths = {FailureRule((it,)): singly[it] for it in masks if by_input(masks[it])[-1]}
    for one, other in combinations(masks, 2):
        for joint, mask in (("and", masks[one] & masks[other]), ("or", masks[one] | masks[other])):
            # A clause must earn its place, and not just make the rule hold of the user's input.
            least = max(singly[one], singly[other])
            if by_input(mask)[-1] and (both := worth(mask, one, other)) > least:
                worths[FailureRule((one, other), joint)] = both
    best = max(worths, key=lambda it: round(worths[it], 9), default=None)
    return best if best and worths[best] > 0 else None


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
