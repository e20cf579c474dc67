"""Run the whole script, and try a helper with the arguments that the script gives it."""

from __future__ import annotations

import ast
import builtins
import inspect
import io
import os
import sys
from collections.abc import Callable
from functools import wraps
from types import CodeType
from typing import Any

from ..mending.forms import Grid, Points, leaves
from ..values import _BASES, identity
from .calling import Way, described, tried
from .loading import FUNCTIONS, definition_of, has_rows_first, module_for

_MOST_CALLS, _MOST_SETTINGS, _MOST_GRIDS = 5000, 16, 4
_REPEATS = 16  # calls that are tried again, since an object's state may choose the turn


class Spy:
    """A setting is the plain arguments of a call, such as a count of turns."""

    def __init__(self, path: str, rows_first: bool, write: Callable[..., None]) -> None:
        self.path, self.rows_first, self.write = path, rows_first, write
        self.settings: set[str] = set()
        self.calls, self.is_trying, self.has_state = 0, False, False
        self.function: Any = None
        self.instance: Any = None

    def on_target(self, function: Any) -> Any:
        if not callable(function):
            return function
        self.function = function

        @wraps(function)
        def spied(*args: Any, **keywords: Any) -> Any:
            if not self.is_trying:
                self.note(function, args, keywords)
            return function(*args, **keywords)

        return spied

    def on_sibling(self, method: Any) -> Any:
        """Keep an instance, in case the script never calls the method that is wanted."""

        @wraps(method)
        def spied(instance: Any, /, *args: Any, **keywords: Any) -> Any:
            if self.instance is None:
                self.instance = instance
            return method(instance, *args, **keywords)

        return spied

    def note(self, function: Any, args: Any, keywords: Any) -> None:
        """Try the helper as it is called here. An error of ours ends the run, and says so."""
        try:
            bound = inspect.signature(function).bind(*args, **keywords)
        except (TypeError, ValueError):  # the call is about to fail, or it has no signature
            return
        try:
            self._try(function, bound)
        except Exception as error:
            why = f"flipstep could not look inside ({described(error, '')})"
            self.write(problem=why, is_final=True)
            os._exit(0)

    def _try(self, function: Any, bound: inspect.BoundArguments) -> None:
        arguments = dict(bound.arguments)
        bound.apply_defaults()
        plain = {name: value for name, value in bound.arguments.items() if _is_plain(value)}
        setting = ", ".join(f"{name}={value!r}" for name, value in plain.items())
        self.calls += 1

        def call(**given: Any) -> Any:
            bound.arguments.update(given)
            return function(*bound.args, **bound.kwargs)

        is_again = setting in self.settings
        if not is_again or self.calls <= _REPEATS:
            self.is_trying = True
            _admit_matrices()
            for name, path in _places(arguments):
                self.settings.add(setting)
                self.has_state = self.has_state or bool(path)
                way = Way(call, arguments, (name,), path, self.rows_first)
                held = name + "".join(f".{s}" if type(s) is str else f"[{s}]" for s in path)
                facts = {"is_recorded": True, "is_part": bool(path), "is_again": is_again}
                self.write(takes=held, setting=setting, **facts, **tried(way, self.path, is_again))
            self.is_trying = False
        may_vary = plain or (self.has_state and self.calls < _REPEATS)
        is_done = self.settings and (not may_vary or len(self.settings) == _MOST_SETTINGS)
        if is_done or self.calls == _MOST_CALLS:
            self.finish("")

    def finish(self, ending: str) -> None:
        if not self.settings:
            never = f"the program {ending or 'ended'} before it was called"
            self.write(problem="no grid was found in its arguments" if self.calls else never)
        os._exit(0)


def _admit_matrices() -> None:
    """The probe leaves subclasses of arrays unread, and tiles are often a `np.matrix`."""
    if matrix := getattr(sys.modules.get("numpy"), "matrix", None):
        _BASES[identity(matrix)] = matrix, "array"


def _is_plain(value: Any) -> bool:
    if type(value) is tuple:
        return 0 < len(value) < 5 and all(map(_is_plain, value))
    is_enum = any(kind.__name__ == "Enum" for kind in type(value).__mro__)
    is_word = type(value) is str and len(value) < 20 and "#" not in value
    return is_enum or is_word or value is None or type(value) in (int, bool, float, complex)


def _places(arguments: dict[str, Any]) -> list[tuple[str, tuple[Any, ...]]]:
    """The grids in the first argument that has any. Squares come before lists of edges."""
    for name, value in arguments.items():
        ranks = {
            path: type(form) is Grid and form.shape[0] != form.shape[1]
            for path, form in leaves(value)
            if (type(form) is Grid and min(form.shape) > 2)
            or (type(form) is Points and len(form) > 8)
        }
        if ranks:
            return [(name, path) for path in sorted(ranks, key=ranks.__getitem__)[:_MOST_GRIDS]]
    return []


def record(tree: ast.Module, plan: dict[str, Any], write: Callable[..., None]) -> None:
    path, target = plan["file"], definition_of(tree, plan["name"])
    spy = Spy(path, has_rows_first(target), write)
    code = hooked(tree, target, path)
    variables = module_for(path, "__main__")
    variables["__spy__"] = spy
    sys.argv += plan["arguments"]
    _serve_missing_files(plan["input"])
    ending = ""
    try:
        exec(code, variables)
    except SystemExit:
        pass
    except Exception as error:
        ending = f"raised {described(error, path)},"
    if not spy.calls and spy.function and spy.instance is not None:
        spy.note(spy.function, [spy.instance], {})
    spy.finish(ending)


def hooked(tree: ast.Module, target: ast.AST | None, path: str) -> CodeType:
    """The module's code, in which `__spy__` wraps the target and the other methods of its class."""

    def hook(name: str) -> ast.expr:
        return ast.Attribute(ast.Name("__spy__", ast.Load()), name, ast.Load())

    if isinstance(target, FUNCTIONS):
        target.decorator_list.append(hook("on_target"))
    elif isinstance(target, (ast.Assign, ast.AnnAssign)) and target.value:
        target.value = ast.Call(hook("on_target"), [target.value], [])
    for owner in ast.walk(tree):
        for node in owner.body if isinstance(owner, ast.ClassDef) and target in owner.body else ():
            if node is not target and isinstance(node, FUNCTIONS) and not node.decorator_list:
                node.decorator_list.append(hook("on_sibling"))
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)


def _serve_missing_files(stand_in: str) -> None:
    """So that a script whose input is not there gets as far as its helpers."""
    usual = io.open

    def opened(file: Any, mode: str = "r", *args: Any, **keywords: Any) -> Any:
        try:
            return usual(file, mode, *args, **keywords)
        except FileNotFoundError:
            if "r" not in mode or not str(file).lower().endswith((".txt", ".in", ".dat", "input")):
                raise
            return usual(stand_in, mode, *args, **keywords)

    builtins.open = io.open = opened
