"""The places in a large set or dict at any entry, without replaying or copying it."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.history.history import History
from solvers.debugger.history.members import MemberTable, member_table
from solvers.debugger.views.shapes import FIRST_TWO, Places, cell_values, places_in

_MANY_WRITES = 5000


class LargePlaces:
    """Reads once all that a container ever held, and picks out what it holds at an entry."""

    def __init__(self, history: History) -> None:
        self._history, self._table_of = history, cache(self._read)

    def at(self, number: int, entry: int) -> Places | None:
        """Return an object's places, or None if it is not of this kind."""
        found = (
            self._table_of(number) if len(self._history.writes_to(number)) >= _MANY_WRITES else None
        )
        if found is None or entry >= found[0].end:
            return None
        table, pairs, values = found
        is_held = (table.since <= entry) & (entry < table.until)
        return Places(
            pairs.compress(is_held, axis=0),
            None if values is None else values[is_held].tolist() or None,
        )

    def _read(self, number: int) -> tuple[MemberTable, NDArray[Any], NDArray[Any] | None] | None:
        table = member_table(self._history, number)
        if table is None:
            return None
        keys = table.keys.copy(0)
        if (places := places_in(keys, {}) or places_in(keys, FIRST_TWO)) is None:
            return None
        held = table.values
        is_drawable = held and held.size and held.items(1)[0].kind in ("atom", "record")
        cells = cell_values(list(held.copy(0))) if held and is_drawable else None
        emptied = table._replace(keys=table.keys.inner(()), values=None)  # to free the memory
        return emptied, places.pairs, None if cells is None else np.array(cells)
