"""A run's output as plain text."""

import re
from typing import NamedTuple

from solvers.debugger.running.run import Output
from solvers.grids.text import plain
from solvers.words import clipped

_FRAME = re.compile(r"\s+(at |\d+: )")  # in a stack that would bury the message above it
_PLACE = re.compile(r"(?:line |\.\w{1,5}:)(\d{1,7})")
_LIBRARY = re.compile(r"[/\\](?:[Ll]ib|site-packages|rustc|go/src)[/\\]|<frozen |node:|java\.base")


class Crash(NamedTuple):
    """A crash's signature: the user's innermost line, or 0, and the kind of error."""

    line: int
    kind: str


class Stream(NamedTuple):
    """A run's stdout or stderr. If long, `dropped` lines are missing after the first `head`."""

    name: str
    text: str = ""
    head: int = 0
    dropped: int = 0

    @classmethod
    def of(cls, name: str, output: Output) -> "Stream":
        return cls(name, plain(output.text), output.head, output.dropped)

    def where(self, line: int) -> str:
        return f"{self.name} line {line + self.dropped - 1 if 0 < self.head < line else line}"

    def tail(self, count: int) -> list[str]:
        lines = [line for line in self.text[-20_000:].split("\n") if line.strip()]
        return [clipped(line, 160) for line in lines if not _FRAME.match(line)][-count:]

    @property
    def crash(self) -> Crash:
        errors = self.text[-20_000:].strip()
        # Python lists the innermost frame and the error last, and other languages list them first.
        end = -1 if "most recent call last" in errors else 0
        own = (line for line in errors.split("\n") if not _LIBRARY.search(line))
        lines = [int(found[1]) for line in own if (found := _PLACE.search(line))] or [0]
        if kinds := re.findall(r"\b\w*(?:Error|Exception)\b|StopIteration", errors):
            return Crash(lines[end], kinds[end])
        words = re.sub(r"[\d#.-]+", "", errors.rpartition("\n")[2][:200])
        return Crash(lines[end], "" if lines[end] else words)
