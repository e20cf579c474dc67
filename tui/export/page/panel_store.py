"""Store a traced program's panels for panels.js. `tui/scenes/program/listings.py` lists them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from solvers.debugger.history.origins import names_on
from solvers.debugger.history.replay import Content
from solvers.debugger.history.values import Value
from solvers.debugger.trace.state import StepState
from solvers.words import printable
from tui.export.page.store import ArrayStore, Numbering
from tui.scenes.program.listings import calls_of, helpers_of, output_of
from tui.scenes.program.tree import heading_of, starts_open, values_of

_MOST_ROWS, _MOST_CALLS, _MOST_MEMBERS = 120, 30, 100
_DEPTH = 2  # of containers that open
_ALWAYS = range(-1, 2**62)

#: A name, its text or None for a heading, and whether it is lit. A container adds the panel of its
#: members, and a helper the number of its step.
PanelRow = tuple[Any, ...]
FileName = Callable[[str], str]  # from the name under which a file ran to the one to show


class _Description(NamedTuple):
    """A value's text, the panel of its members if it opens, and the entries at which both hold."""

    text: str
    panel: int | None = None
    span: range = _ALWAYS

    def row(self, label: str, is_lit: bool = False) -> PanelRow:
        return (label, self.text, is_lit, *([] if self.panel is None else [self.panel]))


class PanelStore:
    """The distinct rows of the panels, and the distinct panels as lists of row numbers."""

    def __init__(self, arrays: ArrayStore) -> None:
        self.rows, self.panels, self._arrays = Numbering(), Numbering(), arrays
        self._outputs: dict[tuple[int, int], int] = {}
        self._descriptions: dict[Hashable, _Description] = {}

    def add(self, state: StepState, file_name: FileName = str) -> tuple[int, int, int, int]:
        """Return the panel numbers of the variables, calls and helpers, and the output's array."""
        variables: list[PanelRow] = [(*it, False) for it in state.composition.variables]
        variables += islice(self._variables(state, file_name), _MOST_ROWS + 1)
        calls = calls_of(state, file_name)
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

    def _variables(self, state: StepState, file_name: FileName) -> Iterator[PanelRow]:
        """Yield each frame's heading and variables, with those of the lit line first."""
        history, frames = state.shared.history, state.frames
        used = names_on(history, frames[0]) if history and frames and state.is_running else []
        for depth, frame in enumerate(frames):
            if frame.number and starts_open(frame, depth):
                yield heading_of(frame._replace(file=file_name(frame.file))), None, False
                values = sorted(values_of(state, frame), key=lambda it: it[0] not in used)
                for name, value, is_changed in values:
                    yield self._describe(state, value, _DEPTH, name).row(name, is_changed)

    def _describe(
        self, state: StepState, value: Value, depth: int, name: str = "", *holders: Value
    ) -> _Description:
        """Return a value's description, which opens to this depth. A container's is kept."""
        if value.atom is not None:
            return _Description(" ".join(state.text_of(value, name, holders)).rstrip())
        # By its `repr`, since (1, 0) equals (True, False) and (1.0, 0.0).
        key = id(state.shared.history), repr(value.identity), depth
        known = self._descriptions.get(key)
        if known is None or state.entry not in known.span:
            known = self._descriptions[key] = self._read(state, value, depth)
        return known

    def _read(self, state: StepState, value: Value, depth: int) -> _Description:
        history, entry = state.shared.history, state.entry
        assert history
        spans, panel = {0: _ALWAYS}, None

        def read(number: int, when: int) -> Content:
            if number not in spans:
                spans[number] = history.unchanged_span(number, entry)
            return history.content(number, when)

        watched = Value(value.raw, entry, read)
        if depth and watched.size:
            rows: list[PanelRow] = []
            for n, (label, member) in enumerate(watched.members(stop=_MOST_MEMBERS), 1):
                described = self._describe(state, member, depth - 1, "", watched)
                rows.append(described.row(label))
                spans[-n] = described.span
            if watched.size > _MOST_MEMBERS:
                rows.append((f"and {watched.size - _MOST_MEMBERS:,} more", None, False))
            panel = self._add_panel(rows, len(rows))
        text = " ".join(state.text_of(watched)).rstrip()
        span = range(max(it.start for it in spans.values()), min(it.stop for it in spans.values()))
        return _Description(text, panel, span)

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
