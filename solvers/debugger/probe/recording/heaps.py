"""Record a push or a pop as itself, since comparing a whole heap each time would be too slow."""

from __future__ import annotations

from _heapq import heappush

from ....grids.introspection import base_of, identity
from ..encode import SHORT
from ..events import POP_LEAST, PUSH
from .proxies import perform

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..encode import Tracked
    from .journal import Journal


def heap_call(
    journal: Journal, site: int, frame: int, function: Any, /, *args: Any, **options: Any
) -> Any:
    tracked = journal.encoder.tracked.get(identity(args[0])) if args else None
    if tracked is None or tracked.base is not list or options:
        return function(*args, **options)
    if not journal.budget.gates[site]:
        tracked.is_ordered_alike = None
        journal.leave_out(tracked)
        return function(*args)
    journal.budget.has_written[site] = True
    if not _is_ordered_alike(tracked, args[1:]):
        return perform((journal, site, frame, tracked, tracked.held), function, *args)
    try:
        result = function(*args)
    except TypeError:  # items that cannot be ordered, one of which may have moved
        journal.changed(site, frame, tracked)
        raise
    write = (PUSH, journal.encode(args[1])) if function is heappush else (POP_LEAST,)
    journal.add(site, frame, tracked.number, write)
    return result


def _is_ordered_alike(tracked: Tracked, pushed: tuple[Any, ...]) -> bool:
    """Return whether the same push or pop on the heap's copy would leave that in the same order."""
    if type(tracked.held) is not list or tracked.is_ordered_alike is False:
        return False
    # Those that were there from the first are looked at once, and later ones as they come.
    unchecked = pushed if tracked.is_ordered_alike else (*tracked.held, *pushed)
    tracked.is_ordered_alike = all(map(_is_its_own_copy, unchecked))
    return tracked.is_ordered_alike


def _is_its_own_copy(item: Any) -> bool:
    kind = type(item)
    if kind is tuple:
        return len(item) <= SHORT and all(map(_is_its_own_copy, item))
    return kind is int or kind is str or kind is float or kind is bool or base_of(kind) == "scalar"
