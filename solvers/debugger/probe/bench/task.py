"""The bench's task: try an expression or a function, and report ("bench", fields) events.

There is one event for each way of calling it, or for a problem. The task names a `file`, and either
an `expression` or the `name` of a function. It may have the function's recorded `calls`.
"""

from __future__ import annotations

import ast
import inspect
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..events import EventWriter
from .calling import Way, described, tried
from .loading import FUNCTIONS, axes_unpacked, axes_used, definition_of, load, names_in, parsed
from .pairs import VARIABLES, on_new_objects, tried_on_pairs
from .recorded import try_recorded_calls
from .samples import representations


def run_bench(task: dict[str, Any], folder: str) -> None:
    events = EventWriter(folder)
    events.open()

    def write(**fields: Any) -> None:
        events.write("bench", fields)

    path = task["file"]
    sys.setrecursionlimit(10_000)  # to copy tiles that hold their neighbours
    try:
        tree = parsed(path) if path else ast.Module([], [])
        if task["expression"]:
            _expression(tree, path, task["expression"], write)
        elif task["calls"]:
            try_recorded_calls(tree, path, task["name"], task["calls"], write)
        else:
            _function(tree, path, task["name"], write)
    except SyntaxError as error:
        where = f"line {error.lineno}: " if error.filename == path else ""
        write(problem=f"{where}SyntaxError: {error.msg}", is_final=True)
    except Exception as error:
        # `tried` and `load` catch what a file's own code raises, so this error is flipstep's.
        events.write("fault", path, described(error, ""))
    os._exit(0)  # without waiting for any threads that the user's code has left


def _expression(tree: ast.Module, path: str, text: str, write: Callable[..., None]) -> None:
    node = ast.parse(text.strip(), "<expression>", "eval")
    code, known = compile(node, "<expression>", "eval"), dict(representations())
    variables = load(tree, path, names_in(node) - {"g", "a"})[0] if path else {}
    used = names_in(node)
    for names in () if used & {"g", "a"} else (it for it in VARIABLES if used.issuperset(it)):
        names += ("h", "w") if len(names) == 2 else ()

        def function(*values: Any, names: tuple[str, ...] = names) -> Any:
            return eval(code, {**variables, **dict(zip(names, values))})

        if _try_pairs(function, names, "", write):
            return
    arguments = {"g": known["a list of strings"]}
    if "an array" in known:
        arguments["a"], variables["np"] = known["an array"], sys.modules["numpy"]
    way = Way(lambda **given: eval(code, {**variables, **given}), arguments, tuple(arguments))
    write(**tried(way, path))


def _function(tree: ast.Module, path: str, name: str, write: Callable[..., None]) -> None:
    first, *rest = name.split(".")
    node = definition_of(tree, name)
    variables, failures = load(tree, path, {first}, node)
    function = variables.get(first)
    for part in rest:
        function = getattr(function, part, None)
    if node is None and not callable(function):
        names = dict.fromkeys(_functions_in(tree))
        offer = f"; it has {', '.join(list(names)[:12])}" if names else ""
        write(problem=f"the file defines nothing of that name{offer}", is_final=True)
        return
    if not callable(function):
        write(problem=described(failures[0], path) if failures else "it is no top-level function")
        return
    parameters = list(inspect.signature(function).parameters.values())
    is_method = rest and parameters and parameters[0].name == "self"
    needed = [p for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
    axes = axes_unpacked(node) or axes_used(tree)
    if not is_method:
        _try_pairs(function, [p.name for p in needed], axes, write)
    elif len(needed) == 1:
        _try_pairs(*on_new_objects(function, variables[first]), axes, write)
    else:  # which works if it never looks at its object
        _try_pairs(partial(function, None), [p.name for p in needed[1:]], axes, write)
    if is_method or len(needed) > 1 or not parameters:
        write(problem=f"it takes ({', '.join(p.name for p in parameters)})")
        return
    setting = ", ".join(
        f"{p.name}={p.default!r}" for p in parameters[1:] if p.default is not p.empty
    )
    for description, like in representations():
        way = Way(
            lambda grid: function(grid), {"grid": like}, ("grid",), (), axes_unpacked(node) == "rc"
        )
        write(takes=description, setting=setting, **tried(way, path))


def _try_pairs(function: Any, names: Sequence[str], axes: str, write: Callable[..., None]) -> bool:
    ways = list(tried_on_pairs(function, names))
    for calls in ways:
        write(mapped=calls, axes=axes)
    return bool(ways)


def _functions_in(tree: ast.Module | ast.ClassDef) -> list[str]:
    names = []
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            names += [f"{node.name}.{name}" for name in _functions_in(node)]
        elif isinstance(node, FUNCTIONS) and not node.name.startswith("__"):
            names.append(node.name)
    return names
