"""List the known mistakes: what is wrong, how to recognise it, and how to fix it."""

import textwrap
from argparse import ArgumentParser, Namespace

from solvers.puzzles import PUZZLES
from tui.cli.output import print_json

EXAMPLES = """
  flipstep mistakes mirrors
  flipstep mirrors-traps --mistake subtract-not-xor     watch one go wrong"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("puzzle", nargs="?", choices=PUZZLES)
    parser.add_argument("--json", action="store_true", help="one JSON object for each mistake")


def run(args: Namespace) -> int:
    from solvers.debugger.check.puzzles.catalogue import MISTAKES

    for puzzle in [args.puzzle] if args.puzzle else PUZZLES:
        if not args.json:
            print(f"{puzzle}: replay one with `flipstep {puzzle}-traps --mistake NAME`\n")
        for name, mistake in MISTAKES[puzzle].items():
            if args.json:
                about = {"text": mistake.text, "hidden": mistake.hidden}
                print_json({"puzzle": puzzle, "name": name, **about})
            else:
                print(f"  {name}{' (can pass the example)' * mistake.hidden}")
                print(textwrap.indent(textwrap.fill(mistake.text, 74), " " * 6), end="\n\n")
    return 0
