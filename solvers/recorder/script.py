"""A trace as it is written: rows that become steps when someone asks for them."""

import codecs
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from solvers.recorder.say import place_of
from solvers.recorder.state import Call, Helper, Result, Shown, Situation, Whole
from solvers.running.run import OutOfTime, Run
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import CHAPTER, MOVE, Step
from solvers.steps.trace import Origin, Trace
from solvers.words import clipped, plural

Words = tuple[str, Mapping[str, Any]]


class _Row(NamedTuple):
    level: int
    kind: str
    words: Words | Callable[[], Words]
    state: Situation


class Script:
    """`now` is the state for the next step."""

    def __init__(self, run: Run | None = None) -> None:
        self.now = Situation(Whole())
        self._run = run
        self._rows: list[_Row] = []
        self._output: list[str] = []
        self._read = [0, 0]
        self._decoders = [codecs.getincrementaldecoder("utf-8")("replace") for _ in range(2)]

    @property
    def next_number(self) -> int:
        return len(self._rows) + 1

    def add(self, level: int, kind: str, words: Words | Callable[[], Words]) -> None:
        self._rows.append(_Row(level, kind, words, self.now))
        if self.now.held or self.now.changed:
            self.now = self.now._replace(held=(), changed=())

    def chapter(self, kind: str, title: str, text: str, **fields: Any) -> None:
        self.add(CHAPTER, kind, (text, {"title": title, **fields}))

    def gap(self, text: str) -> None:
        self.add(MOVE, "gap", (text, {}))

    def show(self, shown: Shown, words: Callable[[], Words]) -> None:
        shown.step = self.next_number
        self.now = self.now._replace(shown=shown, held=((shown.name, shown),))
        self.add(MOVE, "grid", words)

    def print_to(self, sizes: tuple[int, int] | None = None, call: Call | None = None) -> None:
        """Add what the program had written by these sizes, or else all the rest."""
        streams = (self._run.stdout.data, self._run.stderr.data) if self._run else ()
        for n, data in enumerate(streams):
            end = sizes[n] if sizes else len(data)
            text = self._decoders[n].decode(data[self._read[n] : end], final=not sizes)
            self._read[n] = max(end, self._read[n])
            if text:
                self._output.append(text)
                now = self.now._replace(printed=self.now.printed + len(text))
                self.now = now._replace(call=call, held=(), changed=())
                self.add(MOVE, "print", _printed(text, ("stdout", "stderr")[n]))
                self.now = now

    def finish(self, raised: bool = False) -> None:
        """Say how the program ended, at the line in `now`."""
        assert self._run
        status, stopped = self._run.status, self._run.stopped
        lines = self._run.stderr.data[-4000:].decode(errors="replace").strip().splitlines()
        cause = f"killed by signal {-status}" if status < 0 else ""
        if stopped:
            cause = f"stopped, as it {stopped}"
            if isinstance(stopped, OutOfTime):
                cause += "; --timeout allows more"
        elif raised:
            cause = next((line for line in lines[::-1] if _names_error(line)), "an exception")
        if cause:
            cause = clipped(cause, 300)
            self.chapter("error", "Error", f"The program ended here: {cause}", error=cause)
        self.now = self.now._replace(call=None, variables={})
        text = (
            "It did not end by itself." if stopped else f"The program ended with status {status}."
        )
        self.chapter("done", "Done", text, status=status)

    def trace(
        self,
        starts: Mapping[tuple[str, str], int],
        helpers: tuple[Helper, ...] = (),
        results: tuple[Result, ...] = (),
    ) -> Trace:
        """`starts` has the first line of each function, by its file and name."""
        rows, whole = self._rows, Whole("".join(self._output), helpers, results)

        def step(index: int) -> Step[Situation]:
            level, kind, words, state = rows[index]
            text, fields = words() if callable(words) else words
            return Step(
                level, kind, text, {**place_of(state.call), **fields}, state._replace(whole=whole)
            )

        def origin(index: int) -> Origin | None:
            if call := rows[index].state.call:
                start = min(starts.get((call.file, call.function), 1), call.line)
                return Origin(call.file, call.line, call.function, start)
            # A step with no line of its own leaves the source pane near the last, with none lit.
            calls = (rows[n].state.call for n in range(index, -1, -1)) if starts else ()
            if call := next(filter(None, calls), None):
                return Origin(call.file, 0, call.function, max(call.line - 3, 1))
            return next((Origin(file, 0, "<module>", 1) for file, _ in starts), None)

        count, depths, depth = len(rows), [], 0
        for row in rows:
            depth = row.state.call.depth if row.state.call else depth * (row.level > CHAPTER)
            depths.append(depth)
        levels = [row.level for row in rows]
        steps, origins = OnDemand(step, count), OnDemand(origin, count)
        return Trace(steps, range(1, count + 1), levels, origins, [{}] * count, depths)


def _names_error(line: str) -> bool:
    return line.partition(":")[0].replace(".", "_").isidentifier()


def _printed(text: str, stream: str) -> Words:
    lines = text[:2000].strip("\n").split("\n")
    count = text.strip("\n").count("\n") + 1
    what = f": {clipped(lines[0])}" if count == 1 else f" {plural(count, 'line')}."
    what = what if text.strip() else " a blank."
    return f"Printed{' to stderr' * (stream == 'stderr')}{what}", {"stream": stream, "output": text}
