"""A finding in words, and as JSON."""

from collections import Counter
from typing import Any

from solvers.debugger.check.bench.finding import BenchResult, Doubt, Reach, Rows
from solvers.debugger.check.bench.motions import sentences_of
from solvers.debugger.probe.bench.samples import F
from solvers.grids.orientation import PHRASE, SIDE_NAMES, SIDES, Orientation
from solvers.words import clipped, listed, plural, printable

_OTHER_READING = {"(x, y)": "as (row, col)", "(row, col)": "as (x, y)", "x + yj": "as row + col j"}


def fields(finding: BenchResult) -> dict[str, Any]:
    found: dict[str, Any] = {"text": " ".join(sentences(finding))}
    found["orientation"] = finding.orientation
    if finding.is_several:
        found |= {"orientations": finding.orientations, "missing": finding.missing}
    return found | {"changes_argument": finding.changes_argument}


def pictures(finding: BenchResult) -> list[tuple[str, Rows]]:
    """Return the grid before and after, each under its title."""
    if finding.doubt or finding.motion:
        title = "the first" if finding.is_several else "after"
        return [("before", finding.before), *([(title, finding.after)] if finding.after else [])]
    if finding.orientation:
        return [("before", F), (f"after: {finding.orientation}", finding.orientation.apply(F))]
    counts = Counter(finding.turns)
    return [
        (f"{turn} ×{counts[turn]}", turn.apply(F)) if counts[turn] else (f"no {turn}", ())
        for turn in Orientation
    ]


def sentences(finding: BenchResult) -> list[str]:
    """Return the finding as sentences, with the verdict first."""
    if finding.motion:
        said = list(sentences_of(finding.motion))
    else:
        said = [_doubt(finding)] if finding.doubt else _named(finding)
    if finding.stale:  # in place of where a true turn takes the edges
        said[:2] = [f"{said[0].rstrip('.')}, but it {finding.stale}"]
    if finding.in_place:
        said.append(f"It changes its argument in place, and returns {finding.result}.")
    elif finding.changes_argument:
        said.append("It changes its argument.")
    if finding.is_recorded:
        said.append(
            f"Its arguments are from a run of the program, with samples as {finding.takes}."
        )
    elif finding.takes:
        said.append(f"It was given {finding.takes}.")
    if finding.settings and not finding.is_chosen:
        said.append(f"It was called with {listed(map(clipped, finding.settings), 4)}.")
    if finding.pairs:
        said.append(_reading(finding))
    if finding.refused:
        said.append(finding.refused)
    return [printable(sentence) for sentence in said]


def _named(finding: BenchResult) -> list[str]:
    if turn := finding.orientation:
        said = [f"It is {turn}: the grid is {PHRASE[turn]}.", _edges(turn)]
    else:
        said = _several(finding)
    if finding.reach is Reach.SQUARES:
        said.append("That holds on square grids only, which is no fault: tiles are square.")
    elif finding.reach is Reach.SOME_SIZES:
        said.append(f"Of the sizes tried, that holds on {_sizes(finding)} grids only.")
    if finding.about_origin:
        said.append("The points move about 0, 0, so some become negative.")
    return said


def _edges(turn: Orientation) -> str:
    moves = (
        f"{side} → {SIDE_NAMES[SIDES.index(edge[0])]}" + (" reversed" if "'" in edge else "")
        for side, edge in zip(SIDE_NAMES, turn.edges, strict=True)
    )
    return f"Edges: {', '.join(moves)}."


def _several(finding: BenchResult) -> list[str]:
    counts, there = Counter(finding.turns), finding.orientations
    which = f"{len(there)} of the 8 orientations" if finding.missing else "all 8 orientations"
    if finding.is_chosen:
        said = [f"With the arguments that the program gave it, it makes {which}."]
        pairs = zip(finding.settings, finding.turns, strict=False)
        said.append("; ".join(f"{clipped(text)}: {turn or 'none'}" for text, turn in pairs) + ".")
    elif finding.is_cut:
        said = [f"It may never end: its first {len(finding.turns)} grids hold {which}."]
    else:
        said = [f"It gives {plural(len(finding.turns), 'grid')}, with {which}."]
    if finding.missing:
        said.append(f"Missing: {listed(finding.missing)}.")
    if repeats := [f"{turn} ×{counts[turn]}" for turn in there if counts[turn] > 1]:
        said.append(f"Repeated: {listed(repeats)}.")
    if counts[None]:
        said.append(f"No orientation at all: {plural(counts[None], 'result')}.")
    return said


def _doubt(finding: BenchResult) -> str:
    seen = listed(dict.fromkeys(filter(None, finding.turns)))
    if finding.doubt is Doubt.NO_GRID:
        return f"It gives {clipped(finding.result)}, which was not read as a grid."
    if finding.doubt is Doubt.UNTOUCHED:
        return f"It leaves {finding.takes} as it was. It may keep a turn somewhere else."
    if finding.doubt is Doubt.IDLE:
        return "It leaves every sample as it was, but they may hold nothing that it acts on."
    if finding.doubt is Doubt.NO_MOTION:
        return f"It is no orientation: it gives {clipped(finding.result)}."
    if finding.doubt is Doubt.SEARCH:
        return (
            f"It left the samples {seen}, but answers yes or no: it may be a search that gave up."
        )
    if finding.doubt is Doubt.UNRELATED:
        return "It gives the same grid whichever sample it is given."
    if finding.doubt is Doubt.STATEFUL:
        return f"It is no one orientation: at different calls in the program it gave {seen}."
    if finding.doubt is Doubt.MOVED:
        return f"The points take the shape of {seen}, but are moved off the grid's place."
    if finding.doubt is Doubt.UNSTEADY:
        where = f"{_sizes(finding)} grids" if finding.shapes else "one sample"
        return f"It is no one orientation: it gave {seen} on {where}, but not on the others."
    before, after = finding.before, finding.after
    widths = set(map(len, after))
    if len(widths) > 1:
        return "It is no orientation: the rows that it gives differ in length."
    size, new = (len(before), len(before[0])), (len(after), max(widths, default=0))
    if sorted(size) != sorted(new):
        return f"It is no orientation: a {size[0]}×{size[1]} grid becomes {new[0]}×{new[1]}."
    return "It is no orientation: no turn or flip puts the cells where it does."


def _sizes(finding: BenchResult) -> str:
    return listed(f"{height}×{width}" for height, width in finding.shapes)


def _reading(finding: BenchResult) -> str:
    text, turn = f"Points are read as {finding.pairs}, with rows running down", finding.orientation
    swap = Orientation.TRANSPOSE
    if turn and (other := swap.then(turn).then(swap)) is not turn:
        return f"{text}; read {_OTHER_READING[finding.pairs]}, it is {other}."
    return f"{text}."
