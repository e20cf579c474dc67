"""A trace with all that the viewer needs to show it, alone or beside a faulty one."""

import linecache
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers.masking import masked
from solvers.steps.comparison import Comparison
from solvers.steps.trace import Origin, Trace, beyond
from tui.scenes.scene import AnyScene

if TYPE_CHECKING:
    from solvers.debugger.trace.layers import Arrangement

MOST_WARNINGS = 20  # that are shown at one step

Replays = Mapping[str, Callable[[], "Recording"]]


class OldRun(NamedTuple):
    """Its own `sources`, and for the difference at an index, the old line and the new."""

    sources: Mapping[str, str]
    origins_at: Callable[[int], tuple[Origin | None, Origin | None]]


@dataclass(frozen=True, eq=False)
class Versus:
    """A faulty trace to show beside the correct one, and the `rule` that makes it differ.

    An `old_run` takes the faulty trace's place, and then neither side is known to be right.
    """

    comparison: Comparison
    name: str
    advice: str
    rule: Origin | None = None
    old_run: OldRun | None = None

    def differs_at(self, index: int) -> bool:
        return beyond(self.comparison.differences, index - 1, 1) == index


@dataclass(frozen=True, eq=False)
class Recording:
    """`answers` has, for each part, the index of the step that first gives it, and its value.

    `mistakes` gives the replays that the viewer can turn to, by their titles. A user's trace
    has an `arrangement`, and `arrange` gives the same steps with another. If it `is_program`, the
    source is the user's own, and so as much the point as the picture.
    """

    title: str
    trace: Trace
    scene: AnyScene
    sources: Mapping[str, str]
    file: str = ""
    about: str = ""
    warnings: tuple[str, ...] = ()
    answers: tuple[tuple[int, Any], ...] = ()
    versus: Versus | None = None
    mistakes: Callable[[], Replays] = field(default=dict)
    first: int = 0
    is_program: bool = False
    has_pairs: bool = False
    arrangement: "Arrangement | None" = None
    arrange: "Callable[[Arrangement], Recording] | None" = None

    @property
    def opening(self) -> int:
        """The index of the step to open on: `first`, or the first difference."""
        if self.versus is None:
            return self.first
        return next(iter(self.versus.comparison.differences), self.first or self.trace.last)

    def warnings_at(self, index: int) -> tuple[str, ...]:
        """What there is to warn of: about the file at the start, about the solve at its end."""
        if index:
            return tuple(self.trace.steps[index].fields.get("warnings", ()))
        long = "this solve is so long that its smaller steps are left out"
        return self.warnings if self.trace.is_whole else (*self.warnings, long)


def sources_of(origins: Iterable[Origin | None]) -> dict[str, str]:
    files = {origin.file for origin in set(origins) if origin}
    return {file: masked("".join(linecache.getlines(file))) for file in files}
