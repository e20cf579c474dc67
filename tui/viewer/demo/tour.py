"""Playing the demo's script, against a clock that is passed in."""

from collections.abc import Sequence
from dataclasses import replace

from tui.draw.palette import Palette
from tui.viewer.control.controls import Controls
from tui.viewer.control.player import Clock
from tui.viewer.demo.slide import Slide
from tui.viewer.render.view import View

_PLAYED_SHARE = 0.8  # of a slide's time, in which steps are played; the rest is for reading


class Tour:
    """The current slide and its playback, on a clock of its own that stops while paused."""

    def __init__(
        self,
        slides: Sequence[Slide],
        palette: Palette,
        clock: Clock,
        *,
        speed: float = 1,
        loop: bool = False,
        is_lesson: bool = False,
    ) -> None:
        self.slides, self.palette, self.speed, self.loop = slides, palette, speed, loop
        self._clock, self._time = clock, 0.0
        self._since: float | None = clock()  # when it last resumed; None while paused
        #: Whether each slide waits for a key.
        self.is_lesson = is_lesson
        self.finished = False
        self._begin(0, 0.0)

    @property
    def slide(self) -> Slide:
        return self.slides[self.index]

    @property
    def paused(self) -> bool:
        return self._since is None

    def now(self) -> float:
        if self._since is None:
            return self._time
        return self._time + (self._clock() - self._since) * self.speed

    def toggle_pause(self) -> None:
        self._time = self.now()
        self._since = self._clock() if self.paused else None

    def _begin(self, index: int, start: float) -> None:
        self.index, self._start = index, start
        slide = self.slide
        self.controls = Controls(slide.recording, self.palette, self.now)
        self.controls.player.play_between(slide.first, slide.last, slide.seconds * _PLAYED_SHARE)

    def tick(self) -> None:
        """Catch up with the clock, however many slides that passes."""
        while not (self.finished or self.is_lesson) and self.now() >= self._end:
            self.turn(1, self._end)

    @property
    def _end(self) -> float:
        return self._start + self.slide.seconds

    def turn(self, direction: int, start: float | None = None) -> None:
        """Go to the next slide or the one before, as from now or from the `start`."""
        index = max(self.index + direction, 0)
        if index < len(self.slides) or self.loop:
            self._begin(index % len(self.slides), self.now() if start is None else start)
        else:
            self.finished = True

    def view(self) -> View:
        view = self.controls.presentation_view(self.speed)
        slide = self.slide
        is_last = self.is_lesson and not self.loop and self.index + 1 == len(self.slides)
        return replace(
            view,
            caption=f"{slide.caption} That is all." if is_last else slide.caption,
            is_lesson=self.is_lesson,
            shows_source=slide.shows_source,
            playing=int(not self.paused),
        )

    def wait(self) -> float | None:
        """Return the seconds until the screen next changes, or None while paused."""
        if self.paused:
            return None
        left, moving = self._end - self.now(), self.controls.player.seconds_to_next_frame()
        if self.is_lesson:
            return None if moving is None else moving / self.speed
        return max(left if moving is None else min(left, moving), 0) / self.speed

    def hand_over(self) -> Controls:
        """Pause, and return new controls at the current step, for the presenter to use."""
        if not self.paused:
            self.toggle_pause()
        controls = Controls(self.slide.recording, self.palette, self._clock)
        controls.player.seek(self.controls.view().index)
        return controls
