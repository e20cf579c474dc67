"""The patterns as the probe needs them. A search for mirrors builds up no state to compare."""

from collections.abc import Sequence
from typing import Any

from solvers.debugger.running.run import Event
from solvers.mirrors.model import Valley


def world_of(valley: Valley) -> tuple[Any, ...]:
    return len(valley.patterns), valley.smudges


def progress_in(valley: Valley, events: Sequence[Event]) -> None:
    return None
