"""Find where a value came from: the latest entry that set it, or wrote to any part of it."""

import re
from collections.abc import Iterator

from solvers.debugger.history.history import Frame, History
from solvers.debugger.history.values import Value

_DEPTH, _MOST_PARTS = 2, 300


def names_on(history: History, frame: Frame) -> list[str]:
    """Return the words on a frame's line, among which are the variables that it uses."""
    return re.findall(r"(?<![\w.])[^\W\d]\w*", history.log.code_at(frame.file, frame.line))


def origin_of_line(history: History, entry: int) -> tuple[int, str] | None:
    """Return the latest change before an entry to anything that its line uses, and its name."""
    site, stack = history.log.site_of(entry), history.stack(entry)
    before = history.log.site_of(entry - 1) if entry > 0 else site
    if site.kind in ("line", "write") and before.kind in ("return", "yield"):
        return entry - 1, before.function
    frames = stack[site.kind == "entry" :]  # an argument comes from the caller's line
    found = [
        (origin, name)
        for name in (names_on(history, frames[0]) if frames else ())
        if (origin := origin_of(history, entry, name)) is not None
    ]
    return max(found, default=None)


def origin_of(history: History, entry: int, name: str, part: Value | None = None) -> int | None:
    """Return the latest change before an entry to a variable, or to one mutable `part` of it."""
    for frame in history.in_scope(entry):
        if (value := history.variable(frame, name, entry)) is not None:
            break
    else:
        return None
    changes = [history.last_write(it, entry - 1) for it in _numbers_in(part or value, _DEPTH)]
    changes = [it for it in changes if it >= 0 and history.log.site_of(it).kind == "write"]
    if not (part and changes):
        changes.append(_last_setting(history, frame, name, entry))
    return max(changes) if max(changes) >= 0 else None


def _last_setting(history: History, frame: Frame, name: str, entry: int) -> int:
    if history.log.site_of(history.writes_to(frame.number).item(0)).kind != "halted":
        return history.bound_at(frame.number, name, entry - 1)
    # A frame is read afresh at a crash, so look for the same function's own steps.
    settings = history.settings_of(name, frame.function)[::-1]
    return next((int(it) for it in settings if history.log.site_of(it).kind != "halted"), -1)


def _numbers_in(value: Value, depth: int) -> Iterator[int]:
    """Yield an object and its parts, but not others of its class, such as its neighbours."""
    if value.number:
        yield value.number
    if depth and value.kind not in ("array", "set") and value.size <= _MOST_PARTS:
        for _, member in value.members():
            if member.kind != "object" or member.type_name != value.type_name:
                yield from _numbers_in(member, depth - 1)
