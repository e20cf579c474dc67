"""Try a helper with the arguments that the program gave it, with a sample grid swapped in."""

from __future__ import annotations

import ast
import inspect
import sys
from collections.abc import Callable
from typing import Any

from ..decode import Decoder
from ..patching.forms import PointList, TextGrid, leaves
from ..patching.putting import leaf_at
from .calling import Way, described, tried
from .loading import axes_unpacked, definition_of, load, owner_of

_MOST_SETTINGS, _MOST_GRIDS = 16, 4
_EDGES = 4


def try_recorded_calls(
    tree: ast.Module, path: str, name: str, calls: list[Any], write: Callable[..., None]
) -> None:
    """Report on each call. See `check/bench/recorded_calls.py` for what a call holds.

    A call's setting is its plain arguments, such as a count of turns. A setting that has been tried
    is tried only briefly again, to see whether an object's state changes the turn.
    """
    target: Any = definition_of(tree, name)
    owner, last = owner_of(tree, target), name.rpartition(".")[2]
    wanted = {owner.name if owner else last}.union(*(call["type_names"] for call in calls))
    variables, failures = load(tree, path, wanted, target, set(calls[0]["variables"]))
    cls = variables.get(owner.name) if owner else None
    function = _unwrapped(vars(cls).get(last) if cls else variables.get(last))
    if not callable(function):
        write(problem=described(failures[0], path) if failures else "it is no function")
        return

    classes = {it.__name__: it for it in variables.values() if isinstance(it, type)}
    if numpy := sys.modules.get("numpy"):
        classes["matrix"] = numpy.matrix
    settings: set[str] = set()
    for call in calls:
        decode = Decoder(call["objects"].__getitem__, classes).decode
        variables.update({key: decode(raw) for key, raw in call["variables"].items()})
        bound = _bound(function, {key: decode(raw) for key, raw in call["arguments"].items()}, cls)
        arguments = dict(bound.arguments)
        setting = ", ".join(f"{key}={it!r}" for key, it in arguments.items() if _is_plain(it))
        is_again = setting in settings
        if not is_again and len(settings) == _MOST_SETTINGS:
            continue
        for key, steps in _grids_in(arguments):
            settings.add(setting)
            way = Way(
                _caller(function, bound), arguments, (key,), steps, axes_unpacked(target) == "rc"
            )
            held = key + "".join(f".{s}" if type(s) is str else f"[{s}]" for s in steps)
            facts = {"is_recorded": True, "is_part": bool(steps), "is_again": is_again}
            write(takes=held, setting=setting, **facts, **tried(way, path, is_again))
    if not settings:
        write(problem="no grid was found in its arguments")


def _unwrapped(attribute: Any) -> Any:
    """Return the plain function inside a property, a static or class method, or a decorator."""
    for inner in ("fget", "func", "__func__"):
        attribute = getattr(attribute, inner, attribute)
    return inspect.unwrap(attribute)


def _bound(function: Any, recorded: dict[str, Any], cls: type | None) -> inspect.BoundArguments:
    """Bind the arguments. One that could not be recorded keeps its default, or is the class."""
    bound = inspect.signature(function).bind_partial()
    bound.apply_defaults()
    for name in bound.signature.parameters:
        if recorded.get(name, ...) is not ...:
            bound.arguments[name] = recorded[name]
        else:
            bound.arguments.setdefault(name, cls)
    return bound


def _caller(function: Any, bound: inspect.BoundArguments) -> Callable[..., Any]:
    def call(**arguments: Any) -> Any:
        bound.arguments.update(arguments)
        return function(*bound.args, **bound.kwargs)

    return call


def _is_plain(value: Any) -> bool:
    if type(value) is tuple:
        return 0 < len(value) < 5 and all(map(_is_plain, value))
    is_enum = any(kind.__name__ == "Enum" for kind in type(value).__mro__)
    is_word = type(value) is str and len(value) < 20 and "#" not in value
    return is_enum or is_word or value is None or type(value) in (int, bool, float, complex)


def _has_order(value: Any, path: tuple[Any, ...]) -> bool:
    """Return whether the value at a path is anything but a set, as of a tile's edges."""
    return not isinstance(leaf_at(value, path), (set, frozenset))


def _is_edges(form: Any) -> bool:
    """Return whether a part of an object is four long lines, as a tile's edges are."""
    return type(form) is TextGrid and len(form) == _EDGES < form.shape[1] // 2


def _grids_in(arguments: dict[str, Any]) -> list[tuple[str, tuple[Any, ...]]]:
    """Return the path to each grid in the first argument that has any, with squares first."""
    for name, value in arguments.items():
        ranks = {
            path: type(form) is TextGrid and form.shape[0] != form.shape[1]
            for path, form in leaves(value)
            if (type(form) is TextGrid and min(form.shape) > 2 and _has_order(value, path))
            or (type(form) is PointList and len(form) > 8)
            if not (path and _is_edges(form))
        }
        if ranks:
            return [(name, path) for path in sorted(ranks, key=ranks.__getitem__)[:_MOST_GRIDS]]
    return []
