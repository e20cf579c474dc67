"""Print the steps of a solve, one a line. A step keeps its number whatever --level is."""

from argparse import ArgumentParser, Namespace
from typing import Any

from solvers.puzzles import answers_in
from solvers.steps.step import DETAIL, Step
from tui.cli.options import FILE_HELP, add_puzzle_options, load
from tui.cli.output import print_json, warn

EXAMPLES = """
  flipstep steps origami --level 1
  flipstep steps input.txt --json | grep '"kind": "place"'"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    add_listing_options(parser, DETAIL)
    add_puzzle_options(parser)


def add_listing_options(parser: ArgumentParser, level: int | None) -> None:
    add = parser.add_argument
    levels = "list the steps: 0 for chapters, 1 to add moves, 2 to add details (the default)"
    add("--level", type=int, choices=range(DETAIL + 1), default=level, help=levels)
    add("--json", action="store_true", help="one JSON object for each step")


def run(args: Namespace) -> int:
    puzzle = load(args.file, args)
    for number, step in enumerate(puzzle.steps(), 1):
        if step.level <= args.level:
            print_step(number, step, args.json)
    warn(puzzle.file, answers_in(step.fields, puzzle).warnings)
    return 0


def print_step(number: int, step: Step[Any], as_json: bool, **more: Any) -> None:
    if as_json:
        head = {"step": number, "level": step.level, "kind": step.kind, "text": step.text}
        print_json({**head, **step.fields, **more})
    else:
        print(f"{number:>5}  {step.kind:<10} {'  ' * step.level}{step.text}")
