"""Which cell of a drawn value a write lands on, and what it puts there."""

from collections.abc import Iterator
from typing import NamedTuple

from solvers.debugger.history.history import History
from solvers.debugger.history.values import Value, number_of
from solvers.debugger.probe import events
from solvers.debugger.trace.picture.figures import Figure, Figures
from solvers.grids.arrays import Cell

WHOLESALE = (events.COPY, events.SPLICE, events.MERGE)  # writes that may change many cells
_ADDING = (events.ADD, events.APPEND, events.PREPEND, events.PUSH)


class Deed(NamedTuple):
    """`how` is set, add, remove, or change if it is only known by its result."""

    how: str
    key: Value | None = None
    value: Value | None = None


def deed_of(history: History, entry: int) -> Deed:
    write = history.log.written[entry]
    before = history.value((..., history.log.target.item(entry)), entry - 1)
    parts = [history.value(raw, entry) for raw in write[1:]]
    if write[0] == events.SET:
        return Deed("set", *parts)
    if write[0] in _ADDING:
        return Deed("add", None, parts[0])
    if write[0] == events.REMOVE:
        return Deed("remove", None, parts[0])
    if write[0] == events.DELETE and before.mapping is not None:
        return Deed("remove", parts[0])
    if write[0] in (events.DELETE, events.POP_LEAST) and (items := before.sequence):
        index = write[1] if write[1:] else 0
        if not before.is_loose and -len(items) <= index < len(items):
            return Deed("remove", None, history.value(items[index], entry))
    return Deed("change")


def cell_written(
    figures: Figures, held: Value, figure: Figure, entry: int, deed: Deed | None = None
) -> Cell | None:
    """In the program's own rows and columns."""
    history = figures.history
    target, write = history.log.target.item(entry), history.log.written[entry]
    if figure.rows is None:
        if target != held.number:
            return None
        deed = deed or deed_of(history, entry)
        place = deed.key if deed.key and type(deed.key.raw) is not int else deed.value
        return figures.position_within(place) if place else None
    width = figure.shape[1]
    if write[0] == events.POKE and target == held.number and len(held.raw) == 6:
        (height, _), (down, across), offset = held.raw[3:]
        for row in range(height):
            col, rest = divmod(write[1] - offset - row * down, across or 1)
            if not rest and 0 <= col < width:
                return row, col
    if write[0] != events.SET or type(write[1]) is not int:
        return None
    rows = held.sequence or ()
    if (..., target) in rows:
        return rows.index((..., target)), write[1] % width
    is_flat = target == held.number and len(rows) != figure.shape[0]
    return divmod(write[1] % len(rows), width) if is_flat else None


def writes_to_cell(figures: Figures, held: Value, figure: Figure, cell: Cell) -> Iterator[int]:
    history, number = figures.history, held.number
    rows = held.sequence or ()
    if figure.rows and len(rows) == figure.shape[0] and 0 <= cell[0] < len(rows):
        number = number_of(rows[cell[0]])
    for entry in history.writes_to(number).tolist() if number else ():
        if history.log.site_of(entry).kind != "write":
            continue
        if history.log.written[entry][0] in WHOLESALE:
            before, after = (cell_of(figures, held.at(at), cell) for at in (entry - 1, entry))
            if before != after:
                yield entry
        elif cell_written(figures, held.at(entry), figure, entry) == cell:
            yield entry


def cell_of(figures: Figures, held: Value, cell: Cell) -> object:
    figure = figures.of("", held)
    if figure is None:
        return None
    if figure.rows:
        is_inside = all(0 <= at < size for at, size in zip(cell, figure.shape, strict=True))
        return figure.rows.spelt(*cell) if is_inside else None
    found = (figure.cells == cell).all(axis=1).nonzero()[0].tolist()
    return [figure.values[n] if figure.values else True for n in found[:1]]
