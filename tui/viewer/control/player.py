"""Position and motion in a trace: plain Python, with the clock passed in."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from solvers.steps.step import DETAIL, MOVE, Step
from solvers.steps.trace import Trace, beyond
from tui.viewer.control.pacing import LONGEST, pace, quickening, seconds_of

Clock = Callable[[], float]

SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
PLAY_SECONDS = {MOVE: 52.0, DETAIL: 180.0}
_MOVING = 0.85  # the share of a played step that moves; the rest is for the eye to catch up
_BLINK = 0.11  # motion any shorter is only flicker
_MOST_PACED = 2_000  # of a program's steps, which are slow to make
_INSTANT = 0.002  # steps any shorter are passed several at a time


class Motion(NamedTuple):
    """The way from the step at `origin` to the current one."""

    origin: int
    start: float
    moving: float
    lasts: float


class Player:
    """`index` changes at once. Only the picture takes time to get there."""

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
        self.stops: Sequence[int] = ()
        self._motion: Motion | None = None
        self._paces: dict[int, dict[int, float]] = {}
        self._played = 0  # steps since play began
        self._even: float | None = None  # the time of every step, if it is to be the same

    @property
    def step(self) -> Step[Any]:
        return self.trace.steps[self.index]

    def seek(self, index: int) -> None:
        """Jump, and stop."""
        self.index = min(max(index, 0), self.trace.last)
        self.playing, self._motion = False, None

    def advance(self, direction: int, level: int) -> None:
        """Go to the next step of this level or above, cutting short any motion."""
        origin, target = self.index, self._next(direction, level)
        next_move = self._next(direction, MOVE)
        self.seek(origin if target is None else target)
        if self.animate and target is not None and (level >= MOVE or target == next_move):
            later = self.trace.steps[max(origin, target)]
            seconds = min(0.8 * seconds_of(later, self.seconds) / self.speed, LONGEST)
            self._motion = Motion(origin, self.clock(), seconds, seconds)

    def surface(self, direction: int, rise: int) -> None:
        """Step over a call, or with a `rise` of 1 out of this one."""
        target = self.trace.surfacing(self.index, direction, rise)
        self.seek(direction * self.trace.last if target is None else target)

    def turn_to(self, trace: Trace) -> None:
        """Stay at this step, in another telling of the same trace."""
        self.trace, self._paces = trace, {}
        self.seek(self.index)

    def settle(self) -> None:
        """Finish the running motion at once."""
        self.tick()
        self._motion = self._motion._replace(moving=0) if self._motion and self.playing else None

    def play(self, direction: int = 1) -> None:
        """Start playing; from the other end, if this way leads nowhere."""
        self.direction = direction
        self._motion, self.playing, self._played = None, True, 0
        if self._next(self.direction, self.level) is None:
            self.index = 0 if self.direction > 0 else self.trace.last
        self._motion = Motion(self.index, self.clock(), 0, 0)

    def play_between(self, first: int, last: int, seconds: float) -> float:
        """Play from one step to another within so many seconds; returns how many it takes."""
        moves = self.trace.moves
        moves = moves[bisect_right(moves, first) : bisect_right(moves, last)]
        self.level = MOVE if len(moves) > 2 or last in moves else DETAIL
        played = list(moves if self.level == MOVE else range(first + 1, last + 1))
        if first < last and last not in played[-1:]:
            played.append(last)
        self.stops, self._even, self._paces[self.level] = (last,), None, {}
        self.seek(first)
        if not played:
            return 0
        self.play()
        if self._is_too_long(played):
            self._even = seconds / len(played)
            return seconds
        times = pace([self.trace.steps[n] for n in played], self.seconds, seconds)
        self._paces[self.level] = dict(zip(played, times, strict=True))
        return sum(times)

    def pause(self) -> None:
        self.seek(self.index)

    def change_speed(self, direction: int) -> None:
        beyond = [speed for speed in SPEEDS[::direction] if (speed - self.speed) * direction > 0]
        self.speed = beyond[0] if beyond else self.speed

    def tick(self) -> None:
        """Catch up with the clock, however many steps that passes."""
        now = self.clock()
        while self._motion and now >= (end := self._motion.start + self._motion.lasts):
            self._motion = None
            target = self._next(self.direction, self.level) if self.playing else None
            if target is None:
                self.playing = False
                return
            lasts = self.duration(max(self.index, target)) / self.speed
            if self.trace.is_packed and lasts < _INSTANT:
                target, lasts = self._further(target, lasts)
            self._played += 1
            stop = beyond(self.stops, self.index, self.direction)
            if stop is not None and (target - stop) * self.direction >= 0:
                target, self.playing = stop, False
                lasts = self.duration(max(self.index, target)) / self.speed
            origin, self.index = self.index, target
            moving = _MOVING * lasts if self.animate and lasts >= _BLINK else 0
            self._motion = Motion(origin, end, moving, lasts)

    def _further(self, target: int, lasts: float) -> tuple[int, float]:
        """The step that play reaches in an instant, and the time that takes."""
        played, more = self.trace.at_level(self.level), int(_INSTANT / lasts)
        place = bisect_left(played, target) + more * self.direction
        return played[min(max(place, 0), len(played) - 1)], lasts * (1 + more)

    def _is_too_long(self, played: Sequence[int]) -> bool:
        return self.trace.is_packed and len(played) > _MOST_PACED

    def duration(self, index: int) -> float:
        """How long the step lasts in play at 1×."""
        if self._even:
            return self._even
        if self.level not in self._paces:
            steps, played = self.trace.steps, self.trace.at_level(self.level)
            if self._is_too_long(played):
                return quickening(self._played, PLAY_SECONDS[self.level] / len(played))
            times = pace([steps[n] for n in played], self.seconds, PLAY_SECONDS[self.level])
            self._paces[self.level] = dict(zip(played, times, strict=True))
        return self._paces[self.level].get(index, 0.2)

    def between(self) -> tuple[int, int, float]:
        """Two indices, and the time from one to the other. Going back is going on, in reverse."""
        motion = self._motion
        if motion is None or (elapsed := self.clock() - motion.start) >= motion.moving:
            return self.index, self.index, 1
        t = elapsed / motion.moving
        if motion.origin < self.index:
            return motion.origin, self.index, t
        return self.index, motion.origin, 1 - t

    def wait(self) -> float | None:
        """Seconds until the picture next changes: 0 while it moves, None when all is still."""
        if self._motion is None:
            return None
        elapsed = self.clock() - self._motion.start
        return 0 if elapsed < self._motion.moving else max(self._motion.lasts - elapsed, 0)

    def _next(self, direction: int, level: int) -> int | None:
        return beyond(self.trace.at_level(level), self.index, direction)
