"""A check's report, for people and as JSON."""

import shlex
import textwrap
from argparse import Namespace

from solvers.check.case import Case
from solvers.check.report import Report
from solvers.reading import decode, encoding_of
from solvers.words import plural, printable
from tui.cli.report import complain, print_json

_FINDINGS_SHOWN, _REPRODUCER_LINES = 12, 40
_VERDICTS = {
    "right": "Right.",
    "wrong": "Wrong.",
    "crashed": "The program failed.",
    "unreadable": "No verdict.",
}


def as_json(case: Case, report: Report) -> None:
    data = report.reproducer
    print_json(
        {
            "puzzle": case.puzzle.name,
            "verdict": report.verdict,
            "mistakes": [match.mistake.name for match in report.matches],
            "reproducer": data and data.decode(encoding_of(data)),
            "findings": [{"kind": f.kind, "text": f.text, **f.fields} for f in report.findings],
            "notes": report.notes,
            "runs": report.runs,
            "parts": report.parts,
            "complete": report.complete,
            "reason": report.reason,
            "encoding": data and encoding_of(data).replace("_", "-"),
        }
    )
    if report.verdict == "unreadable":
        complain(next(note for note in reversed(report.notes) if not note.startswith(" ")))


def print_report(case: Case, report: Report, args: Namespace) -> None:
    file = shlex.quote(args.file)
    findings = [finding.text for finding in report.findings[:_FINDINGS_SHOWN]]
    if (more := len(report.findings) - _FINDINGS_SHOWN) > 0:
        findings.append(f"... and {more} more; --json lists them all.")
    paragraphs = [report.notes, findings]
    for mistake, replay, only in report.matches:
        what = f"your part {only}" if only else "this"
        variant = f", {replay.variant}" if replay.variant and not report.as_replay else ""
        paragraphs.append(
            [
                f"The known mistake {mistake.name} gives exactly {what}{variant}.",
                *textwrap.wrap(
                    f"{mistake.wrong} Mend: {mistake.mend}",
                    78,
                    initial_indent="  ",
                    subsequent_indent="  ",
                ),
                f"  Watch it: flipstep {file} --mistake {mistake.name}",
            ]
        )
    if report.verdict == "wrong" and not report.matches and not report.reason:
        paragraphs.append(_next_ways(case, file, args))
    if report.reproducer is not None:
        paragraphs.append(_reproducer(decode(report.reproducer), args))
    paragraphs.append(
        [_conclusion(report) + f" ({plural(report.runs, 'run')})" * bool(report.runs)]
    )
    print("\n\n".join("\n".join(map(printable, lines)) for lines in paragraphs if lines))


def _conclusion(report: Report) -> str:
    if report.verdict == "right" and not report.complete:
        return "Right so far."
    if report.verdict == "right" and report.runs and len(report.parts) == 1:
        return f"Part {report.parts[0]} is right."
    return _VERDICTS[report.verdict]


def _next_ways(case: Case, file: str, args: Namespace) -> list[str]:
    ways = [f"  flipstep check {file} --grid MINE.txt    (MINE.txt: {case.diagnose.EXPECTS})"]
    ways = ways * (args.grid is None) + [f"  flipstep check {file} -- YOUR COMMAND"]
    if args.command:
        return ["No known mistake gives this result."]
    return ["No known mistake gives this result. To find out more:", *ways]


def _reproducer(text: str, args: Namespace) -> list[str]:
    lines = text.rstrip().split("\n")
    if len(lines) > _REPRODUCER_LINES and lines[0].startswith(
        "Tile"
    ):  # side by side, to fit a screen
        tiles = [block.split("\n") for block in text.rstrip().split("\n\n")]
        across = max(1, 76 // (len(tiles[0][1]) + 2))
        groups = [zip(*tiles[n : n + across], strict=True) for n in range(0, len(tiles), across)]
        lines = [
            "  ".join(part.ljust(len(tiles[0][1])) for part in row)
            for group in groups
            for row in group
        ]
    where = f"saved as {args.reproducer}" if args.reproducer else "--reproducer PATH saves it"
    shown = [f"  {line}".rstrip() for line in lines[:_REPRODUCER_LINES]]
    return [f"The small input ({where}):", *shown, *["  ..."] * (len(lines) > len(shown))]
