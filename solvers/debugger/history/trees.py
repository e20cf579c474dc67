"""The syntax trees of a program's files, as the user's own Python parsed them."""

import ast
from functools import cache
from typing import Any

from solvers.debugger.history.log import Log

_POSITION = ("lineno", "col_offset", "end_lineno", "end_col_offset")


def tree_of(log: Log, file: str) -> ast.AST:
    """Return a file's syntax tree. It is empty if the user's Python rejected the file."""
    source = log.sources.get(file)
    flat = next((event[2] for event in log.run.events if event[:2] == ("tree", source)), None)
    if flat is None:
        return ast.Module([], [])
    nodes = [ast.AST.__new__(_class_of(name, tuple(fields))) for name, fields in flat]

    def linked(value: Any) -> Any:
        if type(value) is list:
            return [linked(item) for item in value]
        return nodes[value[0]] if type(value) is tuple else value

    for node, (_, fields) in zip(nodes, flat, strict=True):
        vars(node).update({name: linked(value) for name, value in fields.items()})
    return nodes[0]


@cache
def _class_of(name: str, attributes: tuple[str, ...]) -> type[ast.AST]:
    """Return this Python's class of that name, or a new one for syntax that it does not have."""
    fields = tuple(attribute for attribute in attributes if attribute not in _POSITION)
    return getattr(ast, name, None) or type(name, (ast.AST,), {"_fields": fields})
