"""A range of steps played against a simulated clock, so that every export of it is the same."""

from collections.abc import Iterator
from dataclasses import dataclass

from tui.draw.palette import Palette
from tui.viewer.control.controls import Controls
from tui.viewer.control.player import Clock
from tui.viewer.recordings.recording import Recording
from tui.viewer.render.view import View

OPENING, CLOSING = 1.5, 4.0  # seconds spent on the first step and on the last
_SECONDS = 48.0  # at most, between those
_SHORTEST_WHOLE_SECONDS = 10.0  # the whole of a tiny solve is slowed down to last this long
_FRAME_RATE, _MOST_FRAMES = 20, 6000
_MOST_BYTES = 4_400_000  # for a cast or a GIF


def _stopped_clock() -> float:
    return 0.0


@dataclass(frozen=True)
class Film:
    """The steps of a recording from index `first` to index `last`, and how to play them."""

    recording: Recording
    first: int
    last: int
    palette: Palette
    speed: float = 1

    def _start_playing(self, clock: Clock) -> tuple[Controls, float]:
        """Return controls that are playing the film, and how many seconds that will take."""
        controls = Controls(self.recording, self.palette, clock, speed=self.speed)
        player = controls.player
        seconds = player.play_between(self.first, self.last, _SECONDS)
        if self.first == 0 and self.last == self.recording.trace.last:
            player.speed *= min(1, seconds / _SHORTEST_WHOLE_SECONDS)
        return controls, seconds / player.speed

    @property
    def seconds(self) -> float:
        """How long it plays, between its opening and its closing."""
        return self._start_playing(_stopped_clock)[1]

    def still(self, index: int) -> View:
        controls = Controls(self.recording, self.palette, _stopped_clock)
        controls.player.seek(index)
        return controls.view()

    def frames(self) -> Iterator[tuple[float, View]]:
        """Yield each frame's time and view. A very long film gets a lower frame rate."""
        yield 0.0, self.still(self.first)
        now = 0.0
        controls, seconds = self._start_playing(lambda: now)
        interval = max(1 / _FRAME_RATE, seconds / _MOST_FRAMES)
        for frame in range(int(seconds / interval) + 1):
            now = frame * interval
            yield (
                OPENING + now,
                controls.presentation_view(self.speed),
            )
        yield OPENING + now + interval, self.still(self.last)


class ByteBudget:
    """A limit on a file's size that rises as the film plays. Frames beyond it are skipped."""

    def __init__(self, film: Film) -> None:
        self._start = 0.15 * _MOST_BYTES
        self._rate = 0.85 * _MOST_BYTES / (OPENING + film.seconds)
        self.spent = 0

    def allows(self, time: float, view: View) -> bool:
        """Return whether to write a frame. The opening and closing stills are always written."""
        return not view.playing or self.spent <= self._start + self._rate * time
