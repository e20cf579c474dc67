"""Print a fresh input. It is real-sized, and keeps the promises of real ones unless --awkward."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from random import Random

from solvers import InputError
from solvers.puzzles import PUZZLES
from solvers.words import listed
from tui.cli.options import dimensions, whole

EXAMPLES = """
  flipstep generate jigsaw --seed 7 > input.txt
  flipstep generate jigsaw --size 4x6 --awkward ambiguous-edges | flipstep -
  flipstep generate origami --text HELLO | flipstep solve -"""

# For each puzzle, its generator's keyword arguments.
_OPTIONS: dict[str, dict[str, tuple[Callable[[str], object], str, str]]] = {
    "jigsaw": {
        "size": (dimensions, "ROWSxCOLS", "the board, in tiles (12x12)"),
        "side": (whole(3), "N", "a tile's side (10, or more on a large board)"),
        "monsters": (whole(0), "N", "how many monsters (by the board's area)"),
    },
    "origami": {
        "text": (str, "WORD", "what the folded sheet spells (8 random letters)"),
        "dots": (whole(1), "N", "about how many dots (8 for each dot of the letters)"),
        "folds": (whole(1), "N", "how many folds (12)"),
    },
    "mirrors": {
        "patterns": (whole(1), "N", "how many patterns (100)"),
        "longest": (whole(5), "N", "a pattern's longest side (17)"),
    },
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("puzzle", choices=PUZZLES)
    add("--seed", type=int, metavar="N", help="the same seed gives the same input")
    add("--awkward", action="append", default=[], metavar="CASE", help="an odd case; repeatable")
    for name, options in _OPTIONS.items():
        cases = ", ".join(PUZZLES[name].awkward)
        group = parser.add_argument_group(name, f"awkward cases: {cases}")
        for option, (convert, metavar, does) in options.items():
            group.add_argument(f"--{option}", type=convert, metavar=metavar, help=does)


def run(args: Namespace) -> int:
    kind = PUZZLES[args.puzzle]
    for case in args.awkward:
        if case not in kind.awkward:
            cases = listed(kind.awkward, last="or")
            raise InputError(f"expected an awkward case of {args.puzzle}: {cases}", found=case)
    given = {}
    for name, options in _OPTIONS.items():
        for option in options:
            if (value := getattr(args, option)) is not None:
                if name != args.puzzle:
                    own = listed(f"--{other}" for other in _OPTIONS[args.puzzle])
                    raise InputError(f"--{option} is for {name}; {args.puzzle} takes {own}")
                given[option] = value
    sys.stdout.write(kind.generate(Random(args.seed), args.awkward, **given).text)
    return 0
