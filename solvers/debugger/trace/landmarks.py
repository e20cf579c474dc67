"""A program's steps other than its details: its phases, grids, output and gaps, in order."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from solvers.debugger.history.history import History
from solvers.debugger.history.log import Log
from solvers.debugger.trace import say
from solvers.debugger.trace.comments import Comments
from solvers.debugger.trace.exhibit import Exhibit, Notice
from solvers.debugger.trace.gaps import gaps_of
from solvers.debugger.trace.grid_events import GridEvents
from solvers.debugger.trace.phases import Phase, phases_of
from solvers.debugger.trace.script import Script, Words
from solvers.debugger.trace.state import GridEvent
from solvers.words import clipped


class _Landmark(NamedTuple):
    """A row that is yet to be added to the script, at an entry."""

    entry: int
    add: Callable[[], None]
    has_line: bool = True


def script_of(
    history: History,
    grid_events: GridEvents,
    comments: Comments,
    is_drawn: bool,
    notices: Sequence[Notice],
    crash: Callable[[str], Exhibit | None],
) -> Script:
    script, text = Script(history.log.run), f"{clipped(history.log.name)} starts."
    if not grid_events.by_entry and not is_drawn and not history.log.faults:
        text += " No picture was found for it: S says what to draw."
    script.chapter("start", "Start", text)
    landmarks = [*_landmarks(script, history, grid_events, comments)]
    landmarks += [_Landmark(it.entry, partial(script.notice, it)) for it in notices]
    for landmark in sorted(landmarks, key=lambda mark: mark.entry):
        script.go_to(landmark.entry, landmark.has_line)
        landmark.add()
    script.finish(history, crash)
    return script


def _landmarks(
    script: Script, history: History, grid_events: GridEvents, comments: Comments
) -> Iterator[_Landmark]:
    """Yield the landmarks. Those at one entry will keep this order."""
    log = history.log
    stated = list(comments.chapters())
    for entry, title in stated:
        title = clipped(title, 60)
        yield _Landmark(entry, partial(script.chapter, "chapter", title, title))
    for phase in (
        it for it in phases_of(history) if not (stated and comments.is_running[it.entry])
    ):
        title = _title_of(log, phase)
        text = f"A new phase: {title}."
        yield _Landmark(phase.entry, partial(script.chapter, "call", title, text))
    for entry, grids in grid_events.by_entry.items():
        for event in grids:
            words, changed = partial(_grid_words, event), (say.variable_in(event.name),)
            yield _Landmark(entry, partial(script.show, event, words, changed))
    for entry in np.flatnonzero(history.entries_where(["print", "output"])).tolist():
        has_line = log.site_of(entry).kind == "print"
        yield _Landmark(entry, partial(script.print_to, history.output_sizes(entry)), has_line)
    for entry, text in gaps_of(log, grid_events.dropped):
        yield _Landmark(entry, partial(script.gap, text))


def _title_of(log: Log, phase: Phase) -> str:
    site = log.sites[phase.site]
    title = site.function
    if site.kind == "iteration":
        title = clipped(log.code_at(site.file, site.line).rstrip(":"), 48)
    if phase.times == 1:
        return title
    return f"{title} ×{phase.times:,}" + ("" if phase.is_whole else "+")


def _grid_words(event: GridEvent) -> Words:
    return say.sentence_of(event), say.fields_of(event)
