"""Describe a mirrors input to the probe. This puzzle builds up no state to judge."""

from collections.abc import Sequence
from typing import Any

from solvers.debugger.running.run import Event
from solvers.mirrors.model import Valley


def world_of(valley: Valley) -> tuple[Any, ...]:
    return ()


def progress_in(valley: Valley, events: Sequence[Event]) -> None:
    return None
