"""A sequence whose items are each made when they are first asked for."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

Item = TypeVar("Item")


class OnDemand(Sequence[Item]):
    def __init__(self, make: Callable[[int], Item], length: int) -> None:
        self._make, self._indices = cache(make), range(length)

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._indices[index]
        return [*map(self._make, chosen)] if isinstance(chosen, range) else self._make(chosen)
