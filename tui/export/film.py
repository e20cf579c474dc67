"""A stretch of the solve played against a clock of our own, so that it is the same every time."""

from collections.abc import Iterator
from dataclasses import dataclass

from tui.draw.palette import Palette
from tui.viewer.control.controls import Controls
from tui.viewer.control.player import Clock
from tui.viewer.recordings.recording import Recording
from tui.viewer.render.view import View

OPENING, CLOSING = 1.5, 4.0  # seconds spent on the first step and on the last
_SECONDS = 48.0
_SHORTEST_WHOLE = 10.0


@dataclass(frozen=True)
class Film:
    """The steps from index `first` to index `last`."""

    recording: Recording
    first: int
    last: int
    palette: Palette
    speed: float = 1

    def _playing(self, clock: Clock) -> tuple[Controls, float]:
        controls = Controls(self.recording, self.palette, clock, speed=self.speed)
        player = controls.player
        seconds = player.play_between(self.first, self.last, _SECONDS)
        if (
            self.first == 0 and self.last == self.recording.trace.last
        ):  # a tiny solve is taken slowly
            player.speed *= min(1, seconds / _SHORTEST_WHOLE)
        return controls, seconds / player.speed

    @property
    def seconds(self) -> float:
        """How long it plays, between its opening and its closing."""
        return self._playing(float)[1]

    def still(self, index: int) -> View:
        controls = Controls(self.recording, self.palette, float)
        controls.player.seek(index)
        return controls.view()

    def frames(self, rate: int) -> Iterator[tuple[float, View]]:
        """Each frame's time and view: so many a second, or fewer if the film is very long."""
        yield 0.0, self.still(self.first)
        now = 0.0
        controls, seconds = self._playing(lambda: now)
        step = max(1 / rate, seconds / 6000)
        for frame in range(int(seconds / step) + 1):
            now = frame * step
            yield (
                OPENING + now,
                controls.presentation_view(self.speed),
            )
        yield OPENING + now + step, self.still(self.last)


class Allowance:
    """Bytes that come in at a steady rate. A recording skips frames while it is overdrawn."""

    def __init__(self, total: int, seconds: float) -> None:
        self._start, self._rate = 0.15 * total, 0.85 * total / (OPENING + seconds)
        self.spent = 0

    def allows(self, time: float) -> bool:
        return self.spent <= self._start + self._rate * time
