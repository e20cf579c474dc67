"""Describe a patch: what it gave the program, and what the program's own code gives."""

from pathlib import PurePath
from typing import Any

from solvers.debugger.check.outcome import AnswerForm
from solvers.debugger.check.puzzles.origami.folding import WrongFold
from solvers.debugger.check.puzzles.origami.printed import as_set
from solvers.debugger.check.result import Result
from solvers.debugger.check.search.interventions import Example, Form, Patched
from solvers.debugger.check.search.proposals import Proposal
from solvers.grids.arrays import from_rows
from solvers.grids.orientation import SIDE_NAMES, SIDES, Orientation
from solvers.origami.model import Fold
from solvers.words import clipped, listed, plural

# For each orientation, a helper's result and what the helper does.
_TURNS = {
    "identity": ("the grid as it is", "leaves it as it is"),
    "cw": ("a clockwise turn", "turns it clockwise"),
    "half": ("a half turn", "makes a half turn"),
    "ccw": ("an anticlockwise turn", "turns it anticlockwise"),
    "flip-lr": ("a flip from left to right", "flips it from left to right"),
    "flip-tb": ("a flip from top to bottom", "flips it from top to bottom"),
    "transpose": ("a transpose", "transposes"),
    "anti-transpose": ("an anti-transpose", "anti-transposes"),
}
# For each rule, its word in the JSON and its words in a sentence.
_TRUTHS = {
    "turns": ("turns", "giving that many quarter turns"),
    "crop": ("crop", "taking one cell off each side"),
    "trim": ("crop", "taking one cell off each end"),
    "orientations": ("orientations", "giving all 8 orientations"),
    "onward": ("orientations", "also flipping after every fourth turn"),
    "all_edges": ("edges", "giving all four edges both ways round"),
    "stored_edges": ("edges", "leaving edges that agree with the pixels"),
    "corner": ("corner", "giving the first corner turned to face outward"),
    "monster": ("monster", "giving the true monster"),
    "monsters": ("monsters", "giving the true count of monsters"),
    "monster_at": ("monsters", "telling truly whether a monster lies there"),
    "picture": ("picture", "giving the true picture"),
    "whole": ("whole", "leaving nothing out"),
    "cell": ("cell", "giving one character for each cell"),
    "afresh": ("afresh", "set afresh for each turn of the loop below it"),
    "fold": ("fold", "giving a true fold"),
    "fold_dot": ("fold", "landing each dot where a true fold does"),
    "reflect": ("fold", "giving the mirror image about the crease"),
    "side": ("fold", "telling truly which side of the crease a dot is on"),
    "half": ("fold", "cutting the sheet at the crease"),
    "dots": ("dots", "giving the dots as the input has them"),
    "crease": ("crease", "giving the number in the fold's line"),
    "line": ("line", "giving each pattern's true line"),
    "score": ("score", "giving each pattern's true score"),
    "mirror": ("mirror", "comparing all the cells that face each other across the line"),
    "differing": ("mismatches", "going by the number of cells that differ"),
    "differing_at": ("mismatches", "going by all the cells that differ"),
    "exactly": ("mismatches", "true for just the count that is sought"),
    "gaps": ("lines", "covering the whole pattern"),
}


def line_of(proposal: Proposal) -> int:
    return proposal.span.lines.get(proposal.patch.result, proposal.span.key[2])


def variable_of(proposal: Proposal) -> str | None:
    """Return the value that was replaced, unless it is what a helper gives."""
    span = proposal.span
    if span.kind == "function":
        return None
    return span.variable or (span.code if span.is_expression else str(proposal.patch.result[0]))


def _edge(name: str) -> str:
    return f"the {SIDE_NAMES[SIDES.index(name[0])]} edge{', reversed' if name[1:] else ''}"


def truth_of(proposal: Proposal, example: Example | None) -> tuple[str, str]:
    rule, option = proposal.patch.rule.removesuffix("_asked"), proposal.patch.option
    if rule == "turn":
        is_whole = option == "identity" and proposal.span.kind == "slice"
        return option, f"giving {'the whole grid' if is_whole else _TURNS[option][0]}"
    if rule == "edge":
        return "edge", f"giving {_edge(option)}"
    if rule == "direction":
        return (
            "edge",
            f"giving the edge {'the same either way round' if option == 'either way' else option}",
        )
    if rule in ("span", "factor") and example:
        return rule, f"giving {_value(example.true)}"
    if rule == "exactly" and option is not None:
        return "mismatches", f"true for exactly {option}"
    return _TRUTHS.get(rule, (rule, "giving true results"))


def _subject(proposal: Proposal) -> str:
    span = proposal.span
    where = f"{PurePath(span.file).name} line {line_of(proposal)}"
    if span.kind == "function":
        return f"`{span.function}` ({where})"
    where += "" if span.function == "<module>" else f", in `{span.function}`"
    if span.kind in ("loop", "turn"):
        which = (
            "each turn of the loop"
            if span.kind == "turn" and proposal.patch.rule != "onward"
            else "the loop"
        )
        return f"{which} ({where})"
    name = (
        span.variable
        if span.kind == "start" or (span.variable and len(span.code) > 40)
        else span.code
    )
    return f"`{clipped(name, 40)}` ({where})"


def _value(form: Form) -> str:
    kind, content = form
    if kind == "range":
        return f"{content[0]} to {content[1] - 1}"
    if kind == "TextGrid":
        return f"{len(content)} rows of {listed(sorted(set(map(len, content))), last='or')}"
    if kind in ("PointList", "Items"):
        return plural(len(content), "dot" if kind == "PointList" else "item")
    if kind == "CellLine":
        return plural(len(content), "cell")
    return clipped(str(list(content) if kind == "Numbers" else content), 30)


def _wrong_fold(example: Example) -> str | None:
    grids = [form.grid for form in (example.operands[0], example.theirs, example.true)]
    at = int(str(example.operands[1].content).strip().rpartition("=")[2])
    if None in grids:
        return None
    before, theirs, true = (grid.dots for grid in grids if grid)
    if as_set(theirs) == as_set(true):
        is_twice = example.theirs.kind == "PointList"
        return "keeps a dot twice where two meet" if is_twice else None
    folds = (Fold(0, axis, at) for axis in "xy")
    fold = next((it for it in folds if as_set(it.applied(before)) == as_set(true)), None)
    if as_set(theirs) == as_set(before):
        return f"moves no dot in the fold at {at}"
    return fold and f", at {fold}, {WrongFold(fold, before, as_set(theirs))}".rstrip(".")


def _stored(example: Example) -> str:
    parts: dict[Any, Any] = example.true.content
    places = [path for path, form in parts.items() if example.theirs.content.get(path) != form]
    names = [
        "".join(f".{s}" if isinstance(s, str) else f"[{s}]" for s in path).lstrip(".")
        for path in places
    ]
    are_reversed = all(
        parts[p][0] == "CellLine" and parts[p][1][::-1] == example.theirs.content[p][1]
        for p in places
    )
    return (
        f"leaves {listed((f'`{name}`' for name in names), 4)} "
        f"{'the wrong way round' if are_reversed else 'otherwise'}"
    )


def _theirs(proposal: Proposal, example: Example | None) -> str:
    """Return what the user's own code does there."""
    rule, actual = proposal.patch.rule, proposal.actual
    if example is None:
        return "carries over from one turn to the next"
    theirs, true = example.theirs, example.true
    if rule == "turn" and actual:
        return _TURNS[actual][1]
    if rule == "edge" and actual:
        return f"gives {_edge(actual)}"
    if theirs.content is None and true.kind != "int":
        return "gives no result there"
    if rule == "orientations":
        grid = from_rows(example.operands[0].content)
        turns = {turn.apply(grid).tobytes() for turn in Orientation}
        held = {from_rows(g).tobytes() for g in theirs.content if len(set(map(len, g))) == 1}
        return f"gives {len(turns & held)} of them"
    if (
        proposal.span.kind == "slice"
        and rule in ("turn", "whole")
        and len(theirs.content) < len(true.content)
    ):
        return f"keeps {len(theirs.content)} of {len(true.content)}"
    if rule == "cell":
        return (
            f"prints a {'dot' if '#' in theirs.content else 'blank'} {len(theirs.content)} wide, "
            "so the folds are right and only the printing is off"
        )
    if rule == "stored_edges":
        return _stored(example)
    if rule == "fold" and (wrong := _wrong_fold(example)):
        return wrong
    fixed = {
        "onward": "only turns",
        "corner": "leaves a matched edge on the outside",
        "direction": "gives it the other way round",
    }
    if rule in fixed:
        return fixed[rule]
    if _value(theirs) == _value(true):
        if rule == "turn" and proposal.patch.option != "identity":
            return "gives other cells"
        return "gives other dots" if theirs.kind == "PointList" else "gives other cells"
    asked = [form for form in example.operands if form.kind in ("int", "IntPair")][:1]
    given = (
        f", for {_value(asked[0])},"
        if asked and rule in ("reflect", "fold_dot", "exactly", "side")
        else ""
    )
    if not given and example.operands and example.operands[0].kind == "TextGrid":
        given = ", for one of the grids,"
    return f"{given} gives {_value(theirs)} where that gives {_value(true)}".strip()


def _outcome(result: Result) -> str:
    if AnswerForm.STATE in result.values.values():
        return "what it builds comes out whole and true"
    right = sorted(result.right_parts)
    if len(right) == 2:
        return "both answers are right"
    text = f"part {right[0]} is right" if right else "it gets as far as an answer"
    if result.is_right:
        return text
    left = [part for part in result.outcomes if part not in right]
    parts = f"part {left[0]} is" if len(left) == 1 else "both parts are"
    return f"{text}, and {parts} still {'wrong' if result.is_wrong else 'missing'}"


def sentence(claim: Patched, number: int) -> str:
    proposal = claim.patches[number]
    example, also = claim.example(proposal), " as well" if number else ""
    theirs = _theirs(proposal, example)
    yours = f"Yours{theirs}" if theirs.startswith(",") else f"Yours {theirs}"
    truth = truth_of(proposal, example)[1]
    return f"With {_subject(proposal)} {truth}{also}, {_outcome(claim.after[number])}. {yours}."
