"""Read a user's file as Python source, and turn its syntax tree into plain data."""

from __future__ import annotations

import _ast as ast
from _frozen_importlib_external import decode_source
from warnings import catch_warnings, simplefilter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NOTEBOOK = ".ipynb"


def read_source(path: str) -> str:
    with open(path, "rb") as file:
        return source_in(file.read(), path)


def source_in(data: bytes, path: str) -> str:
    """Return the source that a file with this content and name holds."""
    if path.endswith(NOTEBOOK):
        from .notebook import code_of

        return code_of(data)
    return decode_source(data)


def flat_tree(source: str) -> list[tuple[str, dict[str, Any]]] | None:
    """Return the syntax tree, for a flipstep whose own Python may be too old to parse the source.

    Each node is its class's name and its attributes, in which a child is a tuple of its index. The
    list is flat because marshal limits nesting. None means that this Python rejects the source.
    """

    def flat(value: Any) -> Any:
        if type(value) is list:
            return [flat(item) for item in value]
        if isinstance(value, ast.AST):
            nodes.append(value)
            return (len(nodes) - 1,)
        return value

    try:
        with catch_warnings():  # Python gives them when it compiles the file
            simplefilter("ignore")
            nodes = [compile(source, "<source>", "exec", ast.PyCF_ONLY_AST, dont_inherit=True)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return [(type(node).__name__, {k: flat(v) for k, v in vars(node).items()}) for node in nodes]
