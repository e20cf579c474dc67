"""The trace of plain frames, from a generator or from printed output: one step for each."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from solvers.errors import InputError
from solvers.recorder import say
from solvers.recorder.changes import NEW, SAME, differing, named_change, recoloured
from solvers.recorder.grid import Grid
from solvers.recorder.log import Log
from solvers.recorder.puzzle_input import Known
from solvers.recorder.script import Script, Words
from solvers.recorder.state import Call, Shown
from solvers.running.run import Run
from solvers.steps.step import CHAPTER
from solvers.steps.trace import Trace
from solvers.words import clipped, listed, plural


class Frame(NamedTuple):
    """With no grid, the caption says what was left out."""

    grid: Grid | None
    caption: str = ""
    name: str = ""
    call: Call | None = None
    variables: Mapping[str, str] = {}


def trace_of_frames(
    frames: Iterable[Frame], known: Known, run: Run | None = None, log: Log | None = None
) -> Trace:
    script, frames = Script(run), list(frames)
    count = plural(sum(frame.grid is not None for frame in frames), "frame")
    script.chapter("start", "Frames", f"{count}, each compared with the one before it.")
    for frame in frames:
        before, earlier = script.now.shown, script.now.variables
        changed = tuple(name for name, text in frame.variables.items() if text != earlier.get(name))
        script.now = script.now._replace(
            call=frame.call, variables=frame.variables, changed=changed
        )
        if frame.grid is None:
            script.gap(frame.caption)
        else:
            shown = _compared(frame.grid, frame.name, before, known)
            script.show(shown, partial(_words, shown, frame.caption))
    if run is None:
        script.add(CHAPTER, "done", ("That was the last frame.", {"title": "Done", "status": 0}))
        return script.trace({})
    script.print_to()
    if log:
        script.now = script.now._replace(call=log.call(log.end[2]), variables=log.end[3])
    script.finish(raised=bool(log and log.end[1] == "raised"))
    return script.trace({(file, "<module>"): 1 for file in (log.sources if log else ())})


def _compared(grid: Grid, name: str, before: Shown | None, known: Known) -> Shown:
    change = None
    if before:
        cells = differing(before.grid, grid)
        change = SAME if cells is not None and not len(cells) else None
        change = change or named_change(before.grid, grid, known.creases)
        change = change or recoloured(before.grid, grid, True)
    return Shown(grid, name, change or NEW, before if change else None, pose=known.pose_of(grid))


def _words(shown: Shown, caption: str) -> Words:
    return say.frame_sentence(shown, caption), say.fields_of(shown)


def yielded(log: Log, name: str) -> Iterator[Frame]:
    """The frames of the generator with this name."""
    for event in log.stream:
        match event:
            case ("offered", names):
                offer = f"it has {listed(names, 20)}" if names else "it has none"
                raise InputError(f"there is no generator named {clipped(name)}; {offer}")
            case ("frame", None, spelt, stack, variables):
                text = f"This frame is left out, as it is no grid: {clipped(spelt)}"
                yield Frame(None, text, name, log.call(stack), variables)
            case ("frame", number, caption, stack, variables):
                yield Frame(log.grid(number), caption, name, log.call(stack), variables)
            case ("closed", *_):
                yield Frame(
                    None, "Later frames are left out: the trace is full. Use a smaller input."
                )
