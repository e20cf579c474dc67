"""The variables of every frame, as the rows of a tree that opens."""

import os
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from solvers.debugger.history.history import Frame
from solvers.debugger.history.values import Value
from solvers.debugger.trace.state import StepState
from solvers.debugger.views.layers import Composition

RowKey = tuple[object, ...]  # of a row, which it keeps from step to step

_GROUP = 100  # more members than this open as groups of them
_OPEN_FRAMES, _LONG_TEXT, _PIECE = 6, 24, 20


class VariableRow(NamedTuple):
    """A frame, a variable, a member, or a group of members. `path` is how code spells it."""

    key: RowKey
    label: str
    value: Value | None = None
    path: str = ""
    is_open: bool | None = None  # None if it holds nothing
    is_changed: bool = False
    #: The value's short text, and what is known of where it came from.
    text: str = ""
    note: str = ""

    @property
    def depth(self) -> int:
        return len(self.key) - 1

    @property
    def pin(self) -> str:
        """The variable that it belongs to, with any attributes: `self.rows` for `self.rows[3]`."""
        return "".join(re.findall(r"^[\w.]+", self.path))


def location_of(frame: Frame) -> str:
    """Return a frame's file and line, with a note if it is not recorded."""
    place = os.path.basename(frame.file)
    if frame.line > 0:
        place += f":{frame.line}"
    return place if frame.number else f"{place}, not recorded"


def is_drawn(path: str, composition: Composition) -> bool:
    """Return whether the view in force names this variable."""
    return bool(path and re.search(rf"(?<![\w'\"]){re.escape(path)}(?![\w=.])", composition.view))


def variables_of(state: StepState, frame: Frame) -> list[VariableRow]:
    """Return a row for each variable of a frame, and for what it now returns or yields."""
    return [
        VariableRow(
            (frame.number, name), name, value, name, None, is_changed, *state.text_of(value, name)
        )
        for name, value, is_changed in values_of(state, frame)
    ]


def values_of(state: StepState, frame: Frame) -> list[tuple[str, Value, bool]]:
    """Return the name and value of each of those rows, and whether it has just changed."""
    values, history = state.variables(frame), state.shared.history
    if history and state.is_running and 0 <= state.entry < history.length:
        kind = history.log.site_of(state.entry).kind
        if kind in ("return", "yield") and history.log.frame.item(state.entry) == frame.number:
            values[kind] = next(iter(history.given_by(state.entry)))
    changed = {name for name in state.changed if name in values and _owner(state, name) == frame}
    return [(name, value, name in changed) for name, value in values.items()]


def _owner(state: StepState, name: str) -> Frame | None:
    """Return the innermost frame that has a variable of this name."""
    history = state.shared.history
    assert history
    owners = (it for it in state.frames if history.bound_at(it.number, name, state.entry) >= 0)
    return next(owners, None)


def starts_open(frame: Frame, depth: int) -> bool:
    """Return whether a frame's variables show at first: the innermost frames' and modules' do."""
    return depth < _OPEN_FRAMES or frame.function == "<module>"


def heading_of(frame: Frame) -> str:
    return f"{frame.function} {location_of(frame)}"


def tree_rows(state: StepState, toggled: Container[RowKey]) -> list[VariableRow]:
    """Return the visible rows of the tree. The `toggled` ones have been opened or closed."""
    rows = []
    for n, frame in enumerate(state.frames):
        key, label = (frame.number,), heading_of(frame)
        if not frame.number:
            rows.append(VariableRow(key, label))
            continue
        is_open = starts_open(frame, n) != (key in toggled)
        rows.append(VariableRow(key, label, is_open=is_open))
        for row in variables_of(state, frame) if is_open else ():
            assert row.value
            rows += _opened(state, row, row.value, range(_size(row.value)), toggled)
    return rows


def _opened(
    state: StepState, row: VariableRow, value: Value, span: range, toggled: Container[RowKey]
) -> Iterator[VariableRow]:
    """Yield the row, and below it this span of the value's members if it is open."""
    yield row._replace(is_open=row.key in toggled) if span else row
    if not span or row.key not in toggled:
        return
    if len(span) > _GROUP:
        stride = _GROUP
        while len(span) > stride * _GROUP:
            stride *= _GROUP
        for start in range(0, len(span), stride):
            part = span[start : start + stride]
            scale = _PIECE if type(value.atom) is str else 1
            label = f"{part.start * scale} to {part.stop * scale - 1}"
            yield from _opened(
                state,
                VariableRow((*row.key, part.start), label, None, row.path),
                value,
                part,
                toggled,
            )
        return
    for n, (label, member) in zip(span, _members(value, span), strict=True):
        path, texts = row.path + (label or "{}"), state.text_of(member, holders=[value])
        inner = VariableRow((*row.key, n), label, member, path, None, False, *texts)
        yield from _opened(state, inner, member, range(_size(member)), toggled)


def _size(value: Value) -> int:
    """Return how many rows a value opens into. A long text opens into pieces."""
    if type(value.atom) is str and len(value.atom) > _LONG_TEXT:
        return -(-len(value.atom) // _PIECE)
    return value.size


def _members(value: Value, span: range) -> list[tuple[str, Value]]:
    """Return a span of a value's members, or of the pieces of a long text, with their labels."""
    if isinstance(text := value.atom, str):
        starts = [n * _PIECE for n in span]
        return [(f"[{at}:]", value.inner(text[at : at + _PIECE])) for at in starts]
    return list(value.members(span.start, span.stop))
