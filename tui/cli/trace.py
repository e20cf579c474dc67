"""Step through your own program: its grids as they turn and fold, with its line lit.

  flipstep trace -- python day20.py ARGS   a Python program, unchanged
  flipstep trace day20.py                  the same, with the python on the path
  flipstep trace rocks.py:tilts [ARG...]   what one generator yields
  flipstep trace --printed FILE            the grids in any output; - is stdin
  flipstep trace --printed -- ./a.out      the same, running the program

The program runs once, in this folder, as if you had run it yourself."""

from argparse import ArgumentParser, Namespace

from tui.cli.export import add_export_options
from tui.cli.options import between
from tui.cli.steps import add_listing_options
from tui.cli.viewer import add_playing_options
from tui.cli.viewing import add_viewing_options

EXAMPLES = """
  flipstep trace sample-jigsaw             a sample program, with a bug
  flipstep trace sample-origami            and one without
  flipstep trace --break change=fold -- uv run day13.py input.txt
  flipstep trace --json --level 1 day20.py
  flipstep trace -o turns.gif day20.py"""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="*", metavar="FILE [ARG]", help="a script, FILE.py:NAME, or printed text")
    add("--printed", action="store_true", help="read the grids that were printed, or JSON lines")
    add("--input", metavar="FILE", help="the puzzle input, if it is not found from what is read")
    focus = "spend the recording's budget in this function; repeatable"
    add("--focus", action="append", default=[], metavar="FUNCTION", help=focus)
    timeout = "stop the program after S seconds, and keep the trace (60)"
    add("--timeout", type=between(0.01, 86_400), default=60, metavar="S", help=timeout)
    add_listing_options(parser, level=None)
    add_export_options(parser, required=False)
    add_playing_options(parser)
    add_viewing_options(parser, mistake=False)


def run(args: Namespace) -> int:
    from tui.cli.tracing import trace

    return trace(args)
