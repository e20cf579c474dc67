"""The source pane: the code lit at the line that made this step, and what its variables held."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import PurePath

from rich.cells import chop_cells

from solvers.steps.trace import Origin
from tui.draw.cells import BOLD, Cells, Span, width_of
from tui.draw.roles import Role
from tui.viewer.render.recording import OldRun, Versus
from tui.viewer.render.side import draw_title
from tui.viewer.render.view import View

_INKS = {
    "Token.Keyword": Role.LINE, "Token.Operator.Word": Role.LINE, "Token.Comment": Role.DIM,
    "Token.Literal.String": Role.DIM, "Token.Literal.Number": Role.LIT,
    "Token.Name.Function": Role.INK + BOLD, "Token.Name.Class": Role.INK + BOLD,
}  # fmt: skip
_BOTH_ACROSS, _GUTTER, _HANG = 170, 7, 2  # columns


@lru_cache(16)
def _highlighted(source: str) -> list[list[Span]]:
    from pygments.lexers.python import PythonLexer  # on demand, for a quick start

    lines: list[list[Span]] = [[]]
    for token, text in PythonLexer(stripnl=False, tabsize=4).get_tokens(source):
        ink = next((ink for name, ink in _INKS.items() if str(token).startswith(name)), Role.TEXT)
        first, *others = text.split("\n")
        lines[-1].append((first, ink))
        lines += [[(piece, ink)] for piece in others]
    return lines[:-1]


def draw_source(cells: Cells, view: View) -> None:
    """In a replay this is the faulty side's, over the rule that was swapped if there is room."""
    trace, index, sources = view.recording.trace, view.index, view.recording.sources
    title, rule = "Source", None
    if (versus := view.recording.versus) and versus.old_run:
        _draw_both(cells, view, versus, versus.old_run)
        return
    if versus and view.sides != "correct":
        trace, index = versus.comparison.faulty, versus.comparison.beside[index]
        title, rule = f"× {versus.name}", versus.rule
        if not versus.comparison.twinned[view.index]:
            title += ", at its nearest step"
    cells.fill(Role.PANEL)
    origin, height = trace.origins[index], cells.height
    if origin is None:
        draw_title(cells.part(1, 0, cells.width - 2, 1), "Source · none for this step")
        return
    if rule and rule.function != origin.function and height >= 9:
        height -= min(rule.line - rule.start + 2, height // 2)
        draw_code(cells.part(0, height, cells.width, cells.height), "Swapped in", rule, sources, 0)
    rows = 0 if view.recording.is_program else min(height // 4, 3)
    draw_code(cells.part(0, 0, cells.width, height - rows), title, origin, sources, origin.line)
    earlier = trace.values[index - 1] if index else {}
    values = _in_play(trace.values[index], sources.get(origin.file, ""), origin)
    _draw_values(cells.part(1, height - rows, cells.width - 2, rows), values, earlier)


def _draw_both(cells: Cells, view: View, versus: Versus, old_run: OldRun) -> None:
    """One above the other, unless each has room for a long line."""
    old, index = versus.comparison.faulty, view.index
    origins = old.origins[versus.comparison.beside[index]], view.trace.origins[index]
    if versus.differs_at(index):
        origins = old_run.origins_at(index)
    panes = [("Old", origins[0], old_run.sources), ("New", origins[1], view.recording.sources)]
    panes = {"faulty": panes[:1], "correct": panes[1:]}.get(view.sides, panes)
    cells.fill(Role.PANEL)
    is_stacked = cells.width < _BOTH_ACROSS
    width = cells.width if is_stacked else cells.width // len(panes)
    height = cells.height // len(panes) if is_stacked else cells.height
    for n, (title, origin, sources) in enumerate(panes):
        x, y = (0, n * height) if is_stacked else (n * width, 0)
        if origin is None:
            continue
        if title == "Old" and versus.name.endswith(".py") and len(sources) == 1:
            # It ran under the script's name.
            origin, sources = (
                origin._replace(file=versus.name),
                dict.fromkeys([versus.name], *sources.values()),
            )
        draw_code(cells.part(x, y, width, height), title, origin, sources, origin.line)


def draw_code(
    cells: Cells, title: str, origin: Origin, sources: Mapping[str, str], lit: int
) -> None:
    lines, height = _highlighted(sources.get(origin.file, "")), cells.height - 1
    path = "/".join(PurePath(origin.file).parts[-2:])
    line = f":{lit or origin.start}" if origin.line else ""  # a step with no line names none
    where = f"{title} · {path}{line} · {origin.function}"
    draw_title(cells.part(1, 0, cells.width - 2, 1), where)
    folded = _folded(lines[lit - 1], cells.width - _GUTTER) if 0 < lit <= len(lines) else [[]]
    above = max(height - len(folded), 0)  # the most lines that leave the lit one whole
    # From the top of the function, if the lit line is in sight from there.
    first = max(
        origin.start if lit < origin.start + above else lit - min(height * 2 // 3, above), 1
    )
    rows = [
        (number, f"{number:>4} " if n == 0 else " " * 5, spans)
        for number in range(first, min(first + height, len(lines) + 1))
        for n, spans in enumerate(folded if number == lit else [lines[number - 1]])
    ]
    for y, (number, label, spans) in enumerate(rows[:height], 1):
        if number == lit:
            cells.part(0, y, cells.width, 1).fill(Role.LIT_PAPER)
        mark = "►" if number == lit and label.strip() else " "
        ink = Role.LIT + BOLD if number == lit else Role.IDLE
        is_cut = y == height and len(folded) > height
        if cells.spans(1, y, [(mark + label, ink), *spans]) > cells.width or is_cut:
            cells.write(cells.width - 1, y, "…", Role.DIM)


def _folded(line: list[Span], width: int) -> list[list[Span]]:
    """A line in rows of this width, broken at spaces where it can be."""
    text = "".join(piece for piece, _ in line).rstrip()
    if width_of(text) <= width:
        return [line]
    inks = [ink for piece, ink in line for _ in piece]
    start = len(text) - len(text.lstrip())
    indent, rows = min(start, width // 2), list[list[Span]]()
    while start < len(text):
        margin = indent + _HANG if rows else indent
        end = start + max(
            len(chop_cells(text[start : start + width], max(width - margin, 2))[0]), 1
        )
        if end < len(text) and (space := text.rfind(" ", (start + end) // 2, end)) > 0:
            end = space + 1
        rows.append(
            [(" " * margin, Role.TEXT), *zip(text[start:end], inks[start:end], strict=True)]
        )
        start = end
    return rows


def _in_play(values: Mapping[str, str], source: str, origin: Origin) -> dict[str, str]:
    """The variables from the lit line upward. Those below it are left over from an earlier turn."""
    lines = source.split("\n")[origin.start - 1 : origin.line][::-1]
    names = re.findall(r"(?<![\w.])\w+", "\n".join(lines)) if source else values
    return {name: values[name] for name in names if name in values}


def _draw_values(cells: Cells, values: Mapping[str, str], earlier: Mapping[str, str]) -> None:
    """As many as fit. Those that have just changed stand out."""
    x = y = 0
    for name, text in values.items():
        text = text if len(text) <= 36 else f"{text[:35]}…"
        if x and x + width_of(f"{name} = {text}") > cells.width:
            x, y = 0, y + 1
        ink = Role.TEXT if earlier.get(name) == values[name] else Role.LIT + BOLD
        x = cells.spans(x, y, [(f"{name} = ", Role.INK), (text, ink)]) + 3
