"""A step: one frozen moment of a solve."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Generic, TypeVar

CHAPTER, MOVE, DETAIL = 0, 1, 2

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class Step(Generic[State]):
    """What happened: `text` says it to people and `fields` to programs.

    `level` is 0 for a chapter, 1 for a move and 2 for a detail. `state` is internal: the whole
    puzzle at this moment, sharing what has not changed with the steps around it.
    """

    level: int
    kind: str
    text: str
    fields: Mapping[str, Any] = field(hash=False)
    state: State = field(repr=False, compare=False)


def chapter(kind: str, state: State, text: str, /, *, title: str, **fields: Any) -> Step[State]:
    """A step that opens a phase of the solve."""
    return Step(CHAPTER, kind, text, MappingProxyType({"title": title, **fields}), state)


def move(kind: str, state: State, text: str, /, **fields: Any) -> Step[State]:
    """What a person would call one step."""
    return Step(MOVE, kind, text, MappingProxyType(fields), state)


def detail(kind: str, state: State, text: str, /, **fields: Any) -> Step[State]:
    """A small piece of the work that leads up to the next move."""
    return Step(DETAIL, kind, text, MappingProxyType(fields), state)
