"""Every member that a large set or dict ever had, with the entries between which it had it."""

from typing import NamedTuple

import numpy as np

from solvers.debugger.history.history import Entries, History
from solvers.debugger.history.values import Value
from solvers.debugger.probe import events

_PUTTING, _TAKING = (events.SET, events.ADD), (events.DELETE, events.REMOVE)


class MemberTable(NamedTuple):
    """A row for each member that was put in: its key, its value, and when it came and went.

    `values` is None for a set. The table holds before the entry `end`.
    """

    keys: Value
    values: Value | None
    since: Entries
    until: Entries
    end: int


def member_table(history: History, number: int) -> MemberTable | None:
    """Return the table of a set or dict, up to its first write that is not of one member."""
    entries = history.writes_to(number).tolist()
    _, kind, _, copied = history.log.written[entries[0]]
    if kind not in ("set", "dict"):
        return None
    keys, values = map(list, copied) if kind == "dict" else (list(copied), [])
    since, until, end = [entries[0]] * len(keys), [history.length] * len(keys), history.length
    rows = {key: row for row, key in enumerate(keys)}
    for entry in entries[1:]:
        how, *parts = history.log.written[entry]
        if how not in _PUTTING and how not in _TAKING:
            end = entry
            break
        if (row := rows.pop(parts[0], None)) is not None:
            until[row] = entry
        if how in _PUTTING:
            rows[parts[0]] = len(keys)
            keys.append(parts[0])
            values += parts[1:]
            since.append(entry)
            until.append(history.length)
    held = (history.value(tuple(it), entries[0]) for it in (keys, values))
    return MemberTable(
        next(held), next(held) if kind == "dict" else None, np.array(since), np.array(until), end
    )
