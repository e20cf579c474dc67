"""A check's report, for people and as JSON."""

import textwrap
from argparse import Namespace
from collections.abc import Sequence
from typing import NamedTuple

from solvers import Orientation
from solvers.debugger.check.case import Case
from solvers.debugger.check.judgement import Finding, Match
from solvers.debugger.check.result import Result
from solvers.debugger.check.say.report import ReportText, Standing, text_of
from solvers.debugger.check.search.circumstances import Reason
from solvers.debugger.check.search.interventions import Patched
from solvers.debugger.check.search.report import Report, Verdict
from solvers.debugger.running.shells import joined, quoted
from solvers.masking import masked
from solvers.reading import decode, encoding_of
from solvers.words import clipped, plural, printable
from tui.cli.output import complain, print_json
from tui.viewer.render.snippets import snippet_for

_WIDTH, _HEIGHT = 80, 22  # with the command above it and the prompt below, that is one screen
_REPRODUCER_LINES = 40
_CLUES = ("code", "cure", "turns", "when")  # kinds of finding that a proved cause makes needless
_VERDICTS = {
    Verdict.RIGHT: "Right.",
    Verdict.WRONG: "Wrong.",
    Verdict.CRASHED: "The program failed.",
    Verdict.UNREADABLE: "No verdict.",
}


class Paragraph(NamedTuple):
    """A part of the report, as items of a few lines. Those past `kept` may be cut to save room."""

    items: list[list[str]]
    kept: int = 99


def as_json(case: Case, report: Report, words: ReportText) -> None:
    data = report.reproducer.data if report.reproducer else None
    print_json(
        {
            "puzzle": case.puzzle.name,
            "verdict": report.verdict,
            "mistakes": [match.mistake.name for match in report.judgement.matches],
            "reproducer": data and text_of(data),
            "findings": [{"kind": f.kind, "text": f.text, **f.fields} for f in words.findings],
            "notes": words.notes,
            "runs": report.runs,
            "parts": report.judgement.parts,
            "complete": report.complete,
            "reason": report.reason,
            "encoding": data and encoding_of(data).replace("_", "-"),
            "cause": words.cause,
            "ruled_out": words.ruled_out,
            "proof": words.proof,
            "seen": [finding.text for finding in words.standing_as(Standing.SEEN)],
        }
    )
    if report.verdict is Verdict.UNREADABLE:
        complain(next(note for note in reversed(words.notes) if not note.startswith(" ")))


def print_report(case: Case, report: Report, words: ReportText, args: Namespace) -> None:
    """Print the report for people. Without --verbose, it is cut to fit one screen."""
    notes, hindrances = [*words.readings, *words.explanation], words.hindrances
    if report.reason is Reason.REFUSED:  # the explanation refers to the refusal just before it
        notes, hindrances = words.notes, []
    paragraphs = [
        Paragraph([[conclusion(report)], *map(_wrapped, notes)], kept=3),
        Paragraph([*map(_wrapped, hindrances)]),
        Paragraph(_cause(report, words)),
        Paragraph(_code(report, words.findings, args.verbose)),
        Paragraph([_wrapped(words.evidence, "Proof: ")] if words.evidence else []),
        Paragraph(_seen(report, words, args.verbose), kept=0 if words.cause else 2),
        Paragraph(_possibilities(report), kept=0),
    ]
    if args.verbose:
        paragraphs.append(Paragraph([_turns_table(words.findings)]))
        paragraphs.append(Paragraph([_reproducer(report, args)]))
    paragraphs.append(Paragraph([_next_step(case, report, args)]))
    print("\n".join(map(printable, _lines(paragraphs) if args.verbose else _fitted(paragraphs))))


def _lines(paragraphs: Sequence[Paragraph]) -> list[str]:
    filled = [lines for it in paragraphs if (lines := [line for item in it.items for line in item])]
    return [line for lines in filled for line in ("", *lines)][1:]


def _fitted(paragraphs: Sequence[Paragraph]) -> list[str]:
    """Leave items out, from the last paragraph that can spare any, until it fits the screen."""
    lines = _lines(paragraphs)
    while sum(len(line) // (_WIDTH + 1) + 1 for line in lines) > _HEIGHT:
        longer = [paragraph for paragraph in paragraphs if len(paragraph.items) > paragraph.kept]
        if not longer:
            return [line for line in lines if line]
        longer[-1].items.pop()
        if len(longer[-1].items) == 1 > longer[-1].kept:  # its heading
            longer[-1].items.pop()
        lines = [*_lines(paragraphs), "Add --verbose for the rest."]
    return lines


def _wrapped(text: str, first: str = "") -> list[str]:
    text = masked(text)  # before a secret is split over two lines
    if text.startswith(" "):  # quoted, or to be copied
        return [text if text.lstrip().startswith("--") else clipped(text, _WIDTH)]
    indent = " " * max(len(first) - len(first.lstrip(" -")), 2)
    options = {"initial_indent": first, "subsequent_indent": indent}
    if "like this: -- " in text:  # a command, to be copied
        return [text]
    return textwrap.wrap(text, _WIDTH - 1, break_on_hyphens=False, **options)  # type: ignore[arg-type]


def conclusion(report: Report) -> str:
    parts, text = report.judgement.parts, _VERDICTS[report.verdict]
    if report.verdict is Verdict.RIGHT and not report.complete:
        text = "Right so far."
    elif report.verdict is Verdict.RIGHT and report.runs and len(parts) == 1:
        text = f"Part {parts[0]} is right."
    return f"{text} ({plural(report.runs, 'run')})" if report.runs else text


def first_verdict(first: Result) -> str:
    """Return what the run on the user's own input shows, before any experiment."""
    answers = sorted(first.answers.items())
    said = [f"Part {part} is {'right' if it.is_right else 'wrong'}. " for part, it in answers]
    if first.run.failed:
        said = [f"The program {first.run.ending}. "]
    return "".join(said)


def _named(report: Report) -> Match | None:
    if report.first is None:
        return report.judgement.named
    return report.cause.claim if report.cause and isinstance(report.cause.claim, Match) else None


def _cause(report: Report, words: ReportText) -> list[list[str]]:
    if words.cause is None:
        is_faulty = report.verdict in (Verdict.WRONG, Verdict.CRASHED)
        return (
            [["Not proved: no experiment showed what the cause is."]]
            if is_faulty and report.runs and report.reason is not Reason.UNCONFINED
            else []
        )
    named = _named(report)
    return [
        _wrapped(words.cause, "Cause: "),
        _wrapped(named.mistake.fix, "Fix: ") if named else [],
    ]


def _code(report: Report, findings: Sequence[Finding], is_verbose: bool) -> list[list[str]]:
    """Return the user's lines of code, with a correct version under the first if there is one."""
    code = [finding.fields for finding in findings if finding.kind == "code"]
    if not is_verbose:
        code = [fields for fields in code if fields["proved"]] or code[-1:]
    lines = [clipped(f"{fields['line']:>6} | {fields['source']}", _WIDTH) for fields in code]
    claim = report.cause.claim if report.cause else None
    if isinstance(claim, Patched) and len(claim.patches) == 1:
        patch, example = claim.patches[0].patch, claim.example(claim.patches[0])
        if example and patch.operands and isinstance(patch.operands[0][0], str):
            path = (f".{key}" if isinstance(key, str) else f"[{key}]" for key in patch.operands[0])
            name = "".join(path).removeprefix(".")
            if spelling := snippet_for(patch.rule, patch.option, example.make, name):
                lines.insert(1, f"  true | {spelling}")
    return [lines]


def _seen(report: Report, words: ReportText, is_verbose: bool) -> list[list[str]]:
    """Return the findings that the cause does not include."""
    observed, details = words.standing_as(Standing.SEEN), words.standing_as(Standing.DETAIL)
    if report.first is None:
        return [_wrapped(finding.text) for finding in details]
    if is_verbose:
        observed += details
    elif words.cause:
        observed = [finding for finding in observed if finding.kind not in _CLUES]
    seen = [finding.text for finding in observed]
    if words.ruled_out and (is_verbose or not words.cause):
        seen.append(f"Ruled out: {'; '.join(words.ruled_out)}.")
    return [["Seen:"], *(_wrapped(text, "  - ") for text in seen)] if seen else []


def _possibilities(report: Report) -> list[list[str]]:
    matches = [] if _named(report) or report.cause else report.judgement.matches
    items = [_wrapped(f"{m.mistake.name}: {m.mistake.wrong}", "  - ") for m in matches]
    return [["Possibilities, among the known mistakes that give this:"], *items] if items else []


def _turns_table(findings: Sequence[Finding]) -> list[str]:
    tables = [finding.fields for finding in findings if finding.kind == "turns"]
    rows = [["When this needs", *Orientation]]
    rows += [
        [t["of"], *("FAIL" if turn in t["fails"] else "ok" for turn in Orientation)] for t in tables
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [" ".join(map(str.ljust, row, widths)).rstrip() for row in rows] if tables else []


def _next_step(case: Case, report: Report, args: Namespace) -> list[str]:
    file, judged = quoted(args.file), report.judgement
    if named := _named(report):
        return [f"Watch it: flipstep {file} --mistake {named.mistake.name}"]
    if (report.has_line or report.reproducer) and not args.open:
        return [f"See it: flipstep check {file} --open{_options(args)} -- {joined(args.command)}"]
    if report.reason is Reason.NO_ANSWER and args.command and "{}" not in args.command:
        return [f"See where it gets to: flipstep trace -- {joined(args.command)}"]
    if report.verdict is not Verdict.WRONG or args.command or judged.matches or judged.summaries:
        return []
    ways = [f"  flipstep check {file} -- YOUR COMMAND"]
    if args.grid is None:
        ways.insert(
            0, f"  flipstep check {file} --grid MINE.txt    (MINE.txt: {case.judging.EXPECTS})"
        )
    return [
        f"{'' if case.is_vast else 'No known mistake gives this result. '}To find out more:",
        *ways,
    ]


def _options(args: Namespace) -> str:
    """Return the options that are needed to repeat this check."""
    patterns = {f"read{n}": it and it.pattern for n, it in ((1, args.read1), (2, args.read2))}
    given = {name: getattr(args, name) for name in ("only_part", "puzzle", "smudges", "monster")}
    given |= patterns | {"timeout": None if args.timeout == 30 else f"{args.timeout:g}"}
    pairs = ((name.replace("_", "-"), value) for name, value in given.items() if value is not None)
    options = "".join(f" --{name} {quoted(str(value))}" for name, value in pairs)
    return f"{options} --unconfined" if args.unconfined else options


def _reproducer(report: Report, args: Namespace) -> list[str]:
    if report.reproducer is None:
        return []
    text = decode(report.reproducer.data).rstrip()
    lines = text.split("\n")
    if len(lines) > _REPRODUCER_LINES and text.startswith("Tile"):  # side by side, to fit a screen
        tiles = [block.split("\n") for block in text.split("\n\n")]
        side = len(tiles[0][1])
        across = max(1, 76 // (side + 2))
        groups = [zip(*tiles[n : n + across], strict=True) for n in range(0, len(tiles), across)]
        lines = ["  ".join(part.ljust(side) for part in row) for group in groups for row in group]
    where = f"saved as {args.reproducer}" if args.reproducer else "--reproducer PATH saves it"
    shown = [f"  {line}".rstrip() for line in lines[:_REPRODUCER_LINES]]
    return [f"The small input ({where}):", *shown, *(["  ..."] if len(lines) > len(shown) else [])]
