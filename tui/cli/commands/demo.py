"""A self-running tour of the three puzzles and one bug, in about 90 seconds.

Space pauses. Any step key hands the viewer to you, and space then goes back to the tour."""

import time
from argparse import ArgumentParser, Namespace

from tui.cli.options import add_speed_option
from tui.cli.viewing import add_viewing_options

EXAMPLES = """
  flipstep demo
  flipstep demo --text "HELLO WORLD" --loop --theme light"""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--text", metavar="WORD", help="fold the sheet into these letters, A to Z and spaces")
    add("--loop", action="store_true", help="start again at the end")
    add_speed_option(parser, "go")
    add_viewing_options(parser, mistake=False)


def run(args: Namespace) -> int:
    from tui.demo.script import script
    from tui.demo.tour import Tour
    from tui.system.terminal import palette_for, require_terminal

    beats = script(args.text)
    require_terminal()
    # Only now, so that bad input is refused at once.
    from tui.app.application import Settings, launch

    palette = palette_for(args.theme, not args.no_braille)
    tour = Tour(beats, palette, time.monotonic, speed=args.speed, loop=args.loop)
    return launch(tour, Settings(palette))
