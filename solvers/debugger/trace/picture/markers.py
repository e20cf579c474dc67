"""The positions and headings among a frame's variables."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from solvers.debugger.history.history import Frame
from solvers.debugger.history.values import Value
from solvers.debugger.trace.picture.figures import Figures, with_fields
from solvers.grids.arrays import Cell
from solvers.grids.axes import letters_of

_HEADINGS = {(-1, 0): "up", (0, 1): "right", (1, 0): "down", (0, -1): "left"}
_ARROWS = {"^": "up", ">": "right", "v": "down", "<": "left"}


class Position(NamedTuple):
    """A position, set at the entry `bound`. One that `is_ahead` is only being looked at."""

    names: tuple[str, ...]
    at: Cell
    bound: int
    is_ahead: bool = False
    is_fixed: bool = False

    @property
    def name(self) -> str:
        return ", ".join(self.names)


class Bearings(NamedTuple):
    """A frame's positions, the most recently set first, and its heading."""

    positions: list[Position]
    heading: str | None


def bearings_of(figures: Figures, frame: Frame, entry: int) -> Bearings:
    found = list(_positions(figures, frame, entry))
    last = {p.names: p.at for p in _positions(figures, frame, figures.history.length - 1)}
    history, positions, heading = figures.history, [], None
    made_from = figures.usage.functions[frame.file, frame.function].made_from
    roots = {_root(name) for position in found for name in position.names}
    for position in sorted(found, key=lambda position: -position.bound):
        site = history.log.site_of(position.bound)
        is_in_loop = (
            site.line <= frame.line <= site.last and history.log.site_of(entry).kind != "exit"
        )
        if site.kind == "iteration" and not is_in_loop:
            continue  # left over from a loop that has ended
        ends = position.at, last.get(position.names, position.at)
        if all(max(map(abs, at)) == 1 for at in ends):
            if site.kind != "iteration":
                heading = heading or _HEADINGS.get(position.at)
            continue
        is_fixed = (
            ends[0] == ends[1]
            and history.bound_at(frame.number, _root(position.names[0]), position.bound - 1) < 0
        )
        own = set(map(_root, position.names))
        is_ahead = all(made_from.get(name, set()) & roots - own for name in own)
        positions.append(position._replace(is_ahead=is_ahead, is_fixed=is_fixed))
    if all(position.is_ahead for position in positions):
        positions = [position._replace(is_ahead=False) for position in positions]
    return Bearings(positions, heading or _arrow(figures, frame, entry))


def _root(name: str) -> str:
    return name.partition(".")[0]


def _variables(figures: Figures, frame: Frame, entry: int) -> dict[str, Value]:
    held = figures.history.variables(frame, entry)
    return dict(pair for name, value in held.items() for pair in with_fields(name, value, 2))


def _positions(figures: Figures, frame: Frame, entry: int) -> Iterator[Position]:
    history, values = figures.history, _variables(figures, frame, entry)

    def bound(*names: str) -> int:
        entries = [history.bound_at(frame.number, _root(name), entry) for name in names]
        owners = [values[_root(name)].number for name in names]
        return max(*entries, *(history.last_write(n, entry) if n else -1 for n in owners))

    whole = set()
    for name, value in values.items():
        if at := figures.position_of(value):
            whole.add(name)
            yield Position((name,), at, bound(name))
    numbers = {
        name: value.atom
        for name, value in values.items()
        if type(value.atom) is int and name.rpartition(".")[0] not in whole
    }
    for row, col in _index_pairs(figures, frame, numbers):
        yield Position((row, col), (numbers[row], numbers[col]), bound(row, col))


def _index_pairs(
    figures: Figures, frame: Frame, numbers: Mapping[str, int]
) -> Iterator[tuple[str, str]]:
    """Yield each two variables that are a row and a column."""
    function = figures.usage.functions[frame.file, frame.function]
    used = [
        name for name in numbers if name.rpartition(".")[2] in function.coordinates or "." in name
    ]
    orders = {form: figures.cell_of(form, (0, 1)) == (0, 1) for form in ("pairs", "complex")}
    taken: set[str] = set()
    for one, other in combinations(used, 2):
        if letters := letters_of(one, other):
            is_indexed = (one, other) in function.indices or (other, one) in function.indices
            is_row = (one, other) in function.indices
            if not is_indexed:
                is_row = figures.usage.is_row(*letters, orders)
            if not taken & {one, other}:
                taken |= {one, other}
                yield (one, other) if is_row else (other, one)
    for row, col in sorted(function.indices):
        if row in numbers and col in numbers and not taken & {row, col}:
            taken |= {row, col}
            yield row, col


def _arrow(figures: Figures, frame: Frame, entry: int) -> str | None:
    """Return a heading that is held as its character, other than a cell's that a loop has left
    behind.
    """
    history = figures.history
    for name, value in _variables(figures, frame, entry).items():
        if type(value.atom) is str and value.atom in _ARROWS:
            site = history.log.site_of(history.bound_at(frame.number, _root(name), entry))
            changes = history.bound_at(frame.number, _root(name), history.length)
            is_constant = name.isupper() and history.log.site_of(changes) is site
            if not is_constant and (
                site.kind != "iteration" or site.line <= frame.line <= site.last
            ):
                return _ARROWS[value.atom]
    return None
