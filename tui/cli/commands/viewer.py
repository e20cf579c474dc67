"""Step through the solve of an Advent of Code puzzle: jigsaw (2020 day 20), origami (2021 day 13)
or mirrors (2023 day 13). With no FILE, pick a sample. In the viewer, ? lists the keys."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from typing import TYPE_CHECKING

from solvers.puzzles import answers_in
from tui.cli.inputs import STDIN, read_bytes
from tui.cli.options import (
    FILE_HELP,
    add_puzzle_options,
    add_speed_option,
    load,
    require_step,
    whole,
)
from tui.cli.output import warn
from tui.cli.viewing import add_viewing_options, puzzle_with, recording_of

if TYPE_CHECKING:
    from tui.viewer.control.reruns import Runner
    from tui.viewer.recordings.recording import Recording

EXAMPLES = """
  flipstep                         pick a sample
  flipstep jigsaw --play           watch a solve
  flipstep input.txt --at 120      open your own input at step 120
  flipstep input.txt --mistake no-flips
  cat input.txt | flipstep -       piped input keeps the keyboard
  flipstep solve input.txt         just the answers"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=FILE_HELP)
    add_playing_options(parser)
    add_viewing_options(parser)
    add_puzzle_options(parser)


def add_playing_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--at", type=whole(1), metavar="N", help="open at this step")
    add("--play", action="store_true", help="start playing")
    add_speed_option(parser)
    stop = "stop play and `c` where this holds, such as kind=place; repeatable"
    add("--break", action="append", default=[], dest="breaks", metavar="CONDITION", help=stop)
    add("--no-animation", action="store_true", help="go from step to step at once")


def run(args: Namespace) -> int:
    from tui.system.terminal import is_served, require_terminal

    require_terminal()
    name, data = args.file, None
    is_piped = sys.stdin and not sys.stdin.isatty() and not is_served()
    if name is None and is_piped and (data := read_bytes(STDIN)):
        name = STDIN
    if name is None and args.mistake:
        name = f"{puzzle_with(args.mistake)}-traps"
    if name is None:
        return open_viewer(args, None)
    puzzle = load(name, args, data)
    recording = recording_of(puzzle, args)
    status = open_viewer(args, recording)
    warn(puzzle.file, answers_in(recording.trace.steps[-1].fields, puzzle).warnings)
    return status


def open_viewer(
    args: Namespace, recording: "Recording | None", runner: "Runner | None" = None
) -> int:
    """Open the viewer, or the picker if there is no recording, and return the exit status."""
    # Only now, so that bad input is refused at once.
    from tui.system.terminal import palette_for
    from tui.viewer.app.application import Settings, launch
    from tui.viewer.control.conditions import parse_condition, tidied

    if recording:
        require_step(args.at or 1, recording.trace.numbers[-1], "--at")
        for text in args.breaks:
            parse_condition(text, recording.trace)
    palette = palette_for(args.theme, not args.no_braille)
    breaks = tuple(dict.fromkeys(map(tidied, args.breaks)))
    settings = Settings(
        palette, args.at, args.play, args.speed, not args.no_animation, breaks, runner=runner
    )
    return launch(recording or partial(load, args=args), settings)
