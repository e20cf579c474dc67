"""Turn and flip a grid by hand, or find out which turn your own code makes.

With no FILE, the grid is a letter F. For code, the exit status is 0 for one
orientation or all 8, 1 for anything else, and 2 if it cannot be called."""

import os
import re
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from solvers import InputError, limits
from tui.cli.inputs import label_of, read_bytes
from tui.cli.options import add_unconfined_option, between
from tui.cli.output import print_json
from tui.cli.viewing import add_viewing_options

if TYPE_CHECKING:
    from solvers.debugger.check.bench.finding import BenchSubject

EXAMPLES = """
  flipstep bench
  flipstep bench tile.txt
  flipstep bench -e 'zip(*g[::-1])'
  flipstep bench day20.py:rotate
  flipstep bench day20.py:Tile.flip --json
  flipstep bench day20.py -e 'rotate(g, 3)'"""
_HELPER = re.compile(r"(.+\.py):(.*)")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    first = "a path or - for stdin, whose first grid is used; or FILE.py:NAME, a function or method"
    add("file", nargs="?", metavar="FILE", help=first)
    code = "try an expression of g, a list of strings, or a, an array; np is imported"
    add("-e", "--expression", metavar="EXPR", help=code)
    add(
        "--input",
        metavar="FILE",
        help="the puzzle input, if the program must run to give arguments",
    )
    add("--timeout", type=between(0.01, 86_400), default=10, metavar="S", help="for each run (10)")
    add("--json", action="store_true", help="print what the code does as JSON")
    add_unconfined_option(parser)
    add_viewing_options(parser, mistake=False)


def run(args: Namespace) -> int:
    subject = _subject(args)
    return _try_code(subject, args) if subject else _open_grid(args)


def _subject(args: Namespace) -> "BenchSubject | None":
    from solvers.debugger.check.bench.finding import BenchSubject

    file, given = args.file or "", args.input or ""
    helper = None if os.path.isfile(file) else _HELPER.fullmatch(file)
    if args.expression is not None:
        if not args.expression.strip():
            raise InputError("-e needs an expression, such as 'zip(*g[::-1])'")
        if file and not file.endswith(".py"):
            raise InputError("with -e, FILE is a script whose definitions it uses", found=file)
        return BenchSubject(file, "", args.expression, given, args.timeout, args.unconfined)
    if helper:
        return BenchSubject(helper[1], helper[2] or "?", "", given, args.timeout, args.unconfined)
    if args.json or given:
        raise InputError("--json and --input need code to try: -e EXPR, or FILE.py:NAME")
    return None


def _try_code(subject: "BenchSubject", args: Namespace) -> int:
    from solvers.debugger.check.bench.say import fields
    from solvers.debugger.check.bench.trial import Trial
    from tui.system.terminal import palette_for, require_terminal
    from tui.viewer.render.finding import plain_lines

    finding = Trial(subject).run()
    status = 0 if finding.is_sound else 1
    if args.json:
        print_json(fields(finding))
        return status
    try:
        require_terminal()
    except InputError:
        print("\n".join(plain_lines(finding)))
        return status
    from tui.viewer.app.application import Settings, launch

    return launch(finding, Settings(palette_for(args.theme, not args.no_braille))) or status


def _open_grid(args: Namespace) -> int:
    from solvers.debugger.trace.printed import first_grid_in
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
    from tui.viewer.app.application import Settings, launch

    return launch(specimen, Settings(palette_for(args.theme, not args.no_braille)))
