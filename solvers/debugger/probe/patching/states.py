"""Note the boards and sheets that a program is left with, as its functions and it end.

("state", name, function, "slots", {(a, b): a tile's rows, or its id})
("state", name, function, "sheet", dots)
("state", name, function, "picture", {})   the true one
"""

from __future__ import annotations

from ..values import attributes, base_of, items_of
from .forms import IntPair, PointList, TextGrid, grid_in, members, points_of, read
from .jigsaw import JigsawWorld
from .origami import OrigamiWorld

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .rules import World
    from .spans import Span

_LOOKS, _LARGEST = 30, 10_000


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
            if isinstance(self._world, JigsawWorld) and self._world.note(
                self._world.view(read(value))
            ):
                self._write("state", name, function, "picture", {})
            elif isinstance(self._world, JigsawWorld) and (slots := _slots(value)):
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


def _slots(value: Any) -> dict[Any, Any]:
    """What a dict by position holds, or rows of slots, or one flat list, as its only row."""
    base = base_of(type(value))
    value = value.tolist() if base == "array" and value.size < _LARGEST else value
    if base is dict:
        slots = {read(key): held for key, held in list(dict.items(value))[:_LARGEST]}
        slots = slots if set(map(type, slots)) == {IntPair} else {}
    else:
        rows = (items_of(value) or ())[:_LARGEST] if base not in (set, frozenset) else ()
        rows = (rows,) if rows and _tile(rows[0], by_id=False) else rows
        slots = {
            (r, c): held
            for r, row in enumerate(rows)
            for c, held in enumerate((items_of(row) or ())[:200])
        }
    tiles = {tuple(slot): _tile(held) for slot, held in slots.items()}
    return {slot: tile for slot, tile in tiles.items() if tile}


def _tile(value: Any, by_id: bool = True) -> Any:
    if (found := grid_in(value)) and len(found[1]) > 4:
        return tuple(found[1])
    numbers = [
        n for n in map(read, [value, *(held for _, held in members(value))]) if type(n) is int
    ]
    return max(numbers) if by_id and numbers and max(numbers) > 99 and len(numbers) < 4 else None
