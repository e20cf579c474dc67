"""The `flipstep` command: choose a command, run it, and turn failures into exit statuses."""

import os
import sys
from argparse import SUPPRESS, Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, Protocol

from solvers import InputError
from solvers.words import printable
from tui.cli.commands import (
    bench,
    check,
    demo,
    export,
    generate,
    mistakes,
    solve,
    steps,
    trace,
    viewer,
)
from tui.cli.output import complain, is_closed_pipe, set_up_streams, until_closed


class CommandModule(Protocol):
    """A command's module. All are imported at every start, so each defers its slow imports."""

    EXAMPLES: str

    def configure(self, parser: ArgumentParser) -> None: ...
    def run(self, args: Namespace) -> int: ...


@dataclass(frozen=True)
class Command:
    """A row of the table of commands."""

    module: CommandModule
    summary: str
    takes_program: bool = False  # everything after the first `--`, as `args.command`


COMMANDS = {
    "solve": Command(solve, "print both answers"),
    "steps": Command(steps, "print the steps, one a line"),
    "generate": Command(generate, "print a fresh input"),
    "check": Command(check, "find the bug in your own solver", takes_program=True),
    "trace": Command(trace, "step through your own program", takes_program=True),
    "mistakes": Command(mistakes, "list the known mistakes"),
    "bench": Command(bench, "turn a grid by hand, and see the code for it"),
    "export": Command(export, "record a solve, or save one step"),
    "demo": Command(demo, "a self-running tour"),
}


class Parser(ArgumentParser):
    """An argument parser whose errors take one line."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see `{self.prog} --help`)\n")


class PrintVersion(Action):
    """The action of --version, which reads the package's metadata only when it is used."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"flipstep {version('flipstep')}")
        parser.exit()


def _refuse_misplaced_command(parser: Parser, arguments: Sequence[str]) -> None:
    args, extra = parser.parse_known_args(arguments)
    if (word := args.file) and extra and not Path(word).exists():
        from difflib import get_close_matches

        for command in get_close_matches(word, COMMANDS, n=1):
            if word == command:
                parser.error(f"{word} must come first")
            parser.error(f"{word} is no command; did you mean {command}?")


def _set_up(parser: Parser, module: CommandModule, listing: str = "") -> Parser:
    parser.description, parser.epilog = module.__doc__, f"{listing}examples:{module.EXAMPLES}"
    parser.formatter_class, parser.allow_abbrev = RawDescriptionHelpFormatter, False
    module.configure(parser)
    return parser


def run(arguments: Sequence[str]) -> int:
    root = Parser(usage=SUPPRESS, add_help=False)
    subparsers = root.add_subparsers(
        prog="flipstep", title="commands (each has a --help)", metavar="COMMAND ..."
    )
    for name, command in COMMANDS.items():
        subparsers.add_parser(name, help=command.summary)

    # argparse has no default subparser, and cannot intermix options through one: so choose here.
    if not arguments or arguments[0] not in COMMANDS:
        parser = _set_up(Parser("flipstep"), viewer, f"{root.format_help()}\n")
        parser.add_argument(
            "--version", action=PrintVersion, nargs=0, help="print the version and exit"
        )
        _refuse_misplaced_command(parser, arguments)
        return viewer.run(parser.parse_intermixed_args(arguments))

    name, *own = arguments
    command, program = COMMANDS[name], []
    if command.takes_program and "--" in own:
        own, program = own[: own.index("--")], own[own.index("--") + 1 :]
    parser = _set_up(subparsers.choices[name], command.module)
    return command.module.run(parser.parse_intermixed_args(own, Namespace(command=program)))


def main(arguments: Sequence[str] | None = None) -> int:
    set_up_streams()
    try:
        try:
            return run(sys.argv[1:] if arguments is None else arguments)
        finally:
            with until_closed(1):
                if sys.stdout:
                    sys.stdout.flush()
    except InputError as error:
        complain(error)
        return 2
    except OSError as error:
        # Python flushes stdout once more as it exits, and must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if is_closed_pipe(error):
            return 0
        complain(error)
        return 2
