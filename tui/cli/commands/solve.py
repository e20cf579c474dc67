"""Print both answers of each input, the folded picture if there is one, and the time taken."""

import time
from argparse import ArgumentParser, Namespace

from solvers import Answers, InputError
from solvers.words import printable
from tui.cli.inputs import label_of
from tui.cli.options import FILE_HELP, add_puzzle_options, load
from tui.cli.output import complain, print_json, warn

EXAMPLES = """
  flipstep solve input.txt
  flipstep solve jigsaw origami mirrors --json
  flipstep solve mirrors --smudges 2"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--json", action="store_true", help="one JSON object for each input")
    add_puzzle_options(parser)


def run(args: Namespace) -> int:
    status = 0
    for name in args.files:
        started = time.perf_counter()
        try:
            puzzle = load(name, args)
            answers = puzzle.answers()
        except InputError as error:
            complain(error)
            status = 2
            continue
        seconds = time.perf_counter() - started
        warn(puzzle.file, answers.warnings)
        if args.json:
            both = {"part1": answers.part1, "part2": answers.part2, "warnings": answers.warnings}
            print_json({"file": name, "puzzle": puzzle.name, **both, **answers.extras})
        else:
            print(f"{printable(label_of(name))} ({puzzle.name}, {seconds * 1000:.1f} ms)")
            _print_answers(answers)
    return status


def _print_answers(answers: Answers) -> None:
    print(f"Part 1: {answers.part1}")
    print(f"Part 2: {'no letters' if answers.part2 is None else answers.part2}")
    for row in answers.extras.get("picture") or ():
        print(row)
