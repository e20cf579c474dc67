"""Position and motion in a trace: plain Python, with the clock passed in."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from solvers.steps.step import DETAIL, MOVE, Step
from solvers.steps.trace import Trace, beyond
from tui.control.pacing import LONGEST, pace, seconds_of

Clock = Callable[[], float]

SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
PLAY_SECONDS = {MOVE: 52.0, DETAIL: 180.0}
_MOVING = 0.85  # the share of a played step that moves; the rest is for the eye to catch up
_BLINK = 0.11  # motion any shorter is only flicker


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
        self.stops: tuple[int, ...] = ()
        self._motion: Motion | None = None
        self._paces: dict[int, dict[int, float]] = {}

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
        self._motion, self.playing = None, True
        if self._next(self.direction, self.level) is None:
            self.index = 0 if self.direction > 0 else self.trace.last
        self._motion = Motion(self.index, self.clock(), 0, 0)

    def play_between(self, first: int, last: int, seconds: float) -> float:
        """Play from one step to another within so many seconds; returns how many it takes."""
        moves = [index for index in self.trace.moves if first < index <= last]
        self.level = MOVE if len(moves) > 2 or last in moves else DETAIL
        played = moves if self.level == MOVE else list(range(first + 1, last + 1))
        played += [last] * (first < last and last not in played[-1:])
        times = pace([self.trace.steps[n] for n in played], self.seconds, seconds) if played else []
        self._paces[self.level], self.stops = dict(zip(played, times, strict=True)), (last,)
        self.seek(first)
        if played:
            self.play()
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
            stop = beyond(self.stops, self.index, self.direction)
            if stop is not None and (target - stop) * self.direction >= 0:
                target, self.playing = stop, False
            origin, self.index = self.index, target
            lasts = self.duration(max(origin, target)) / self.speed
            moving = _MOVING * lasts if self.animate and lasts >= _BLINK else 0
            self._motion = Motion(origin, end, moving, lasts)

    def duration(self, index: int) -> float:
        """How long the step lasts in play at 1×."""
        if self.level not in self._paces:
            steps, played = self.trace.steps, self.trace.at_level(self.level)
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
