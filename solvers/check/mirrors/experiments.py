"""Move a program's failing pattern, turn all its patterns, and split its wrong score."""

from collections.abc import Callable, Iterable
from itertools import product

from solvers.check.lab import Lab
from solvers.check.mirrors.diagnose import lines_of, pattern_finding, scores_of
from solvers.check.report import Finding
from solvers.check.trial import Trial
from solvers.grids import to_rows
from solvers.mirrors.model import AXES, Line, Pattern, Valley
from solvers.mirrors.say import told
from solvers.orientation import Orientation
from solvers.words import listed, plural

Lined = list[tuple[Pattern, Line]]
_SCORINGS: dict[str, Callable[[Line, Pattern], int]] = {
    "counts one too many": lambda line, _: Line(line.axis, line.at + 1).score,
    "counts one too few": lambda line, _: Line(line.axis, line.at - 1).score,
    "counts from the far end": lambda line, p: Line(line.axis, p.size(line.axis) - line.at).score,
    "scores twice": lambda line, _: 2 * line.score,
    "scores 1 each": lambda line, _: line.at,
    "scores 10 each": lambda line, _: 10 * line.at,
    "scores 100 each": lambda line, _: 100 * line.at,
    "scores 1000 each": lambda line, _: 1000 * line.at,
}


def _text(patterns: Iterable[Pattern]) -> str:
    return "\n\n".join("\n".join(pattern.text) for pattern in patterns) + "\n"


def _turned(pattern: Pattern, turn: Orientation) -> Pattern:
    return Pattern(pattern.number, tuple(to_rows(turn.apply(pattern.cells))))


def _reversed(pattern: Pattern, line: Line) -> Pattern:
    return _turned(pattern, Orientation.FLIP_TB if line.axis == "row" else Orientation.FLIP_LR)


def experiment(lab: Lab, small: Trial) -> None:
    valley: Valley = lab.first.case.model
    lines = {p: lines_of(p, valley.smudges * (lab.part == 2)) for p in valley.patterns}
    lined = [(pattern, found[0]) for pattern, found in lines.items() if len(found) == 1]
    pattern, *others = small.case.model.patterns
    pattern = next(each for each in valley.patterns if each.text == pattern.text)
    if not others and (error := lab.error(small)):
        twice = lab.error(lab.attempt(_text([pattern] * 2)))
        if twice == 2 * error:
            lab.report.ruled_out.append("a pattern's place in the file")
        elif not (error := _place(lab, valley, pattern, error, twice)):
            return
        expected = small.case.expected[lab.part]
        finding = pattern_finding(pattern.number, lab.part, expected, expected + error)
        lab.report.findings += [finding] * (finding not in lab.report.findings)
        if _is_misscored(lab, lined):
            return
        _split(lab, pattern, lines[pattern], error)
    is_told = lab.report.matches or lab.report.of_kind("line")
    if not is_told and not _at_an_edge(lab, lined):
        _one_way(lab, lined)


def _place(lab: Lab, valley: Valley, pattern: Pattern, error: int, twice: int | None) -> int:
    """The pattern is not wrong twice when it is there twice, so its place may be to blame.

    If it is wrong by one amount before any other pattern, that is returned, to be explained too.
    """
    other = next((each for each in valley.patterns if each.text != pattern.text), pattern)
    own, before, after = (
        lab.error(lab.attempt(_text(each)))
        for each in ([other], [pattern, other], [other, pattern])
    )
    total, scores = lab.error(lab.first), scores_of(told(valley))[lab.part]
    for when, at, fits in (("last", -1, (own, error)), ("first", 0, (error, own))):
        if own != error and (before, after) == fits and total:
            text = f"Only the file's {when} pattern goes wrong, whichever one stands there."
            lab.only_when(when, text)
            number = valley.patterns[at].number
            finding = pattern_finding(number, lab.part, scores[at], scores[at] + total)
            lab.report.findings += [finding] * (finding not in lab.report.findings)
    if lab.report.is_about_place or twice is None or own is None or before != own + twice - error:
        return 0
    if twice != error:
        lab.report.notes.append(f"It scores {pattern} otherwise when that ends the file.")
    return twice - error


def _is_misscored(lab: Lab, lined: Lined) -> bool:
    """Whether the right lines, scored in some other way, give just the total that was printed."""
    for axes, (does, score) in product((AXES, AXES[:1], AXES[1:]), _SCORINGS.items()):
        errors = [score(line, each) - line.score for each, line in lined if line.axis in axes]
        if len(errors) > 2 and sum(errors) == lab.error(lab.first):
            what = listed(f"{axis}s" for axis in axes)
            lab.only_when("scoring", f"It finds the right lines, but for {what} it {does}.")
            return True
    return False


def _split(lab: Lab, pattern: Pattern, true: list[Line], error: int) -> None:
    """The lines that make up a pattern's wrong score."""
    got, wanted = error + sum(line.score for line in true), lab.first.case.model.smudges
    false = {line.score: line for axis in AXES for line in pattern.lines(axis) if line not in true}
    # Any small number is some line's score, so one that replaces the true line must nearly fit.
    instead = false.get(got) if got in false and _rows_apart(pattern, false[got]) <= 1 else None
    is_few = len(lab.first.case.model.patterns) < 10  # too few to rule out a wrong way of scoring
    if is_few and got in [score(line, pattern) for line in true for score in _SCORINGS.values()]:
        return
    if line := instead or false.get(error):
        pairs = pattern.mismatched(line)
        cells = listed((f"{near} ≠ {far}" for near, far in pairs), 3)
        what = (
            "in place of the true one" if instead else f"as well: {got} = {got - error} + {error}"
        )
        text = (
            f"In {pattern}, part {lab.part} counts the line {line} {what}. "
            f"{plural(len(pairs), 'pair of cells differs', 'pairs of cells differ')} across it"
            f"{f' (by row and column, {cells})' * bool(pairs)}, not {wanted * (lab.part == 2)}."
        )
        fields = {"pattern": pattern.number, "part": lab.part, "axis": line.axis, "at": line.at}
        lab.report.find_cause(Finding("line", text, fields | {"mismatches": len(pairs)}))
    elif past := [a for a in AXES if Line(a, pattern.size(a)).score in (got, error)]:
        text = f"In {pattern}, part {lab.part} counts a line after the last {past[0]}."
        lab.only_when("past-the-end", f"{text} Nothing lies beyond it, so no cell can differ.")
    elif true and not got:
        text = f"In {pattern}, part {lab.part} finds no line; the true one is {true[0]}."
        lab.only_when("no-line", text)


def _rows_apart(pattern: Pattern, line: Line) -> int:
    """0 if the two rows beside the line nearly agree, and else how many pairs of rows differ."""
    rows = [near[line.axis == "column"] for near, _ in pattern.mismatched(line)]
    return len(set(rows)) * (rows.count(line.at - 1) > 1)


def _at_an_edge(lab: Lab, lined: Lined) -> bool:
    edges: dict[str, Callable[[Pattern, Line], bool]] = {
        "last": lambda pattern, line: line.at == pattern.size(line.axis) - 1,
        "first": lambda _, line: line.at == 1,
    }
    for (name, holds), opposite in zip(edges.items(), [*edges.values()][::-1], strict=True):
        rest = [pattern for pattern, line in lined if not holds(pattern, line)]
        moved = [_reversed(pattern, line) for pattern, line in lined if opposite(pattern, line)]
        is_cured = 0 < len(rest) < len(lined) and lab.passes(_text(rest))
        if is_cured and not (moved and lab.passes(_text(moved))):
            text = f"It goes wrong only where the line is next to the {name} row or column."
            lab.only_when(f"{name}-gap", text)
            return True
    lab.report.ruled_out.append("lines at an edge alone")
    return False


def _one_way(lab: Lab, lined: Lined) -> None:
    for axis, other in (AXES, AXES[::-1]):
        turns = {axis: Orientation.IDENTITY, other: Orientation.TRANSPOSE}
        if lined and lab.passes(_text(_turned(each, turns[line.axis]) for each, line in lined)):
            text = f"It goes wrong only for lines between {other}s: transposed, those pass."
            lab.only_when(f"{other}s", text)
            return
    for other, way in (("second", 1), ("first", -1)):
        patterns = [
            _reversed(each, line) if way * (2 * line.at - each.size(line.axis)) > 0 else each
            for each, line in lined
        ]
        if lined and lab.passes(_text(patterns)):
            text = f"It goes wrong only for lines in a pattern's {other} half."
            lab.only_when(f"{other}-half", text)
            return
    lab.report.ruled_out.append("which way a line runs")
