"""The side of a user's trace: variables, the call stack, their helpers and the output."""

from itertools import groupby
from typing import Any

from solvers import Orientation
from solvers.debugger.history.history import Frame
from solvers.debugger.history.values import Value
from solvers.debugger.trace.state import Helper, Situation
from solvers.words import plural
from tui.draw.cells import BOLD, Span, width_of
from tui.draw.roles import Role
from tui.scenes.program.tree import changed_in, variables_in, where
from tui.scenes.scene import Moment, Panel, text_panel

Lines = list[list[Span]]

_VARIABLES = "Variables · V opens all"


def panels(moment: Moment[Any], width: int, height: int) -> list[Panel]:
    state = moment.step.state
    if not isinstance(state, Situation):
        return []
    output = state.whole.output[max(state.printed - 20_000, 0) : state.printed]
    printed: Lines = [[(line.expandtabs(), Role.TEXT)] for line in output.splitlines()]
    history, frames = state.whole.history, state.frames
    calls = history.stack(state.entry) if history and state.is_running else []
    helpers = _helpers(state.whole.helpers, calls[0].function if calls else "")
    # Each keeps its height from step to step, so that the eye can stay on it.
    rows = max((height - 4 - 12 * (height >= 24)) // 5, 1)
    printing = min(rows, len(state.whole.output[:2000].splitlines()))
    parts = [
        ("Grid helpers", helpers, min(rows, len(helpers))),
        ("Output", printed[-rows:], printing),
    ]
    if history:
        spare = sum(rows + 1 for _, _, count in parts if not count) // 2
        room = 2 * rows + spare + ((height - 4) % 5 if height < 24 else 0)
        variables = _variables(state, frames, room)
        parts[:0] = [(_VARIABLES, variables, room), ("Call stack", _stack(calls), min(rows, 5))]
    return [text_panel(title, _fitted(lines, n, width)) for title, lines, n in parts if n]


def _stack(calls: list[Frame]) -> Lines:
    return [
        [(call.function, Role.DIM if n else Role.LIT), (f" {where(call)}", Role.DIM)]
        for n, call in enumerate(calls)
    ]


def _fitted(lines: Lines, rows: int, width: int) -> Lines:
    if len(lines) > rows > 2:
        lines = [*lines[: rows - 1], [(f"and {len(lines) - rows + 1} more", Role.DIM)]]
    return [*(_cut(spans, width) for spans in lines[:rows]), *[[]] * rows][:rows]


def _cut(spans: list[Span], width: int) -> list[Span]:
    *head, (text, ink) = spans
    room = width - sum(width_of(text) for text, _ in head)
    return spans if width_of(text[:400]) <= room else [*head, (text[: max(room - 1, 0)] + "…", ink)]


def _variables(state: Situation, frames: list[Frame], rows: int) -> Lines:
    """The pinned one, those just changed and then the newest.

    Those of the callers are left to the tree, since here they would pass for the running call's.
    """
    pinned = state.arrangement.pinned
    root, *fields = pinned.split(".")
    found: dict[str, tuple[Frame, Value]] = {}
    for n, frame in enumerate(frames):
        if n == 0 or frame.function == "<module>":
            for name, value in reversed(variables_in(state, frame).items()):
                found.setdefault(name, (frame, value))
    history = state.whole.history
    held = history.lookup(root, state.entry) if history and pinned else None
    for field in fields:
        raws = held.fields if held else None
        held = held.inner(raws[field]) if held and raws and field in raws else None
    if held:
        found[pinned] = found[pinned][0] if pinned in found else frames[0], held
    changed = {name for name, (frame, _) in found.items() if changed_in(state, frame, name)}
    names = sorted(found, key=lambda name: (name != pinned, name not in changed))
    return [
        [
            ("■" if name == pinned else "•" if name in changed else " ", Role.LIT),
            (f"{name} = ", Role.INK),
            (found[name][1].text, Role.LIT + BOLD if name in changed else Role.TEXT),
        ]
        for name in names[:rows]
    ]


def _helpers(helpers: tuple[Helper, ...], running: str) -> Lines:
    """A line for each, the running one first."""
    lines: Lines = []
    for function, group in groupby(helpers, lambda helper: helper.function):
        deeds = list(group)
        does = ", ".join(deed.does for deed in deeds)
        if len(deeds) > 2 and all(deed.does in list(Orientation) for deed in deeds):
            does = f"{len(deeds)} orientations"
        times = "over " * deeds[0].more + plural(sum(deed.times for deed in deeds), "time")
        ink = Role.LIT if function == running else Role.INK
        line: list[Span] = [(f"{function}: ", ink), (f"{does}, {times}", Role.TEXT)]
        lines.insert(0 if function == running else len(lines), line)
    return lines
