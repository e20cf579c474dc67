"""A `Fix`: a patch that has been seen to cure a program, with the values that it changed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from solvers.debugger.check.experiment import Patches
from solvers.debugger.check.result import Result
from solvers.debugger.check.search.proposals import Proposal
from solvers.debugger.check.search.source_edits import SourceEdit
from solvers.grids.grid import Grid


class Form(NamedTuple):
    """A value of the program's, as the probe reports it. See `probe.patching.forms`."""

    kind: str
    content: Any

    @property
    def grid(self) -> Grid | None:
        if self.kind == "PointList" and self.content:
            return Grid.of_points((y, x) for x, y in self.content)
        is_even = self.kind == "TextGrid" and len(set(map(len, self.content))) == 1
        return Grid.of_rows(self.content) if is_even and self.content[0] else None


class Values(NamedTuple):
    """The first result that a patch changed: the program's own, the true one, and the operands.

    `make` says how the program holds the first operand, for example as a numpy array. They were
    seen `on` the input of that run.
    """

    theirs: Form
    true: Form
    operands: Sequence[Form]
    make: str
    on: Result


class Fix(NamedTuple):
    """A true value, or an edit, or an edit within a true value, that cures one bug.

    `after` is the patched run on the user's input. It `cured` so many of the `failing` inputs, and
    `kept` so many others right.
    """

    patches: Patches
    after: Result
    cured: int = 0
    failing: int = 0
    kept: int = 0
    proposal: Proposal | None = None
    values: Values | None = None
    edit: SourceEdit | None = None
    #: A like edit of another line, without which the first cures only some inputs.
    twin: SourceEdit | None = None
    #: Edits of other lines that are no larger, and cure it too.
    rivals: Sequence[SourceEdit] = ()
