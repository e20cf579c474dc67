"""Whether values of two runs are the same in content. What was not recorded is never unlike."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from solvers.debugger.history.history import History
from solvers.debugger.history.values import Value, is_special, number_of

Pair = tuple[Any, Any]
_NESTED = {tuple, frozenset}
_KEY_DEPTH = 3


class Likeness:
    """Two objects are read only once, since each later write to them is compared in its turn.

    `excused` are pairs that differ by chance, such as two readings of the clock.
    """

    def __init__(self, new: History, old: History) -> None:
        self._new, self._old = new, old
        self.matched: set[tuple[int, int]] = set()
        self.excused: set[Pair] = set()

    def unlike(self, new: Any, old: Any, at: tuple[int, int], afresh: bool = False) -> Pair | None:
        """The first parts of these raw values that differ, at these entries."""
        waiting, read = [(new, old)], set[tuple[int, int]]()
        while waiting:
            new, old = pair = waiting.pop()
            if type(new) not in _NESTED and type(old) not in _NESTED:
                if new != old and (new == new or old == old) and pair not in self.excused:
                    return pair
                continue
            if type(new) is type(old) is tuple and not is_special(new) and not is_special(old):
                inner = _zipped(new, old)
            else:
                numbers = number_of(new), number_of(old)
                if all(numbers) and len(new) == len(old) == 2:
                    if numbers in read or (numbers in self.matched and not afresh):
                        continue
                    read.add(numbers)
                elif numbers in self.matched and new[2:] == old[2:] and not afresh:
                    continue
                elif all(numbers):
                    read.add(numbers)
                inner = _parts(self._new.value(new, at[0]), self._old.value(old, at[1]))
            if inner is None:
                return pair
            waiting += inner
        self.matched |= read
        return None


def _is_plain(items: Iterable[Any]) -> bool:
    return not any(item is ... or (type(item) in _NESTED and not _is_plain(item)) for item in items)


def _zipped(new: Any, old: Any) -> Iterable[Pair] | None:
    if len(new) != len(old):
        return None
    is_flat = _NESTED.isdisjoint(map(type, new))
    return () if is_flat and new == old else zip(new, old, strict=True)


def _is_unknown(value: Value) -> bool:
    if content := value.content:
        return content.is_loose or content.kind == "opaque"
    return is_special(value.raw) and len(value.raw) <= 2 and not _is_range(value.raw)


def _is_range(raw: Any) -> bool:
    return is_special(raw) and len(raw) == 2 and str(raw[1]).startswith("range(")


def _parts(new: Value, old: Value) -> Iterable[Pair] | None:
    """The parts that are still to be compared, or None if the two already differ."""
    if _is_unknown(new) or _is_unknown(old):
        return ()
    if _is_range(new.raw) or _is_range(old.raw):
        return None if _is_range(new.raw) == _is_range(old.raw) and new.raw != old.raw else ()
    if (mine := new.sequence) is not None and (theirs := old.sequence) is not None:
        return _zipped(mine, theirs)
    if (mine := new.elements) is not None and (theirs := old.elements) is not None:
        return () if _have_same_keys(new, mine, old, theirs) else None
    if (ours := new.mapping) is not None and (others := old.mapping) is not None:
        if _is_plain(ours):
            is_same = ours.keys() == others.keys()
            return _zipped([*ours.values()], [others[key] for key in ours]) if is_same else None
        return () if _have_same_keys(new, ours, old, others) else None
    if (ours := new.fields) is not None and (others := old.fields) is not None:
        if len(ours) == len(others) and ours.keys() != others.keys():  # one is renamed
            return _zipped([*ours.values()], [*others.values()])
        return [(ours[name], others[name]) for name in ours if name in others]
    if (array := new.array) is not None and (former := old.array) is not None:
        has_nan = array.dtype.kind == former.dtype.kind == "f"
        return () if np.array_equal(array, former, equal_nan=has_nan) else None
    if (content := new.content) and (before := old.content) and content.kind == before.kind:
        return () if content.items == before.items else None
    return None


def _have_same_keys(new: Value, mine: Iterable[Any], old: Value, theirs: Iterable[Any]) -> bool:
    if _is_plain(mine):
        return set(mine) == set(theirs)
    ours, others = (
        Counter(_essence(value.inner(raw), _KEY_DEPTH) for raw in raws)
        for value, raws in ((new, mine), (old, theirs))
    )
    return ours == others


def _essence(value: Value, depth: int) -> Hashable:
    """Enough to tell a set's members apart. An object's own containers may be out of date."""
    if type(value.raw) not in _NESTED:
        return value.raw  # type: ignore[no-any-return]
    if not depth or (value.number and value.fields is None) or value.is_loose:
        return None
    parts = [_essence(member, depth - 1) for _, member in value.members()]
    return frozenset(parts) if type(value.raw) is frozenset else tuple(parts)
