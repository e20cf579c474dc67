"""Note the boards and sheets that a program is left with, as its functions and it end.

("state", name, function, "slots", {(a, b): (a tile's id, its turn or None)})
("state", name, function, "sheet", dots)
("state", name, function, "picture", {})   the true one
"""

from __future__ import annotations

from ....grids.introspection import attributes, base_of
from .forms import PointList, TextGrid, points_of, read
from .jigsaw import JigsawWorld
from .origami import OrigamiWorld

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .rules import World
    from .spans import Span

_LOOKS = 30


class StateWatcher:
    def __init__(self, world: World, write: Callable[..., None]) -> None:
        self._world, self._write = world, write
        self._looks: dict[int, int] = {}
        self._latest: dict[tuple[str, str], Any] = {}
        self._sheets: set[Any] = set()

    def is_watching(self, span: Span) -> bool:
        return self._looks.get(span.number, 0) < _LOOKS

    def look(self, span: Span, variables: Any) -> None:
        """A function that is called often is a helper, and what it holds is work in progress."""
        self._looks[span.number] = self._looks.get(span.number, 0) + 1
        if self.is_watching(span):
            self._note(span.function, variables)
        else:
            latest = list(self._latest.items())  # which another thread may add to
            self._latest = {key: held for key, held in latest if key[1] != span.function}

    def end(self, variables: Any) -> None:
        self._note("<module>", variables)
        for key, slots in self._latest.items():
            self._write("state", *key, "slots", slots)

    def _note(self, function: str, variables: Any) -> None:
        for name, value in _named(variables):
            if isinstance(self._world, JigsawWorld) and self._world.is_picture(
                self._world.view(read(value))
            ):
                self._write("state", name, function, "picture", {})
            elif isinstance(self._world, JigsawWorld) and (slots := _slots(self._world, value)):
                self._latest[name, function] = slots
            elif isinstance(self._world, OrigamiWorld) and type(form := read(value)) in (
                TextGrid,
                PointList,
            ):
                dots = tuple(
                    sorted(set(map(tuple, points_of(form) if type(form) is TextGrid else form)))
                )
                if dots not in self._sheets:
                    self._sheets.add(dots)
                    self._write("state", name, function, "sheet", dots)


def _named(variables: Any) -> Iterator[tuple[str, Any]]:
    for name, value in list(variables.items()):
        if type(name) is str and not name.startswith("__"):
            yield name, value
            if base_of(type(value)) is object:
                yield from (
                    (f"{name}.{field}", held)
                    for field, held in attributes(value)
                    if type(field) is str
                )


def _slots(world: JigsawWorld, value: Any) -> dict[Any, Any]:
    board = world.tiles.read_board(value)
    return {slot: (tile.id, tile.turn and tile.turn.value) for slot, tile in board.items()}
