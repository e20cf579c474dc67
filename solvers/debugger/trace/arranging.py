"""A trace as the person has arranged it: its layers, and a variable whose changes are the moves."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from solvers.debugger.history.conditions.becoming import require_variable, variable_names
from solvers.debugger.history.history import Entries, History
from solvers.debugger.history.values import CODE, NOTHING
from solvers.debugger.probe import events
from solvers.debugger.trace.layers import Arrangement
from solvers.debugger.trace.state import Program, Situation
from solvers.errors import InputError
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import CHAPTER, DETAIL, MOVE, Step
from solvers.steps.trace import Trace
from solvers.words import clipped


def program_in(trace: Trace) -> Program | None:
    state = trace.steps[0].state
    return state.whole.program if isinstance(state, Situation) else None


def arranged(trace: Trace, arrangement: Arrangement) -> Trace:
    """Every step keeps its number."""
    if arrangement == Arrangement():
        return trace
    told = _pinned(trace, arrangement.pinned) if arrangement.pinned else trace

    def step(index: int) -> Step[Situation]:
        plain = trace.steps[index]
        state = plain.state._replace(arrangement=arrangement)
        return replace(plain, level=told.levels[index], state=state)

    return replace(told, steps=OnDemand(step, len(trace.steps), kept=256))


@lru_cache(1)
def _pinned(trace: Trace, name: str) -> Trace:
    program = program_in(trace)
    if program is None:
        raise InputError("This trace has no variables to pin.")
    history = program.history
    require_variable(name.partition(".")[0], variable_names(history))
    candidates = _field_writes(history, name) if "." in name else history.changes(name)
    is_write = history.entries_where(["write"])[candidates]
    changes = _real_writes(history, candidates[is_write])
    changes += _new_values(history, name, candidates[~is_write])
    if not changes:
        raise InputError(f"{clipped(name, 40)} was never seen to change.")

    levels = np.array(memoryview(bytes(trace.levels)))
    entries, last = program.entries, trace.last
    steps = np.unique(np.searchsorted(entries, changes).clip(max=last))
    # A chapter may open at the same entry, just before the step that tells of the change.
    after = (steps + 1).clip(max=last)
    is_told_next = (levels[steps] == CHAPTER) & (entries[after] == entries[steps]) & (after < last)
    steps = np.unique(np.where(is_told_next, after, steps))
    levels[levels != CHAPTER] = DETAIL
    levels[steps] = np.minimum(levels[steps], MOVE)
    return replace(trace, levels=levels.tobytes(), landings=steps.data)


def _field_writes(history: History, name: str) -> Entries:
    """The writes that set an attribute such as `self.x`, or change what it holds."""
    (holder, _, field), written = name.rpartition("."), history.log.written
    found: list[int] = []
    for number, site in enumerate(history.log.sites):
        entries = history.entries_of(number).tolist() if site.kind == "write" else []
        if site.label == name or site.label.startswith((f"{name}[", f"{name}.")):
            found += entries
        elif site.label == holder:
            found += [entry for entry in entries if written[entry][:2] == (events.SET, field)]
    return np.array(sorted(found), np.intp)


def _real_writes(history: History, entries: Entries) -> list[int]:
    """As `History.is_change` has them, in one pass over each object."""
    log, real = history.log, []
    wanted = np.zeros(history.length, bool)
    wanted[entries] = True
    for number in np.unique(log.target[entries]).tolist():
        writes = history.writes_to(number)
        content = None
        for entry, is_wanted in zip(writes.tolist(), wanted[writes].tolist(), strict=True):
            write, previous = log.written[entry], content
            previous = previous or history.content(number, entry - 1).copy()
            content = None  # unless the write can be applied here
            if is_wanted and previous.would_change(write):
                real.append(entry)
            if write[0] != events.COPY:
                with suppress(LookupError, TypeError, AttributeError):
                    previous.apply(write)
                    content = previous
    return real


def _new_values(history: History, name: str, entries: Entries) -> list[int]:
    """Those that give the variable another value than it had in that frame."""
    log, real = history.log, []
    places = [site.names.index(name) if name in site.names else 0 for site in log.sites]
    held: dict[int, object] = {}
    columns = entries.tolist(), log.site[entries].tolist(), log.target[entries].tolist()
    for entry, site, frame in zip(*columns, strict=True):
        old, raw = held.get(frame, NOTHING), log.written[entry][places[site]]
        held[frame] = raw
        if (type(old) is not type(raw) or old != raw) and raw != CODE:
            real.append(entry)
    return real
