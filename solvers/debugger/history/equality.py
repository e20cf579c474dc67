"""Compare the values of two runs by their content. What was not recorded is never unequal."""

from collections import Counter
from collections.abc import Hashable, Iterable
from operator import ne
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.history.history import Entries, History
from solvers.debugger.history.values import Value, is_tagged, number_of

_RawPair = tuple[Any, Any]

_NESTED = {tuple, frozenset}
_KEY_DEPTH = 3


class ValueComparer:
    """Compares a new run's values with an old run's, as the two runs are gone through in order.

    Two objects are read only when they first meet, since each later write to them is compared too.
    """

    def __init__(self, new: History, old: History) -> None:
        self._new, self._old = new, old
        #: The numbers of a new and an old object that have been found equal.
        self.matched: set[tuple[int, int]] = set()
        #: Pairs of atoms that differ only by chance, such as two readings of the clock.
        self.excused: set[tuple[Any, Any]] = set()

    def encodings_differ(self, entries: Entries, old_entries: Entries) -> NDArray[np.bool_]:
        """Return, quickly, for which pairs of entries the journals do not have the same data."""
        written = map(self._new.log.written.__getitem__, entries.tolist())
        former = map(self._old.log.written.__getitem__, old_entries.tolist())
        return np.fromiter(map(ne, written, former), bool, len(entries))

    def is_same_write(self, entry: int, old_entry: int) -> bool:
        """Return whether two entries do the same to two objects that were equal."""
        new, old = self._new, self._old
        targets = new.log.target.item(entry), old.log.target.item(old_entry)
        write = new.value(new.log.written[entry], entry)
        former = old.value(old.log.written[old_entry], old_entry)
        return targets in self.matched and not self.first_unequal(write, former)

    def first_unequal(self, new: Value, old: Value, afresh: bool = False) -> tuple[Any, Any] | None:
        """Return None if the values are equal, or else the `atom`s of the first parts that differ.

        With `afresh`, objects are read again even if they were equal before.
        """
        waiting, read = [(new.raw, old.raw)], set[tuple[int, int]]()
        while waiting:
            one, other = pair = waiting.pop()
            if type(one) not in _NESTED and type(other) not in _NESTED:
                are_both_nan = one != one and other != other
                if one != other and not are_both_nan and pair not in self.excused:
                    return pair
                continue
            if type(one) is type(other) is tuple and not is_tagged(one) and not is_tagged(other):
                inner = _zipped(one, other)
            else:
                numbers = number_of(one), number_of(other)
                is_same_view = one[2:] == other[2:] if all(numbers) else False
                if is_same_view and numbers in self.matched and not afresh:
                    continue
                if numbers in read and len(one) == len(other) == 2:  # a cycle, and no array's view
                    continue
                if all(numbers):
                    read.add(numbers)
                inner = _parts(new.inner(one), old.inner(other))
            if inner is None:
                return new.inner(one).atom, old.inner(other).atom
            waiting += inner
        self.matched |= read
        return None


def is_hashed_by_chance(key: Value) -> bool:
    """Return whether a key's hash, and so its place in a set, may vary from run to run."""
    if key.kind == "atom":
        return key.atom is None or isinstance(key.atom, str | bytes)
    return is_tagged(key.raw) or any(map(is_hashed_by_chance, key.items()))


def _is_plain(items: Iterable[Any]) -> bool:
    return not any(item is ... or (type(item) in _NESTED and not _is_plain(item)) for item in items)


def _zipped(new: Any, old: Any) -> Iterable[_RawPair] | None:
    if len(new) != len(old):
        return None
    is_flat = _NESTED.isdisjoint(map(type, new))
    return () if is_flat and new == old else zip(new, old, strict=True)


def _is_range(value: Value) -> bool:
    return value.kind == "unknown" and value.text.startswith("range(")


def _parts(new: Value, old: Value) -> Iterable[_RawPair] | None:
    """Return the parts that are still to be compared, or None if the two already differ."""
    if _is_range(new) and _is_range(old):
        return () if new.raw == old.raw else None
    kinds = {new.kind, old.kind}
    if "unknown" in kinds or new.is_stale or old.is_stale:
        return ()
    members, former = new.raw_members(), old.raw_members()
    if kinds <= {"list", "tuple"}:
        return _zipped(members, former)
    if kinds == {"dict"} and _is_plain(members):
        if members.keys() != former.keys():
            return None
        return _zipped([*members.values()], [former[key] for key in members])
    if kinds in ({"set"}, {"dict"}):
        return () if _have_same_keys(new, old) else None
    if kinds <= {"object", "record"}:
        if len(members) == len(former) and members.keys() != former.keys():  # one is renamed
            return _zipped([*members.values()], [*former.values()])
        return [(members[name], former[name]) for name in members if name in former]
    if (array := new.array) is not None and (old_array := old.array) is not None:
        has_nan = array.dtype.kind == old_array.dtype.kind == "f"
        return () if np.array_equal(array, old_array, equal_nan=has_nan) else None
    return None


def _have_same_keys(new: Value, old: Value) -> bool:
    if _is_plain(new.raw_members()):
        return set(new.raw_members()) == set(old.raw_members())
    keys, former = (Counter(_summary(key, _KEY_DEPTH) for key in it.items()) for it in (new, old))
    return keys == former


def _summary(value: Value, depth: int) -> Hashable:
    """Return enough of a key to tell it from others. An object's containers may be out of date."""
    if value.kind == "atom":
        return value.identity
    if not depth or (value.number and value.kind != "object") or value.is_stale:
        return None
    parts = [_summary(member, depth - 1) for _, member in value.members()]
    return frozenset(parts) if value.kind == "set" else tuple(parts)
