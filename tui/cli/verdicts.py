"""A check's report, for people and as JSON."""

import shlex
import textwrap
from argparse import Namespace
from pathlib import PurePath

from solvers import Orientation
from solvers.check.case import Case
from solvers.check.report import Report
from solvers.reading import decode, encoding_of
from solvers.words import clipped, plural, printable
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
            "cause": " ".join(_causes(report)) or None,
            "ruled_out": report.ruled_out,
        }
    )
    if report.verdict == "unreadable":
        complain(next(note for note in reversed(report.notes) if not note.startswith(" ")))


def _causes(report: Report) -> list[str]:
    causes = report.causes[:2]
    if report.named:
        mistake = report.named.mistake
        causes.insert(0, f"The known mistake {mistake.name}: {mistake.wrong}")
    return causes[:2]


def _wrapped(text: str, first: str = "") -> list[str]:
    return textwrap.wrap(
        text, 78, initial_indent=first, subsequent_indent="  ", break_on_hyphens=False
    )


def _lead(report: Report) -> list[str]:
    if causes := _causes(report):
        return [
            line
            for n, text in enumerate(causes)
            for line in _wrapped(text, "  " if n else "Cause: ")
        ]
    if report.verdict not in ("wrong", "crashed") or report.reason or not report.runs:
        return []
    return _wrapped(
        "The cause is not known."
        + f" Ruled out: {'; '.join(report.ruled_out)}." * bool(report.ruled_out)
    )


def _findings(report: Report) -> list[list[str]]:
    causes = _causes(report)
    plain = [f.text for f in report.findings if f.kind != "code" and f.text not in causes]
    most = 3 if causes else _FINDINGS_SHOWN
    if (more := len(plain) - most) > 1:
        plain[most:] = [f"... and {more} more; --json lists them all."]
    paragraphs = [plain]
    if tables := [finding.fields for finding in report.of_kind("turns")]:
        rows = [["When this needs", *Orientation]]
        rows += [
            [t["of"], *("FAIL" if turn in t["fails"] else "ok" for turn in Orientation)]
            for t in tables
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        paragraphs.append([" ".join(map(str.ljust, row, widths)).rstrip() for row in rows])
    for n, finding in enumerate(report.of_kind("code")):
        fields = finding.fields
        head = (
            "Also worth a look"
            if n
            else "It first goes wrong here" + ", or before" * (finding.text not in causes)
        )
        where = (
            f"{PurePath(fields['file']).name}, in {fields['function']}, at step {fields['step']}"
        )
        told = _wrapped(finding.text, "  ") * (finding.text not in causes)
        paragraphs.append(
            [f"{head}: {where}", f"  {fields['line']:>4} | {clipped(fields['source'], 100)}", *told]
        )
    return paragraphs


def _mistakes(report: Report, file: str) -> list[str]:
    if report.named is None:
        lines = [
            line
            for m in report.matches
            for line in _wrapped(f"{m.mistake.name}: {m.mistake.wrong}", "  - ")
        ]
        return ["Possibilities, among the known mistakes that give this:", *lines] * bool(lines)
    mistake, replay, only = report.named
    what = f"your part {only}" if only else "this"
    variant = f", {replay.variant}" if replay.variant and not report.as_replay else ""
    gives = f"gives exactly {what}{variant}" if report.verdict == "wrong" else "fails like this"
    return [
        f"The known mistake {mistake.name} {gives}.",
        *_wrapped(f"Mend: {mistake.mend}", "  "),
        f"  Watch it: flipstep {file} --mistake {mistake.name}",
    ]


def print_report(case: Case, report: Report, args: Namespace) -> None:
    file = shlex.quote(args.file)
    paragraphs = [_lead(report), report.notes, *_findings(report), _mistakes(report, file)]
    if report.verdict == "wrong" and not (
        report.matches or report.causes or report.reason or args.command
    ):
        paragraphs.append(_next_ways(case, file, args))
    if report.spot and not args.open:
        paragraphs.append(
            [f"See it: flipstep check {file} --open{_hints(args)} -- {shlex.join(args.command)}"]
        )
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


def _hints(args: Namespace) -> str:
    """The options without which the same check could not be made again."""
    patterns = {f"read{n}": each and each.pattern for n, each in ((1, args.read1), (2, args.read2))}
    given = {name: getattr(args, name) for name in ("only_part", "puzzle", "smudges", "monster")}
    given |= patterns | {"timeout": args.timeout if args.timeout > 30 else None}
    pairs = ((name.replace("_", "-"), value) for name, value in given.items() if value is not None)
    return "".join(f" --{name} {shlex.quote(str(value))}" for name, value in pairs)


def _next_ways(case: Case, file: str, args: Namespace) -> list[str]:
    ways = [f"  flipstep check {file} --grid MINE.txt    (MINE.txt: {case.diagnose.EXPECTS})"]
    ways = ways * (args.grid is None) + [f"  flipstep check {file} -- YOUR COMMAND"]
    known = "No known mistake gives this result. " * (not case.is_vast)
    return [f"{known}To find out more:", *ways]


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
