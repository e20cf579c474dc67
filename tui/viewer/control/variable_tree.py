"""The tree of variables while it is open: which rows are open, and which one is chosen."""

from collections.abc import Callable

from solvers.debugger.trace.layers import Arrangement
from solvers.debugger.trace.state import Situation
from tui.scenes.program.tree import RowKey, VariableRow, layer_named, tree_rows
from tui.viewer.render.view import TreeView


class VariableTree:
    """It goes by keys, so the same rows stay open and chosen as the steps go by."""

    def __init__(
        self, state: Callable[[], Situation], arrange: Callable[[Arrangement], None]
    ) -> None:
        self._state, self._arrange = state, arrange
        self._toggled: frozenset[RowKey] = frozenset()
        self._chosen: RowKey = ()
        self._listed: tuple[Situation, frozenset[RowKey], list[VariableRow]] | None = None

    def view(self) -> TreeView:
        state, listed = self._state(), self._listed
        if not listed or listed[0] is not state or listed[1] != self._toggled:
            listed = self._listed = state, self._toggled, tree_rows(state, self._toggled)
        rows = listed[2]
        # The chosen row; or else what held it; or else the first variable.
        places = [n for n, row in enumerate(rows) if row.key == self._chosen[: len(row.key)]]
        first = next((n for n, row in enumerate(rows) if row.value), 0)
        return TreeView(rows, places[-1] if places else first)

    def _row(self) -> VariableRow:
        rows, at = self.view()
        return rows[at] if rows else VariableRow((), "")

    def move(self, down: int) -> None:
        rows, at = self.view()
        self.choose(min(max(at + down, 0), len(rows) - 1))

    def choose(self, place: int) -> None:
        if 0 <= place < len(rows := self.view().rows):
            self._chosen = rows[place].key

    def toggle(self) -> None:
        if (row := self._row()).is_open is not None:
            self._toggled, self._chosen = self._toggled ^ {row.key}, row.key

    def go_in(self) -> None:
        if self._row().is_open:
            self.move(1)
        else:
            self.toggle()

    def go_out(self) -> None:
        if (row := self._row()).is_open:
            self.toggle()
        else:
            self._chosen = row.key[:-1] or row.key

    def toggle_pin(self) -> str:
        name, arrangement = self._row().pin, self._state().arrangement
        if not name:
            return "Choose a variable to pin."
        if name == arrangement.pinned:
            self._arrange(arrangement._replace(pinned=""))
            return "Nothing is pinned."
        self._arrange(arrangement._replace(pinned=name))
        return f"Pinned {name}: after esc, ← and → go to its changes."

    def toggle_layer(self) -> str:
        state, path = self._state(), self._row().path
        chosen, drawn = state.arrangement, self._drawn()
        if not path:
            return "Choose a variable to show or hide."
        name = layer_named(path, state.composition) or path
        if name in drawn:
            self._arrange(chosen._replace(hidden=chosen.hidden | {name}))
            return f"Hid {name}."
        unhidden = chosen._replace(hidden=chosen.hidden - {name})
        for attempt in (unhidden, unhidden._replace(shown=(*(chosen.shown or drawn), name))):
            layers = state._replace(arrangement=attempt).composition.layers
            if any(layer.name == name for layer in layers):
                self._arrange(attempt)
                return f"Showing {name}."
        return f"{name} cannot be drawn at this step."

    def _drawn(self) -> list[str]:
        return [layer.name for layer in self._state().composition.layers]
