"""The viewer's part in running a program again: showing the new run, and comparing it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from solvers import InputError
from solvers.debugger.compare.places import step_after
from solvers.words import clipped
from tui.viewer.control.carrying import condition_after
from tui.viewer.control.controls import Controls
from tui.viewer.recordings.recording import Recording

if TYPE_CHECKING:
    from solvers.debugger.trace.state import Arrangement

_BREAKPOINT_SECONDS = 0.25  # to search for each in a new run; `c` looks further


class RunUpdate(NamedTuple):
    """A message from the thread that runs the program."""

    #: For the bottom line.
    text: str
    #: The new run, once it has been recorded.
    recording: Recording | None = None
    #: Returns the new run beside the one before it, once they have been compared.
    comparison: "Callable[[Arrangement], Recording] | None" = None


class Runner(Protocol):
    """Something that can record the program again, in the background."""

    #: Whether it runs the program again by itself, whenever a file is saved.
    is_watching: bool

    def start(self, on_update: Callable[[RunUpdate], None], /) -> None:
        """Start sending updates from another thread. Each call waits for the viewer."""

    def again(self) -> None: ...

    def record_in_full(self, view: str) -> None:
        """Have later runs record the variables of this view in full."""


class Reruns:
    """The link from a runner to the controls, which keeps the user's place in each new run."""

    def __init__(self, controls: Controls, runner: Runner) -> None:
        self._controls, self.runner = controls, runner
        self._comparison: Callable[[Arrangement], Recording] | None = None
        self._alone: Recording | None = None  # the latest run, while the comparison is shown
        self._inapplicable: list[str] = []  # breakpoints kept for a later run that has their fields
        self._losses = ""  # sentences on what could not be carried over to the latest run

    def receive(self, update: RunUpdate) -> str:
        """Apply an update, and return its notice."""
        if update.recording:
            self._comparison = self._alone = None
            self._losses = self._switch_to(update.recording)
        self._comparison = update.comparison or self._comparison
        return update.text + (self._losses if update.recording or update.comparison else "")

    def enter_comparison(self) -> str | None:
        """Show this run beside the one before. Return a notice, or None if it cannot."""
        alone = self._controls.recording
        if alone.versus or not self._comparison or alone.arrangement is None:
            return None
        both = self._comparison(alone.arrangement)
        if not (both.versus and both.versus.comparison.differences):
            return "This run does the same as the one before."
        self._controls.show(both)
        self._controls.player.seek(both.opening)
        self._alone = alone
        return "The first difference from the run before. esc shows this run alone."

    def leave_comparison(self) -> None:
        alone, self._alone, chosen = self._alone, None, self._controls.recording.arrangement
        if alone and alone.arrange and chosen is not None:
            self._controls.show(alone.arrange(chosen))

    def _switch_to(self, new: Recording) -> str:
        """Show a new run, and return sentences on whatever could not be carried over."""
        controls, losses = self._controls, ""
        old, player, search = controls.recording, controls.player, controls.search
        index = step_after(old.trace, player.index, new.trace)
        if (chosen := old.arrangement) is not None and (arrange := new.arrange):
            try:
                new = arrange(chosen)
            except InputError:
                new = arrange(chosen._replace(pinned=""))
                losses = f" {clipped(chosen.pinned, 40)} is unpinned, as it no longer changes."
        moved = partial(self._moved, old, new)
        breakpoints = [
            moved(text, matches.found[:1].tolist()) for text, matches in search.breakpoints.items()
        ]
        query = moved(search.query.condition.text, []) if search.query else None
        was_playing = player.playing
        controls.show(new)
        player.seek(index)
        self._inapplicable = search.restart(
            [*breakpoints, *self._inapplicable], query, _BREAKPOINT_SECONDS
        )
        if was_playing:
            player.play(player.direction)
        for text in self._inapplicable:
            losses += f" The breakpoint {clipped(text, 40)} does not apply to this run."
        return losses

    def _moved(self, old: Recording, new: Recording, text: str, matches: list[int]) -> str:
        """Return a condition with its line and step numbers moved to suit the new run."""
        origins = (old.trace.origins[n] for n in (*matches, self._controls.player.index))
        file = next((origin.file for origin in origins if origin), next(iter(old.sources), ""))
        return condition_after(text, file, old.trace, new.trace, (old.sources, new.sources))
