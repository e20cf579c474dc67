"""A traced program's variables, calls and output at a step, as numbers in the page's tables."""

from typing import Any

from solvers.debugger.trace.state import Situation
from solvers.steps.step import Step
from solvers.words import plural, printable
from tui.export.page.store import Arrays, Table
from tui.scenes.program.tree import rows_of, where

_ROWS, _CALLS = 120, 30
_OUTPUT = 10_000  # characters: the page shows from one to two times as many


class States:
    """A panel is a list of rows, and a row is a name, a value and whether it is lit."""

    def __init__(self, arrays: Arrays) -> None:
        self.rows, self.panels, self._arrays = Table(), Table(), arrays
        self._outputs: dict[tuple[int, int], int] = {}

    def add(self, step: Step[Any]) -> tuple[int, int, int] | None:
        state = step.state
        if not isinstance(state, Situation):
            return None
        variables = [
            (row.label, row.value.text if row.value else None, row.is_changed)
            for row in rows_of(state, frozenset())
            if row.value or row.is_open
        ]
        history = state.whole.history
        frames = history.stack(state.entry) if history and state.is_running else []
        calls = [(frame.function, where(frame), n == 0) for n, frame in enumerate(frames)]
        return self._panel(variables, _ROWS), self._panel(calls, _CALLS), self._output(state)

    def _panel(self, rows: list[Any], most: int) -> int:
        if len(rows) > most:
            rows = [*rows[:most], (f"and {len(rows) - most:,} more", None, False)]
        return self.panels[tuple(self.rows[row] for row in rows)]

    def _output(self, state: Situation) -> int:
        key = id(state.whole.output), state.printed
        if key not in self._outputs:
            # The start moves in strides, so that the text mostly just grows.
            start = max(state.printed // _OUTPUT - 1, 0) * _OUTPUT
            lines = state.whole.output[start : state.printed].splitlines()
            if start:
                lines.insert(0, f"… {plural(start, 'earlier character')} left out")
            text = "\n".join(printable(line.expandtabs()) for line in lines)
            self._outputs[key] = self._arrays.add(text.encode(errors="replace"), key[0])
        return self._outputs[key]


def helpers_of(step: Step[Any]) -> list[tuple[str, str, bool]]:
    rows = []
    for helper in step.state.whole.helpers if isinstance(step.state, Situation) else ():
        times = plural(helper.times, "time")
        rows.append(
            (helper.function, f"{helper.does}, {'over ' if helper.more else ''}{times}", False)
        )
    return rows
