"""Find the little that a change did to a large sequence, so that it need not be copied whole."""

from __future__ import annotations

from _operator import is_not
from itertools import compress, count, islice

from .events import SPLICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .encode import Encoder, Known

LARGE = 64  # items; anything smaller is just copied
_LARGE_BYTES = 4096
_MOST_STRETCHES = 32  # more than the levels of any heap
_NEAR = 64  # bytes between two changes that make one stretch
_ITEMS_A_WRITE, _BYTES_A_WRITE = 100, 8192  # that take as long to compare as one write to record


def snapshot(known: Known) -> Any:
    """What `difference` will need, or None if it could not tell."""
    held = known.held
    if known.base is list and list.__len__(held) > LARGE:
        return list.copy(held)
    if known.base == "array" and held.nbytes > _LARGE_BYTES and not held.dtype.hasobject:
        return _bytes_of(held).copy()
    return None


def difference(encoder: Encoder, known: Known, before: Any) -> tuple[Any, ...] | None:
    """The write that makes the snapshot what the object is now, if that is small."""
    if before is None:
        return None
    is_list = known.base is list
    after = list.copy(known.held) if is_list else _bytes_of(known.held)
    encoder.cost += len(after) // (_ITEMS_A_WRITE if is_list else _BYTES_A_WRITE)
    stretches = _of_lists(before, after) if is_list else _of_bytes(before, after)
    if stretches is None or 4 * sum(len(items) for *_, items in stretches) > len(after):
        return None
    encode = encoder.items if is_list else encoder.memory
    return SPLICE, *[(start, stop, encode(items)) for start, stop, items in stretches]


def _bytes_of(array: Any) -> Any:
    return array.ravel("K").view("u1")


def _of_lists(before: list[Any], after: list[Any]) -> list[tuple[int, int, Any]]:
    shorter = min(len(before), len(after))
    places = list(islice(compress(count(), map(is_not, before, after)), _MOST_STRETCHES))
    if len(places) < _MOST_STRETCHES:
        stretches = [(place, place + 1, after[place : place + 1]) for place in places]
        return [*stretches, (shorter, len(before), after[shorter:])]
    start, from_the_end = places[0], map(is_not, reversed(before), reversed(after))
    kept = min(next(compress(count(), from_the_end), shorter), shorter - start)
    return [(start, len(before) - kept, after[start : len(after) - kept])]


def _of_bytes(before: Any, after: Any) -> list[tuple[int, int, Any]] | None:
    if len(before) != len(after):
        return None
    places = (before != after).nonzero()[0]
    if not len(places):
        return []
    ends = (places[1:] - places[:-1] > _NEAR).nonzero()[0]
    if len(ends) * _NEAR * 4 > len(after):
        return None
    starts = [int(places[0]), *places[ends + 1].tolist()]
    stops = [*(places[ends] + 1).tolist(), int(places[-1]) + 1]
    return [(start, stop, after[start:stop]) for start, stop in zip(starts, stops)]
