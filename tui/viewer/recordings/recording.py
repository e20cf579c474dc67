"""A recording: a trace and its scene, alone or beside a second trace to compare it with."""

import linecache
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers.masking import masked
from solvers.steps.comparison import Comparison
from solvers.steps.trace import Origin, Trace, beyond
from tui.scenes.scene import AnyScene

if TYPE_CHECKING:
    from solvers.debugger.trace.state import Arrangement

MOST_WARNINGS = 20  # shown at one step

#: Functions that make related recordings, by their titles in the command palette.
Replays = Mapping[str, Callable[[], "Recording"]]


def contains(indices: Sequence[int], index: int) -> bool:
    """Return whether the sorted indices include this one."""
    return beyond(indices, index - 1, 1) == index


class OldRun(NamedTuple):
    """An earlier version of a user's program: its source code, and how its run differs."""

    sources: Mapping[str, str]
    #: From the index of a difference to the line that caused it, in the old run and in the new.
    origins_at: Callable[[int], tuple[Origin | None, Origin | None]]
    #: From the index of a difference to what differs, in the new run's words.
    sentence_at: Callable[[int], str]


@dataclass(frozen=True, eq=False)
class Versus:
    """A second trace to show beside a recording's own: a faulty solve, or an old run."""

    comparison: Comparison
    name: str
    #: Shown under the two pictures, in place of the step's sentence.
    advice: str
    #: The function that a known mistake swaps into the solver.
    rule: Origin | None = None
    #: Set if the second trace is an old run, in which case neither trace is known to be right.
    old_run: OldRun | None = None

    def differs_at(self, index: int) -> bool:
        return contains(self.comparison.differences, index)


@dataclass(frozen=True, eq=False)
class Recording:
    """A trace, with everything else that the viewer needs to show it."""

    title: str
    trace: Trace
    scene: AnyScene
    #: The text of each source file, by its path.
    sources: Mapping[str, str]
    #: The name of the input file, or of the traced program.
    file: str = ""
    #: The puzzle's full title and date.
    about: str = ""
    #: Problems with the input file.
    warnings: tuple[str, ...] = ()
    #: For each part, the index of the step that first gives its answer, and the answer.
    answers: tuple[tuple[int, Any], ...] = ()
    versus: Versus | None = None
    replays: Callable[[], Replays] = field(default=dict)
    #: The index of the step to open on, if there is no difference to show.
    first: int = 0
    #: Whether the steps come from a user's program, whose source and variables can be shown.
    is_program: bool = False
    #: What the user has chosen to show, hide and pin. Only a user's trace has one.
    arrangement: "Arrangement | None" = None
    #: Returns a recording of the same steps with another arrangement.
    arrange: "Callable[[Arrangement], Recording] | None" = None

    @property
    def opening(self) -> int:
        """The index of the step to open on: the first difference if there is one."""
        if self.versus is None:
            return self.first
        return next(iter(self.versus.comparison.differences), self.first or self.trace.last)

    def warnings_at(self, index: int) -> tuple[str, ...]:
        """Return a step's warnings. Those about the input file belong to the first step."""
        if index:
            return tuple(self.trace.steps[index].fields.get("warnings", ()))
        long = "this solve is so long that its smaller steps are left out"
        return self.warnings if self.trace.is_whole else (*self.warnings, long)


def sources_of(origins: Iterable[Origin | None]) -> dict[str, str]:
    """Return the text of each file that the origins name, with secrets masked."""
    files = {origin.file for origin in set(origins) if origin}
    return {file: masked("".join(linecache.getlines(file))) for file in files}
