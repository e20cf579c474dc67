"""The side of a user's trace: variables, the call stack, their helpers and the output."""

from itertools import groupby
from pathlib import PurePath
from typing import Any

from solvers import Orientation
from solvers.recorder.state import Helper, Situation
from solvers.words import plural
from tui.drawing.cells import BOLD, Span, width_of
from tui.drawing.roles import Role
from tui.scenes.scene import Moment, Panel, text_panel

Lines = list[list[Span]]


def panels(moment: Moment[Any], width: int, height: int) -> list[Panel]:
    state = moment.step.state
    if not isinstance(state, Situation):
        return []
    output = state.whole.output[max(state.printed - 20_000, 0) : state.printed]
    printed: Lines = [[(line.expandtabs(), Role.TEXT)] for line in output.splitlines()]
    calls = state.call.chain if state.call else []
    stack: Lines = [
        [
            (c.function, Role.DIM if n else Role.LIT),
            (f" {PurePath(c.file).name}:{c.line}", Role.DIM),
        ]
        for n, c in enumerate(calls)
    ]
    helpers = _helpers(state.whole.helpers, calls[0].function if calls else "")
    # Each keeps its height from step to step, so that the eye can stay on it.
    rows = max((height - 4 - 12 * (height >= 24)) // 5, 1)
    is_program = bool(calls or state.whole.helpers)
    parts = [
        (
            "Variables",
            _variables(state),
            (2 * rows + (height < 24) * ((height - 4) % 5)) * is_program,
        ),
        ("Call stack", stack, min(rows, 5) * is_program),
        (
            "Grid helpers",
            helpers,
            min(rows, len(helpers)),
        ),
        ("Output", printed[-rows:], min(rows, len(state.whole.output[:2000].splitlines()))),
    ]
    return [text_panel(title, _fitted(lines, n, width)) for title, lines, n in parts if n]


def _fitted(lines: Lines, rows: int, width: int) -> Lines:
    if len(lines) > rows > 2:
        lines = [*lines[: rows - 1], [(f"and {len(lines) - rows + 1} more", Role.DIM)]]
    return [*(_cut(spans, width) for spans in lines), *[[]] * rows][:rows]


def _cut(spans: list[Span], width: int) -> list[Span]:
    *head, (text, ink) = spans
    room = width - sum(width_of(text) for text, _ in head)
    return spans if width_of(text[:400]) <= room else [*head, (text[: max(room - 1, 0)] + "…", ink)]


def _variables(state: Situation) -> Lines:
    """The pinned one, those just changed, and then the newest."""
    newest = [*state.variables][::-1]
    names = sorted(newest, key=lambda n: (n != state.pinned, n not in state.changed))
    return [
        [
            ("■" if name == state.pinned else "•" if name in state.changed else " ", Role.LIT),
            (f"{name} = ", Role.INK),
            (state.variables[name], Role.LIT + BOLD if name in state.changed else Role.TEXT),
        ]
        for name in names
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
