"""The mirrors' inspector, which describes a cell and its partner across the line."""

import numpy as np

from solvers.grids.arrays import Cell, Ints
from solvers.mirrors.facts import Scan
from solvers.mirrors.model import AXES, Pattern
from solvers.steps.step import Step
from tui.scenes.inspector import LETTER_F, CellChange, Glyphs, Inspector, Specimen, Story, glyphs_of
from tui.scenes.lattice import Axis, Lattice
from tui.scenes.mirrors.picture import line_of


def _pattern(step: Step[Scan]) -> Pattern:
    assert step.state.opened, "only steps with a lattice are asked about"
    return step.state.opened.pattern


def lattice(step: Step[Scan]) -> Lattice | None:
    if step.state.opened is None:
        return None
    pattern, line = _pattern(step), line_of(step)
    splits = {line.axis: line.at} if line else {}
    return Lattice(*(Axis(0, pattern.size(axis) - 1, split=splits.get(axis)) for axis in AXES))


def focus(step: Step[Scan]) -> Cell:
    if cells := step.fields.get("cells"):
        row, col = cells[0][0]  # the first of the first pair that differs
        return row, col
    row, col = (size // 2 for size in _pattern(step).cells.shape)
    if line := line_of(step):
        near = step.fields.get("near", line.at - 1)
        return (near, col) if line.axis == "row" else (row, near)
    return row, col


def glyphs(step: Step[Scan], rows: Ints, cols: Ints) -> Glyphs:
    return glyphs_of(_pattern(step).cells[np.ix_(rows, cols)])


def story(step: Step[Scan], cell: Cell) -> Story:
    pattern, line, (row, col) = _pattern(step), line_of(step), cell
    char = pattern.text[row][col]
    changes = [CellChange(lambda other: other.kind == "pattern", cell)]
    if line is None:
        about = "No line is being tried, so it has no partner yet."
    elif (partner := pattern.partner(cell, line)) is None:
        about = f"It has no partner across the line {line}: that would lie past the edge."
    else:
        theirs, index = pattern.text[partner[0]][partner[1]], cell[AXES.index(line.axis)]
        about = (
            f"Its partner across the line {line} is row {partner[0]}, column {partner[1]}, "
            f'a "{theirs}", so they {"match" if theirs == char else "differ"}.'
        )

        def compares(other: Step[Scan]) -> bool:
            same = other.state.opened is step.state.opened and line_of(other) == line
            return same and index in (other.fields.get("near"), other.fields.get("far"))

        changes.insert(0, CellChange(compares, cell))
    lines = [f'A "{char}" of pattern {pattern.number}.', about]
    return Story(f"Row {row}, column {col}", lines, changes)


def specimen(step: Step[Scan], _: Cell | None) -> Specimen:
    if step.state.opened is None:
        return LETTER_F
    return Specimen(f"Pattern {_pattern(step).number}", _pattern(step).cells, {})


def plain_text(step: Step[Scan]) -> str:
    return "\n\n".join("\n".join(pattern.text) for pattern in step.state.valley.patterns) + "\n"


INSPECTOR = Inspector(lattice, focus, glyphs, story, specimen, plain_text=plain_text)
