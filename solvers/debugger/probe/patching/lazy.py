"""Read what iterators and generators give, without advancing them or keeping their items."""

from __future__ import annotations

from types import GeneratorType

from .forms import IntPair, Numbers, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_FORWARDS = tuple(type(iter(items)) for items in ([0], (0,), "#", "█"))
_BACKWARDS: tuple[type, ...] = (reversed, type(reversed([])))
ITERABLE = (GeneratorType, list, tuple, set, zip, map, *_FORWARDS, *_BACKWARDS)


class Delegate(map):  # type: ignore[type-arg]
    """An iterator for `yield from`, which maps the items and passes on send, throw and close."""

    _iterator: Iterator[Any]

    def __new__(cls, function: Callable[[Any], Any], iterator: Iterator[Any]) -> Delegate:
        delegate = super().__new__(cls, function, iterator)
        delegate._iterator = iterator
        return delegate

    def __getattr__(self, name: str) -> Any:
        return getattr(self._iterator, name)


def peeked(value: Any, is_outermost: bool = True) -> list[Any] | None:
    """Return the items that are left in `reversed(rows)` or `zip(*rows)`; for any other value,
    None.
    """
    kind = type(value)
    if kind is zip and is_outermost:
        parts: list[Any] = [peeked(part, False) for part in value.__reduce__()[1]]
        return None if any(part is None for part in parts) else list(zip(*parts))
    if kind not in _BACKWARDS and kind not in _FORWARDS:
        return None
    _, (source,), *position = value.__reduce__()
    if type(source) not in (list, tuple, str) or not position or position[0] < 0:
        return None
    return list(source[position[0] :: -1 if kind in _BACKWARDS else 1])


def plain_copy(item: Any) -> Any:
    """Return a value with the same form as a yielded cell, row or point, and none of
    its objects.
    """
    form = read(item)
    if type(form) in (IntPair, Numbers):
        return tuple(form)
    return str(form) if isinstance(form, str) else form if isinstance(form, int) else None
