"""Describe a fix: what the program's own code gives, and what it should."""

from pathlib import PurePath
from typing import Any

from solvers.debugger.check.outcome import AnswerForm
from solvers.debugger.check.puzzles.origami.folding import WrongFold
from solvers.debugger.check.puzzles.origami.printed import as_set
from solvers.debugger.check.result import Result
from solvers.debugger.check.search.fix import Fix, Form, Values
from solvers.debugger.check.search.proposals import Proposal
from solvers.grids.arrays import from_rows
from solvers.grids.orientation import SIDE_NAMES, SIDES, Orientation
from solvers.grids.points import swapped
from solvers.grids.relations import REVERSED, relation
from solvers.origami.model import Fold
from solvers.words import clipped, listed, plural

# For each orientation, what a helper does and what it should do.
_TURNS = {
    "identity": ("leaves the grid as it is", "leave it as it is"),
    "cw": ("turns clockwise", "turn clockwise"),
    "half": ("makes a half turn", "make a half turn"),
    "ccw": ("turns anticlockwise", "turn anticlockwise"),
    "flip-lr": ("flips from left to right", "flip from left to right"),
    "flip-tb": ("flips from top to bottom", "flip from top to bottom"),
    "transpose": ("transposes", "transpose"),
    "anti-transpose": ("anti-transposes", "anti-transpose"),
}
# For each rule, its word in the JSON and what the code should do.
_TRUTHS = {
    "turns": ("turns", "make that many quarter turns"),
    "crop": ("crop", "take one cell off each side"),
    "orientations": ("orientations", "give all 8"),
    "onward": ("orientations", "also flip after every fourth turn"),
    "all_edges": ("edges", "give all four edges both ways round"),
    "stored_edges": ("edges", "keep the edges in step with the pixels"),
    "reversal": ("edge", "reverse all of an edge's bits, leading zeros too"),
    "corner": ("corner", "have both unmatched edges outward"),
    "monster": ("monster", "be the true monster"),
    "monsters": ("monsters", "count every monster"),
    "monster_at": ("monsters", "tell whether a monster lies there"),
    "fold": ("fold", "mirror each dot beyond the crease: x to 2 * crease - x"),
    "fold_dot": ("fold", "mirror each dot beyond the crease: x to 2 * crease - x"),
    "dots": ("dots", "give the dots as the input has them"),
    "line": ("line", "give the pattern's true line"),
    "score": ("score", "give the pattern's true score"),
    "mirror": ("mirror", "compare all the cells that face each other across the line"),
    "differing": ("mismatches", "go by the number of cells that differ"),
    "differing_at": ("mismatches", "go by all the cells that differ"),
}
_FAULTS = {
    "onward": "only turns the grid",
    "corner": "is a corner that faces the wrong way",
}


def place_of(fix: Fix) -> tuple[str, int, str]:
    """Return the file, the line and the function that it puts right."""
    if fix.edit:
        return fix.edit.path, fix.edit.line, fix.edit.function
    assert fix.proposal
    span = fix.proposal.span
    return span.file, span.lines.get(fix.proposal.patch.result, span.key[2]), span.function


def variable_of(proposal: Proposal) -> str | None:
    """Return the value that was replaced, unless it is what a helper gives."""
    span = proposal.span
    if span.kind == "function":
        return None
    return span.variable or (span.code if span.is_expression else str(proposal.patch.result[0]))


def _edge(name: str) -> str:
    return f"the {SIDE_NAMES[SIDES.index(name[0])]} edge{', reversed' if name[1:] else ''}"


def truth_of(proposal: Proposal) -> tuple[str, str]:
    """Return the word in the JSON for a true value, and what the code should do."""
    rule, option = proposal.patch.rule.removesuffix("_asked"), proposal.patch.option
    if rule == "turn":
        return option, _TURNS[option][1]
    if rule == "monsters" and option == "any way up":
        return rule, "find the monsters whichever way up the picture is"
    return ("edge", f"give {_edge(option)}") if rule == "edge" else _TRUTHS[rule]


def _subject(proposal: Proposal) -> str:
    span = proposal.span
    if span.kind == "function":
        return f"`{span.function}`"
    if span.kind in ("loop", "turn"):
        return "the loop"
    return f"`{clipped(span.variable if span.variable and len(span.code) > 30 else span.code, 30)}`"


def _value(form: Form) -> str:
    kind, content = form
    if kind == "TextGrid":
        return f"{len(content)} rows of {listed(sorted(set(map(len, content))), last='or')}"
    if kind == "PointList":
        return plural(len(content), "dot")
    return clipped(str(list(content) if kind == "Numbers" else content), 30)


def _wrong_fold(example: Values) -> str | None:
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
    axes = {it.axis for it in example.on.case.model.folds if it.at == at}
    if fold and axes and fold.axis not in axes:  # the program keeps its sheet transposed
        fold, before, theirs = Fold(0, axes.pop(), at), swapped(before), swapped(theirs)
    return (
        fold
        and f"{WrongFold(fold, before, as_set(theirs))}".rstrip(".")
        + f", when folding along {fold}"
    )


def _side_of(values: Values) -> int:
    """Return the length of an edge of the tile that was patched."""
    return max(len(content) for kind, content in values.true.content.values() if kind == "TextGrid")


def _stale_edges(values: Values) -> str:
    """Return which stored edges disagree with the pixels, with the values of the first."""
    true: dict[Any, Any] = values.true.content
    places = [path for path, form in true.items() if values.theirs.content.get(path) != form]
    steps = ((f".{it}" if isinstance(it, str) else f"[{it}]" for it in path) for path in places)
    names = [f"`{''.join(it).lstrip('.')}`" for it in steps]
    theirs, due = values.theirs.content[places[0]][1], true[places[0]][1]
    first = f"{names[0]} is {theirs}, and should be {due}"
    if relation(theirs, due, _side_of(values)) == REVERSED:
        return f"does not reverse {listed(names, 3)}: {first}, its reverse"
    return f"leaves {listed(names, 3)} out of step with the pixels: {first}"


def _whence(values: Values, example: Result | None) -> str:
    """Return the words for values that the report's example would not reproduce."""
    return " (on another input)" if example and example.data != values.on.data else ""


def _fault(proposal: Proposal, values: Values, example: Result | None) -> str:
    """Return what the user's own code does there, or "" if that cannot be put briefly."""
    rule, actual, (theirs, true, operands, *_) = proposal.patch.rule, proposal.actual, values
    if actual and rule in ("turn", "edge"):
        return _TURNS[actual][0] if rule == "turn" else f"gives {_edge(actual)}"
    if theirs.content is None and true.kind != "int":
        return "gives no result"
    if rule == "orientations":
        grid = from_rows(operands[0].content)
        turns = {turn.apply(grid).tobytes() for turn in Orientation}
        held = {from_rows(g).tobytes() for g in theirs.content if len(set(map(len, g))) == 1}
        return f"gives {plural(len(turns & held), 'orientation')}"
    if rule == "fold" and (wrong := _wrong_fold(values)):
        return wrong + _whence(values, example)
    if rule == "corner" and proposal.span.kind != "value":
        return "leaves a corner facing the wrong way"
    if rule in _FAULTS or _value(theirs) == _value(true):
        return _FAULTS.get(rule, "")
    numbers = [_value(it) for it in operands if it.kind in ("int", "IntPair")]
    given = f" for {listed(numbers)}" if rule in ("reversal", "fold_dot") else ""
    how = relation(theirs.content, true.content)
    aside = f" (the same, {how})" if how else "" if given else _whence(values, example)
    return f"gives {_value(theirs)}{given} in place of {_value(true)}{aside}"


def _true_value(proposal: Proposal, values: Values, example: Result | None) -> str:
    if proposal.patch.rule == "stored_edges":
        return f"{_subject(proposal)} {_stale_edges(values)}"
    fault = _fault(proposal, values, example)
    if proposal.patch.rule == "fold" and _wrong_fold(values):  # which says what is due, too
        return f"{_subject(proposal)} {fault}"
    return f"{_subject(proposal)} {fault}{fault and ', and '}should {truth_of(proposal)[1]}"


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


def sentence(fix: Fix, example: Result | None, is_second: bool, names_file: bool) -> str:
    file, line, _ = place_of(fix)
    where = f"{PurePath(file).name} line {line}" if names_file else f"Line {line}"
    likewise = f", and likewise on line {fix.twin.line}" if fix.twin else ""
    said = [fix.edit.words + likewise] if fix.edit else []
    if fix.proposal and fix.values and not (fix.edit and fix.proposal.is_whole_stage):
        if not fix.edit or fix.proposal.patch.rule == "stored_edges":
            said.append(_true_value(fix.proposal, fix.values, example))
        elif fix.proposal.span.kind == "function" and (
            fault := _fault(fix.proposal, fix.values, example)
        ):
            said.append(f"As it is, {_subject(fix.proposal)} {fault}")
        elif fix.proposal.patch.rule == "turn" and fix.proposal.actual:
            said.append(f"As it is, it {_fault(fix.proposal, fix.values, example)}")
    done = "With that" + " fixed" * (not fix.edit) + " too" * is_second
    share = f", as on {fix.cured} of {fix.failing} other failing inputs"
    outcome = _outcome(fix.after) + share * (fix.cured < fix.failing)
    return f"{where}: {'. '.join(said)}. {done}, {outcome}."


def suspicion(suspect: Fix, example: Result | None) -> str:
    if not (suspect.proposal and suspect.values and (fault := _wrong_fold(suspect.values))):
        return ""
    fault += _whence(suspect.values, example)
    return f"On line {place_of(suspect)[1]}, {_subject(suspect.proposal)} {fault}."
