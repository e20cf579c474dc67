"""What a run of a user's program leaves."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solvers import limits

Event = tuple[Any, ...]  # as `recorder.probe.events` lists them


@dataclass(frozen=True)
class Exited:
    """`status` is negative for a signal."""

    status: int = 0

    def __str__(self) -> str:
        if self.status < 0:
            return f"was killed by a signal ({signal.strsignal(-self.status)})"
        return f"exited with status {self.status}"


@dataclass(frozen=True)
class OutOfTime:
    seconds: float

    def __str__(self) -> str:
        return f"was still running after {self.seconds:.3g} s"


@dataclass(frozen=True)
class Flooded:
    def __str__(self) -> str:
        return f"printed more than {limits.OUTPUT_BYTES >> 20} MiB"


@dataclass(frozen=True)
class Interrupted:
    def __str__(self) -> str:
        return "was interrupted"


Stopped = OutOfTime | Flooded | Interrupted
Ending = Exited | Stopped


class Output(NamedTuple):
    """What one stream held. `dropped` lines are missing after the first `head`."""

    data: bytes = b""
    head: int = 0
    dropped: int = 0


@dataclass(frozen=True)
class Run:
    """`seconds` leaves out any build. `stdin` is what the program was offered there."""

    ending: Ending
    stdout: Output
    stderr: Output
    status: int = 0
    events: Sequence[Event] = ()
    seconds: float = 0
    stdin: bytes = b""
    read_stdin: bool = False

    @property
    def failed(self) -> bool:
        return self.ending != Exited(0)

    @property
    def stopped(self) -> Stopped | None:
        return None if isinstance(self.ending, Exited) else self.ending
