"""An `Experiment`: one run of the user's program, on some input and perhaps with patches."""

from enum import Enum, auto
from typing import Any, NamedTuple

from solvers.debugger.check.case import Case


class Patch(NamedTuple):
    """A change to a run: one `result` of a `span` of code is replaced with the true value.

    The `rule` computes that value from the span's `operands`.
    """

    span: tuple[Any, ...]
    result: tuple[Any, ...]
    rule: str
    operands: tuple[tuple[Any, ...], ...] = ()
    option: Any = None


class Edit(NamedTuple):
    """A change to the source: the `old` text, at one column of one line, becomes the `new`."""

    file: str  # without its folder
    line: int
    column: int
    old: str
    new: str


Patches = tuple[Patch | Edit, ...]


class ProbeMode(Enum):
    """What the probe reports from a run."""

    NOTHING = auto()
    STATES = auto()
    SURVEY = auto()
    COVERAGE = auto()
    TRACE = auto()


class Experiment(NamedTuple):
    """A run to make. Two that differ only in `repeat` are both run."""

    data: bytes
    patches: Patches = ()
    watch: ProbeMode = ProbeMode.NOTHING
    stdin: bool = True
    repeat: int = 0

    @property
    def is_probed(self) -> bool:
        return bool(self.patches) or self.watch is not ProbeMode.NOTHING

    def plan(self, case: Case) -> dict[str, Any]:
        """Return the probe's task."""
        if self.watch is ProbeMode.TRACE:
            return {}
        return {
            "puzzle": case.puzzle.name,
            "world": case.states.world_of(case.model),
            "survey": self.watch is ProbeMode.SURVEY,
            "states": self.watch is ProbeMode.STATES,
            "coverage": self.watch is ProbeMode.COVERAGE,
            **patches_for_plan(self.patches),
        }


def patches_for_plan(patches: Patches) -> dict[str, Any]:
    return {
        "patches": [tuple(it) for it in patches if isinstance(it, Patch)],
        "edits": [tuple(it) for it in patches if isinstance(it, Edit)],
    }
