"""Record a push or a pop as itself, since comparing a whole heap each time would be too slow."""

from __future__ import annotations

from _heapq import heappush

from .encode import SHORT
from .events import POP_LEAST, PUSH
from .stand_ins import perform
from .values import identity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .encode import Known
    from .journal import Journal


def heap_call(
    journal: Journal, site: int, frame: int, function: Any, /, *args: Any, **options: Any
) -> Any:
    known = journal.encoder.known.get(identity(args[0])) if args else None
    if known is None or known.base is not list or options:
        return function(*args, **options)
    if not journal.budget.gates[site]:
        known.is_ordered_alike = None
        journal.leave_out(known)
        return function(*args)
    journal.budget.has_written[site] = True
    if not _is_ordered_alike(known, args[1:]):
        return perform((journal, site, frame, known, known.held), function, *args)
    try:
        result = function(*args)
    except TypeError:  # items that cannot be ordered, one of which may have moved
        journal.changed(site, frame, known)
        raise
    write = (PUSH, *args[1:]) if function is heappush else (POP_LEAST,)
    journal.add(site, frame, known.number, write)
    return result


def _is_ordered_alike(known: Known, pushed: tuple[Any, ...]) -> bool:
    """Whether the same push or pop on the heap's copy would leave that in the same order."""
    if type(known.held) is not list or known.is_ordered_alike is False:
        return False
    # Those that were there from the first are looked at once, and later ones as they come.
    unchecked = pushed if known.is_ordered_alike else (*known.held, *pushed)
    known.is_ordered_alike = all(map(_is_its_own_copy, unchecked))
    return known.is_ordered_alike


def _is_its_own_copy(item: Any) -> bool:
    kind = type(item)
    if kind is tuple:
        return len(item) <= SHORT and all(map(_is_its_own_copy, item))
    return kind is int or kind is str or kind is float or kind is bool
