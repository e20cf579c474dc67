"""The survey: how often each span of a program's code agreed with each rule of the puzzle."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from solvers.debugger.check.experiment import Patch
from solvers.debugger.running.run import Event


@dataclass(frozen=True, eq=False)
class SurveyedSpan:
    """A piece of the user's code that the probe watched. See `probe.patching.spans`.

    `lines` says where it makes each of its results.
    """

    file: str
    key: tuple[Any, ...]
    function: str
    variable: str
    lines: Mapping[Any, int]
    mentions: Sequence[str]
    is_stub: bool
    visits: int
    code: str

    @property
    def kind(self) -> str:
        return str(self.key[1])

    @property
    def is_expression(self) -> bool:
        return self.kind in ("value", "slice")

    def encloses(self, other: "SurveyedSpan") -> bool:
        is_within = self.key[2:4] <= other.key[2:4] and other.key[4:] <= self.key[4:]
        return self.file == other.file and is_within


class Tally(NamedTuple):
    """Counts of how often a span gave what one patch would have given.

    An agreement on an empty result is `agreeing`, but not `telling`.
    """

    span: SurveyedSpan
    patch: Patch
    agreeing: int
    telling: int
    near: int
    differing: int

    @property
    def is_usual(self) -> bool:
        """Whether its rule spoke on most of the span's visits, and not just on a few by chance."""
        return 5 * (self.agreeing + self.differing) >= 2 * self.span.visits

    @property
    def is_exact(self) -> bool:
        return self.telling > 0 and not self.differing and self.is_usual

    @property
    def likeness(self) -> float:
        share = (self.telling + self.near / 2) / max(self.telling + self.differing, 1)
        return share if self.is_usual else share / 4


class Survey:
    """The spans, tallies and sources that the probe reported from one run.

    `missed` is the last search that matched nothing. `recurring` has the loops that came back to
    the same state, with their periods.
    """

    def __init__(self, events: Sequence[Event]) -> None:
        self.sources: dict[str, str] = {}
        self.tallies: list[Tally] = []
        self.recurring: dict[SurveyedSpan, int] = {}
        self.missed: SurveyedSpan | None = None
        self._spans: dict[int, SurveyedSpan] = {}
        self._functions: dict[str, list[SurveyedSpan]] = defaultdict(list)
        self._calls: list[tuple[str, int, SurveyedSpan]] = []
        self.reach = cache(self._reach)
        for event in events:
            self._read(event)

    def _read(self, event: Event) -> None:
        match event:
            case ("file", path, source):
                self.sources[path] = source
            case ("span", path, number, key, *rest):
                code = _cut(self.sources[path], *key[2:])
                span = SurveyedSpan(path, key, *rest, code=code)  # type: ignore[misc]
                self._spans[number] = span
                if span.kind == "function":
                    self._functions[span.function].append(span)
            case ("tally", number, result, rule, operands, option, *counts):
                span = self._spans[number]
                self.tallies.append(
                    Tally(span, Patch(span.key, result, rule, operands, option), *counts)
                )
            case ("caller", path, line, number):
                self._calls.append((path, line, self._spans[number]))
            case ("recurs", number, period):
                self.recurring[self._spans[number]] = period
            case ("missed", number):
                self.missed = self._spans[number]

    def _reach(self, span: SurveyedSpan) -> tuple[SurveyedSpan, ...]:
        """Return the span, and every function that it may call."""
        found = [span]
        for caller in found:
            called = [it for name in caller.mentions for it in self._functions.get(name, ())]
            lines = range(caller.key[2], caller.key[4] + 1)
            if "(" in caller.code:
                called += [
                    it for file, line, it in self._calls if file == caller.file and line in lines
                ]
            found += [function for function in dict.fromkeys(called) if function not in found]
        return tuple(found)

    def size(self, span: SurveyedSpan) -> int:
        """Return how much code a patch of this span would stand in for."""
        return sum(len(part.code) for part in self.reach(span))

    def is_inside(self, inner: SurveyedSpan, outer: SurveyedSpan) -> bool:
        return any(part.encloses(inner) for part in self.reach(outer))

    def reaches(self, span: SurveyedSpan, path: str, line: int) -> bool:
        """Return whether a line is in the span, or in a function that it may call."""
        return any(it.file == path and it.key[2] <= line <= it.key[4] for it in self.reach(span))

    def line_at(self, file: str, line: int) -> str:
        return "".join(self.sources.get(file, "").split("\n")[line - 1 : line]).strip()


def _cut(source: str, line: int, column: int, last: int, end: int) -> str:
    lines = [text.encode() for text in source.split("\n")[line - 1 : last]]  # columns count bytes
    lines[-1] = lines[-1][:end]
    return " ".join(text.strip() for text in b"\n".join(lines)[column:].decode().split("\n"))
