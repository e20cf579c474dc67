"""An `Exhibit`: the picture that one step has of its own, such as a notice or a crash."""

from typing import NamedTuple

from solvers.debugger.views.layers import EdgeMark
from solvers.debugger.views.spec import ViewSpec


class Operand(NamedTuple):
    """One side of a comparison of two edges or rows: its source text, its cells, and its number."""

    source: str
    cells: str
    number: int | None = None


class Exhibit(NamedTuple):
    """A view, with marks for the tiles in it, and what its line `compared`."""

    view: ViewSpec | None = None
    marks: tuple[EdgeMark, ...] = ()
    compared: tuple[Operand, ...] = ()
    #: A sentence on the picture, if it needs one.
    remark: str = ""


class Notice(NamedTuple):
    """A fact that is often a slip, at the entry and the line where it was first seen."""

    kind: str
    entry: int
    file: str
    line: int
    function: str
    text: str
    exhibit: Exhibit
