"""The tour's bug: found, proved and fixed. Every claim is read from two runs made just now."""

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


class _Run(NamedTuple):
    """`turned` is the first step at which the helper gives a grid, and `turn` what it did."""

    recording: Recording
    seats: list[int]
    turned: int
    turn: str | None
    printed: str
    error: str | None


def _run(path: Path, source: str, given: str) -> _Run:
    with temporary_folder() as folder:
        (copy := Path(folder, path)).parent.mkdir()
        copy.write_text(source, encoding="utf-8")
        command = [sys.executable, str(copy), given]
        run = Launch(command, timeout=60, plan={}).run()
    recording = recording_of_traced(program_of(run, command))
    trace = recording.trace
    turned = trace.find(-1, 1, lambda s: s.kind == "grid" and s.fields["function"] == _HELPER) or 0
    errors = [trace.steps[n].fields["error"] for n in moves_of(recording, "error")]
    return _Run(
        recording,
        moves_of(recording, "place"),
        turned,
        trace.steps[turned].fields.get("orientation"),
        run.stdout.data.decode(errors="replace").strip(),
        next(iter(errors), None),
    )


def debugging() -> list[Slide]:
    """Raises InputError, rather than tell a story that the runs do not bear out."""
    file, given = program_command("sample-jigsaw", [])
    name, source = Path(file).name, Path(file).read_text(encoding="utf-8")
    before = _run(Path("as-written", name), source, given)
    after = _run(Path("fixed", name), source.replace(_FAULTY, _FIXED, 1), given)
    puzzle = read(Path(given).read_bytes())
    answer, tiles = puzzle.answers().part1, len(puzzle.model.tiles)
    is_found = before.error and before.seats and before.turn == Orientation.TRANSPOSE
    is_fixed = after.turn == Orientation.CW and after.printed == f"Part 1: {answer}"
    if not (is_found and is_fixed and after.seats):
        raise InputError("the demo's program did not fail and then fix as it should", file=file)
    return [*_found(before, tiles), *_fixed(before, after, tiles)]


def _found(run: _Run, tiles: int) -> list[Slide]:
    traced, crash = run.recording, run.recording.opening
    seating = "flipstep records it unchanged, and draws its board as it grows."
    stuck = f"It seats only {len(run.seats)} of {tiles} tiles, and crashes on a gap."
    caught = f"Found: {_HELPER} should turn a tile, but it transposes it."
    return [
        Slide(traced, 2.5, "Someone's own jigsaw solver crashes. Why?", crash, crash, "a bug"),
        Slide(traced, 4.5, seating, run.seats[0], run.seats[-1]),
        Slide(traced, 3.5, stuck, crash, crash),
        Slide(traced, 4.5, caught, run.turned - 1, run.turned, source=True),
    ]


def _fixed(before: _Run, after: _Run, tiles: int) -> list[Slide]:
    traced, end = after.recording, after.recording.trace.last
    line = traced.trace.steps[after.turned].fields["line"]
    turning = f"In a copy, line {line} gets tile[::-1]. Now {_HELPER} turns clockwise."
    seating = f"The same input again: it seats {len(after.seats)} of {tiles} tiles."
    proof = (
        f"Two runs that differ only in line {line}. The first ends in {before.error}. "
        f'The second prints "{after.printed}", which is right.'
    )
    yours = "Find yours: flipstep check input.txt -- python day20.py"
    return [
        Slide(traced, 4.5, turning, after.turned - 1, after.turned, source=True),
        Slide(traced, 5, seating, after.seats[0], after.seats[-1]),
        Slide(traced, 6, proof, end, end, "proved"),
        Slide(traced, 3, yours, end, end, "flipstep"),
    ]
