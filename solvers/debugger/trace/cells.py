"""Find which cell of a drawn value a write lands on."""

from collections.abc import Iterator

from solvers.debugger.history.history import History
from solvers.debugger.history.values import Value
from solvers.debugger.history.writes import Write, WriteKind, write_at
from solvers.debugger.proposals.places import pairs_within
from solvers.debugger.views.layers import Coordinates
from solvers.grids.arrays import Cell


def cell_written(
    held: Value, has_rows: bool, coordinates: Coordinates, write: Write
) -> Cell | None:
    """Return the cell of the picture that a write changes, if it is a write to this value."""
    target, index = write.target.number, write.key and write.key.atom
    if not has_rows:
        place = write.key if write.key and type(index) is not int else write.value
        pairs = pairs_within(place) if place and target == held.number else ()
        return next((coordinates.cell_of(pair) for _, pair in pairs), None)
    if type(index) is not int:
        return None
    if write.kind is WriteKind.SET_BYTES:
        return held.cell_at_byte(index) if target == held.number and held.kind == "array" else None
    if write.kind is WriteKind.SET and target in (rows := held.item_numbers()):
        return rows.index(target), index if index >= 0 else index + write.target.size
    return None


def writes_to_cell(
    history: History, held: Value, has_rows: bool, coordinates: Coordinates, cell: Cell
) -> Iterator[int]:
    """Yield the entries, earlier or later, that write to one cell of a value, or to many."""
    number = held.number
    if has_rows and held.is_sequence and 0 <= cell[0] < held.size:
        number = held.items()[cell[0]].number
    for entry in history.writes_to(number).tolist() if number else ():
        if history.log.site_of(entry).kind == "write":
            write = write_at(history, entry)
            is_here = cell_written(held.at(entry), has_rows, coordinates, write) == cell
            if is_here or write.kind is WriteKind.BULK:
                yield entry
