"""The script of a trace: its chapters, grids, gaps, output and end, but not its details."""

import codecs
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from solvers.debugger.history.history import History
from solvers.debugger.running.confinement.rules import describe_refusals
from solvers.debugger.running.console import with_plain_ends
from solvers.debugger.running.run import OutOfTime, Refused, Run
from solvers.debugger.trace.exhibit import Exhibit, Notice
from solvers.debugger.trace.say import place_of
from solvers.debugger.trace.state import GridEvent, SharedState, StepState
from solvers.steps.step import CHAPTER, MOVE, Step
from solvers.steps.trace import Origin
from solvers.words import clipped, plural

Words = tuple[str, Mapping[str, Any]]


class Row(NamedTuple):
    """One step of a script. Its `words` may be a function, to be called only if they are needed."""

    level: int
    kind: str
    words: Words | Callable[[], Words]
    state: StepState

    def step(self, shared: SharedState) -> Step[StepState]:
        text, fields = self.words() if callable(self.words) else self.words
        state = self.state._replace(shared=shared)
        place = place_of(state.frames[0]) if state.is_running and state.frames else {}
        return Step(self.level, self.kind, text, {**place, **fields}, state)


class Script:
    """Collects the rows of a script in order. `now` is the state for the next one."""

    def __init__(self, run: Run | None = None) -> None:
        self.now = StepState(SharedState())
        self.rows: list[Row] = []
        self._run = run
        self._output: list[str] = []
        self._read = [0, 0]
        encodings = (run.stdout.encoding, run.stderr.encoding) if run else ()
        self._decoders = [codecs.getincrementaldecoder(name)("replace") for name in encodings]

    @property
    def output(self) -> str:
        return "".join(self._output)

    def go_to(self, entry: int, is_running: bool = True) -> None:
        self.now = self.now._replace(entry=entry, is_running=is_running)

    def add(self, level: int, kind: str, words: Words | Callable[[], Words]) -> None:
        self.rows.append(Row(level, kind, words, self.now))
        if self.now.is_grid_step or self.now.changed:
            self.now = self.now._replace(is_grid_step=False, changed=())

    def chapter(self, kind: str, title: str, text: str, **fields: Any) -> None:
        self.add(CHAPTER, kind, (text, {"title": title, **fields}))

    def notice(self, notice: Notice) -> None:
        fields = {"file": notice.file, "line": notice.line, "function": notice.function}
        words = clipped(notice.text, 300), fields | {"notice": notice.kind}
        self.rows.append(Row(MOVE, "notice", words, self.now._replace(exhibit=notice.exhibit)))

    def gap(self, text: str) -> None:
        self.add(MOVE, "gap", (text, {}))

    def show(
        self, event: GridEvent, words: Callable[[], Words], changed: tuple[str, ...] = ()
    ) -> None:
        event.step_number = len(self.rows) + 1
        self.now = self.now._replace(grid_event=event, is_grid_step=True, changed=changed)
        self.add(MOVE, "grid", words)

    def print_to(self, sizes: tuple[int, int] | None = None) -> None:
        """Add what the program had written by these sizes, or else all the rest."""
        streams = (self._run.stdout.data, self._run.stderr.data) if self._run else ()
        for n, data in enumerate(streams):
            end = sizes[n] if sizes else len(data)
            text = self._decoders[n].decode(data[self._read[n] : end], final=not sizes)
            self._read[n] = max(end, self._read[n])
            if text := with_plain_ends(text):
                self._output.append(text)
                self.now = self.now._replace(printed=self.now.printed + len(text))
                self.add(MOVE, "print", _printed(text, ("stdout", "stderr")[n]))

    def finish(
        self,
        history: History | None = None,
        exhibit_for: Callable[[str], Exhibit | None] | None = None,
    ) -> None:
        """Add the rest of the output, and say how and where the program ended.

        `exhibit_for` gives the picture for an error.
        """
        assert self._run
        self.go_to(history.length - 1 if history else -1, is_running=False)
        self.print_to()
        if cause := clipped(_cause_of(self._run, history), 300):
            places = history.log.last_places[-1:] if history else []
            where = [dict(zip(("file", "line", "function"), it, strict=True)) for it in places]
            self.go_to(self.now.entry, is_running=bool(where))
            exhibit = exhibit_for(cause) if exhibit_for and where else None
            text = f"The program ended here: {cause}"
            text += f". {exhibit.remark}" if exhibit and exhibit.remark else ""
            self.now = self.now._replace(exhibit=exhibit)
            self.chapter("error", "Error", text, **next(iter(where), {}), error=cause)
            self.now = self.now._replace(exhibit=None)
            self.go_to(self.now.entry, is_running=False)
        status = self._run.status
        self.chapter("done", "Done", _ending_of(self._run), status=status)


def origin_of(step: Step[StepState], starts: Mapping[tuple[str, str], int]) -> Origin | None:
    """Return the line to light. `starts` has each function's first line.

    A step with no line lights none, but keeps the source near the last one in view.
    """
    if "line" in step.fields:
        file, line, function = (step.fields[name] for name in ("file", "line", "function"))
        return Origin(file, line, function, min(starts.get((file, function), 1), line))
    for frame in step.state.frames[:1]:
        return Origin(frame.file, 0, frame.function, max(frame.line - 3, 1))
    return next((Origin(file, 0, "<module>", 1) for file, _ in starts), None)


def _ending_of(run: Run) -> str:
    refused = describe_refusals(run.refusals)
    if run.ending == Refused():
        return f"{refused} The program went no further; --unconfined allows it."
    text = (
        "It did not end by itself."
        if run.stopped
        else f"The program ended with status {run.status}."
    )
    return f"{text} {refused}".rstrip()


def _cause_of(run: Run, history: History | None) -> str:
    if run.ending == Refused():
        return ""
    if isinstance(run.stopped, OutOfTime):
        return f"stopped, as it {run.stopped}; --timeout allows more"
    if run.stopped:
        return f"stopped, as it {run.stopped}"
    if history and history.log.ending == "raised":
        lines = run.stderr.data[-4000:].decode(errors="replace").strip().splitlines()
        unnamed = "an exception, which its output may explain"
        return next((line for line in lines[::-1] if _names_error(line)), unnamed)
    return f"killed by signal {-run.status}" if run.status < 0 else ""


def _names_error(line: str) -> bool:
    return line.partition(":")[0].replace(".", "_").isidentifier()


def _printed(text: str, stream: str) -> Words:
    lines = text[:2000].strip("\n").split("\n")
    count = text.strip("\n").count("\n") + 1
    what = f": {clipped(lines[0])}" if count == 1 else f" {plural(count, 'line')}."
    what = what if text.strip() else " a blank."
    where = " to stderr" if stream == "stderr" else ""
    return f"Printed{where}{what}", {"stream": stream, "output": text}
