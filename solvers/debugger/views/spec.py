"""The text of a view, such as `room, seen, at=(r, c)`, and its parsed form."""

import ast
import re
import warnings
from functools import lru_cache
from typing import NamedTuple

from solvers.debugger.history.conditions.expressions import Undefined, compiled
from solvers.errors import InputError
from solvers.words import clipped

#: The keys that mean something other than a layer.
KEYS = ("at", "heading", "mirror_row", "mirror_col", "fold_y", "fold_x", "axes", "text", "chapter")
LONGEST = 2000  # characters
_KEYED = re.compile(r"\s*([^\W\d]\w*)\s*=(?!=)(.*)", re.DOTALL)


class Term(NamedTuple):
    """One value of a view: an expression, and its key if it has one."""

    source: str
    key: str = ""

    def __str__(self) -> str:
        return f"{self.key}={self.source}" if self.key else self.source


class ViewSpec(NamedTuple):
    """A view. Its layers are listed from the bottom up."""

    terms: tuple[Term, ...] = ()

    def __str__(self) -> str:
        return ", ".join(map(str, self.terms))

    def only(self, *keys: str) -> "ViewSpec":
        return ViewSpec(tuple(term for term in self.terms if term.key in keys))


@lru_cache(4096)
def tree_of(source: str) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source.strip(), mode="eval").body


def parse_view(text: str) -> ViewSpec:
    """Return the view that the text describes, or raise InputError.

    It reads as the arguments of a call, except that a key may come before a plain value.
    """
    if len(text) > LONGEST:
        raise InputError(f"a view may have at most {LONGEST:,} characters")
    terms, pending, cause = [], "", ""
    for piece in text.split(","):
        pending += piece
        if not pending.strip():
            continue
        key, source = keyed.groups() if (keyed := _KEYED.fullmatch(pending)) else ("", pending)
        try:
            tree = tree_of(source)
            compiled(tree)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            pending, cause = pending + ",", str(getattr(error, "msg", error)).rstrip(".?")
            continue  # the comma was inside this term
        except Undefined as error:
            raise InputError(f"in a view, {error}") from None
        terms.append(Term(ast.unparse(tree), key))
        pending = ""
    if pending.strip():
        raise InputError(f"cannot read `{clipped(pending.strip(' ,'), 40)}` in the view: {cause}")
    return ViewSpec(tuple(terms))
