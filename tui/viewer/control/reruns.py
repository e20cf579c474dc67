"""The viewer's side of running a program again: taking the new run, and turning to the last."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from solvers import InputError
from solvers.words import clipped
from tui.viewer.control.carrying import condition_after, step_after
from tui.viewer.control.controls import Controls
from tui.viewer.recordings.recording import Recording

if TYPE_CHECKING:
    from solvers.debugger.trace.layers import Arrangement

_PATIENCE = 0.25  # seconds for each breakpoint; `c` looks further


class RunUpdate(NamedTuple):
    """With the bottom line's `text` may come a new run, or its `comparison` with the last."""

    text: str
    recording: Recording | None = None
    comparison: "Callable[[Arrangement], Recording] | None" = None


class Runner(Protocol):
    is_watching: bool

    def start(self, tell: Callable[[RunUpdate], None]) -> None:
        """`tell` is called from another thread, and returns once the viewer has the news."""

    def again(self) -> None: ...


class Reruns:
    """The same `controls` go on through every run, so whatever is not carried here just stays."""

    def __init__(self, controls: Controls, runner: Runner) -> None:
        self._controls, self.runner = controls, runner
        self._comparison: Callable[[Arrangement], Recording] | None = None
        self._alone: Recording | None = None  # while the comparison has its place
        self._dormant: list[str] = []  # breakpoints that the last run could not have
        self._losses = ""

    def take(self, news: RunUpdate) -> str:
        if news.recording:
            self._comparison = self._alone = None
            self._losses = self._turn_to(news.recording)
        self._comparison = news.comparison or self._comparison
        return news.text + (self._losses if news.recording or news.comparison else "")

    def enter_comparison(self) -> str | None:
        """None if there is none to enter."""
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

    def _turn_to(self, new: Recording) -> str:
        """Gives the words for what could not be kept."""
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
        breaks = [moved(text, it.found[:1].tolist()) for text, it in search.breakpoints.items()]
        sought = moved(search.sought.condition.text, []) if search.sought else None
        was_playing = player.playing
        controls.show(new)
        player.seek(index)
        self._dormant = search.start_again([*breaks, *self._dormant], sought, _PATIENCE)
        if was_playing:
            player.play(player.direction)
        for text in self._dormant:
            losses += f" The breakpoint {clipped(text, 40)} does not apply to this run."
        return losses

    def _moved(self, old: Recording, new: Recording, text: str, matches: list[int]) -> str:
        origins = (old.trace.origins[n] for n in (*matches, self._controls.player.index))
        file = next((origin.file for origin in origins if origin), next(iter(old.sources), ""))
        return condition_after(text, file, old.trace, new.trace, (old.sources, new.sources))
