"""Stepping, playing and animating through a trace, against a clock that is passed in."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from solvers.steps.step import DETAIL, MOVE, Step
from solvers.steps.trace import Trace, beyond
from tui.viewer.control.pacing import LONGEST, accelerating, pace, seconds_of

Clock = Callable[[], float]

SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
_PLAY_SECONDS = {MOVE: 52.0, DETAIL: 180.0}  # to play a whole trace at each level
_ANIMATED_SHARE = 0.85  # of a step's time in play; the rest lets the eye catch up
_STEPPED_SHARE = 0.8  # of a step's slowest time, when a key goes to it
_UNPACED = 0.2  # seconds, for a stop that is not of the level being played
_SHORTEST_ANIMATION = 0.11  # seconds; anything shorter is only flicker
_MOST_PACED = 2_000  # steps of a program; pacing needs them all, and they are slow to build
_INSTANT = 0.002  # seconds; shorter steps are passed several at a time


class Motion(NamedTuple):
    """The transition from the step at index `origin` to the current one."""

    origin: int
    #: The time on the clock when it began.
    start: float
    #: The seconds for which the picture moves.
    animated: float
    #: The seconds until the next step, which include those.
    duration: float


class Player:
    """The current step of a trace, and the playback that changes it.

    `index` changes at once. Only the picture takes time to get there.
    """

    def __init__(
        self,
        trace: Trace,
        seconds: Mapping[str, float],
        clock: Clock,
        *,
        animate: bool = True,
        speed: float = 1,
    ) -> None:
        self.trace, self.seconds, self.clock = trace, seconds, clock
        self.animate, self.speed = animate, speed
        self.index = 0
        self.playing = False
        self.direction = 1
        self.level = MOVE
        #: The sorted indices at which play stops by itself.
        self.stops: Sequence[int] = ()
        self._motion: Motion | None = None
        self._durations: dict[int, dict[int, float]] = {}  # by level, and then by index
        self._played = 0  # steps since play began
        self._fixed_duration: float | None = None  # if every step is to take the same time

    @property
    def step(self) -> Step[Any]:
        return self.trace.steps[self.index]

    def seek(self, index: int) -> None:
        """Jump to a step, and pause."""
        self.index = min(max(index, 0), self.trace.last)
        self.playing, self._motion = False, None

    def advance(self, direction: int, level: int) -> None:
        """Go to the next step of this level or a coarser one, cutting short any motion."""
        origin, target = self.index, self._next(direction, level)
        next_move = self._next(direction, MOVE)
        self.seek(origin if target is None else target)
        if self.animate and target is not None and (level >= MOVE or target == next_move):
            later = self.trace.steps[max(origin, target)]
            seconds = min(_STEPPED_SHARE * seconds_of(later, self.seconds) / self.speed, LONGEST)
            self._motion = Motion(origin, self.clock(), seconds, seconds)

    def seek_end(self, direction: int) -> None:
        """Jump to the last step, or to the first if `direction` is negative."""
        self.seek(self.trace.last if direction > 0 else 0)

    def step_over(self, direction: int) -> None:
        """Jump to the nearest step that is not inside a deeper call."""
        self._seek_shallower(direction, 0)

    def step_out(self, direction: int) -> None:
        """Jump to the nearest step that is outside the current call."""
        self._seek_shallower(direction, 1)

    def _seek_shallower(self, direction: int, rise: int) -> None:
        target = self.trace.surfacing(self.index, direction, rise)
        if target is None:
            self.seek_end(direction)
        else:
            self.seek(target)

    def switch_trace(self, trace: Trace) -> None:
        """Switch to another trace, and stay at the same index."""
        self.trace, self._durations = trace, {}
        self.seek(self.index)

    def settle(self) -> None:
        """Finish the running animation at once."""
        self.tick()
        if self._motion and self.playing:
            self._motion = self._motion._replace(animated=0)
        else:
            self._motion = None

    def play(self, direction: int = 1) -> None:
        """Start playing. If there is no step in this direction, start from the other end."""
        self.direction = direction
        self.playing, self._played = True, 0
        if self._next(self.direction, self.level) is None:
            self.index = 0 if self.direction > 0 else self.trace.last
        self._motion = Motion(self.index, self.clock(), 0, 0)

    def play_between(self, first: int, last: int, seconds: float) -> float:
        """Play from one step to another within so many seconds, and return the time it takes.

        This sets `level` and `stops`, so it is for the demo, which has no breakpoints.
        """
        moves = self.trace.moves
        moves = moves[bisect_right(moves, first) : bisect_right(moves, last)]
        self.level = MOVE if len(moves) > 2 or last in moves else DETAIL
        played = list(moves if self.level == MOVE else range(first + 1, last + 1))
        if first < last and last not in played[-1:]:
            played.append(last)
        self.stops, self._fixed_duration = (last,), None
        self._durations[self.level] = {}
        self.seek(first)
        if not played:
            return 0
        self.play()
        if self._is_too_long_to_pace(played):
            self._fixed_duration = seconds / len(played)
            return seconds
        times = pace([self.trace.steps[n] for n in played], self.seconds, seconds)
        self._durations[self.level] = dict(zip(played, times, strict=True))
        return sum(times)

    def pause(self) -> None:
        self.seek(self.index)

    def toggle_play(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def reverse(self) -> None:
        """Play backward; or forward, if it is already playing backward."""
        self.play(1 if self.playing and self.direction < 0 else -1)

    def change_speed(self, direction: int) -> None:
        if direction > 0:
            self.speed = min((speed for speed in SPEEDS if speed > self.speed), default=self.speed)
        else:
            self.speed = max((speed for speed in SPEEDS if speed < self.speed), default=self.speed)

    def tick(self) -> None:
        """Catch up with the clock, however many steps that passes."""
        now = self.clock()
        while self._motion and now >= (end := self._motion.start + self._motion.duration):
            self._motion = None
            target = self._next(self.direction, self.level) if self.playing else None
            if target is None:
                self.playing = False
                return
            duration = self.duration(max(self.index, target)) / self.speed
            if self.trace.is_packed and duration < _INSTANT:
                target, duration = self._skip_ahead(target, duration)
            self._played += 1
            stop = beyond(self.stops, self.index, self.direction)
            if stop is not None and (target - stop) * self.direction >= 0:
                target, self.playing = stop, False
                duration = self.duration(max(self.index, target)) / self.speed
            origin, self.index = self.index, target
            animated = (
                _ANIMATED_SHARE * duration
                if self.animate and duration >= _SHORTEST_ANIMATION
                else 0
            )
            self._motion = Motion(origin, end, animated, duration)

    def _skip_ahead(self, target: int, duration: float) -> tuple[int, float]:
        """Return the step that play reaches in an instant, and the time that takes."""
        played, more = self.trace.at_level(self.level), int(_INSTANT / duration)
        place = bisect_left(played, target) + more * self.direction
        return played[min(max(place, 0), len(played) - 1)], duration * (1 + more)

    def _is_too_long_to_pace(self, played: Sequence[int]) -> bool:
        return self.trace.is_packed and len(played) > _MOST_PACED

    def duration(self, index: int) -> float:
        """Return how long a step lasts in play at 1×."""
        if self._fixed_duration:
            return self._fixed_duration
        if self.level not in self._durations:
            steps, played = self.trace.steps, self.trace.at_level(self.level)
            if self._is_too_long_to_pace(played):
                return accelerating(self._played, _PLAY_SECONDS[self.level] / len(played))
            times = pace([steps[n] for n in played], self.seconds, _PLAY_SECONDS[self.level])
            self._durations[self.level] = dict(zip(played, times, strict=True))
        return self._durations[self.level].get(index, _UNPACED)

    def between(self) -> tuple[int, int, float]:
        """Return two indices in order, and how far the picture is from the first to the second.

        Stepping back plays the later step's animation in reverse.
        """
        motion = self._motion
        if motion is None or (elapsed := self.clock() - motion.start) >= motion.animated:
            return self.index, self.index, 1
        t = elapsed / motion.animated
        if motion.origin < self.index:
            return motion.origin, self.index, t
        return self.index, motion.origin, 1 - t

    def seconds_to_next_frame(self) -> float | None:
        """Return the seconds until the picture changes: 0 while it moves, None if it never will."""
        if self._motion is None:
            return None
        elapsed = self.clock() - self._motion.start
        return 0 if elapsed < self._motion.animated else max(self._motion.duration - elapsed, 0)

    def _next(self, direction: int, level: int) -> int | None:
        return beyond(self.trace.at_level(level), self.index, direction)
