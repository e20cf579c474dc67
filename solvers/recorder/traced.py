"""The three ways in: a Python program, one generator, and printed frames."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from solvers import limits
from solvers.errors import InputError
from solvers.recorder.frames import Frame, trace_of_frames, yielded
from solvers.recorder.log import Log
from solvers.recorder.printed import frames_in
from solvers.recorder.program import trace_of_program
from solvers.recorder.puzzle_input import Known
from solvers.running.run import Run
from solvers.steps.trace import Trace
from solvers.words import clipped, listed

_NO_FRAMES = "no grid found: expected two or more equally long rows, or JSON lines with `grid`"


class Traced(NamedTuple):
    """`trace` is told whether to swap the pairs, if there are any. `opened` are the files read."""

    name: str
    trace: Callable[[bool], Trace]
    sources: Mapping[str, str] = {}
    has_pairs: bool = False
    opened: Sequence[str] = ()


def _of_log(log: Log, given: bytes | None, trace: Callable[[Log], Trace]) -> Traced:
    def built(swapped: bool) -> Trace:
        return trace(Log(log.run, given, swapped) if swapped else log)

    return Traced(log.name, built, log.sources, log.has_pairs, log.opened)


def _last_words(run: Run) -> str:
    said = run.stderr.data[-2000:].decode(errors="replace").strip().rpartition("\n")[2]
    if run.stopped:
        return f"; it was stopped, as it {run.stopped}"
    return f"; it ended with status {run.status}: {clipped(said, 200)}" * bool(run.status)


def program_of(
    run: Run, command: Sequence[str], focus: Sequence[str] = (), given: bytes | None = None
) -> Traced:
    log = Log(run, given)
    if not log.sources:
        raise InputError(
            f"{clipped(' '.join(command))} ran no Python file of yours{_last_words(run)}. "
            "For another language use --printed; "
            "Python must be 3.9 or later, without -c, -I, -E or -S"
        )
    functions = dict.fromkeys(site.function for site in log.sites)
    for name in focus if log.sites else ():
        if name not in functions:
            raise InputError(
                f"--focus {clipped(name)} is no function; there are {listed(functions, 30)}"
            )
    return _of_log(log, given, trace_of_program)


def generator_of(run: Run, name: str, given: bytes | None = None) -> Traced:
    log = Log(run, given)
    frames = list(yielded(log, name))
    if not any(frame.grid for frame in frames) and not (log.sources and log.call(log.end[2])):
        what = f"; {frames[0].caption.rpartition(': ')[2]} is none" if frames else ""
        raise InputError(f"{clipped(name)} yielded no grid{what}{_last_words(run)}")
    return _of_log(log, given, lambda log: trace_of_frames(yielded(log, name), log.known, run, log))


def text_of(data: bytes, file: str, given: bytes | None = None) -> Traced:
    try:
        frames = frames_in(data)
        if not frames:
            raise InputError(_NO_FRAMES)
    except InputError as error:
        error.file = file
        raise
    return Traced(file, lambda _: trace_of_frames(frames, Known([given or b""])))


def output_of(run: Run, program: str, given: bytes | None = None) -> Traced:
    frames: list[Frame] = []
    for data in (run.stdout.data, run.stderr.data):
        frames += frames_in(data[: limits.FILE_BYTES], strict=False) if data else []
    if not any(frame.grid for frame in frames):
        raise InputError(
            (frames[0].caption if frames else _NO_FRAMES) + _last_words(run), file=program
        )
    known = Known([given or run.stdin])
    return Traced(program, lambda _: trace_of_frames(frames, known, run))
