"""The one way to align two runs: give each step a key, and pair the steps whose keys are equal.

A known mistake is keyed by what each step is about, printed grids by their order, and a program's
steps by their place in its calls and loops.
"""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


def align(keys: NDArray[Any], other_keys: NDArray[Any]) -> Indices:
    """Return, for each key, the index of its counterpart among the other keys, or -1.

    The nth occurrence of a key is paired with the nth in the other run. The key 0 is never paired.
    """
    order = np.argsort(other_keys, kind="stable")
    in_order = other_keys[order]
    places = in_order.searchsorted(keys) + occurrence_numbers(keys)
    is_paired = (keys != 0) & (places < in_order.searchsorted(keys, "right"))
    counterparts = np.full(len(keys), -1, np.intp)
    counterparts[is_paired] = order[places[is_paired]]
    return counterparts


def align_by_identity(identities: Iterable[Hashable], others: Iterable[Hashable]) -> Indices:
    """Do as `align`, for keys of any type. The key None is never paired."""
    codes: dict[Hashable, int] = {None: 0}
    keys, other_keys = (
        np.array([codes.setdefault(identity, len(codes)) for identity in run], np.intp)
        for run in (identities, others)
    )
    return align(keys, other_keys)


def nearest(counterparts: Indices) -> Indices:
    """Return each step's counterpart, or else that of the latest step before it that has one."""
    steps = np.arange(len(counterparts))
    latest = np.maximum.accumulate(np.where(counterparts >= 0, steps, 0))
    return np.asarray(counterparts[latest].clip(min=0))


def occurrence_numbers(keys: NDArray[Any]) -> Indices:
    """Return, for each key, how many equal keys come before it."""
    order, places = np.argsort(keys, kind="stable"), np.arange(len(keys))
    starts_group = np.append(True, np.diff(keys[order]) != 0)[: len(keys)]
    numbers = np.empty(len(keys), np.intp)
    numbers[order] = places - np.maximum.accumulate(places * starts_group)
    return numbers
