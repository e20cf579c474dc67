"""A step: one frozen moment of a solve."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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


def title_of(chapter: Step[Any]) -> str:
    return str(chapter.fields.get("title", chapter.kind))
