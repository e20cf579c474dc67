"""Run one `flipstep check`: validate its options, judge what it was given, and print the report."""

import os
import re
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import chain, islice
from pathlib import Path

from solvers import InputError, read
from solvers.debugger.check.answers import judge_answers
from solvers.debugger.check.case import Case
from solvers.debugger.check.judgement import Judgement
from solvers.debugger.check.lab import Lab, Setup
from solvers.debugger.check.puzzles.table import case_of
from solvers.debugger.check.result import Question, Result
from solvers.debugger.check.say.report import ReportText, worded
from solvers.debugger.check.search.diagnose import diagnose
from solvers.debugger.check.search.population import small_inputs
from solvers.debugger.check.search.report import Report, Section, Verdict
from solvers.debugger.running.copied_program import CopiedProgram, copied_program
from solvers.grids.text import plain
from solvers.reading import decode
from tui.cli.check.printing import ReportPrinter, as_json, first_verdict
from tui.cli.confirming import confirm
from tui.cli.inputs import STDIN, label_of, path_of, read_bytes
from tui.cli.options import load
from tui.cli.output import progress, until_closed, warn
from tui.system.files import atomic_write, refuse_overwriting

_EXISTS = "this exists, and is no earlier reproducer of this input; choose another name"
_CANNOT_CONFINE = (
    "To find the cause, flipstep would run it hundreds of times, and on this system it cannot stop "
    "those runs from sending or from changing your files. Go on?"
)
_DOING = ("Trying small inputs", "Finding an example", "Finding when it fails", "Trying fixes")
_COPYING_SECONDS = 1  # after which no more copies of a large project are made
_STATUS = {"right": 0, "wrong": 1, "crashed": 1, "unreadable": 2}


def check(args: Namespace) -> int:
    """Run the check, and return its exit status."""
    refuse_bad_usage(args)
    data = read_bytes(args.file)
    case = case_of(load(args.file, args, data))
    warn(case.puzzle.file, case.puzzle.warnings)
    parts = (args.only_part,) if args.only_part else (1, 2)
    protected = (
        _protected_bytes(case, args) if args.reproducer and args.reproducer.exists() else None
    )
    printer = ReportPrinter(case, args)

    def show(report: Report) -> ReportText:
        words = worded(report, args.command, is_brief=not (args.verbose or args.json))
        with until_closed(1):
            if not args.json:
                printer.update(report, words)
            elif report.section is Section.DONE:
                as_json(case, report, words)
        return words

    if args.command:
        report = _check_program(case, data, parts, args, show)
    else:
        report = _check_answers(case, data, parts, args)
    if args.reproducer and report.reproducer:
        if protected not in (None, report.reproducer.data):
            raise InputError(_EXISTS, file=str(args.reproducer))
        with atomic_write(args.reproducer) as file:
            file.write(report.reproducer.data)
    words = show(report)
    if args.open and report.verdict is not Verdict.UNREADABLE:
        from tui.cli.check.opening import open_finding  # on demand, since it imports Textual

        sys.stdout.flush()
        open_finding(case, report, words)
    return _STATUS[report.verdict]


def refuse_bad_usage(args: Namespace) -> None:
    has_answers = any(value is not None for value in (args.part1, args.part2, args.grid))
    if has_answers == bool(args.command):
        both = ", but not both" * has_answers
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


def _protected_bytes(case: Case, args: Namespace) -> bytes | None:
    """Return the bytes of an existing --reproducer file, if only the same bytes may replace them.

    That is so for some other tiny puzzle. Return None for an empty file or an earlier example for
    this input, which can be replaced without loss, and raise InputError for anything else.
    """
    data = read_bytes(str(args.reproducer.absolute())) if args.reproducer.is_file() else b""
    with suppress(InputError):
        small, inputs = read(data, puzzle=case.puzzle.name), case.inputs
        is_small = inputs.is_small(small.model)
        is_smaller = is_small or len(inputs.write(small.model)) < len(inputs.write(case.model))
        members = islice(small_inputs(case), inputs.POPULATION * is_small)
        sources = chain([case], (case_of(load(args.file, args, it.encode())) for it in members))
        are_cut = (inputs.is_cut_from(small.model, it.model) for it in sources)
        if is_smaller and not small.warnings and any(are_cut):
            return None
        if is_small:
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


def _check_answers(case: Case, data: bytes, parts: tuple[int, ...], args: Namespace) -> Report:
    """Return the report on the answers and the grid that were given."""
    texts = {1: args.part1, 2: args.part2}
    given = {part: _answer(text, part, case) for part, text in texts.items() if text is not None}
    judged = judge_answers(case, given, data)
    if args.grid is not None:
        text = _text_of(args.grid)
        if (grid := case.judging.judge_grid(case, text, parts)) is None:
            note = f"{label_of(args.grid)} does not hold {case.judging.EXPECTS} for this input."
            if re.search(r"\[.* \.\.\.,? .*\]", text[:100_000]):
                note += " numpy has left most of it out: set np.set_printoptions(threshold=10**6)."
            return Report(Verdict.UNREADABLE, judged.joined(Judgement(notes=[note])))
        judged = judged.joined(grid)
    verdict = Verdict.WRONG if judged.is_wrong else Verdict.RIGHT
    return Report(verdict, judged, complete=judged.complete)


def _text_of(name: str) -> str:
    try:
        return plain(decode(read_bytes(name)))
    except InputError as error:
        error.file = label_of(name)
        raise


def _check_program(
    case: Case,
    data: bytes,
    parts: tuple[int, ...],
    args: Namespace,
    show: Callable[[Report], object],
) -> Report:
    """Return the whole report, having shown each earlier section of it."""

    def reread(other: bytes) -> Case:
        return case if other == data else case_of(load(args.file, args, other))

    def may_repeat(first: Result) -> bool:
        if args.unconfined or first.run.is_confined:
            return True
        return not first.is_right and confirm(f"{first_verdict(first)}{_CANNOT_CONFINE}")

    def copy() -> CopiedProgram:
        file = None if args.file == STDIN else path_of(args.file)
        file = file if file and file.is_file() else None
        return stack.enter_context(copied_program(args.command, file, unconfined=args.unconfined))

    def copies() -> list[CopiedProgram]:
        """Runs that are not confined could meet in a file outside their copies."""
        until, wanted = time.monotonic() + _COPYING_SECONDS, (os.cpu_count() or 1) - 1
        return [
            copy() for _ in range(wanted * lab.first.run.is_confined) if time.monotonic() < until
        ]

    def count(runs: int) -> None:
        if bar and not args.watch:
            bar[0](runs)

    patterns = {n: p for n, p in ((1, args.read1), (2, args.read2)) if p and n in parts}
    named = re.findall(r"part[-_ ]?([12])(?!\d)", " ".join(args.command), re.IGNORECASE)
    question = Question(parts, patterns, int(named[-1]) if named else None)
    bar: list[Callable[[int], None]] = []
    with ExitStack() as stack:
        setup = Setup(copy(), reread, args.timeout, count, may_repeat=may_repeat, copies=copies)
        lab = Lab(setup, data, question)
        reports = diagnose(lab, inside=not args.no_trace, records=args.json or args.open)
        for doing in _DOING:
            with progress(doing, "runs") as ran:  # which is wiped before anything is printed
                bar[:] = [ran]
                report = next(reports)
            if report.section is Section.DONE:
                break
            show(report)
    return report
