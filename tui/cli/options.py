"""The options that commands share, and the puzzle that they describe."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from solvers import InputError, Puzzle, read
from solvers.puzzles import MONSTER_FILE, PUZZLES
from tui.cli.inputs import STDIN, label_of, read_bytes

FILE_HELP = "a path, - for stdin, a sample such as jigsaw, or a date in aocd's cache, as 2021/13"


def whole(least: int) -> Callable[[str], int]:
    """Return an argument type: a whole number from `least`."""

    def convert(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 30 and int(text) >= least):
            raise ArgumentTypeError(f"expected a whole number from {least}, not {text!r}")
        return int(text)

    return convert


def between(low: float, high: float) -> Callable[[str], float]:
    """Return an argument type: a number in this range."""

    def convert(text: str) -> float:
        try:
            if low <= float(text) <= high:
                return float(text)
        except ValueError:
            pass
        raise ArgumentTypeError(f"expected a number from {low:g} to {high:g}, not {text!r}")

    return convert


def dimensions(text: str) -> tuple[int, int]:
    """Return an argument type: `12x8`, or `12` for a square."""
    first, _, second = text.lower().replace("×", "x").partition("x")
    try:
        return whole(1)(first), whole(1)(second or first)
    except ArgumentTypeError:
        raise ArgumentTypeError(f"expected a size such as 12x8, not {text!r}") from None


def add_speed_option(parser: ArgumentParser, verb: str = "play") -> None:
    does = f"{verb} X times as fast"
    parser.add_argument("--speed", type=between(0.01, 1000), default=1, metavar="X", help=does)


def add_puzzle_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--puzzle", choices=PUZZLES, help="read the input as this puzzle, instead of detecting it")
    add("--smudges", type=whole(0), metavar="N", help="mirrors: mismatched cells in part 2 (1)")
    add("--monster", metavar="FILE", help="jigsaw: seek the shape drawn with # in this file")


def load(name: str, args: Namespace, data: bytes | None = None) -> Puzzle:
    """Return the puzzle in the named file. An option for another puzzle is an error."""
    if name == args.monster == STDIN:
        raise InputError("FILE and --monster cannot both come from stdin")
    data = read_bytes(name) if data is None else data
    if "drawing" not in args:  # read once, since it may come from a pipe
        args.drawing = None if args.monster is None else read_bytes(args.monster)
    options = {"puzzle": args.puzzle, "smudges": args.smudges, "monster": args.drawing}
    try:
        return read(data, file=label_of(name), **options)
    except InputError as error:
        if error.file == MONSTER_FILE and args.monster:
            error.file = label_of(args.monster)
        raise


def require_step(number: int, last: int, option: str) -> None:
    if number > last:
        raise InputError(f"{option} {number} is past the end: this solve has {last} steps")


def add_unconfined_option(parser: ArgumentParser) -> None:
    text = "let the runs that flipstep starts use the network and write anywhere"
    parser.add_argument("--unconfined", action="store_true", help=text)
