"""Make a trace from any of three sources: a Python program, a generator, or printed grids."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from solvers import limits
from solvers.debugger.history.history import History
from solvers.debugger.history.log import Log
from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.debugger.running.confinement.rules import Refusal, describe_refusals
from solvers.debugger.running.run import Refused, Run
from solvers.debugger.trace.frames import StateFrame, trace_of_frames
from solvers.debugger.trace.printed import frames_in
from solvers.debugger.trace.program import ProgramTrace
from solvers.debugger.trace.yielded import usual_axes, yielded
from solvers.debugger.views.evaluator import Evaluator
from solvers.errors import InputError
from solvers.steps.trace import Trace
from solvers.words import clipped, listed

_NO_FRAMES = (
    "no grid found: expected two or more equally long rows, or JSON lines with a grid or positions"
)


class Traced(NamedTuple):
    """A trace, with what is known of its run.

    `opening` gives the index of the step to open on. `opened` are the files that the program read,
    and `refusals` are what flipstep did not let it do.
    """

    name: str
    trace: Trace
    opening: Callable[[], int]
    sources: Mapping[str, str] = {}
    opened: Sequence[str] = ()
    refusals: Sequence[Refusal] = ()


def _of_frames(name: str, trace: Trace) -> Traced:
    errors = [index for index in trace.chapters if trace.steps[index].kind == "error"]
    return Traced(name, trace, lambda: next(iter(errors), 0))


def _last_words(run: Run) -> str:
    said = run.stderr.data[-2000:].decode(errors="replace").strip().rpartition("\n")[2]
    if run.ending == Refused():
        return f"; {describe_refusals(run.refusals).rstrip('.')}"
    if run.stopped:
        return f"; it was stopped, as it {run.stopped}"
    return f"; it ended with status {run.status}: {clipped(said, 200)}" if run.status else ""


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
    functions = dict.fromkeys(site.function for site in log.sites if site.function)
    for name in focus if functions else ():
        if name not in functions:
            raise InputError(
                f"--focus {clipped(name)} is no function; there are {listed(functions, 30)}"
            )
    program = ProgramTrace(History(log), focus)
    return Traced(log.name, program.trace, program.opening, log.sources, log.opened, run.refusals)


def generator_of(run: Run, name: str, given: bytes | None = None) -> Traced:
    log = Log(run, given)
    history = History(log)
    evaluator = Evaluator(history, log.puzzle_input.tile_set)
    frames = list(yielded(history, evaluator, name))
    trace = trace_of_frames(frames, log.puzzle_input, run, evaluator, usual_axes(history))
    if not any(step.state.composition.layers for step in trace.steps) and not log.last_places:
        firsts = [history.given_by(frame.entry)[0].text for frame in frames[:1]]
        what = "".join(f"; {clipped(text)} is none" for text in firsts)
        raise InputError(f"{clipped(name)} yielded no grid{what}{_last_words(run)}")
    traced = _of_frames(log.name, trace)
    return traced._replace(sources=log.sources, opened=log.opened, refusals=run.refusals)


def text_of(data: bytes, file: str, given: bytes | None = None) -> Traced:
    try:
        frames = frames_in(data)
        if not frames:
            raise InputError(_NO_FRAMES)
    except InputError as error:
        error.file = file
        raise
    return _of_frames(file, trace_of_frames(frames, PuzzleInput([given or b""])))


def output_of(run: Run, program: str, given: bytes | None = None) -> Traced:
    frames: list[StateFrame] = []
    for data in (run.stdout.transcoded, run.stderr.transcoded):
        frames += frames_in(data[: limits.FILE_BYTES], strict=False) if data else []
    if all(frame.gap for frame in frames):
        raise InputError((frames[0].gap if frames else _NO_FRAMES) + _last_words(run), file=program)
    known = PuzzleInput([given or run.stdin])
    return _of_frames(program, trace_of_frames(frames, known, run))._replace(refusals=run.refusals)
