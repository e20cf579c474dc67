"""Find the entries at which one variable really changes, as a pinned variable needs."""

from contextlib import suppress

import numpy as np

from solvers.debugger.history.history import Entries, History
from solvers.debugger.history.values import CODE, NOTHING, number_of
from solvers.debugger.probe import events


def changes_of(history: History, name: str) -> list[int]:
    """Return the entries that give a variable, or an attribute such as `self.x`, other content."""
    candidates = _attribute_writes(history, name) if "." in name else _touching(history, name)
    is_write = history.entries_where(["write"])[candidates]
    changes = _effective_writes(history, candidates[is_write])
    return changes + _new_values(history, name, candidates[~is_write])


def _touching(history: History, name: str) -> Entries:
    """Return the entries that set a variable of this name, or write to it or to one of its rows."""
    log, found, objects = history.log, [np.zeros(0, np.intp)], set[int]()
    for number, site in enumerate(log.sites):
        entries = history.entries_of(number)
        if site.kind == "write" and name in site.changed:
            found.append(entries)
        elif name in site.names and site.kind not in ("halted", "refresh"):
            found.append(entries)
            place = site.names.index(name)
            objects |= {number_of(log.written[entry][place]) for entry in entries.tolist()} - {0}
    for number in list(objects):
        objects |= set(history.object_at(number, history.length).item_numbers()) - {0}
    is_write = history.entries_where(["write"]) & np.isin(log.target, list(objects))
    return np.unique(np.concatenate([*found, np.flatnonzero(is_write)]))


def _attribute_writes(history: History, name: str) -> Entries:
    """Return the writes that set an attribute, or change what it holds."""
    (holder, _, field), written = name.rpartition("."), history.log.written
    found: list[int] = []
    for number, site in enumerate(history.log.sites):
        entries = history.entries_of(number).tolist() if site.kind == "write" else []
        if site.label == name or site.label.startswith((f"{name}[", f"{name}.")):
            found += entries
        elif site.label == holder:
            found += [entry for entry in entries if written[entry][:2] == (events.SET, field)]
    return np.array(sorted(found), np.intp)


def _effective_writes(history: History, entries: Entries) -> list[int]:
    """Return those for which `History.is_change` holds, in one pass over each object."""
    log, effective = history.log, []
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
                effective.append(entry)
            if write[0] != events.COPY:
                with suppress(LookupError, TypeError, AttributeError):
                    previous.apply(write)
                    content = previous
    return effective


def _new_values(history: History, name: str, entries: Entries) -> list[int]:
    """Return those that give the variable another value than it had in that frame."""
    log, changes = history.log, []
    places = [site.names.index(name) if name in site.names else 0 for site in log.sites]
    by_frame: dict[int, object] = {}
    columns = entries.tolist(), log.site[entries].tolist(), log.target[entries].tolist()
    for entry, site, frame in zip(*columns, strict=True):
        old, raw = by_frame.get(frame, NOTHING), log.written[entry][places[site]]
        by_frame[frame] = raw
        if (type(old) is not type(raw) or old != raw) and raw != CODE:
            changes.append(entry)
    return changes
