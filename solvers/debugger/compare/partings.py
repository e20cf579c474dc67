"""One difference between two runs, as a fact."""

from enum import Enum, auto
from typing import Any, NamedTuple

from solvers.debugger.compare.twins import Side
from solvers.debugger.history.history import Frame


class How(Enum):
    VALUE = auto()  # a variable, an argument or a result
    OBJECT = auto()
    OUTPUT = auto()
    ONLY_NEW = auto()
    ONLY_OLD = auto()
    ENDING = auto()


class Parting(NamedTuple):
    """`entry` and `where` are the new run's, `other` and `former` the old one's.

    `raws` are what each then had.
    """

    entry: int
    other: int
    how: How
    where: Frame
    former: Frame
    name: str
    raws: tuple[Any, Any] = (None, None)


def place_at(side: Side, entry: int) -> Frame:
    """A call is the doing of the line that made it, and a lambda of the function around it."""
    site, stack = side.log.site_of(entry), side.history.stack(entry)
    if site.kind == "entry" and len(stack) > 1 and stack[1].line:
        return stack[1]
    statement, function = side.version.statement(site.file, site.line), site.function
    if statement and function == "<lambda>":
        function = statement.function.rpartition(".")[2]
    return Frame(0, site.file, site.line, function)
