"""Find the steps at which an expression on the recorded variables becomes true."""

import ast
import time
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import chain
from typing import Any

import numpy as np

from solvers.debugger.history.conditions.expressions import (
    FUNCTIONS,
    ExpressionScope,
    Undefined,
    compiled,
    names_in,
)
from solvers.debugger.history.history import OPENING, Entries, History
from solvers.debugger.history.replay import Content
from solvers.debugger.history.values import CODE, NOTHING, Value
from solvers.errors import InputError
from solvers.grids.arrays import Ints
from solvers.words import clipped, listed

_ATOMS = {int, float, complex, bool, str, bytes, type(None)}
_UNSET = object()


def variable_names(history: History) -> list[str]:
    """Return the name of every variable that was ever set."""
    sites = enumerate(history.log.sites)
    names = (name for n, site in sites if len(history.entries_of(n)) for name in site.names)
    return list(dict.fromkeys(names))


def require_variable(name: str, known: Sequence[str]) -> None:
    if name not in known:
        close = get_close_matches(name, known, 1)
        offer = f"did you mean {close[0]}?" if close else f"it has {listed(known, 12) or 'none'}."
        raise InputError(f"The program has no variable named {clipped(name, 40)}; {offer}")


def _bindings_at(history: History, name: str, entries: Entries) -> Entries:
    """Return, for each entry, the one that set what `History.lookup` finds there; or -1."""
    log, never = history.log, history.length
    settings = np.flatnonzero(np.array([name in site.names for site in log.sites])[log.site])
    setters = log.target[settings].astype(np.intp)
    first = np.full(max(log.frame.max(), setters.max()) + 1, never)
    np.minimum.at(first, setters, settings)
    first[0] = never

    # For each frame, the nearest of its callers that had such a variable when it began.
    openings = np.flatnonzero(history.entries_where(OPENING))
    outer, since = [0] * len(first), first.tolist()
    for opening, number in zip(openings.tolist(), log.frame[openings].tolist(), strict=True):
        caller = history.caller_at(opening)[0]
        outer[number] = caller if since[caller] < opening else outer[caller]
    running = history.running[entries]
    holders = np.where(first[running] <= entries, running, np.array(outer)[running])
    for module in log.frame[history.entries_where(["module"])].tolist():
        if since[module] < never:
            holders[(holders == 0) & (entries >= since[module])] = module

    keys = np.sort(setters * never + settings)
    found = keys[np.searchsorted(keys, holders.astype(np.intp) * never + entries, "right") - 1]
    return np.where((holders != 0) & (entries >= 0), found % never, -1)


class _Variable:
    """One name over all steps: the steps at which it `changes`, and the entry that `bound` it."""

    def __init__(self, history: History, name: str, entries: Entries) -> None:
        log = history.log
        bound = _bindings_at(history, name, entries)
        closings = [
            entry
            for number, entry in log.closed.items()
            if name in (*log.sites[number].names, *log.sites[number].assigns)
        ]
        #: The step from which code that is left out may set it.
        self.first_unsure = int(np.searchsorted(entries, min(closings, default=history.length)))
        is_change = np.diff(bound, prepend=-2) != 0
        is_change[self.first_unsure : self.first_unsure + 1] = True
        changes = np.flatnonzero(is_change)
        self.changes: Sequence[int] = np.append(changes, len(entries)).data
        self.bound: Sequence[int] = bound[changes].data
        self.places = [site.names.index(name) if name in site.names else 0 for site in log.sites]
        self._log = log

    def plain_values(self, steps: Entries) -> list[Any] | None:
        """Return its values at these steps, if they are all atoms or tuples of them, or unset."""
        if steps[-1] >= self.first_unsure:
            return None
        bound = np.asarray(self.bound)[np.searchsorted(self.changes, steps, "right") - 1]
        written, places = self._log.written, np.array(self.places)[self._log.site[bound]]
        pairs = zip(bound.tolist(), places.tolist(), strict=True)
        raws: list[Any] = [written[entry][at] if entry >= 0 else _UNSET for entry, at in pairs]
        kinds = set(map(type, raws)) - {object}
        if kinds == {tuple}:
            kinds = set(map(type, chain.from_iterable(raw for raw in raws if raw is not _UNSET)))
        return raws if kinds <= _ATOMS else None


class ExpressionSearch:
    """A search for the steps at which an expression becomes true.

    The expression is evaluated again only at the next step that changes something that it read.
    """

    def __init__(self, source: str, history: History, entries: Ints) -> None:
        """`entries` has, for each step, the entry of the journal that it shows."""
        self._history = history
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(source.strip(), mode="eval").body
            self._code = compiled(tree)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            cause = str(getattr(error, "msg", error)).rstrip(".?")
            raise InputError(
                f"Expected Python after `if`, as in `if len(seen) == 100`: {cause}."
            ) from None
        except Undefined as error:
            raise InputError(f"In a condition, {error}.") from None
        entries = np.minimum(entries, history.length - 1).astype(np.intp)
        known = variable_names(history)
        self._scope, self._variables = ExpressionScope(self._lookup), {}
        for name in names_in(tree):
            if name in FUNCTIONS and name not in known:
                self._scope[name] = FUNCTIONS[name]
            else:
                require_variable(name, known)
                self._variables[name] = _Variable(history, name, entries)
        self._entries: Sequence[int] = entries.data
        self._sites: Sequence[int] = np.ascontiguousarray(history.log.site).data
        self._writes: dict[int, Sequence[int]] = {}
        self._step = self._due_step = self._due_entry = 0
        self._has_worked, self._failure = False, ""

    @property
    def failure(self) -> str:
        """Why the expression failed at the last step tried, if it has failed at every step."""
        return "" if self._has_worked else self._failure

    def matches(self, steps: range, patience: float) -> list[int] | None:
        """Return the matching steps, or None if several steps take over `patience` seconds."""
        found, was_true, deadline = [], False, time.monotonic() + patience
        with np.errstate(all="ignore"):
            for step, is_true in self._truths(max(steps.start - 1, 0), steps.stop):
                if is_true and not was_true and step >= steps.start:
                    found.append(step)
                was_true = is_true
                if len(steps) > 1 and time.monotonic() > deadline:
                    return None
        return found

    def _truths(self, step: int, stop: int) -> Iterator[tuple[int, bool]]:
        """Yield whether it is true at this step, and at each later one where that may change."""
        changes = [np.asarray(variable.changes) for variable in self._variables.values()]
        within = [some[slice(*some.searchsorted([step, stop]))] for some in changes]
        steps = np.unique(np.concatenate([[step], *within]))
        columns = [variable.plain_values(steps) for variable in self._variables.values()]
        if None not in columns:
            yield from self._plain_truths(steps.tolist(), [it for it in columns if it])
            return
        entries, never = self._entries, self._history.length
        while step < stop:
            self._due_step, self._due_entry = stop, never
            yield step, self._holds_at(step)
            step = bisect_left(entries, self._due_entry, step + 1, self._due_step)

    def _plain_truths(
        self, steps: list[int], columns: list[list[Any]]
    ) -> Iterator[tuple[int, bool]]:
        """Do as `_truths` for variables that hold no object, which is far quicker."""
        code, names, scope = self._code, list(self._variables), dict(self._scope)
        scope["__counted"] = iter  # the worker's own time limit guards this path
        for step, *values in zip(steps, *columns, strict=True):
            if _UNSET in values:
                yield step, self._holds_at(step)
                continue
            scope.update(zip(names, values, strict=True))
            try:
                is_true = bool(eval(code, scope))
                self._has_worked = True
            except Exception:
                is_true = not self._has_worked and self._holds_at(step)  # which notes why
            yield step, is_true

    def _holds_at(self, step: int) -> bool:
        self._step = step
        try:
            is_true = bool(self._scope.evaluate(self._code))
        except (Undefined, ValueError) as error:  # an array is neither true nor false
            if not self._failure or "no recorded value" not in str(error):
                self._failure = str(error)
            return False
        self._has_worked = True
        return is_true

    def _lookup(self, name: str) -> Value | None:
        variable, step = self._variables.get(name), self._step
        if variable is None:
            return None
        if step < variable.first_unsure:
            place = bisect_right(variable.changes, step)
            if (due := variable.changes[place]) < self._due_step:
                self._due_step = due
            if (bound := variable.bound[place - 1]) < 0:
                return None
            raw = self._history.log.written[bound][variable.places[self._sites[bound]]]
            if type(raw) is not tuple or raw not in (NOTHING, CODE):
                return Value(raw, 0, self._read)
        self._due_step = step + 1
        value = self._history.lookup(name, self._entries[step])
        return None if value is None else Value(value.raw, 0, self._read)

    def _read(self, number: int, _: int) -> Content:
        entry = self._entries[self._step]
        if (writes := self._writes.get(number)) is None:
            writes = self._writes[number] = self._history.writes_to(number).data
        place = bisect_right(writes, entry)
        if place < len(writes) and writes[place] < self._due_entry:
            self._due_entry = writes[place]
        return self._history.content(number, entry)
