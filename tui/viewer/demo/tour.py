"""The demo's progress through its script: plain Python, with the clock passed in."""

from collections.abc import Sequence
from dataclasses import replace

from tui.draw.palette import Palette
from tui.viewer.control.controls import Controls
from tui.viewer.control.player import Clock
from tui.viewer.demo.slide import Slide
from tui.viewer.render.view import View

_PLAYED = 0.8  # the share of a beat in which steps are played; the rest is for reading


class Tour:
    """Its own time stands still while it is paused, and so does any motion."""

    def __init__(
        self,
        beats: Sequence[Slide],
        palette: Palette,
        clock: Clock,
        *,
        speed: float = 1,
        loop: bool = False,
    ) -> None:
        self.beats, self.palette, self.speed, self.loop = beats, palette, speed, loop
        self._clock, self._time = clock, 0.0
        self._since: float | None = clock()
        self.finished = False
        self._begin(0, 0.0)

    @property
    def beat(self) -> Slide:
        return self.beats[self.index]

    @property
    def paused(self) -> bool:
        return self._since is None

    def now(self) -> float:
        if self._since is None:
            return self._time
        return self._time + (self._clock() - self._since) * self.speed

    def toggle_pause(self) -> None:
        self._time, self._since = self.now(), self._clock() if self.paused else None

    def _begin(self, index: int, start: float) -> None:
        self.index, self._start = index, start
        beat = self.beat
        self.controls = Controls(beat.recording, self.palette, self.now)
        self.controls.player.play_between(beat.first, beat.last, beat.seconds * _PLAYED)

    def tick(self) -> None:
        while not self.finished and self.now() >= (end := self._start + self.beat.seconds):
            if self.index + 1 < len(self.beats) or self.loop:
                self._begin((self.index + 1) % len(self.beats), end)
            else:
                self.finished = True

    def view(self) -> View:
        view = replace(self.controls.view(), stops=(), details=False, speed=self.speed)
        beat = self.beat
        return replace(view, caption=beat.caption, source=beat.source, playing=int(not self.paused))

    def wait(self) -> float | None:
        """Seconds until the screen next changes; None while paused."""
        if self.paused:
            return None
        left, moving = self._start + self.beat.seconds - self.now(), self.controls.player.wait()
        return max(left if moving is None else min(left, moving), 0) / self.speed

    def hand_over(self) -> Controls:
        """Pause, and give the presenter a viewer of their own at this very step."""
        if not self.paused:
            self.toggle_pause()
        controls = Controls(self.beat.recording, self.palette, self._clock)
        controls.player.seek(self.controls.view().index)
        return controls
