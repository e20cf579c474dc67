"""Store a traced program's panels for panels.js. `tui/scenes/program/listings.py` lists them."""

from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import Any

from solvers.debugger.history.origins import names_on
from solvers.debugger.history.replay import Content
from solvers.debugger.history.values import Value
from solvers.debugger.trace.state import StepState
from solvers.words import printable
from tui.export.page.store import ArrayStore, Numbering
from tui.scenes.program.listings import calls_of, helpers_of, output_of
from tui.scenes.program.tree import VariableRow, tree_rows

_MOST_ROWS, _MOST_CALLS, _MOST_MEMBERS = 120, 30, 100
_DEPTH = 2  # of containers that open
_ALWAYS = range(-1, 2**62)

#: A name, its text or None for a heading, and whether it is lit. A container adds the panel of its
#: members, and a helper the number of its step.
PanelRow = tuple[Any, ...]


class PanelStore:
    """The distinct rows of the panels, and the distinct panels as lists of row numbers."""

    def __init__(self, arrays: ArrayStore) -> None:
        self.rows, self.panels, self._arrays = Numbering(), Numbering(), arrays
        self._outputs: dict[tuple[int, int], int] = {}
        self._opened: dict[Hashable, tuple[int, range]] = {}

    def add(self, state: StepState) -> tuple[int, int, int, int]:
        """Return the panel numbers of the variables, calls and helpers, and the output's array."""
        variables: list[PanelRow] = [(*it, False) for it in state.composition.variables]
        variables += [self._variable(state, it) for it in _lit_first(state)[: _MOST_ROWS + 1]]
        calls = calls_of(state)
        helpers = [
            (f"{'! ' * it.is_odd}{it.name}", it.text, it.is_running, it.step + 1)
            for it in helpers_of(state, calls)
        ]
        return (
            self._add_panel(variables, _MOST_ROWS),
            self._add_panel([it[:3] for it in calls], _MOST_CALLS),
            self._add_panel(helpers, _MOST_ROWS),
            self._add_output(state),
        )

    def _variable(self, state: StepState, row: VariableRow) -> PanelRow:
        if row.value is None:
            return row.label, None, False
        line = row.label, f"{row.text} {row.note}".rstrip(), row.is_changed
        return (*line, self._members(state, row.value, _DEPTH)[0]) if row.value.size else line

    def _members(self, state: StepState, value: Value, depth: int) -> tuple[int, range]:
        """Return the panel of a container's members, and the entries for which it holds."""
        history, entry = state.shared.history, state.entry
        key = id(history), value.identity, depth
        if key in self._opened and entry in self._opened[key][1]:
            return self._opened[key]
        assert history
        spans, rows = {0: _ALWAYS}, list[PanelRow]()

        def read(number: int, when: int) -> Content:
            if number not in spans:
                spans[number] = history.unchanged_span(number, entry)
            return history.content(number, when)

        watched = Value(value.raw, entry, read)
        for n, (label, member) in enumerate(watched.members(stop=_MOST_MEMBERS), 1):
            rows.append((label, " ".join(state.text_of(member, holders=[watched])).rstrip(), False))
            if depth > 1 and member.size:
                panel, spans[-n] = self._members(state, member, depth - 1)
                rows[-1] += (panel,)
        if watched.size > _MOST_MEMBERS:
            rows.append((f"and {watched.size - _MOST_MEMBERS:,} more", None, False))
        span = range(max(it.start for it in spans.values()), min(it.stop for it in spans.values()))
        self._opened[key] = self._add_panel(rows, len(rows)), span
        return self._opened[key]

    def _add_panel(self, rows: Sequence[PanelRow], most: int) -> int:
        if len(rows) > most:
            rows = [*rows[:most], ("and more", None, False)]
        return self.panels[tuple(self.rows[row] for row in rows)]

    def _add_output(self, state: StepState) -> int:
        run = id(state.shared.output)
        if (run, state.printed) not in self._outputs:
            text = "\n".join(map(printable, output_of(state))).encode(errors="replace")
            self._outputs[run, state.printed] = self._arrays.add(text, run)
        return self._outputs[run, state.printed]


def _lit_first(state: StepState) -> list[VariableRow]:
    """Return each frame's heading and variables, with those of the lit line first."""
    history, frames = state.shared.history, state.frames
    used = names_on(history, frames[0]) if history and frames and state.is_running else []
    rows = (it for it in tree_rows(state, frozenset()) if it.value or it.is_open)
    return [
        row
        for _, own in groupby(rows, lambda it: it.key[0])
        for row in sorted(own, key=lambda it: (it.value is not None, it.path not in used))
    ]
