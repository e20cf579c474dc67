"""The mirrors' sidebar."""

from solvers.mirrors.facts import PatternOpened, Scan
from solvers.mirrors.model import Line
from solvers.steps.step import Step
from solvers.words import plural
from tui.draw.cells import BOLD, Cells
from tui.draw.palette import Palette
from tui.draw.roles import Role
from tui.scenes.bits import bit_spans, xor_lines
from tui.scenes.mirrors.picture import line_of, pairs_of
from tui.scenes.scene import Moment, Panel, key_panel, text_panel

_BARS = (" ▄", " █", "▄█", "██")  # by height: the upper character, and then the lower
_KEY = {
    Role.INK: "beside the line",
    Role.IDLE: "rows with no partner",
    Role.GOOD: "a mirror",
    Role.FAULT: "cells that differ",
}


def panels(moment: Moment[Scan], width: int, height: int) -> list[Panel]:
    step, opened = moment.step, moment.step.state.opened
    totals = _totals(step.state)
    if opened is None:
        return [totals, key_panel(_KEY)] if step.kind == "start" else [totals]
    line = line_of(step)
    return [
        totals,
        *(panel(step, opened, line, width) for panel in (_mismatch_bars, _xor, _integers)),
    ]


def _totals(state: Scan) -> Panel:
    count, opened = len(state.valley.patterns), state.opened
    place = f"{opened.pattern.number} of {count}" if opened else plural(count, "pattern")
    one = [("Part 1 ", Role.DIM), (f"{state.totals[0]:<5}", Role.GOOD + BOLD)]
    two = [(" Part 2 ", Role.DIM), (str(state.totals[1]), Role.LIT + BOLD)]
    return text_panel(f"Totals · {place}", [one + two])


def _mismatch_bars(step: Step[Scan], opened: PatternOpened, line: Line | None, width: int) -> Panel:
    """Return a bar chart of each line's mismatches. A line that scores shows its count."""
    counts, smudges = step.state.counts, step.state.valley.smudges
    axis = line.axis if line else "row"
    lines, inks = opened.pattern.lines(axis), {smudges: Role.LIT, 0: Role.GOOD}
    wide = 2 if 2 * len(lines) <= width else 1
    lines = lines[max((line.at if line else 0) - width, 0) :][:width]
    most = max([8, *(counts.get(each, 0) for each in lines)])

    def draw(cells: Cells, _: Palette) -> None:
        for x, each in zip(range(0, width, wide), lines, strict=False):
            count, ink = counts.get(each), Role.LINE if each == line else Role.IDLE
            if count is None:
                cells.write(x, 1, "·", ink)
            elif count in inks:
                cells.write(x, 1, str(count), Role.VOID + BOLD, inks[count])
            else:
                for y, char in enumerate(_BARS[(len(_BARS) * count - 1) // most]):
                    cells.write(x, y, char, ink)

    return Panel(f"Mismatches · {axis} lines", 2, draw)


def _xor(step: Step[Scan], opened: PatternOpened, line: Line | None, width: int) -> Panel:
    """Return a panel with the XOR of the current pair, or of a line's first pair that differs."""
    if line is None:
        return text_panel("XOR", [[("1 where two rows differ", Role.DIM)], [], []])
    integers, pairs = opened.integers(line.axis), pairs_of(step, opened.pattern, line)
    differing = [(near, far) for near, far in pairs if integers[near] != integers[far]]
    near, far = pairs[-1] if step.kind == "pair" else (differing or pairs)[0]
    length = opened.pattern.cells.size // len(integers)
    more = f" +{len(differing) - 1} more" if step.kind != "pair" and len(differing) > 1 else ""
    lines = xor_lines((f"{near:>2} ", f"{far:>2} "), (integers[near], integers[far]), length, width)
    return text_panel(f"XOR · {line.axis}s {near}, {far}{more}", lines)


def _integers(step: Step[Scan], opened: PatternOpened, line: Line | None, width: int) -> Panel:
    axis = line.axis if line else "row"
    integers = opened.integers(axis)
    length = opened.pattern.cells.size // len(integers)
    inks = dict.fromkeys(range(len(integers)), Role.DIM if line else Role.TEXT)
    for near, far in pairs_of(step, opened.pattern, line) if line else ():
        lit = near == step.fields.get("near")
        inks[near], inks[far] = (Role.LIT, Role.LIT) if lit else (Role.INK, Role.OTHER_INK)
    at = line.at if line else 0
    first = max(0, at - 40)
    shown = range(first, min(len(integers), at + 40))
    lines = [bit_spans(f"{n:>2} ", integers[n], length, width, inks[n]) for n in shown]
    return text_panel("Rows" if axis == "row" else "Columns, transposed", lines, at - first)
