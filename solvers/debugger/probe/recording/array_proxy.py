"""The proxy for a numpy array."""

from __future__ import annotations

from ....grids.introspection import base_of
from ..encode import offset_in
from ..events import (
    SET_BYTES,
)
from .proxies import OperandProxy, Proxy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ArrayProxy(Proxy):
    """Records a write to one cell as its bytes, and any other write by its result."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        journal, site, frame, tracked, held = self
        value = held[key]
        is_view = type(value) is type(held) and value.base is tracked.held
        return OperandProxy((journal, site, frame, tracked, value)) if is_view else value

    def __setitem__(self, key: Any, value: Any) -> None:
        journal, site, frame, tracked, held = self
        place = key if type(key) is tuple else (key,)
        is_cell = len(place) == held.ndim and not held.dtype.hasobject
        if not is_cell or not all(map(_is_int, place)):
            if type(value) is type(held) and _is_same_view(held, place, value):
                held[key] = value  # after `+=` on it, which has been noted
            else:
                Proxy.__setitem__(self, key, value)
            return
        held[key] = value
        offset = offset_in(tracked.held, held)
        for index, size, stride in zip(place, held.shape, held.strides):
            offset += int(index) % size * stride
        data = held[key].tobytes().ljust(held.itemsize, b"\0")
        journal.add(site, frame, tracked.number, (SET_BYTES, offset, data))


def _is_int(value: Any) -> bool:
    return type(value) is int or (base_of(type(value)) == "scalar" and value.dtype.kind in "iu")


def _is_same_view(array: Any, place: tuple[Any, ...], value: Any) -> bool:
    if value.base is None or not all(type(part) is slice or _is_int(part) for part in place):
        return False
    return bool(array[place].__array_interface__ == value.__array_interface__)
