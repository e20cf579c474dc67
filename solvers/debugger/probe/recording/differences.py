"""Find the little that a change did to a large sequence, so that it need not be copied whole."""

from __future__ import annotations

from _operator import is_not
from itertools import compress, count, islice

from ....grids.introspection import attributes
from ..events import SPLICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..encode import Encoder, Tracked

LARGE = 64  # items; anything smaller is just copied
_LARGE_BYTES = 4096
_MOST_STRETCHES = 32  # more than the levels of any heap
_NEAR = 64  # bytes between two changes that make one stretch
_ITEMS_A_WRITE, _BYTES_A_WRITE = 100, 8192  # that take as long to compare as one write to record


def state_of(tracked: Tracked) -> Any:
    """Return an array's bytes, or a list of all that it holds: for a dict, keys and then values."""
    held, base = tracked.held, tracked.base
    if base == "array":
        return [*held.flat] if held.dtype.hasobject else held.ravel("K").tobytes()
    if base is object:
        return [part for field in attributes(held) for part in field]
    if base is dict or base == "module":
        return [*dict.keys(held), *dict.values(held)]
    return list.copy(held) if base is list else [*base.__iter__(held)]


def is_same(before: Any, after: Any) -> bool:
    if type(before) is bytes:
        return bool(before == after)
    return len(before) == len(after) and not any(map(is_not, before, after))


def snapshot(tracked: Tracked) -> Any:
    """Return its state, if a change to it is better recorded as a difference than as a copy."""
    return state_of(tracked) if tracked.base == "module" or _is_large(tracked) else None


def _is_large(tracked: Tracked) -> bool:
    held = tracked.held
    if tracked.base is list:
        return list.__len__(held) > LARGE
    return tracked.base == "array" and held.nbytes > _LARGE_BYTES and not held.dtype.hasobject


def difference(encoder: Encoder, tracked: Tracked, before: Any) -> tuple[Any, ...] | None:
    """Return the write that makes the earlier state what the object is now, if that is small."""
    if before is None or not _is_large(tracked):
        return None
    is_list = tracked.base is list
    after = list.copy(tracked.held) if is_list else _bytes_of(tracked.held)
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
    places = (after != memoryview(before)).nonzero()[0]
    if not len(places):
        return []
    ends = (places[1:] - places[:-1] > _NEAR).nonzero()[0]
    if len(ends) * _NEAR * 4 > len(after):
        return None
    starts = [int(places[0]), *places[ends + 1].tolist()]
    stops = [*(places[ends] + 1).tolist(), int(places[-1]) + 1]
    return [(start, stop, after[start:stop]) for start, stop in zip(starts, stops)]
