"""The sentence for one difference between two runs."""

from typing import Any

from solvers.debugger.compare.difference import Difference, DifferenceKind
from solvers.debugger.history.values import Value
from solvers.debugger.running.run import Ending, Exited
from solvers.debugger.trace.changes import differing
from solvers.debugger.trace.say import quoted
from solvers.debugger.trace.state import GridEvent
from solvers.grids.orientation import Orientation
from solvers.steps.step import Step
from solvers.words import clipped, plural

_TURNS = {
    Orientation.IDENTITY: "no turn",
    Orientation.CW: "a clockwise turn",
    Orientation.CCW: "an anticlockwise turn",
    Orientation.HALF: "a half turn",
    Orientation.FLIP_LR: "a left-right flip",
    Orientation.FLIP_TB: "a top-bottom flip",
    Orientation.TRANSPOSE: "a transpose",
    Orientation.ANTI_TRANSPOSE: "an anti-transpose",
}
_DEEPEST, _WIDEST = 4, 100_000


def sentence_of(difference: Difference, new: Step[Any], old: Step[Any]) -> str:
    name, (mine, theirs) = quoted(difference.name), difference.values
    if difference.kind is DifferenceKind.ENDING:
        return f"This run {_ending(mine, new)}, and the old one {_ending(theirs, old)}."
    if difference.kind is DifferenceKind.OUTPUT:
        pairs = zip(mine.split("\n"), theirs.split("\n"), strict=False)
        mine, theirs = next(((a, b) for a, b in pairs if a != b), (mine, theirs))
        return f'It prints "{clipped(mine, 60)}", and printed "{clipped(theirs, 60)}".'
    if difference.kind in (DifferenceKind.ONLY_NEW, DifferenceKind.ONLY_OLD):
        who, step = (
            ("this", new) if difference.kind is DifferenceKind.ONLY_NEW else ("the old", old)
        )
        return f"Only {who} run has this step: {step.text}"
    grids = [step.state.grid_event for step in (new, old) if step.kind == "grid"]
    if len(grids) == 2 and (text := _of_grids(name, *grids)):
        return text
    if difference.entry < 0:
        return f"{name} is another grid."
    site = new.state.shared.history.log.site_of(difference.entry)
    path, now, before = _contrast(mine, theirs) or ("", "", "")
    if site.kind in ("return", "yield"):
        if not now:
            return f"{name} {site.kind}s something else."
        at = f" at {quoted(path)}" if path else ""
        return f"{name} {site.kind}s {now}{at}, and {site.kind}ed {before}."
    called = f"In this call of {quoted(site.function)}, " if site.kind == "entry" else ""
    if not now:
        return f"{called}{name} holds something else."
    return f"{called}{quoted(difference.name + path)} is {now}, and was {before}."


def _ending(ending: Ending, step: Step[Any]) -> str:
    has_raised = isinstance(ending, Exited) and ending.status > 0 and "error" in step.fields
    return f"raised {step.fields['error']}" if has_raised else str(ending)


def _of_grids(name: str, new: GridEvent, old: GridEvent) -> str:
    is_turn = all(it.change.kind == "turn" and len(it.change.fits) == 1 for it in (new, old))
    if is_turn and new.author and old.author and new.change.fits != old.change.fits:
        now, before = (_TURNS[it.change.fits[0]] for it in (new, old))
        return f"{quoted(new.author)} is {now}, and was {before}."
    if str(new.grid) != str(old.grid) and new.grid.shape != old.grid.shape:
        return f"{name} is {new.grid}, and was {old.grid}."
    cells = differing(old.grid, new.grid)
    return (
        f"{name} differs in {plural(len(cells), 'cell')}."
        if cells is not None and len(cells)
        else ""
    )


def _contrast(new: Value, old: Value, depth: int = _DEEPEST) -> tuple[str, str, str] | None:
    """Return the path to the first part whose text differs, and its new and old texts."""
    if new.is_stale or old.is_stale:
        return None
    if new.text != old.text:
        return "", new.text, old.text
    if not depth or not 0 < new.size <= _WIDEST or new.kind == "set":
        return None
    former = dict(old.members())
    for key, member in list(new.members()):
        if key in former and (found := _contrast(member, former[key], depth - 1)):
            return key + found[0], found[1], found[2]
    return None
