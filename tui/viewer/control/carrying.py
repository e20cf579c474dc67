"""From a step or a line of one run to the same one in the next, though the source has changed."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

from solvers.debugger.compare.places import nearest, place_of
from solvers.debugger.trace.arranging import program_in
from solvers.steps.trace import Trace
from tui.viewer.control.conditions import is_expression

_NUMBERED = re.compile(r'"[^"]*"|(?<!\S)(line|step)(\s*(?:[<>!=]?=|[<>])\s*)([0-9]{1,18})(?!\S)')


def step_after(old: Trace, index: int, new: Trace) -> int:
    """The index of the step at the same place. Frames have none, so they keep their number."""
    if index in (0, old.last):
        return index and new.last
    before, after = program_in(old), program_in(new)
    if before is None or after is None:
        return min(index, new.last)
    entry = before.entries.item(index)
    found = nearest(after.history, place_of(before.history, entry))
    # An entry may have several steps: a chapter, its line, and the grids that it made.
    first, stop = after.entries.searchsorted([found, found + 1]).tolist()
    kind = old.steps[index].kind
    earlier = range(int(before.entries.searchsorted(entry)), index)
    time = sum(old.steps[n].kind == kind for n in earlier)
    if alike := [n for n in range(first, stop) if new.steps[n].kind == kind]:
        return alike[min(time, len(alike) - 1)]
    lit = (n for n in range(first, stop) if new.steps[n].kind not in ("start", "call"))
    return next(lit, min(first, new.last))


def line_after(old: str, line: int, new: str) -> int:
    """Where a line has gone; or if it was deleted, the line that followed it."""
    before, after = ([text.strip() for text in source.split("\n")] for source in (old, new))
    for _, start, stop, first, end in SequenceMatcher(None, before, after, False).get_opcodes():
        if start < line <= stop:
            if stop - start == end - first or first == end:
                return first + 1 if first == end else first + line - start
            likeness = [
                SequenceMatcher(None, before[line - 1], it).ratio() for it in after[first:end]
            ]
            return first + 1 + likeness.index(max(likeness))
    return line


def condition_after(
    text: str, file: str, old: Trace, new: Trace, sources: tuple[Mapping[str, str], ...]
) -> str:
    """With its line numbers, which are those of `file`, and its step numbers moved."""
    before, after = (texts.get(file) for texts in sources)

    def moved(word: re.Match[str]) -> str:
        if word[1] == "step" and 1 <= int(word[3]) <= len(old.steps):
            return f"step{word[2]}{step_after(old, int(word[3]) - 1, new) + 1}"
        if word[1] == "line" and before and after:
            return f"line{word[2]}{line_after(before, int(word[3]), after)}"
        return word[0]

    return text if is_expression(text) else _NUMBERED.sub(moved, text)
