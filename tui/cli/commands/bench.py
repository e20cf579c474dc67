"""Turn and flip a grid by hand, and see each orientation spelt in numpy, for a list of strings and
for one cell. With no FILE, the grid is a letter F."""

from argparse import ArgumentParser, Namespace

from solvers import InputError, limits
from tui.cli.inputs import label_of, read_bytes
from tui.cli.viewing import add_viewing_options

EXAMPLES = """
  flipstep bench
  flipstep bench tile.txt"""


def configure(parser: ArgumentParser) -> None:
    first = "a path, or - for stdin; the first grid in it is used"
    parser.add_argument("file", nargs="?", metavar="FILE", help=first)
    add_viewing_options(parser, mistake=False)


def run(args: Namespace) -> int:
    from solvers.recorder.printed import first_grid_in
    from tui.scenes.inspector import LETTER_F, Specimen
    from tui.system.terminal import palette_for, require_terminal

    specimen = LETTER_F
    if args.file is not None:
        name, data = label_of(args.file), read_bytes(args.file)
        try:
            grid = first_grid_in(data)
            limits.require(grid.shape[0] * grid.shape[1], limits.PICTURE_CELLS, "cells")
        except InputError as error:
            error.file = name
            raise
        specimen = Specimen(name, grid.ink, {})
    require_terminal("`flipstep trace --printed --json`")
    # Only now, so that bad input is refused at once.
    from tui.app.application import Settings, launch

    return launch(specimen, Settings(palette_for(args.theme, not args.no_braille)))
