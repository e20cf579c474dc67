"""From a step or a line of one run to the same one in the next, though the source has changed."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

from solvers.debugger.compare.places import step_after
from solvers.steps.trace import Trace
from tui.viewer.control.conditions import is_expression

_NUMBERED = re.compile(r'"[^"]*"|(?<!\S)(line|step)(\s*(?:[<>!=]?=|[<>])\s*)([0-9]{1,18})(?!\S)')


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
