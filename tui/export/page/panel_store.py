"""Store a traced program's panels for panels.js. `tui/scenes/program/listings.py` lists them."""

from collections.abc import Sequence

from solvers.debugger.trace.state import StepState
from solvers.words import printable
from tui.export.page.store import ArrayStore, Numbering
from tui.scenes.program.listings import calls_of, helpers_of, output_of
from tui.scenes.program.tree import tree_rows

_MOST_ROWS, _MOST_CALLS = 120, 30

PanelRow = tuple[str, str | None, bool]  # a name, its text or None for a heading, and if it is lit


class PanelStore:
    """The distinct rows of the panels, and the distinct panels as lists of row numbers."""

    def __init__(self, arrays: ArrayStore) -> None:
        self.rows, self.panels, self._arrays = Numbering(), Numbering(), arrays
        self._outputs: dict[tuple[int, int], int] = {}

    def add(self, state: StepState) -> tuple[int, int, int, int]:
        """Return the panel numbers of the variables, calls and helpers, and the output's array."""
        variables = [
            (row.label, f"{row.text} {row.note}".rstrip() if row.value else None, row.is_changed)
            for row in tree_rows(state, frozenset())
            if row.value or row.is_open
        ]
        variables[:0] = [(name, text, False) for name, text in state.composition.variables]
        calls = calls_of(state)
        return (
            self._add_panel(variables, _MOST_ROWS),
            self._add_panel([it[:3] for it in calls], _MOST_CALLS),
            self._add_panel([it[:3] for it in helpers_of(state, calls)], _MOST_ROWS),
            self._add_output(state),
        )

    def _add_panel(self, rows: Sequence[PanelRow], most: int) -> int:
        if len(rows) > most:
            rows = [*rows[:most], (f"and {len(rows) - most:,} more", None, False)]
        return self.panels[tuple(self.rows[row] for row in rows)]

    def _add_output(self, state: StepState) -> int:
        run = id(state.shared.output)
        if (run, state.printed) not in self._outputs:
            text = "\n".join(map(printable, output_of(state))).encode(errors="replace")
            self._outputs[run, state.printed] = self._arrays.add(text, run)
        return self._outputs[run, state.printed]
