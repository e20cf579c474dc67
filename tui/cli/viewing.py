"""The options of the commands that draw, and the recording that they describe."""

import gc
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from solvers import InputError, Puzzle
from solvers.words import listed
from tui.cli.output import progress
from tui.draw.palette import THEMES

if TYPE_CHECKING:
    from tui.viewer.recordings.recording import Recording


def add_viewing_options(parser: ArgumentParser, *, mistake: bool = True) -> None:
    add = parser.add_argument
    if mistake:
        add("--mistake", metavar="NAME", help="replay a known mistake beside the correct solve")
    add("--theme", type=_spelling, choices=THEMES, default=THEMES[0], help="the colours (dark)")
    add("--no-braille", action="store_true", help="for fonts without braille: draw in blocks only")


def _spelling(theme: str) -> str:
    return theme.lower().replace("color", "colour").replace("colourblind", "colour-blind")


def puzzle_with(mistake: str) -> str:
    from solvers.debugger.check.puzzles.catalogue import MISTAKES

    for name, mistakes in MISTAKES.items():
        if mistake in mistakes:
            return name
    raise InputError("no such mistake: `flipstep mistakes` lists them", found=mistake)


@contextmanager
def uncollected() -> Iterator[None]:
    """Yield a trace is a great many objects that all live to the end: no use searching it for
    garbage.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def recording_of(puzzle: Puzzle, args: Namespace) -> "Recording":
    from tui.viewer.recordings.solves import mistake_recording, solve_recording  # slow to import

    with progress("Solving", "steps") as report, uncollected():
        if args.mistake is None:
            return solve_recording(puzzle, report)
        from solvers.debugger.check.puzzles.catalogue import MISTAKES

        mistakes = MISTAKES[puzzle.name]
        if args.mistake not in mistakes:
            names = listed(mistakes, most=20, last="or")
            raise InputError(f"expected a mistake of {puzzle.name}: {names}", found=args.mistake)
        return mistake_recording(puzzle, mistakes[args.mistake], progress=report)
