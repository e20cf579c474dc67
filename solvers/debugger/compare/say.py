"""The sentence for one difference between two runs."""

from typing import Any

from solvers.debugger.compare.difference import Difference, DifferenceKind
from solvers.debugger.history.values import Value
from solvers.debugger.running.run import Ending, Exited
from solvers.debugger.trace.changes import differing
from solvers.debugger.trace.say import quoted
from solvers.debugger.trace.state import GridEvent, StepState
from solvers.grids.orientation import Orientation
from solvers.grids.relations import as_bits, relation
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
_DEEPEST, _WIDEST, _RELATED = 4, 100_000, 500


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
    path, now, before, how = _contrast(new.state, old.state, mine, theirs, difference.name)
    if site.kind in ("return", "yield"):
        if not now:
            return f"{name} {site.kind}s {f'the old result, {how}' if how else 'something else'}."
        at = f" at {quoted(path)}" if path else ""
        return f"{name} {site.kind}s {now}{at}, and {site.kind}ed {before}{_so(how)}."
    called = f"In this call of {quoted(site.function)}, " if site.kind == "entry" else ""
    if not now:
        what = f"the old value, {how}" if how else "something else"
        return f"{called}{quoted(difference.name + path)} holds {what}."
    return f"{called}{quoted(difference.name + path)} is {now}, and was {before}{_so(how)}."


def _so(how: str) -> str:
    return how and f": the same, {how}"


def _ending(ending: Ending, step: Step[Any]) -> str:
    has_raised = isinstance(ending, Exited) and ending.status > 0 and "error" in step.fields
    return f"raised {step.fields['error']}" if has_raised else str(ending)


def _of_grids(name: str, new: GridEvent, old: GridEvent) -> str:
    is_turn = all(it.change.kind == "turn" and len(it.change.fits) == 1 for it in (new, old))
    if is_turn and new.author and old.author and new.change.fits != old.change.fits:
        now, before = (_TURNS[it.change.fits[0]] for it in (new, old))
        return f"{quoted(new.author)} is {now}, and was {before}."
    if how := relation(new.grid.cells, old.grid.cells):
        return f"{name} is the old grid, {how}."
    if str(new.grid) != str(old.grid) and new.grid.shape != old.grid.shape:
        return f"{name} is {new.grid}, and was {old.grid}."
    cells = differing(old.grid, new.grid)
    return (
        f"{name} differs in {plural(len(cells), 'cell')}."
        if cells is not None and len(cells)
        else ""
    )


def _contrast(
    state: StepState, old_state: StepState, new: Value, old: Value, name: str
) -> tuple[str, str, str, str]:
    """Return the path to the first part that differs, its two texts, and how they are related."""
    path, parts, old_parts = _differing_part([new], [old]) or ("", [], [])
    if not parts:
        return "", "", "", ""
    texts, width = [], 0
    for own, (part, *holders) in ((state, parts), (old_state, old_parts)):
        captions = own.shared.captions
        source = captions and captions.source_of(part, "" if holders else name, holders)
        width = max(width, len(source.cells) if source else 0)
        texts.append(own.text_of(part)[0])
    values: list[Any] = [
        it[0].copy(2) if it[0].size <= _RELATED else None for it in (parts, old_parts)
    ]
    if width and all(type(it) is int and it >= 0 for it in values):
        texts = [f"{it} {as_bits(it, width)}" for it in values]
    now, before = texts if texts[0] != texts[1] else ("", "")
    return path, now, before, relation(values[0], values[1], width)


def _differing_part(
    new: list[Value], old: list[Value]
) -> tuple[str, list[Value], list[Value]] | None:
    """Return a path, and the part there of each value, followed by all that hold it."""
    mine, theirs = new[0], old[0]
    if mine.is_stale or theirs.is_stale:
        return None
    is_small = max(mine.size, theirs.size) <= _RELATED
    if is_small and mine.size and relation(mine.copy(2), theirs.copy(2)):
        return "", new, old
    # Two short lists are best seen whole, unless their integers may be pictures.
    is_whole = mine.text != theirs.text and not (mine.size == theirs.size > 2)
    if not is_whole and len(new) <= _DEEPEST and 0 < mine.size <= _WIDEST and mine.kind != "set":
        former = dict(theirs.members())
        for key, member in list(mine.members()):
            if key in former and (found := _differing_part([member, *new], [former[key], *old])):
                return key + found[0], found[1], found[2]
    return ("", new, old) if mine.text != theirs.text else None
