"""The `Step`, and its three levels."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

# The levels of steps, from coarsest to finest.
CHAPTER = 0  # the start of a phase, such as assembling the board
MOVE = 1  # one unit of progress, such as placing a tile
DETAIL = 2  # the work behind a move, such as trying one orientation

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class Step(Generic[State]):
    """One thing that happened: `text` describes it for people, and `fields` for programs.

    `level` is 0 for a chapter, 1 for a move and 2 for a detail. `kind` is a short name, such as
    "place". `state` is internal: all that is needed to draw this moment. It is never modified, so
    it can share data with the states of other steps.
    """

    level: int
    kind: str
    text: str
    fields: Mapping[str, Any] = field(hash=False)
    state: State = field(repr=False, compare=False)


def title_of(chapter: Step[Any]) -> str:
    """Return a chapter's title, or its kind if it has none."""
    return str(chapter.fields.get("title", chapter.kind))
