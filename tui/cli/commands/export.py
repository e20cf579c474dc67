"""Record a solve, or save one step of it. The ending of OUT gives the format.

.cast  asciicast of the whole screen, animated    .svg  one step of the whole screen
.gif   the picture, animated, with its caption    .png  one step of the picture
.html  a page that steps, with your input in it   .txt  one step as # . and O"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tui.cli.options import FILE_HELP, add_puzzle_options, add_speed_option, dimensions, whole
from tui.cli.viewing import add_viewing_options

EXAMPLES = """
  flipstep export input.txt -o solve.gif
  flipstep export input.txt -o solve.html
  flipstep export jigsaw -o placing.cast --from 300 --to 400 --size 100x30
  flipstep export origami -o letters.png --theme light"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    add_export_options(parser, required=True)
    at = "the step to save (the last)"
    parser.add_argument("--at", type=whole(1), metavar="N", help=at)
    add_speed_option(parser)
    add_viewing_options(parser)
    add_puzzle_options(parser)


def add_export_options(parser: ArgumentParser, required: bool) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=required, metavar="OUT", help="the file to write")
    add("--from", type=whole(1), dest="first", metavar="N", help="a recording's first step")
    add("--to", type=whole(1), dest="last", metavar="N", help="a recording's last step")
    size = "in characters (120x40)"
    add("--size", type=dimensions, default=(120, 40), metavar="COLSxROWS", help=size)


def run(args: Namespace) -> int:
    from tui.cli.writing import export

    return export(args)
