"""A check's report, for people and as JSON."""

import re
import textwrap
from argparse import Namespace
from collections.abc import Iterator, Sequence

from solvers.debugger.check.case import Case
from solvers.debugger.check.result import Result
from solvers.debugger.check.say.report import ReportText, text_of
from solvers.debugger.check.search.circumstances import Reason
from solvers.debugger.check.search.fix import Fix
from solvers.debugger.check.search.report import Report, Section, Verdict
from solvers.debugger.running.shells import joined, quoted
from solvers.masking import masked
from solvers.reading import decode, encoding_of
from solvers.words import clipped, printable
from tui.cli.output import complain, print_json
from tui.viewer.render.snippets import snippet_for

_WIDTH, _HEIGHT = 80, 22  # with the command above it and the prompt below, that is one screen
_LABEL = 9  # columns
_AFTER_EXAMPLE = 9  # lines that a drawing leaves for the sections below it
_INPUT_LINES = 40
_VERDICTS = {
    Verdict.RIGHT: "Right.",
    Verdict.WRONG: "Wrong.",
    Verdict.CRASHED: "The program failed.",
    Verdict.UNREADABLE: "No verdict.",
}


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
            "condition": words.condition,
            "instead": words.instead,
            "ruled_out": report.ruled_out,
            "proof": words.proof,
            "seen": [finding.text for finding in words.seen],
        }
    )
    if report.verdict is Verdict.UNREADABLE:
        complain(next(note for note in reversed(words.notes) if not note.startswith(" ")))


class ReportPrinter:
    """Prints each section of a report once it is known. Without --verbose, all fit one screen."""

    def __init__(self, case: Case, args: Namespace) -> None:
        self._case, self._args = case, args
        self._section, self._lines, self._said = 0, 0, list[str]()

    def update(self, report: Report, words: ReportText) -> None:
        sections = {
            Section.VERDICT: self._verdict,
            Section.EXAMPLE: self._example,
            Section.BEHAVIOUR: self._behaviour,
            Section.DONE: self._ending,
        }
        for section, lines_of in sections.items():
            if self._section < section <= report.section:
                self._print(list(lines_of(report, words)))
        self._section = report.section

    def _print(self, lines: Sequence[str]) -> None:
        self._lines += _height(lines)
        print("".join(f"{printable(line)}\n" for line in lines), end="", flush=True)

    def _fitted(self, items: Sequence[list[str]], spare: int) -> Iterator[str]:
        """Yield as many items as leave `spare` lines of the screen."""
        room = _HEIGHT - self._lines - spare
        for item in items:
            if (room := room - _height(item)) < 0 and not self._args.verbose:
                return
            yield from item

    def _new_notes(self, report: Report, words: ReportText) -> list[list[str]]:
        notes = [
            it
            for it in (*words.readings, *words.hindrances, *words.explanation)
            if it not in self._said
        ]
        self._said += notes
        return [_wrapped(it) for it in notes]

    def _verdict(self, report: Report, words: ReportText) -> Iterator[str]:
        yield conclusion(report)
        yield from self._fitted(self._new_notes(report, words), 8 if words.cause else 3)

    def _example(self, report: Report, words: ReportText) -> Iterator[str]:
        lines = [line for note in self._new_notes(report, words) for line in note]
        if words.example:
            lines += ["", *_labelled("Example", words.example)]
            indent = " " * min(_LABEL, _WIDTH - 1 - max(map(len, words.drawing), default=0))
            drawing = [indent + row for row in words.drawing]
            if all(len(row) <= _WIDTH for row in drawing):
                lines += self._fitted([drawing], len(lines) + _AFTER_EXAMPLE)
        yield from lines

    def _behaviour(self, report: Report, words: ReportText) -> Iterator[str]:
        yield from _labelled("When", words.when)
        yield from _labelled("Instead", words.gives)

    def _ending(self, report: Report, words: ReportText) -> Iterator[str]:
        last = [*_labelled("Also", words.also), *_next_step(self._case, report, self._args)]
        notes = self._new_notes(report, words)
        if report.first is None:
            items = [*_cause_alone(report, words), *_possibilities(report)]
        else:
            items = [*_where(report, words), *notes, *_seen(report, words, self._args.verbose)]
        yield from (first := items.pop(0) if items else [])
        yield from self._fitted(items, _height([*first, *last]))
        if self._args.verbose:
            yield from _whole_input(report, self._args)
        yield from last


def _height(lines: Sequence[str]) -> int:
    return sum(len(line) // (_WIDTH + 1) + 1 for line in lines)


def _wrapped(text: str, first: str = "", indent: str = "  ") -> list[str]:
    text = masked(text)  # before a secret is split over two lines
    if text.startswith(" "):  # quoted
        return [clipped(text, _WIDTH)]
    if "like this: -- " in text:  # a command, to be copied
        return [text]
    glued = re.sub("`[^`]{,60}`", lambda code: code[0].replace(" ", "\0"), text)
    lines = textwrap.wrap(
        glued, _WIDTH - 1, initial_indent=first, subsequent_indent=indent, break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in lines]


def _labelled(label: str, text: str) -> list[str]:
    return _wrapped(text, f"{label}:".ljust(_LABEL) if label else " " * _LABEL, " " * _LABEL)


def conclusion(report: Report) -> str:
    parts = report.judgement.parts
    if report.verdict is Verdict.RIGHT and not report.complete:
        return "Right so far."
    if report.verdict is Verdict.RIGHT and report.runs and len(parts) == 1:
        return f"Part {parts[0]} is right."
    return _VERDICTS[report.verdict]


def first_verdict(first: Result) -> str:
    """Return what the run on the user's own input shows, before any experiment."""
    answers = sorted(first.answers.items())
    said = [f"Part {part} is {'right' if it.is_right else 'wrong'}. " for part, it in answers]
    if first.run.failed:
        said = [f"The program {first.run.ending}. "]
    return "".join(said)


def _cause_alone(report: Report, words: ReportText) -> Iterator[list[str]]:
    """Yield what an answer or a grid shows, with no program to run."""
    if words.cause:
        yield ["", *_wrapped(words.cause, "Cause: ")]
    if named := report.judgement.named:
        yield _wrapped(named.mistake.fix, "Fix: ")
    yield from ([""] * (n == 0) + _wrapped(it.text) for n, it in enumerate(words.details))


def _possibilities(report: Report) -> Iterator[list[str]]:
    heading = ["", "Possibilities, among the known mistakes that give this:"]
    for n, match in enumerate([] if report.judgement.named else report.judgement.matches):
        text = f"{match.mistake.name}: {match.mistake.wrong}"
        yield heading * (n == 0) + _wrapped(text, "  - ", "    ")


def _code_lines(number: int, source: str, true: str | None = None) -> list[str]:
    """Return a line of code above its true form. If they are long, the start is cut off both."""
    room = _WIDTH - _LABEL - 1
    same = next((n for n, (a, b) in enumerate(zip(source, true or "", strict=False)) if a != b), 0)
    start = max(min(len(source) - room + 2, same - room // 2), 0)
    rows = [(number, source), *[("true", true)] * bool(true)]
    return [
        clipped(f"{n:>{_LABEL - 2}} | {'…' * bool(start)}{str(it)[start:]}", _WIDTH)
        for n, it in rows
    ]


def _where(report: Report, words: ReportText) -> Iterator[list[str]]:
    """Yield each fix, and then its line as it is and as it should be."""
    mends = [it for it in words.findings if it.kind == "mend"]
    code = [it for it in words.findings if it.kind == "code"]
    for fix, mend, line in zip(report.fixes, mends, code, strict=False):
        yield _labelled("Where", mend.text)
        true = mend.fields.get("fixed") or _snippet(fix)
        if len(mends) == 1 or fix.edit is None:
            yield _code_lines(line.fields["line"], line.fields["source"], true)
    if mends:
        yield _labelled("", words.suspicion)
    if report.sources and not mends:
        yield _labelled("Where", " ".join(["No fix was found.", *(it.text for it in code)]))
        yield from (_code_lines(it.fields["line"], it.fields["source"]) for it in code)


def _snippet(fix: Fix) -> str | None:
    """Return code that does what a helper should, in the program's own style."""
    if not (fix.proposal and fix.values) or fix.edit:
        return None
    patch = fix.proposal.patch
    if not (patch.operands and isinstance(patch.operands[0][0], str)):
        return None
    path = (f".{key}" if isinstance(key, str) else f"[{key}]" for key in patch.operands[0])
    return snippet_for(patch.rule, patch.option, fix.values.make, "".join(path).removeprefix("."))


def _seen(report: Report, words: ReportText, is_verbose: bool) -> Iterator[list[str]]:
    """Yield what the other sections leave out. After a fix, little else is worth the room."""
    is_wanted = is_verbose or not report.fixes
    observed = [*report.seen, *(words.seen if is_wanted else ())]
    observed += words.details[: None if is_verbose else 2 * is_wanted]
    said = words.also, words.when, words.instead and words.instead["text"]
    texts = [
        *words.rivals,
        *(it.text for it in observed if it.kind != "code" and it.text not in said),
    ]
    if report.ruled_out and (is_verbose or not words.cause):
        texts.append(f"Ruled out: {'; '.join(report.ruled_out)}.")
    texts += words.evidence if is_verbose else ()
    yield from (_labelled("" if n else "Seen", text) for n, text in enumerate(dict.fromkeys(texts)))


def _next_step(case: Case, report: Report, args: Namespace) -> list[str]:
    file, judged = quoted(args.file), report.judgement
    if judged.named and report.first is None:
        return ["", f"Watch it: flipstep {file} --mistake {judged.named.mistake.name}"]
    if (report.sources or report.example) and not args.open:
        return [f"See it:  flipstep check {file} --open{_options(args)} -- {joined(args.command)}"]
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
        "",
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


def _whole_input(report: Report, args: Namespace) -> list[str]:
    if report.reproducer is None:
        return []
    text = decode(report.reproducer.data).rstrip()
    lines = text.split("\n")
    if len(lines) > _INPUT_LINES and text.startswith("Tile"):  # side by side, to fit a screen
        tiles = [block.split("\n") for block in text.split("\n\n")]
        side = len(tiles[0][1])
        across = max(1, 76 // (side + 2))
        groups = [zip(*tiles[n : n + across], strict=True) for n in range(0, len(tiles), across)]
        lines = ["  ".join(part.ljust(side) for part in row) for group in groups for row in group]
    where = f"saved as {args.reproducer}" if args.reproducer else "--reproducer PATH saves it"
    shown = [f"  {line}".rstrip() for line in lines[:_INPUT_LINES]]
    return [f"The small input ({where}):", *shown, *(["  ..."] if len(lines) > len(shown) else [])]
