"""Find the readings under which a variable is a map: nested, flat, of objects, or of bits."""

from collections.abc import Iterator, Sequence
from math import isqrt, prod

import numpy as np

from solvers.debugger.history.values import Value
from solvers.debugger.proposals.correspondence import BitReading, Correspondence
from solvers.debugger.proposals.readings import Reading, each, form_of, parts_of
from solvers.debugger.proposals.variables import Variable
from solvers.debugger.views.evaluator import Evaluator
from solvers.debugger.views.shapes import Places
from solvers.grids.grid import Grid, as_json
from solvers.grids.ink import is_picture
from solvers.grids.values import read_row

_FEWEST_FLAT = 9  # cells
TRANSPOSED = "turned({}, 'transpose')"


def has_rows(value: Value) -> bool:
    """Return quickly whether a value may be a grid, going by its first row."""
    if isinstance(text := value.atom, str):
        lines = text.strip("\n").split("\n", 3)
        return len(lines) > 1 and len(lines[0]) == len(lines[1]) and not _is_prose(lines)
    if value.kind == "array":
        return value.ndim == 2
    if not value.is_sequence or value.size < 2:
        return False
    first, second = value.items(2)
    if first.kind == "tuple" and first.size == 2:
        return False
    if isinstance(first.atom, str):
        rows = [str(it.atom).rstrip("\n") for it in value.items(3)]
        is_even = len(rows[0]) == len(rows[1]) or (" " in rows[0] and is_picture("".join(rows)))
        return len(rows[0]) > 1 and is_even and not _is_prose(rows)
    return (
        first.kind != "record" and first.size == second.size > 1 and bool(read_row(first.copy(1)))
    )


def _is_prose(rows: Sequence[str]) -> bool:
    first = rows[0]
    has_words = "," in first or ":" in first or " " in first.strip()
    has_words = has_words or (len(rows) == 2 and first.isalnum())
    return "\n" in first or (has_words and sum(map(str.isalnum, first)) * 2 > len(first))


def is_even(value: Value) -> bool:
    """Return whether all of a list's rows of text are as long as the first, or lost only blanks."""
    rows = value.atom.strip("\n").split("\n") if isinstance(value.atom, str) else value.copy(1)
    if type(rows) is not list or not rows or type(rows[0]) is not str:
        return True
    rows = [row.rstrip("\n") for row in rows if type(row) is str and row.strip("\n")]
    return len(set(map(len, rows))) == 1 or (" " in (text := "".join(rows)) and is_picture(text))


def bits_template(reading: BitReading) -> str:
    return f"bits_of({{0}}, {reading.width}{', low_first=True' * reading.low_first})"


class MapFinder:
    """Tests each way in which a variable might hold a map."""

    def __init__(self, evaluator: Evaluator, correspondence: Correspondence) -> None:
        self._evaluator, self._input = evaluator, correspondence

    def reading_of(self, variable: Variable, is_indexed: bool) -> Reading | None:
        """Return a variable's reading as a map. It `is_indexed` if a line was seen to index it."""
        samples = variable.samples
        if nested := [it for it in samples if has_rows(it) and is_even(it)]:
            return self._tested(variable, "{0}", nested)
        if any(map(self.bits_of, samples)):
            return self._of_bits(variable)
        readings = (
            self._tested(variable, it, samples) for it in self._templates(variable, is_indexed)
        )
        return max(filter(None, readings), key=lambda it: bool(it.role), default=None)

    def _templates(self, variable: Variable, is_indexed: bool) -> Iterator[str]:
        """Yield the templates for a flat map, or for a part of each cell that is no coordinate."""
        fullest = max(variable.samples, key=lambda it: it.size, default=None)
        form, cell = (fullest and form_of(fullest)) or ("flat", None)
        if cell is None or cell.kind == "atom":
            yield from self._flat_templates(variable, is_indexed) if form == "flat" else ()
        elif form == "nested" or (form == "dict" and cell.kind in ("object", "record")):
            parts = [name for name, part in parts_of(cell) if _may_be_cell(part)]
            templates = [each(form, name) for name in parts]
            yield from sorted(templates, key=lambda it: -self._variety(it, variable.samples))

    def _flat_templates(self, variable: Variable, is_indexed: bool) -> Iterator[str]:
        rows = [
            read_row(it.copy(1)) for it in variable.samples if it.is_sequence or it.kind == "atom"
        ]
        flats = [row for row in rows if row]
        sizes = set(map(len, flats))
        if not sizes or max(sizes) < _FEWEST_FLAT:
            return
        is_drawn = all(type(row) is str and is_picture(row) for row in flats)
        if is_drawn and len(sizes) > 1 and all(isqrt(size) ** 2 == size for size in sizes):
            yield "rows_of({0})"
        elif is_indexed or variable.writes:
            yield from (f"rows_of({{0}}, {it})" for it in self._input.widths_for(max(sizes)))

    def _grids(self, template: str, samples: Sequence[Value]) -> list[Grid]:
        shapes = dict.fromkeys(self._evaluator.outcome_for(template, it).shape for it in samples)
        filled = (
            Grid.of_filled(it.pairs, it.values)
            if type(it) is Places and it.is_map and it.values
            else it
            for it in shapes
        )
        return [it for it in filled if type(it) is Grid and min(it.shape) > 1]

    def _variety(self, template: str, samples: Sequence[Value]) -> int:
        """Return in how many ways a part of the cells was seen, or 0 if it is only a coordinate."""
        grids = self._grids(template, samples)
        if not grids or (cells := grids[-1].cells) is None:
            return 0
        is_coordinate = (cells == cells[:1]).all() or (cells == cells[:, :1]).all()
        return 0 if is_coordinate else len({grid.key for grid in grids})

    def _tested(self, variable: Variable, template: str, samples: list[Value]) -> Reading | None:
        grids = self._grids(template, samples)
        if not grids or (" for " in template and not self._variety(template, samples)):
            return None
        if "items()" in template:  # which way its keys run is settled with the other places
            return Reading(variable, "places", template)
        turns = {self._input.is_transposed(grid) for grid in grids} - {None}
        reading = Reading(variable, "map", template, "all" if turns else "")
        reading.size = max(prod(grid.shape) for grid in grids)
        if template.startswith("rows_of({0}, "):
            reading.width = grids[0].shape[1]
        if turns == {True}:
            reading.is_transposed, reading.template = True, TRANSPOSED.format(template)
        if not turns and not grids[0].is_text:
            reading.is_overlay = _is_uniform(grids[0]) or all({*it.inks} <= {1} for it in grids)
        return reading

    def overlay_template(self, template: str, new: Value) -> str:
        """Return a template that leaves out the number with which a `new` grid is filled."""
        grids = [it for it in self._grids(template, [new]) if _is_uniform(it)]
        blank = np.median(grids[0].cells).item() if grids and grids[0].cells is not None else 0
        return (
            f"without({template}, {as_json(blank)})" if blank and np.isfinite(blank) else template
        )

    def bits_of(self, value: Value) -> BitReading | None:
        """Return how a list of integers is the rows or the columns of one of the input's grids."""
        if not value.is_sequence or value.size < 3 or type(value.items(1)[0].atom) is not int:
            return None
        return self._input.bits.get(tuple(item.atom for item in value.items()))

    def _of_bits(self, variable: Variable) -> Reading:
        found = [(it.size, bits) for it in variable.samples if (bits := self.bits_of(it))]
        ways = {bits for _, bits in found}

        def template_for(value: Value) -> str:
            # One grid that changes keeps its width. Of several, each must be recognised.
            bits = self.bits_of(value) or (found[0][1] if len(ways) == 1 else None)
            if bits is None:
                return ""
            return (TRANSPOSED if bits.is_transposed else "{}").format(bits_template(bits))

        size = max(count * bits.width for count, bits in found)
        return Reading(variable, "map", role="all", size=size, template_for=template_for)


def _may_be_cell(part: Value) -> bool:
    return (
        type(part.atom) in (int, bool, float) or len(str(part.atom)) == 1 or part.kind == "record"
    )


def _is_uniform(grid: Grid) -> bool:
    """Return whether all of its cells are alike, but perhaps for the start."""
    assert grid.cells is not None
    return bool(np.unique(grid.cells, return_counts=True)[1].max() >= grid.cells.size - 1)
