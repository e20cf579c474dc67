"""The work of `flipstep check`."""

import re
import sys
import tempfile
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from solvers import InputError, Puzzle, read
from solvers.check.answers import check_answers
from solvers.check.case import Case
from solvers.check.printed import plain
from solvers.check.program import check_program
from solvers.check.puzzles import case_of
from solvers.check.report import Report
from solvers.check.run import kill
from solvers.check.scratch import Scratch
from solvers.check.trial import Question
from solvers.check.trials import Trials
from solvers.reading import decode
from tui.cli.inputs import STDIN, label_of, path_of, read_bytes
from tui.cli.options import load
from tui.cli.report import complain, progress, until_closed, warn
from tui.cli.verdicts import as_json, print_report
from tui.system.files import refuse_overwriting, replacing
from tui.system.signals import on_signal, uninterrupted

_EXISTS = "this exists, and is no earlier reproducer of this input; choose another name"
_STATUS = {"right": 0, "wrong": 1, "crashed": 1, "unreadable": 2}


def check(args: Namespace) -> int:
    _refuse_bad_usage(args)
    data = read_bytes(args.file)
    case = case_of(load(args.file, args, data))
    warn(case.puzzle.file, case.puzzle.warnings)
    parts = (args.only_part,) if args.only_part else (1, 2)
    precious = _precious(case, args) if args.reproducer and args.reproducer.exists() else None
    if args.command:
        report = _program(case, data, parts, args)
    else:
        given = {
            n: _answer(text, n, case)
            for n, text in ((1, args.part1), (2, args.part2))
            if text is not None
        }
        report = check_answers(case, given, data)
        if args.grid is not None:
            _grid(case, args.grid, parts, report)

    if args.reproducer and report.reproducer is not None:
        if precious not in (None, report.reproducer):
            raise InputError(_EXISTS, file=str(args.reproducer))
        with replacing(args.reproducer) as file:
            file.write(report.reproducer)
    with until_closed(1):
        if args.json:
            as_json(case, report)
        else:
            print_report(case, report, args)
    if args.open and report.verdict != "unreadable":
        from tui.cli.open_finding import open_finding  # on demand, since it imports Textual

        sys.stdout.flush()
        small = report.reproducer and load("the shrunken input", args, report.reproducer)
        open_finding(case, report, small or None)
    return _STATUS[report.verdict]


def _refuse_bad_usage(args: Namespace) -> None:
    told = any(value is not None for value in (args.part1, args.part2, args.grid))
    if told == bool(args.command):
        both = ", but not both" * told
        raise InputError(f"check needs --part1, --part2 or --grid, or else -- COMMAND{both}")
    if args.file == args.grid == STDIN:
        raise InputError("FILE and --grid cannot both come from stdin")
    if (args.read1 or args.read2) and not args.command:
        raise InputError("--read1 and --read2 say where a program's answers are: add -- COMMAND")
    if args.reproducer:
        if not args.command:
            raise InputError("--reproducer needs a program to shrink the input for: add -- COMMAND")
        refuse_overwriting(args.reproducer, path_of(args.file), *map(Path, args.command))
        if not args.reproducer.absolute().parent.is_dir() or args.reproducer.is_dir():
            raise InputError(
                "cannot be written: expected a file in a folder that exists",
                file=str(args.reproducer),
            )
    if args.open:
        from tui.system.terminal import require_terminal

        require_terminal()


def _precious(case: Case, args: Namespace) -> bytes | None:
    """A tiny puzzle that the file holds, which only the same bytes may replace.

    An empty file, or a part of this very input, is replaced without loss. Any other is refused.
    """
    data = read_bytes(str(args.reproducer.absolute())) if args.reproducer.is_file() else b""
    with suppress(InputError):
        small, edits = read(data, puzzle=case.puzzle.name), case.edits
        is_smaller = len(edits.write(small.model)) < len(edits.write(case.model))
        if not small.warnings and edits.is_cut_from(small.model, case.model):
            if is_smaller or edits.is_small(small.model):
                return None
        elif edits.is_small(small.model):
            return data
    if data:
        raise InputError(_EXISTS, file=str(args.reproducer))
    return None


def _answer(text: str, part: int, case: Case) -> int | str:
    text = text.strip()
    if re.fullmatch(r"[-+]?[0-9][0-9,_]{0,2000}", text):
        return int(re.sub("[,_]", "", text))
    if text and not isinstance(case.expected[part], int):
        return text.upper()
    raise InputError(f"--part{part} takes a whole number", found=text)


def _grid(case: Case, name: str, parts: tuple[int, ...], report: Report) -> None:
    try:
        text = plain(decode(read_bytes(name)))
    except InputError as error:
        error.file = label_of(name)
        raise
    if judged := case.diagnose.judge_grid(case, text, parts):
        report.add(judged)
        return
    report.verdict = "unreadable"
    hint = " numpy has left most of it out: set np.set_printoptions(threshold=10**6)."
    cut_short = re.search(r"\[.* \.\.\.,? .*\]", text[:100_000]) is not None
    report.notes.append(
        f"{label_of(name)} does not hold {case.diagnose.EXPECTS} for this input.{hint * cut_short}"
    )


def _program(case: Case, data: bytes, parts: tuple[int, ...], args: Namespace) -> Report:
    def reread(other: bytes) -> Puzzle:
        return load(args.file, args, other)

    patterns = {n: p for n, p in ((1, args.read1), (2, args.read2)) if p and n in parts}
    named = re.findall(r"part[-_ ]?([12])(?!\d)", " ".join(args.command), re.IGNORECASE)
    question, most = Question(parts, patterns, int(named[-1]) if named else None), case.edits.RUNS
    complain(f"running your program up to {most} times, with your own rights: this is no sandbox")
    folder = tempfile.TemporaryDirectory(prefix="flipstep-", ignore_cleanup_errors=True)
    with (
        on_signal(folder.cleanup),
        folder,
        progress("Running", f"of at most {most} runs", most) as ran,
    ):
        file = None if args.file == STDIN else path_of(args.file)
        file = file if file and file.is_file() else None
        scratch = Scratch(Path(folder.name), file, args.command, uninterrupted)
        with on_signal(lambda: kill(scratch)):
            return check_program(
                Trials(args.command, scratch, data, reread, question, args.timeout, most, ran),
                not args.no_trace,
            )
