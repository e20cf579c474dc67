"""Find the bug in your own solver, from a rejected answer, a grid that it printed, or the program.

A program is run many times, unchanged, in a scratch copy of this folder with FILE replaced. It also
gets the input on stdin, and {} in the command becomes the input's path. These runs cannot use the
network, or change any file outside the copy."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from tui.cli.options import FILE_HELP, add_puzzle_options, add_unconfined_option, between

EXAMPLES = """
  flipstep check input.txt --part2 28518
  flipstep check input.txt --grid mine.txt --open
  flipstep check input.txt --reproducer small.txt -- python day13.py"""


def _pattern(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text, re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        raise ArgumentTypeError(f"not a regular expression: {error}") from None
    if not pattern.groups:
        raise ArgumentTypeError(r"expected a group around the answer, as in 'total: (\d+)'")
    return pattern


def configure(parser: ArgumentParser) -> None:
    parser.usage = (
        "flipstep check FILE [options] (--part1 A | --part2 B | --grid MINE | -- COMMAND...)"
    )
    add = parser.add_argument
    add("file", metavar="FILE", help=FILE_HELP)
    add("--part1", metavar="A", help="your answer to part 1")
    add("--part2", metavar="B", help="your answer to part 2")
    add("--grid", metavar="MINE", help="a file, or -, with a picture, id layout or list of scores")
    add("--only-part", type=int, choices=(1, 2), help="the program or list has only this part")
    for part in (1, 2):
        where = f"part {part} is the first group of this pattern's last match in the output"
        add(f"--read{part}", type=_pattern, metavar="REGEX", help=where)
    add("--timeout", type=between(0.01, 3600), default=30, metavar="S", help="for each run (30)")
    add("--reproducer", type=Path, metavar="PATH", help="save the shrunken input here")
    add("--no-trace", action="store_true", help="do not look inside a failing Python program")
    add("--verbose", action="store_true", help="print every table, note and reproducer")
    add("--json", action="store_true", help="print the report as one JSON object")
    add("--open", action="store_true", help="open the viewer at the first finding")
    add("--watch", action="store_true", help="check again whenever a source file is saved")
    add_unconfined_option(parser)
    add_puzzle_options(parser)


def run(args: Namespace) -> int:
    if args.watch:
        from tui.cli.check.watching import watch

        return watch(args)
    from tui.cli.check.session import check

    return check(args)
