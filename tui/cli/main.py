"""The `flipstep` command: choose a command, run it, and turn failures into exit statuses."""

import io
import os
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from solvers import InputError
from solvers.words import printable
from tui.cli.report import STAND_INS, complain

# Each is a module of tui.commands, imported only when it is asked for.
COMMANDS = {
    "solve": "print both answers",
    "steps": "print the steps, one a line",
    "generate": "print a fresh input",
    "check": "find the bug in your own solver",
    "mistakes": "list the known mistakes",
    "export": "record a solve, or save one step",
    "demo": "a self-running tour",
}


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see `{self.prog} --help`)\n")


class Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"flipstep {version('flipstep')}")
        parser.exit()


def _refuse_misplaced_command(parser: Parser, arguments: Sequence[str]) -> None:
    args, extra = parser.parse_known_args(arguments)
    if (word := args.file) and extra and not Path(word).exists():
        from difflib import get_close_matches

        for command in get_close_matches(word, COMMANDS, n=1):
            hint = (
                "must come first" if word == command else f"is no command; did you mean {command}?"
            )
            parser.error(f"{word} {hint}")


def run(arguments: Sequence[str]) -> int:
    named = bool(arguments) and arguments[0] in COMMANDS
    command = import_module(f"tui.cli.{arguments[0] if named else 'viewer'}")
    commands = "".join(f"\n  {name:<10}{does}" for name, does in COMMANDS.items())
    parser = Parser(
        prog=f"flipstep {arguments[0]}" if named else "flipstep",
        description=command.__doc__,
        epilog=("" if named else f"commands (each has a --help):{commands}\n\n")
        + f"examples:{command.EXAMPLES}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.configure(parser)
    if not named:
        parser.add_argument("--version", action=Version, nargs=0, help="print the version and exit")
    if not named:
        _refuse_misplaced_command(parser, arguments)
    own, program = list(arguments[named:]), []
    if hasattr(command, "TAKES_COMMAND") and "--" in own:
        own, program = own[: own.index("--")], own[own.index("--") + 1 :]
    args: Namespace = parser.parse_intermixed_args(own, Namespace(command=program))
    return int(command.run(args))


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=STAND_INS)
    try:
        try:
            return run(sys.argv[1:] if arguments is None else arguments)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except InputError as error:
        complain(error)
        return 2
    except OSError as error:
        # Python flushes stdout once more as it exits, and must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return 0
        complain(error)
        return 2
