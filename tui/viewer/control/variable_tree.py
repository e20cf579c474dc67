"""The state of the tree of variables, and what its keys do."""

from collections.abc import Callable

from solvers.debugger.trace.state import Arrangement, StepState
from tui.scenes.program.tree import RowKey, VariableRow, tree_rows
from tui.viewer.render.view import TreeView


class VariableTree:
    """The rows that are open and the one that is selected, kept by key from step to step."""

    def __init__(
        self, state: Callable[[], StepState], arrange: Callable[[Arrangement], None]
    ) -> None:
        self._state, self._arrange = state, arrange
        self._toggled: frozenset[RowKey] = frozenset()  # rows that the user has opened or closed
        self._selected: RowKey = ()
        self._cache: tuple[StepState, frozenset[RowKey], list[VariableRow]] | None = None

    def view(self) -> TreeView:
        """Return the rows at the current step."""
        state, cache = self._state(), self._cache
        if not cache or cache[0] is not state or cache[1] != self._toggled:
            cache = self._cache = state, self._toggled, tree_rows(state, self._toggled)
        rows = cache[2]
        # If the selected row has gone, take its nearest ancestor, or else the first variable.
        indices = [n for n, row in enumerate(rows) if row.key == self._selected[: len(row.key)]]
        first = next((n for n, row in enumerate(rows) if row.value), 0)
        return TreeView(rows, indices[-1] if indices else first)

    def selected_row(self) -> VariableRow:
        rows, selected = self.view()
        return rows[selected] if rows else VariableRow((), "")

    def move(self, down: int) -> None:
        rows, selected = self.view()
        self.select(min(max(selected + down, 0), len(rows) - 1))

    def select(self, index: int) -> None:
        if 0 <= index < len(rows := self.view().rows):
            self._selected = rows[index].key

    def toggle(self) -> None:
        if (row := self.selected_row()).is_open is not None:
            self._toggled, self._selected = self._toggled ^ {row.key}, row.key

    def go_in(self) -> None:
        """Open the selected row, or move to its first child if it is open."""
        if self.selected_row().is_open:
            self.move(1)
        else:
            self.toggle()

    def go_out(self) -> None:
        """Close the selected row, or move to its parent if it is closed."""
        if (row := self.selected_row()).is_open:
            self.toggle()
        else:
            self._selected = row.key[:-1] or row.key

    def toggle_pin(self) -> str:
        name, arrangement = self.selected_row().pin, self._state().arrangement
        if not name:
            return "Choose a variable to pin."
        if name == arrangement.pinned:
            self._arrange(arrangement._replace(pinned=""))
            return "Nothing is pinned."
        self._arrange(arrangement._replace(pinned=name))
        return f"Pinned {name}: after esc, ← and → go to its changes."

    @property
    def selected_path(self) -> str:
        return self.selected_row().path
