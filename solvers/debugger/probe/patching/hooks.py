"""What the hooks do: read a span's operands and results, and hand them to a patch or the survey.

Unless it is patched, a program runs as it does alone. Values are read into forms at once, so none
is kept alive. If a hook fails, it writes ("fault", path, reason) and all hooks are turned off.
"""

from __future__ import annotations

import ast
import builtins
import os
import sys
from _thread import get_ident
from functools import partial
from itertools import chain

from ....grids.introspection import base_of
from .coverage import LineFollower
from .forms import Grids, PointList, TextGrid, Unread, grid_in, read
from .instrumenter import Instrumenter
from .jigsaw import JigsawWorld
from .lazy import ITERABLE, Delegate, peeked, plain_copy
from .mirrors import MirrorsWorld
from .origami import OrigamiWorld
from .patches import ActivePatch, Visit, forms_in
from .putting import overwrite
from .spans import GATES, HOOKS, Span
from .states import StateWatcher
from .survey import Surveyor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any

    from .patches import Forms

RESULT = "return"
WORLDS: dict[str, Any] = {"jigsaw": JigsawWorld, "origami": OrigamiWorld, "mirrors": MirrorsWorld}
_MOST_ITEMS = 20_000
_MOST_FRAMES = 30  # that a hook needs
_OPTIMIZED = 1  # the flag of a function's code


def _guarded(method: Callable[[Hooks, Any, Any, Any], Any]) -> Callable[..., Any]:
    """Make a hook, which gives its `value` back as it is if it is off, or fails.

    The `subject` is a span's number, or a visit. A block whose gate was closed has none.
    """

    def hook(hooks: Hooks, subject: Any, value: Any = None) -> Any:
        if subject is False or subject is None or hooks.is_off:
            return value
        try:
            return method(hooks, subject, value, sys._getframe(1))
        except Exception as error:
            frames, entry = 0, error.__traceback__
            while entry:
                frames, entry = frames + 1, entry.tb_next
            # With so little stack left, the program is about to get this error by itself.
            if type(error) is not RecursionError or frames > _MOST_FRAMES:
                hooks.fail(error)
            return value

    return hook


class Hooks:
    """What instrumented code calls. `offered` has the global names by which it does so."""

    def __init__(
        self, plan: dict[str, Any], files: Collection[str], write: Callable[..., None]
    ) -> None:
        self._write, self.world = write, WORLDS[plan["puzzle"]](*plan["world"])
        self._patches = {
            fields[0]: ActivePatch(self.world, write, fields) for fields in plan["patches"]
        }
        self._survey = Surveyor(self.world, write) if plan["survey"] else None
        self._states = StateWatcher(self.world, write) if plan["states"] else None
        self._coverage = LineFollower(files, write) if plan["coverage"] else None
        self._edits: list[tuple[str, int, int, str, str]] = plan["edits"]
        self.is_idle = not (self._patches or self._survey or self._states)
        self._spans: list[Span] = []
        self._gates: list[bool] = []
        self._watched: list[set[int]] = []  # for each gate, the spans that keep it open
        self._users: list[list[tuple[Span, int]]] = []  # of each span as an operand, at a place
        self._begun: dict[tuple[int, int], Visit] = {}  # of expressions, by thread and span
        self._path = ""  # of the file that was last read from
        self.module_visits: dict[int, Any] = {}
        self.is_off = False
        self.offered = {HOOKS: self, GATES: self._gates}
        vars(builtins).update(self.offered)

    def edited(self, source: str, path: str) -> str:
        """Return a file's source with the plan's edits, each of which replaces part of a line."""
        lines = source.split("\n")
        for name, number, column, old, new in sorted(self._edits, reverse=True):
            line = "".join(lines[number - 1 : number])
            if name == os.path.basename(path) and line and line.startswith(old, column):
                lines[number - 1] = line[:column] + new + line[column + len(old) :]
        return "\n".join(lines)

    def instrumented(self, tree: Any, path: str) -> Any:
        self._path = path
        lines = None if self._survey or self._states else [key[2] for key in self._patches]
        return Instrumenter(path, self._is_wanted, self._register, lines).module(tree)

    def end(self) -> None:
        if self.is_off:
            return
        self._turn_off()
        try:
            if self._coverage:
                self._coverage.end()
            if self._states:
                self._states.end(vars(sys.modules["__main__"]))
            if self._survey:
                self._survey.end(self._spans)
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        self._turn_off()
        self._write("fault", self._path, f"{type(error).__name__}: {error}"[:200])

    def _turn_off(self) -> None:
        self.is_off = True
        self._gates[:] = [False] * len(self._gates)

    def _is_wanted(self, span: Span) -> bool:
        is_scope = span.kind == "function" and self._states is not None
        return self._survey is not None or span.key in self._patches or is_scope

    def _is_watched(self, span: Span) -> bool:
        return span.number in self._watched[span.gate]

    def _register(self, spans: list[Span]) -> int:
        for span in spans:
            span.number, span.gate = len(self._spans), len(self._gates)
            self._spans.append(span)
            self._users.append([])
            for place, operand in enumerate(span.operands):
                self._users[operand.number].append((span, place))
        self._watched.append({s.number for s in spans if self._is_wanted(s) and s.kind != "name"})
        self._gates.append(bool(self._watched[-1]))
        return len(self._gates) - 1

    def _close(self, span: Span) -> None:
        if span.key not in self._patches:
            self._watched[span.gate].discard(span.number)
            self._gates[span.gate] = bool(self._watched[span.gate])

    def _new_visit(self, span: Span) -> Visit:
        self._path = span.path
        return Visit(span, self._patches.get(span.key))

    @_guarded
    def value(self, number: int, value: Any, frame: Any) -> Any:
        span, thread = self._spans[number], get_ident()
        if self._is_watched(span):
            visit = self._begun.pop((thread, number), None) or self._new_visit(span)
            visit.take(self.world, _variables(span.names, frame))
            value = self._finish(visit, value, None)
        for user, place in self._users[number]:
            if self._is_watched(user):
                key = thread, user.number
                visit = self._begun.get(key) or self._begun.setdefault(key, self._new_visit(user))
                if not (span.is_repeated and place in visit.sources):
                    visit.take(self.world, {place: value})
        return value

    @_guarded
    def enter(self, number: int, _: None, frame: Any) -> Visit:
        visit = self._new_visit(span := self._spans[number])
        visit.take(self.world, _variables(span.names, frame))
        if self._survey and span.kind == "function" and frame.f_back:
            self._survey.called(span, frame.f_back)
        if self._survey and type(span.node) is ast.While:
            self._survey.watch_loop(span, visit.operands)
        return visit

    @_guarded
    def leave(self, visit: Visit, value: Any, frame: Any) -> Any:
        if self._states and visit.span.kind == "function":
            self._states.look(visit.span, {**_locals_of(frame), RESULT: value})
        result = (visit.operands and peeked(value)) or value
        new = self._finish(visit, result, frame)
        visit.values.clear()
        return value if new is result else new if result is value else iter(new)

    @_guarded
    def rescued(self, visit: Visit, nothing: tuple[()], frame: Any) -> Any:
        """Return the exceptions to catch: none, unless the function is patched to give a true
        result.
        """
        if not isinstance(sys.exc_info()[1], Exception):
            return nothing
        visit.raised = True
        if self._states:
            self._states.look(visit.span, _locals_of(frame))
        if visit.patch:
            return nothing if visit.patch.truth(visit, None) is NotImplemented else Exception
        self._finish(visit, None, frame)
        return nothing

    def rebinds(self, visit: Visit, name: str) -> bool:
        return name in visit.rebound

    def rebound(self, visit: Visit) -> Any:
        return visit.rebound.popitem()[1]

    def ran_out(self, number: int) -> None:
        if self._survey:
            self._survey.last_missed = self._spans[number]

    @_guarded
    def yielded(self, visit: Visit, item: Any, _: Any) -> Any:
        if len(visit.items) < _MOST_ITEMS or visit.patch:
            visit.items.append(item if visit.patch else plain_copy(item))
            if len(visit.items) <= 16 and (found := grid_in(item)):
                visit.grids.append(found[1])  # now, as it may turn this same one again
        return item

    @_guarded
    def delegated(self, visit: Visit, items: Any, _: Any) -> Any:
        """Return what `yield from` is to run through. To call `iter` on others may run the user's
        code.
        """
        if visit.patch:
            return map(partial(self.yielded, visit), chain.from_iterable([items]))
        has_grid = any(type(form) in (TextGrid, PointList) for form in visit.operands.values())
        if has_grid and type(items) in ITERABLE:
            return Delegate(partial(self.yielded, visit), iter(items))
        visit.has_unseen_items = True
        return items

    @_guarded
    def exhausted(self, visit: Visit, nothing: tuple[()], _: Any) -> Any:
        """Return what a generator that has come to its end is still to yield."""
        theirs = Grids(visit.grids) if visit.grids else self.world.view(read(visit.items))
        if visit.patch:
            return visit.patch.items(visit, theirs)
        self._observe(visit, {} if visit.has_unseen_items else {(RESULT,): theirs})
        return nothing

    def _finish(self, visit: Visit, value: Any, frame: Any) -> Any:
        span = visit.span
        self._path = span.path
        outputs = _variables(span.outputs, frame)
        if span.is_expression or span.kind == "function":
            outputs[RESULT] = value
        if visit.patch:
            source = visit.patch.result[0]
            new = visit.patch.applied(visit, outputs.get(source))
            if source == RESULT:
                return new
            if new is not outputs.get(source):
                _store(visit, source, outputs.get(source), new, frame)
        else:
            results = forms_in(self.world, outputs)
            if span.kind == "function" and _is_garbled(value, visit.operands):
                results.setdefault((RESULT,), None)
            self._observe(visit, results)
        return value

    def _observe(self, visit: Visit, results: Forms) -> None:
        span = visit.span
        if self._survey:
            if not self._survey.observe(span, visit.operands, results, visit.raised):
                self._close(span)
        elif self._states and not self._states.is_watching(span):
            self._close(span)


def _store(visit: Visit, name: str, old: Any, new: Any, frame: Any) -> None:
    """Give a variable a new value as the block did: by changing the old one, or by binding."""
    is_kept = visit.values.get(name) is old and base_of(type(old)) in (list, set, dict, "array")
    if is_kept and getattr(old, "shape", 0) == getattr(new, "shape", 0):
        overwrite(old, new)
    elif visit.span.kind != "function":
        visit.rebound = {name: new}
    elif name not in _locals_of(frame):
        frame.f_globals[name] = new


def _locals_of(frame: Any) -> Any:
    """Return a frame's variables.

    Before 3.13 it keeps a dict of them, which would keep them alive.
    """
    kept, code = frame.f_locals, frame.f_code
    if type(kept) is not dict or not code.co_flags & _OPTIMIZED:
        return kept
    variables = kept.copy()
    for name in (*code.co_varnames, *code.co_cellvars, *code.co_freevars):
        kept.pop(name, None)
    return variables


def _variables(names: list[str], frame: Any) -> dict[Any, Any]:
    if not names:
        return {}
    local, shared = _locals_of(frame), frame.f_globals
    found = ((name, local.get(name, shared.get(name, Unread))) for name in names)
    return {name: value for name, value in found if value is not Unread}


def _is_garbled(value: Any, operands: Forms) -> bool:
    """Return whether a result has about as many rows as a grid that it came from, whatever they
    hold.
    """
    sides = [side for form in operands.values() if type(form) is TextGrid for side in form.shape]
    return type(value) in (list, tuple) and any(abs(len(value) - side) <= 1 for side in sides)
