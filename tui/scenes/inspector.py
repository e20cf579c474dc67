"""What a scene can say about its cells: for the inspector, the bench and plain text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers import InputError, Orientation, limits
from solvers.grids.arrays import Bits, Cell, Ints
from solvers.grids.points import as_array
from solvers.steps.step import State, Step
from tui.draw.figures import F
from tui.scenes.lattice import Lattice

Glyphs = NDArray[np.uint8 | np.uint32]  # character codes


class CellChange(NamedTuple):
    """A step that changed a cell, for the inspector to jump to."""

    #: The index of the step, or a test that finds it among earlier ones.
    when: Callable[[Step[Any]], bool] | int
    #: Where the cell was at that step.
    cell: Cell


class Story(NamedTuple):
    """The inspector's text about a cell: what it is, and where it came from."""

    title: str
    lines: Sequence[str]
    #: The changes to jump back to, latest first. The first that has happened is used.
    changes: Sequence[CellChange] = ()


class Specimen(NamedTuple):
    """A grid to put on the orientation bench."""

    name: str
    cells: Bits
    #: The name and the cells of the neighbour on each side that has one.
    neighbours: Mapping[int, tuple[str, Bits]]
    #: The orientation that the solver has given it, if any.
    placed: Orientation | None = None


LETTER_F = Specimen("The letter F", F, {})


def next_cell(_: Step[Any], cell: Cell, direction: Cell) -> Cell:
    return cell[0] + direction[0], cell[1] + direction[1]


def glyphs_of(cells: Bits) -> Glyphs:
    return np.where(cells, np.uint8(ord("#")), np.uint8(ord(".")))


@dataclass(frozen=True)
class Inspector(Generic[State]):
    """A scene's functions for looking at single cells."""

    #: The picture's rows and columns, or None if it has no cells to inspect.
    lattice: Callable[[Step[State]], Lattice | None]
    #: The cell where the action is.
    focus: Callable[[Step[State]], Cell]
    #: The character, such as `#` or `.`, for each of these rows and columns.
    glyphs: Callable[[Step[State], Ints, Ints], Glyphs]
    #: What the inspector says about a cell.
    story: Callable[[Step[State], Cell], Story]
    #: The grid to open the bench on, given the cursor's cell if there is one.
    specimen: Callable[[Step[State], Cell | None], Specimen]
    #: Where the cursor goes from a cell in a direction. For (0, 0), the best cell nearby.
    hop: Callable[[Step[State], Cell, Cell], Cell] = next_cell
    #: A sparse picture's dots, to compare without a grid.
    dots: Callable[[Step[State]], Ints] | None = None
    #: The text for a step with no lattice.
    plain_text: Callable[[Step[State]], str] = attrgetter("text")

    def differing(self, faulty: Step[State], correct: Step[State]) -> tuple[Ints, Ints]:
        """Return the world's cells where one picture has wrong ink, and where it lacks ink."""
        if self.dots:
            mine, right = ({*map(tuple, self.dots(step).tolist())} for step in (faulty, correct))
            return as_array(sorted(mine - right)), as_array(sorted(right - mine))
        lattice, nothing = self.lattice(correct), as_array(())
        if lattice is None or lattice != self.lattice(faulty):
            return nothing, nothing
        rows, cols = (np.arange(axis.first, axis.last + 1) for axis in lattice)
        actual, wanted = self.glyphs(faulty, rows, cols), self.glyphs(correct, rows, cols)
        xs = np.array([lattice.cols.place(col) for col in cols.tolist()])
        ys = np.array([lattice.rows.place(row) for row in rows.tolist()])
        wrong = (actual != wanted) & (actual != ord(" ")) & (wanted != ord(" "))
        blank = actual == ord(".")
        places = np.nonzero(wrong & ~blank), np.nonzero(wrong & blank)
        extra, missing = (np.column_stack([ys[down], xs[across]]) for down, across in places)
        return extra, missing

    def text(self, step: Step[State]) -> str:
        """Return the picture as plain characters, with blanks between tiles."""
        lattice = self.lattice(step)
        if lattice is None:
            return self.plain_text(step)
        height, width = (axis.last - axis.first + 1 for axis in lattice)
        if height * width > limits.TEXT_CELLS:
            raise InputError(f"this picture is over the limit of {limits.TEXT_CELLS:,} cells")
        glyphs = self.glyphs(step, *(np.arange(axis.first, axis.last + 1) for axis in lattice))
        for n, axis in enumerate(lattice):
            if axis.every:
                gaps = np.arange(axis.every, glyphs.shape[n], axis.every)
                glyphs = np.insert(glyphs, gaps, ord(" "), n)
        rows = (row.astype("<u4").tobytes().decode("utf-32-le") for row in glyphs)
        return "".join(row.rstrip() + "\n" for row in rows)
