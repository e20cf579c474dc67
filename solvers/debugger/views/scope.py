"""What a name in a view means at a step.

It is the variable of the innermost running call that has one; or else the value that the last call
left. `solve.grid` is the `grid` of the function `solve`, and `globals.grid` that of the top level.
"""

import ast
import re
from copy import deepcopy
from functools import lru_cache
from typing import Any, NamedTuple

from solvers.debugger.history.history import Frame, History
from solvers.debugger.history.values import NOTHING, Value
from solvers.debugger.views.spec import tree_of

_TOP_LEVEL = "globals"
_DOTTED = re.compile(r"(?<![\w.])(\w+)\.(\w+)")


def qualified(function: str, path: str) -> str:
    """Return how a view spells a variable of one function."""
    return f"{_TOP_LEVEL if function == '<module>' else function}.{path}"


class Binding(NamedTuple):
    """A variable's value, and whether the call that had it `has_ended`."""

    value: Value
    has_ended: bool = False


class NameScope(ast.NodeTransformer):
    """Looks up the names of views in one recorded run."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._qualified = {
            qualified(site.function, name): (name, site.function)
            for site in history.log.sites
            for name in site.names
        }
        self.frames_at = lru_cache(8)(self._frames_at)
        self.tree_of = lru_cache(4096)(self._tree_of)

    def _frames_at(self, entry: int) -> list[Frame]:
        """Return the frames in scope, from the inside out, with only one call of each function."""
        innermost: dict[tuple[str, str], Frame] = {}
        for frame in self._history.in_scope(entry):
            innermost.setdefault((frame.file, frame.function), frame)
        return list(innermost.values())

    def _tree_of(self, source: str) -> ast.expr:
        """Return an expression's tree, in which `solve.grid` is the one name `grid@solve`."""
        tree: ast.expr = self.visit(deepcopy(tree_of(source)))
        return tree

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if found := self._qualified.get(ast.unparse(node)):
            return ast.copy_location(ast.Name("@".join(found), ast.Load()), node)
        return self.generic_visit(node)

    def find(self, name: str, entry: int) -> Binding | None:
        history = self._history
        name, _, function = name.partition("@")
        if not 0 <= entry < history.length:
            return None
        site = history.log.site_of(entry)
        if site.kind == "show" and name in site.reads and function in ("", site.function):
            value = history.kept_by(entry)[name]
            if value.raw != NOTHING:
                return Binding(value)
        for frame in self.frames_at(entry):
            if function in ("", frame.function):
                if found := history.variable(frame, name, entry):
                    return Binding(found)
                if name in history.locals_of(frame):
                    if function:
                        return None
                    break  # a running call that has yet to set it hides any that has ended
        else:
            found = history.left_by_last_call(name, function, entry)
            return found and Binding(found, has_ended=True)
        found = history.lookup(name, entry)
        return found and Binding(found)

    def unqualified(self, source: str) -> str:
        return _DOTTED.sub(lambda it: it[2] if it[0] in self._qualified else it[0], source)

    def simplified(self, source: str, entry: int) -> str:
        """Return an expression with no function's name that makes no difference at this entry."""

        def shortest(dotted: re.Match[str]) -> str:
            if not (found := self._qualified.get(dotted[0])):
                return dotted[0]
            plain, exact = self.find(found[0], entry), self.find("@".join(found), entry)
            return found[0] if plain and exact and plain.value == exact.value else dotted[0]

        return _DOTTED.sub(shortest, source)
