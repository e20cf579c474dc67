"""A lazy sequence."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

Item = TypeVar("Item")


class OnDemand(Sequence[Item]):
    """A sequence that calls `make(index)` when an item is read, and caches the `kept` latest."""

    def __init__(self, make: Callable[[int], Item], length: int, kept: int = 20_000) -> None:
        self._make, self._indices = lru_cache(kept)(make), range(length)

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._indices[index]
        return [*map(self._make, chosen)] if isinstance(chosen, range) else self._make(chosen)
