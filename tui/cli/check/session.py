"""Run one `flipstep check`: validate its options, judge what it was given, and print the report."""

import re
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from solvers import InputError, read
from solvers.debugger.check.answers import judge_answers
from solvers.debugger.check.case import Case
from solvers.debugger.check.judgement import Judgement
from solvers.debugger.check.lab import Lab, Setup
from solvers.debugger.check.puzzles.table import case_of
from solvers.debugger.check.result import Question, Result
from solvers.debugger.check.say.report import worded
from solvers.debugger.check.search.diagnose import diagnose
from solvers.debugger.check.search.report import Report, Verdict
from solvers.debugger.running.copied_program import copied_program
from solvers.grids.text import plain
from solvers.reading import decode
from tui.cli.check.printing import as_json, first_verdict, print_report
from tui.cli.confirming import confirm
from tui.cli.inputs import STDIN, label_of, path_of, read_bytes
from tui.cli.options import load
from tui.cli.output import progress, until_closed, warn
from tui.system.files import atomic_write, refuse_overwriting

_EXISTS = "this exists, and is no earlier reproducer of this input; choose another name"
_CANNOT_CONFINE = (
    "To find the cause, flipstep would run it up to 300 times, and on this system it cannot stop "
    "those runs from sending or from changing your files. Go on?"
)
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
    report = (
        _check_program(case, data, parts, args)
        if args.command
        else _check_answers(case, data, parts, args)
    )
    if args.reproducer and report.reproducer:
        if protected not in (None, report.reproducer.data):
            raise InputError(_EXISTS, file=str(args.reproducer))
        with atomic_write(args.reproducer) as file:
            file.write(report.reproducer.data)
    words = worded(report, args.command, is_brief=not (args.verbose or args.json))
    with until_closed(1):
        if args.json:
            as_json(case, report, words)
        else:
            print_report(case, report, words, args)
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

    That is so for some other tiny puzzle. Return None for an empty file or a part of this input,
    which can be replaced without loss, and raise InputError for anything else.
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


def _check_program(case: Case, data: bytes, parts: tuple[int, ...], args: Namespace) -> Report:
    def reread(other: bytes) -> Case:
        return case if other == data else case_of(load(args.file, args, other))

    patterns = {n: p for n, p in ((1, args.read1), (2, args.read2)) if p and n in parts}
    named = re.findall(r"part[-_ ]?([12])(?!\d)", " ".join(args.command), re.IGNORECASE)
    question = Question(parts, patterns, int(named[-1]) if named else None)
    lab: Lab | None = None
    owes_verdict = args.watch and not args.json

    def count(runs: int) -> None:
        """Experiments begin only once it is settled how the first run is read."""
        nonlocal owes_verdict
        if owes_verdict and lab and lab.question.is_experiment:
            owes_verdict = False
            with until_closed(1):
                print(f"{first_verdict(lab.first)}Looking for the cause…", flush=True)
        if runs > 1 and not args.watch:  # a bar would be drawn over a question or the verdict
            ran(runs)

    def may_repeat(first: Result) -> bool:
        if args.unconfined or first.run.is_confined:
            return True
        return not first.is_right and confirm(f"{first_verdict(first)}{_CANNOT_CONFINE}")

    file = None if args.file == STDIN else path_of(args.file)
    input_file = file if file and file.is_file() else None
    with (
        progress("Experimenting", "runs") as ran,
        copied_program(args.command, input_file, unconfined=args.unconfined) as program,
    ):
        setup = Setup(program, reread, args.timeout, count, may_repeat=may_repeat)
        lab = Lab(setup, data, question)
        return diagnose(lab, inside=not args.no_trace, records=args.json or args.open)
