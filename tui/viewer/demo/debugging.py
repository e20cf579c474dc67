"""The part of the demo that finds and fixes a bug. Its captions quote two real runs."""

import sys
from pathlib import Path
from typing import NamedTuple

from samples import program_command
from solvers import InputError, Orientation, read
from solvers.cleanup import temporary_folder
from solvers.debugger.running.launcher import Launch
from solvers.debugger.trace.traced import program_of
from tui.viewer.demo.slide import Slide, moves_of
from tui.viewer.recordings.programs import recording_of_traced
from tui.viewer.recordings.recording import Recording

_HELPER, _FAULTY, _FIXED = "rotate", "zip(*tile,", "zip(*tile[::-1],"


class _SampleRun(NamedTuple):
    """A recorded run of the sample jigsaw solver, and the facts that the captions cite."""

    recording: Recording
    #: The indices of the steps that place a tile.
    placements: list[int]
    #: The index of the first step at which the helper returns a grid, and what it did to that.
    helper_step: int
    orientation: str | None
    printed: str
    error: str | None


def _run(path: Path, source: str, input_file: str) -> _SampleRun:
    with temporary_folder() as folder:
        (copy := Path(folder, path)).parent.mkdir()
        copy.write_text(source, encoding="utf-8")
        command = [sys.executable, str(copy), input_file]
        run = Launch(command, timeout=60, plan={}).run()
    recording = recording_of_traced(program_of(run, command))
    trace = recording.trace
    helper_step = (
        trace.find(-1, 1, lambda s: s.kind == "grid" and s.fields["function"] == _HELPER) or 0
    )
    errors = [trace.steps[n].fields["error"] for n in moves_of(recording, "error")]
    return _SampleRun(
        recording,
        moves_of(recording, "place"),
        helper_step,
        trace.steps[helper_step].fields.get("orientation"),
        run.stdout.data.decode(errors="replace").strip(),
        next(iter(errors), None),
    )


def debugging() -> list[Slide]:
    """Return the slides. Raise InputError if the runs do not bear out their captions."""
    file, input_file = program_command("sample-jigsaw", [])
    name, source = Path(file).name, Path(file).read_text(encoding="utf-8")
    before = _run(Path("as-written", name), source, input_file)
    after = _run(Path("fixed", name), source.replace(_FAULTY, _FIXED, 1), input_file)
    puzzle = read(Path(input_file).read_bytes())
    answer, tiles = puzzle.answers().part1, len(puzzle.model.tiles)
    is_found = before.error and before.placements and before.orientation == Orientation.TRANSPOSE
    is_fixed = after.orientation == Orientation.CW and after.printed == f"Part 1: {answer}"
    if not (is_found and is_fixed and after.placements):
        raise InputError("the demo's program did not fail, and then pass once fixed", file=file)
    return [*_bug_slides(before, tiles), *_fix_slides(before, after, tiles)]


def _bug_slides(run: _SampleRun, tiles: int) -> list[Slide]:
    traced, crash = run.recording, run.recording.opening
    seating = "flipstep records it unchanged, and draws its board as it grows."
    stuck = f"It seats only {len(run.placements)} of {tiles} tiles, and crashes on a gap."
    caught = f"Found: {_HELPER} should turn a tile, but it transposes it."
    return [
        Slide(traced, 2.5, "Someone's own jigsaw solver crashes. Why?", crash, crash, "a bug"),
        Slide(traced, 4.5, seating, run.placements[0], run.placements[-1]),
        Slide(traced, 3.5, stuck, crash, crash),
        Slide(traced, 4.5, caught, run.helper_step - 1, run.helper_step, shows_source=True),
    ]


def _fix_slides(before: _SampleRun, after: _SampleRun, tiles: int) -> list[Slide]:
    traced, end = after.recording, after.recording.trace.last
    line = traced.trace.steps[after.helper_step].fields["line"]
    turning = f"In a copy, line {line} gets tile[::-1]. Now {_HELPER} turns clockwise."
    seating = f"The same input again: it seats {len(after.placements)} of {tiles} tiles."
    proof = (
        f"Two runs that differ only in line {line}. The first ends in {before.error}. "
        f'The second prints "{after.printed}", which is right.'
    )
    yours = "Find yours: flipstep check input.txt -- python day20.py"
    return [
        Slide(traced, 4.5, turning, after.helper_step - 1, after.helper_step, shows_source=True),
        Slide(traced, 5, seating, after.placements[0], after.placements[-1]),
        Slide(traced, 6, proof, end, end, "proved"),
        Slide(traced, 3, yours, end, end, "flipstep"),
    ]
