"""A self-running tour of the three puzzles and one bug, in about 90 seconds.

Space pauses. Any step key hands the viewer to you, and space then goes back to the tour."""

import time
from argparse import ArgumentParser, Namespace

from solvers import InputError
from solvers.puzzles import PUZZLES
from tui.cli.options import add_speed_option
from tui.cli.viewing import add_viewing_options

_PARTS = (*PUZZLES, "debug")

EXAMPLES = """
  flipstep demo
  flipstep demo debug
  flipstep demo mirrors --lesson
  flipstep demo --text "HELLO WORLD" --loop --theme light"""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("part", nargs="?", choices=_PARTS, metavar="PART", help=f"only one: {', '.join(_PARTS)}")
    add("--text", metavar="WORD", help="fold the sheet into these letters, A to Z and spaces")
    add("--lesson", action="store_true", help="wait for a key at each idea")
    add("--loop", action="store_true", help="start again at the end")
    add_speed_option(parser, "go")
    add_viewing_options(parser, mistake=False)


def run(args: Namespace) -> int:
    from tui.system.terminal import palette_for, require_terminal
    from tui.viewer.demo.script import script
    from tui.viewer.demo.tour import Tour

    if args.text is not None and args.part not in (None, "origami"):
        raise InputError(f"--text is for origami's sheet, which the part {args.part} does not show")
    beats = script(args.text, args.part)
    require_terminal()
    # Only now, so that bad input is refused at once.
    from tui.viewer.app.application import Settings, launch

    palette = palette_for(args.theme, not args.no_braille)
    tour = Tour(
        beats, palette, time.monotonic, speed=args.speed, loop=args.loop, is_lesson=args.lesson
    )
    return launch(tour, Settings(palette))
