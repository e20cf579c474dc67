"""The `Run`: how a user's program ended, what it printed, and what the probe reported."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solvers import limits
from solvers.debugger.running.confinement.rules import Refusal
from solvers.debugger.running.console import encoding_of_output, with_plain_ends

Event = tuple[Any, ...]  # as `probe.events` lists them

_WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
}


@dataclass(frozen=True)
class Exited:
    """The program ended by itself. `status` is negative for a signal."""

    status: int = 0

    def __str__(self) -> str:
        if self.status < 0:
            return f"was killed by a signal ({signal.strsignal(-self.status)})"
        if crash := _WINDOWS_CRASHES.get(self.status):
            return f"was ended by Windows ({crash})"
        return f"exited with status {self.status}"


@dataclass(frozen=True)
class OutOfTime:
    """The program was stopped at its time limit."""

    seconds: float

    def __str__(self) -> str:
        return f"was still running after {self.seconds:.3g} s"


@dataclass(frozen=True)
class Flooded:
    """The program was stopped for printing too much."""

    def __str__(self) -> str:
        return f"printed more than {limits.OUTPUT_BYTES >> 20} MiB"


@dataclass(frozen=True)
class Interrupted:
    """The program was stopped by the user, or by a newer run."""

    def __str__(self) -> str:
        return "was interrupted"


@dataclass(frozen=True)
class Refused:
    """The program failed or hung after a send or a write was refused, which is not its fault."""

    def __str__(self) -> str:
        return "went no further after what flipstep refused"


Stopped = OutOfTime | Flooded | Interrupted
Ending = Exited | Refused | Stopped


class Output(NamedTuple):
    """What one stream held. `dropped` lines are missing after the first `head`."""

    data: bytes = b""
    head: int = 0
    dropped: int = 0

    @property
    def encoding(self) -> str:
        return encoding_of_output(self.data)

    @property
    def text(self) -> str:
        return with_plain_ends(self.data.decode(self.encoding, "replace"))

    @property
    def transcoded(self) -> bytes:
        """The data, in UTF-8 if it was in a console's code page."""
        return self.data if self.encoding == "utf-8" else self.text.encode()


@dataclass(frozen=True)
class Run:
    """A finished run. `seconds` leaves out any build, and `stdin` is what it was offered there."""

    ending: Ending
    stdout: Output
    stderr: Output
    status: int = 0
    events: Sequence[Event] = ()
    seconds: float = 0
    stdin: bytes = b""
    read_stdin: bool = False
    refusals: Sequence[Refusal] = ()
    is_confined: bool = False

    @property
    def failed(self) -> bool:
        return self.ending not in (Exited(0), Refused())

    @property
    def faults(self) -> list[tuple[str, str]]:
        """flipstep's own errors inside the program: the file of each, and what went wrong."""
        return [(event[1], event[2]) for event in self.events if event[0] == "fault"]

    @property
    def stopped(self) -> Stopped | None:
        return None if isinstance(self.ending, Exited | Refused) else self.ending
