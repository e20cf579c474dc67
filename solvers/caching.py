"""Caches that may hold parts of a recorded run, and so are emptied when it is replaced."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []


def run_cache(size: int) -> Callable[[Function], Function]:
    """Return a decorator like `lru_cache`, whose cache `clear_run_caches` empties."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(size)(function)
        _clearers.append(cached.cache_clear)
        return cast(Function, cached)

    return decorate


def clear_run_caches() -> None:
    for clear in _clearers:
        clear()
