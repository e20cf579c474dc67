"""A `Reading`: a way to draw one variable, which the run has confirmed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from solvers.debugger.history.values import Value
from solvers.debugger.proposals.variables import Variable

_SEARCHED = 50  # members, for the first that is not an empty slot
_MOST_PARTS = 12


@dataclass(eq=False)
class Reading:
    """How to draw a variable. In its `template`, `{0}` stands for the variable."""

    variable: Variable
    kind: Literal["map", "places", "board"]
    template: str = "{0}"
    #: What of the input it corresponds to, or "". Two with one role are not drawn together.
    role: str = ""
    #: The most cells or members that it was seen to have.
    size: int = 0
    #: Whether it is a mask, or a grid that starts with one number, and so may lie over a map.
    is_overlay: bool = False
    #: Whether a map is kept as columns, so that its template transposes it.
    is_transposed: bool = False
    #: For a flat map, its width.
    width: int = 0
    #: For places, the first pairs that it was seen to hold.
    pairs: frozenset[tuple[int, ...]] = frozenset()
    has_values: bool = False
    #: Whether it lasts from one move to the next, and changes.
    is_state: bool = False
    #: In place of `template`, where that depends on the value; it returns "" if there is none.
    template_for: Callable[[Value], str] | None = None

    def template_of(self, value: Value) -> str:
        return self.template_for(value) if self.template_for else self.template


def form_of(value: Value) -> tuple[str, Value] | None:
    """Return whether a container is a "dict", "nested" or "flat", and its first real member."""
    if value.kind == "dict":
        form, members = "dict", [member for _, member in value.members(stop=_SEARCHED)]
    elif not value.is_sequence and value.kind != "set":
        return None
    else:
        form, members = "flat", value.items(_SEARCHED)
        if members and members[0].kind == "list":
            form, members = "nested", [it for row in members for it in row.items(_SEARCHED)]
    return next(((form, it) for it in members if it.kind != "atom" or it.atom), None)


def each(form: str, expression: str, has_gaps: bool = False) -> str:
    """Return the template that puts an expression of `it` in the place of each member."""
    if form == "dict":
        return f"{{{{at: {expression} for at, it in {{0}}.items(){' if it' * has_gaps}}}}}"
    member = f"it and {expression}" if has_gaps else expression
    return (
        f"[[{member} for it in row] for row in {{0}}]"
        if form == "nested"
        else f"[{member} for it in {{0}}]"
    )


def parts_of(member: Value) -> Iterator[tuple[str, Value]]:
    """Yield the parts of an object, a short tuple or a dict, each after its expression of `it`."""
    if member.kind != "array" and member.size <= _MOST_PARTS + 20 * (member.kind == "object"):
        for name, part in member.members():
            if name and "{" not in name:
                yield f"it{name}", part
