"""The variables of every frame, as the rows of a tree that opens."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from solvers.debugger.history.history import Frame
from solvers.debugger.history.values import Value
from solvers.debugger.trace.layers import Composition
from solvers.debugger.trace.state import Situation

Key = tuple[object, ...]  # of a row, which it keeps from step to step

_GROUP = 100  # more members than this open as groups of them
_OPEN_FRAMES, _LONG_TEXT, _PIECE = 6, 24, 20


class Row(NamedTuple):
    """A frame, a variable, a member, or a group of members. `path` is how code spells it."""

    key: Key
    label: str
    value: Value | None = None
    path: str = ""
    is_open: bool | None = None  # None if it holds nothing
    is_changed: bool = False

    @property
    def depth(self) -> int:
        return len(self.key) - 1

    @property
    def pin(self) -> str:
        """The variable that it belongs to, with any attributes: `self.rows` for `self.rows[3]`."""
        return "".join(re.findall(r"^[\w.]+", self.path))


def where(frame: Frame) -> str:
    """Its file, its line if that is known, and whether its variables are."""
    place = PurePath(frame.file).name
    if frame.line > 0:
        place += f":{frame.line}"
    return place if frame.number else f"{place}, not recorded"


def layer_named(path: str, composition: Composition) -> str | None:
    """The layer, drawn or not, that this is all or part of, as `r` is of `r, c`."""
    names = [*(layer.name for layer in composition.layers), *composition.others]
    parts = (name for name in names if "," in name and path in re.findall(r"[\w.]+", name))
    return path if path and path in names else next(parts, None)


def variables_in(state: Situation, frame: Frame) -> dict[str, Value]:
    """With what it gives, on the step where it returns or yields."""
    variables, history = state.variables(frame), state.whole.history
    if history and state.is_running and 0 <= state.entry < history.length:
        kind = history.log.site_of(state.entry).kind
        if kind in ("return", "yield") and history.log.frame.item(state.entry) == frame.number:
            variables[kind] = next(iter(history.given_by(state.entry)))
    return variables


def changed_in(state: Situation, frame: Frame, name: str) -> bool:
    """Whether the step changed this frame's variable, and not another of the same name."""
    history = state.whole.history
    if history is None or name not in state.changed:
        return False
    holders = (it for it in state.frames if history.bound_at(it.number, name, state.entry) >= 0)
    return next(holders, None) == frame


def rows_of(state: Situation, toggled: frozenset[Key]) -> list[Row]:
    """The innermost frames and the top levels start open; `toggled` rows are the other way."""
    rows = []
    for n, frame in enumerate(state.frames):
        key, label = (frame.number,), f"{frame.function} {where(frame)}"
        if not frame.number:
            rows.append(Row(key, label))
            continue
        is_open = (n < _OPEN_FRAMES or frame.function == "<module>") != (key in toggled)
        rows.append(Row(key, label, is_open=is_open))
        for name, value in variables_in(state, frame).items() if is_open else ():
            row = Row((*key, name), name, value, name, is_changed=changed_in(state, frame, name))
            rows += _opened(row, value, range(_size(value)), toggled.__contains__)
    return rows


def _opened(row: Row, value: Value, span: range, is_open: Callable[[Key], bool]) -> Iterator[Row]:
    """The row, and below it this span of the value's members if it is open."""
    yield row._replace(is_open=is_open(row.key)) if span else row
    if not span or not is_open(row.key):
        return
    if len(span) > _GROUP:
        stride = _GROUP
        while len(span) > stride * _GROUP:
            stride *= _GROUP
        for start in range(0, len(span), stride):
            part = span[start : start + stride]
            scale = _PIECE if type(value.raw) is str else 1
            label = f"{part.start * scale} to {part.stop * scale - 1}"
            yield from _opened(
                Row((*row.key, part.start), label, None, row.path), value, part, is_open
            )
        return
    for n, (label, member) in zip(span, _members(value, span), strict=True):
        inner = Row((*row.key, n), label, member, row.path + (label or "{}"))
        yield from _opened(inner, member, range(_size(member)), is_open)


def _size(value: Value) -> int:
    """A text that is too long for a row opens into pieces."""
    if type(value.raw) is str and len(value.raw) > _LONG_TEXT:
        return -(-len(value.raw) // _PIECE)
    return value.size


def _members(value: Value, span: range) -> list[tuple[str, Value]]:
    """As `Value.members`, without the cost of spelling all those before the span."""
    inner, text = value.inner, value.raw
    if type(text) is str:
        starts = [n * _PIECE for n in span]
        return [(f"[{at}:]", inner(text[at : at + _PIECE])) for at in starts]
    if (mapping := value.mapping) is not None:
        pairs = list(islice(mapping.items(), span.start, span.stop))
        return [(f"[{inner(key).text}]", inner(raw)) for key, raw in pairs]
    if (elements := value.elements) is not None:
        return [("", inner(raw)) for raw in elements[span.start : span.stop]]
    if (sequence := value.sequence) is not None:
        return [(f"[{n}]", inner(sequence[n])) for n in span]
    return list(islice(value.members(), span.start, span.stop))
