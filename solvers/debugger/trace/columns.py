"""The commonest fields of all a program's steps at once, for search and the outline."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.history.history import History
from solvers.debugger.trace.script import Row
from solvers.grids.arrays import Ints
from solvers.steps.step import MOVE
from solvers.steps.trace import Column


class Columns(NamedTuple):
    """Gives a field's value for all steps at once.

    The steps at `row_steps` are the script's `rows`. The rest are worded by `Details`.
    """

    history: History
    #: The sites that place tiles.
    boards: Collection[int]
    entries: Ints
    levels: NDArray[np.uint8]
    rows: Sequence[Row]
    row_steps: Ints

    @property
    def by_field(self) -> dict[str, Callable[[], Column]]:
        places = {name: partial(self._of_site, name) for name in ("file", "line", "function")}
        return {"kind": self._kinds, **places}

    def _sites(self) -> NDArray[np.int32]:
        """Return each step's site. A step before the first entry has the unseen site."""
        return np.append(self.history.log.site, np.int32(-1))[self.entries]

    def _of_site(self, name: str) -> Column:
        values = [getattr(site, name) for site in self.history.log.sites]
        return Column(self._sites(), values, self.row_steps)

    def _kinds(self) -> Column:
        kinds = list(
            dict.fromkeys(["line", "write", "place", "show", *(row.kind for row in self.rows)])
        )
        sites, is_move = self._sites(), self.levels == MOVE
        is_move[self.row_steps] = False
        is_write = np.array([site.kind == "write" for site in self.history.log.sites])[sites]
        codes = (is_write | is_move).astype(np.uint8)
        codes[np.array([site.kind == "show" for site in self.history.log.sites])[sites]] = (
            kinds.index("show")
        )
        placing = np.flatnonzero(is_move & np.isin(sites, list(self.boards)))
        codes[placing] = kinds.index("place")  # unless it takes a tile away
        codes[self.row_steps] = [kinds.index(row.kind) for row in self.rows]
        return Column(codes, kinds, placing)
