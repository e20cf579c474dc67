"""The calls of a helper in a recorded run, as data from which the probe can make them again."""

import ast
from collections.abc import Iterator
from typing import Any

from solvers.debugger.history.history import History
from solvers.debugger.history.trees import tree_of
from solvers.debugger.history.values import Value, snapshot
from solvers.debugger.probe.bench.loading import definition_of, names_in, owner_of

_CALLS_READ = 5000
_FIRST_CALLS = 16  # are all tried, since an object's state may choose the turn
_MOST_CALLS = 64


def calls_of(history: History, file: str, name: str) -> list[dict[str, Any]]:
    """Return the first few calls, and each later call that has new plain arguments.

    If a method is never called, return a call on the first object that another method was given.
    """
    tree = tree_of(history.log, file)
    if (target := definition_of(tree, name)) is None:
        return []
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda))
    used = set[str]().union(*map(names_in, functions))

    calls, settings = list[dict[str, Any]](), set[tuple[str, ...]]()
    for entry in _entries(history, file, target, name.rpartition(".")[2])[:_CALLS_READ]:
        arguments = dict(
            zip(history.log.site_of(entry).names, history.given_by(entry), strict=True)
        )
        setting = tuple(value.text for value in arguments.values() if not value.number)
        if len(calls) < (_FIRST_CALLS if setting in settings else _MOST_CALLS):
            calls.append(_call(history, entry, arguments, used))
            settings.add(setting)

    owner, last = owner_of(tree, target), history.length - 1
    if owner and not calls and isinstance(target, ast.FunctionDef) and target.args.args:
        for entry in _entries(history, file, owner):
            for instance in history.given_by(entry)[:1]:
                if instance.fields is not None:
                    return [
                        _call(history, last, {target.args.args[0].arg: instance.at(last)}, used)
                    ]
    return calls


def _entries(history: History, file: str, definition: Any, function: str = "") -> list[int]:
    """Return the entries at which functions within a definition, or those of one name, begin."""
    lines = range(definition.lineno, definition.end_lineno + 1)
    return sorted(
        entry
        for number, site in enumerate(history.log.sites)
        if site.kind == "entry" and site.file == file and site.line in lines
        if function in ("", site.function)
        for entry in history.entries_of(number)[:_CALLS_READ].tolist()
    )


def _call(
    history: History, entry: int, arguments: dict[str, Value], used: set[str]
) -> dict[str, Any]:
    variables = {name: it for name, it in _outer_variables(history, entry) if name in used}
    return snapshot(arguments=arguments, variables=variables)


def _outer_variables(history: History, entry: int) -> Iterator[tuple[str, Value]]:
    """Yield the variables that a function can read: a module's, and those of enclosing calls."""
    site = history.log.site_of(entry)
    enclosing = {
        outer.function: history.entries_of(number)
        for number, outer in enumerate(history.log.sites)
        if outer.kind == "entry" and outer.line < site.line <= outer.last
    }
    # A call that has returned may live on in a closure. Of several, the right one is not known.
    only_calls = [history.stack(calls.item())[0] for calls in enclosing.values() if len(calls) == 1]
    for frame in [*reversed(history.in_scope(entry)), *only_calls]:
        if frame.file == site.file and frame.function in ("<module>", *enclosing):
            yield from history.variables(frame, entry).items()
