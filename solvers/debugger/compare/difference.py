"""One difference between two runs."""

from enum import Enum, auto
from typing import Any, NamedTuple

from solvers.debugger.compare.run_alignment import AlignedRun
from solvers.debugger.history.history import Frame


class DifferenceKind(Enum):
    VALUE = auto()  # of a variable, an argument or a result
    OBJECT = auto()  # after a write to it
    OUTPUT = auto()
    ONLY_NEW = auto()  # a step that only the new run has
    ONLY_OLD = auto()
    ENDING = auto()


class Difference(NamedTuple):
    """A difference at an entry of each run, under the `name` of a variable or a function."""

    entry: int
    old_entry: int
    kind: DifferenceKind
    place: Frame
    old_place: Frame
    name: str
    #: What the new run and the old one have there: two `Value`s, texts or endings.
    values: tuple[Any, Any] = (None, None)


def place_at(run: AlignedRun, entry: int) -> Frame:
    """Return where to show an entry: a call at the calling line, and a lambda in its function."""
    site, stack = run.log.site_of(entry), run.history.stack(entry)
    if site.kind == "entry" and len(stack) > 1 and stack[1].line:
        return stack[1]
    statement, function = run.version.statement(site.file, site.line), site.function
    if statement and function == "<lambda>":
        function = statement.function.rpartition(".")[2]
    return Frame(0, site.file, site.line, function)
