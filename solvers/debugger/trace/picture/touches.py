"""Find which cell of a drawn value a write lands on."""

from collections.abc import Iterator

from solvers.debugger.history.values import Value
from solvers.debugger.history.writes import Write, WriteKind, write_at
from solvers.debugger.trace.picture.figures import Figure, Figures
from solvers.grids.arrays import Cell


def cell_written(figures: Figures, held: Value, figure: Figure, write: Write) -> Cell | None:
    """Return the cell of this value that a write changes, in the program's own rows and columns."""
    target, index = write.target.number, write.key and write.key.atom
    if figure.rows is None:
        place = write.key if write.key and type(index) is not int else write.value
        return figures.position_within(place) if place and target == held.number else None
    if type(index) is not int:
        return None
    if write.kind is WriteKind.SET_BYTES:
        return held.cell_at_byte(index) if target == held.number else None
    if write.kind is not WriteKind.SET:
        return None
    height, width = figure.shape
    if target in (rows := held.item_numbers()):
        return rows.index(target), index % width
    is_flat = target == held.number and held.is_sequence and held.size != height
    return divmod(index % held.size, width) if is_flat else None


def writes_to_cell(figures: Figures, held: Value, figure: Figure, cell: Cell) -> Iterator[int]:
    """Yield the entries, earlier or later, that write to one cell of a value."""
    history, number = figures.history, held.number
    if figure.rows and held.is_sequence and 0 <= cell[0] < held.size == figure.shape[0]:
        number = held.items()[cell[0]].number
    for entry in history.writes_to(number).tolist() if number else ():
        if history.log.site_of(entry).kind != "write":
            continue
        write = write_at(history, entry)
        if write.kind is WriteKind.BULK:
            before, after = (cell_of(figures, held.at(at), cell) for at in (entry - 1, entry))
            if before != after:
                yield entry
        elif cell_written(figures, held.at(entry), figure, write) == cell:
            yield entry


def cell_of(figures: Figures, held: Value, cell: Cell) -> object:
    """Return what a value holds in one cell."""
    figure = figures.of("", held)
    if figure is None:
        return None
    if figure.rows:
        is_inside = all(0 <= at < size for at, size in zip(cell, figure.shape, strict=True))
        return figure.rows.text_at(*cell) if is_inside else None
    found = (figure.cells == cell).all(axis=1).nonzero()[0].tolist()
    return [figure.values[n] if figure.values else True for n in found[:1]]
