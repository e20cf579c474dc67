"""Try a user's code in a child process: alone if it can be, or with arguments from a run."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from solvers.debugger.check.bench.finding import BenchResult, BenchSubject, Doubt
from solvers.debugger.check.bench.judging import Seen, judge
from solvers.debugger.check.bench.motions import finding_of, judge_pairs
from solvers.debugger.check.bench.recorded_calls import calls_of
from solvers.debugger.history.history import History
from solvers.debugger.history.log import Log
from solvers.debugger.proposals.evidence import Evidence
from solvers.debugger.running.confinement.rules import Refusal, describe_refusals
from solvers.debugger.running.copied_program import CopiedProgram, copied_program
from solvers.debugger.running.interpreter import users_python
from solvers.debugger.running.probing import RUN_TASK, Plan
from solvers.debugger.running.run import Run
from solvers.debugger.trace.helpers import habits_of
from solvers.debugger.trace.stale_edges import StoredEdges
from solvers.debugger.views.evaluator import Evaluator
from solvers.errors import InputError
from solvers.puzzles import PUZZLES, read
from solvers.words import clipped

_UNCONFINED = "it starts other programs, which flipstep cannot confine here: add --unconfined"
_NEIGHBOURS, _INPUT_BYTES = 200, 100_000


class Trial:
    """One attempt to find out what a subject does. It may take several runs."""

    def __init__(self, subject: BenchSubject) -> None:
        self.subject = subject
        self._path = subject.file and os.path.abspath(subject.file)
        self._python = users_python() if subject.file else sys.executable
        self._program: CopiedProgram | None = None
        self._history: History | None = None
        self._refusals: list[Refusal] = []
        self._is_stopped, self._may_repeat = False, True

    def run(self) -> BenchResult:
        """Return the finding, or raise InputError if the subject cannot be called."""
        subject = self.subject
        for file in filter(None, (subject.file, subject.input)):
            if not os.path.isfile(file):
                raise InputError("no such file", file=file)
        with copied_program(
            [self._python, self._path],
            Path(subject.input) if subject.input else None,
            unconfined=subject.unconfined,
            copies_files=bool(subject.file),
        ) as self._program:
            lines = self._try()
            finding, problems = judge(subject, _ways(lines)), [_problem(lines)]
            # Code for one row or pair may turn a grid by accident, if that is held unusually.
            if (
                finding is None
                or finding.doubt
                or finding.takes != _ways(lines)[0].get("takes", "")
            ):
                finding = judge_pairs(subject, lines) or finding
            is_open = finding is None or finding.doubt is Doubt.NO_GRID
            if subject.name and is_open and not lines[-1].get("is_final"):
                lines = self._try_recorded_calls()
                finding = judge(subject, _ways(lines)) or finding
                finding = self._with_what_the_run_shows(finding)
                problems.append(_problem(lines))
        refused = describe_refusals(self._refusals)
        if finding is None:
            cause = "; and in a run, ".join(clipped(it, 300) for it in dict.fromkeys(problems))
            text = ". ".join(filter(None, [f"cannot be called: {cause}", refused]))
            raise InputError(text, file=clipped(str(subject)))
        return replace(finding, refused=refused)

    def _with_what_the_run_shows(self, finding: BenchResult | None) -> BenchResult | None:
        """Add what the program's own calls did: to positions, or to a tile's stored edges."""
        history, name = self._history, self.subject.name.rpartition(".")[2]
        if history is None or not history.length:
            return finding
        if finding is None or finding.doubt:
            evidence = Evidence(history, Evaluator(history, history.log.puzzle_input.tile_set))
            motions = (it.does for it in habits_of(evidence) if it.function == name)
            return next(
                (finding_of(self.subject, it) for it in motions if not isinstance(it, str)), finding
            )
        notices = (it for it in StoredEdges(history).notices() if it.function == name)
        return replace(finding, stale=next((it.text.partition(" ")[2] for it in notices), ""))

    def stop(self) -> None:
        """End the run in progress, and start no other. Any thread may call this."""
        self._is_stopped = True
        if self._program:
            self._program.cancel()

    def _try(self, calls: Sequence[dict[str, Any]] = ()) -> list[Seen]:
        """Have the probe call the subject on samples, and return what it reports."""
        assert self._program
        file = self._path and str(self._program.copy.copy_of(Path(self._path)))
        task = self.subject._asdict() | {"file": file, "calls": calls}
        run = self._run(RUN_TASK, {"bench": task})
        for _, reason in run.faults:
            raise InputError(f"flipstep could not look inside ({reason})", file=str(self.subject))
        lines = [event[1] for event in run.events if event[0] == "bench"]
        if run.failed or not lines:
            lines.append({"problem": f"it {run.ending}", "is_final": True})
        return lines

    def _try_recorded_calls(self) -> list[Seen]:
        """Record the program, with the input as an argument if need be, and try its own calls."""
        assert self._program
        plan = {"input_if_missing": str(self._program.copy.input)}
        for arguments in ([], ["{}"]):
            if not self._may_repeat:
                return [{"problem": _UNCONFINED}]
            run = self._run([self._path, *arguments], plan)
            for _, reason in run.faults:
                return [{"problem": f"flipstep could not look inside ({reason})"}]
            self._history = History(Log(run))
            if calls := calls_of(self._history, self._path, self.subject.name):
                return self._try(calls)
            if run.stopped:
                break
        return [{"problem": f"the program {_ending_of(run)} before it was called"}]

    def _run(self, arguments: Sequence[str], plan: Plan) -> Run:
        program, subject = self._program, self.subject
        assert program
        if self._is_stopped:
            program.cancel()
        program.command = [self._python, *arguments]
        run = program.run(_input_for(subject) if subject.file else b"", subject.timeout, plan)
        self._refusals += run.refusals
        self._may_repeat = run.is_confined or subject.unconfined
        return run


def _ending_of(run: Run) -> str:
    error = run.stderr.text.strip().rpartition("\n")[2]
    if run.failed and error and not run.stopped:
        return f"raised {error},"
    return str(run.ending) if run.failed else "ended"


def _ways(lines: Sequence[Seen]) -> list[Seen]:
    return [line for line in lines if "calls" in line]


def _problem(lines: Sequence[Seen]) -> str:
    """Return the first error that is not merely a complaint about the type of the grid."""
    if "problem" in lines[-1]:
        return str(lines[-1]["problem"])
    errors: list[str] = [way["calls"][0].get("error", "") for way in _ways(lines)] or [
        "it maps no pair by a turn or a flip"
    ]
    return min(errors, key=lambda error: error.startswith(("TypeError", "AttributeError")))


def _input_for(subject: BenchSubject) -> bytes:
    """Return the input that was given, or a jigsaw beside the script, or else a fresh one."""
    try:
        if subject.input:
            return Path(subject.input).read_bytes()
    except OSError as error:
        raise InputError(error.strerror or "cannot be read", file=subject.input) from None
    for path in sorted(islice(Path(subject.file).parent.glob("*"), _NEIGHBOURS)):
        with suppress(OSError, InputError):
            if path.is_file() and path.stat().st_size < _INPUT_BYTES:
                data = path.read_bytes()
                if data.startswith(b"Tile ") and read(data).name == "jigsaw":
                    return data
    return PUZZLES["jigsaw"].generate(Random(1)).text.encode()
