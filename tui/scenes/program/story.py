"""The story of a cell: what each layer has there, every write to it, and where it came from."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

import numpy as np

from solvers.debugger.trace.say import subject_of
from solvers.debugger.trace.state import CellWrite, GridEvent, StepState
from solvers.debugger.views.layers import CellsLayer, GridLayer, LineLayer, MarkerLayer
from solvers.grids.arrays import Cell
from solvers.grids.orientation import PHRASE, Orientation
from solvers.steps.step import Step
from solvers.words import listed, plural
from tui.scenes.inspector import CellChange, Story
from tui.scenes.program.board import BoardPlan, plan_of
from tui.scenes.program.stage import Stage, stage_at

_MOST_LINKS = 8  # earlier turns, folds and crops that are listed
_MOST_WRITES = 200  # listed on either side of this step
_SAMPLE = 20  # cells that are compared to tell whether two sets are the same way round

Link = tuple[int, Cell, str]  # a step's index, the cell then, and what happened


def story(step: Step[Any], cell: Cell) -> Story:
    stage, event, title = stage_at(step), step.state.grid_event, "Row {}, column {}".format(*cell)
    writes: list[CellWrite] = []
    links: list[Link] = []
    assert stage, "only a step with a lattice has cells to ask about"
    if stage.board:
        plan = plan_of(stage.board)
        title, lines = "Slot {}, {}".format(*plan.slot_at(cell)), [*_seated(plan, cell)]
        writes = step.state.writes_at(plan.slot_at(cell))
    else:
        lines = [*_holdings(stage, cell)] or ["Nothing is here."]
        writes = step.state.writes_at(cell)
        is_upright = stage.composition.turn is Orientation.IDENTITY
        if event and is_upright and _is_drawn(event, stage, cell):
            # From its first write on, the writes tell the story.
            first = writes[0].step if writes else event.step_number
            links = [link for link in _lineage(event, cell) if link[0] < first]
    changes = [(index, at) for index, at, _ in links]
    if writes:
        done = _count_done(step.state, writes)
        lines += _write_lines(writes, done)
        changes += [(write.step, cell) for write in writes[max(done - _MOST_WRITES, 0) : done]]
    lines += [text for _, _, text in links]
    return Story(title, lines, [CellChange(*change) for change in sorted(changes, reverse=True)])


def _is_drawn(event: GridEvent, stage: Stage, cell: Cell) -> bool:
    """Return whether the latest event's grid is a layer, the same way round, with this cell."""
    (top, left), (bottom, right) = event.grid.extent
    if not (top <= cell[0] <= bottom and left <= cell[1] <= right):
        return False
    for layer in stage.painted:
        if layer.name == event.name and layer.cells is None:
            return layer.roles.shape == event.grid.shape
        if layer.name == event.name and layer.cells is not None:
            return bool(event.grid.has_ink(layer.cells[:_SAMPLE]).all())
    return False


def _holdings(stage: Stage, cell: Cell) -> Iterator[str]:
    """Yield what each layer has in a cell, from the top layer down."""
    for layer in stage.composition.layers[::-1]:
        match layer:
            case MarkerLayer() if layer.at == cell:
                heading = f", heading {layer.heading}" if layer.heading else ""
                yield f"`{layer.name}` is here{heading}."
            case CellsLayer():
                found = np.flatnonzero((layer.cells.reshape(-1, 2) == cell).all(axis=1))
                if not len(found):
                    yield f"Not in `{layer.name}`." if layer.name else "It is blank."
                elif layer.values is None:
                    yield f"In `{layer.name}`." if layer.name else "It is a point."
                else:
                    yield f"`{layer.name}` holds {_quoted(layer.values[found[-1]])}."
            case GridLayer(is_beside=False):
                grid, (height, width) = layer.grid, layer.grid.shape
                if grid.cells is None or (0 <= cell[0] < height and 0 <= cell[1] < width):
                    held = grid.text_at(*cell)
                    yield f"{_name_of(layer)} holds {repr(held) if grid.is_text else held}."
                else:
                    yield f"Outside `{layer.name}`."
            case LineLayer() if layer.is_crease and cell[layer.axis == "x"] == layer.at:
                yield f"On the crease of `{layer.name}`."


def _name_of(layer: GridLayer) -> str:
    return f"`{layer.name}`" if layer.name else "It"


def _quoted(value: Any) -> str:
    return repr(value) if isinstance(value, str) and len(value) < 2 else str(value)


def _seated(plan: BoardPlan, cell: Cell) -> Iterator[str]:
    slot = plan.slots.get(plan.slot_at(cell))
    if slot is None:
        yield "No tile is here."
        return
    if slot.tile.id:
        yield f"Tile {slot.tile.id}" + (f", {PHRASE[slot.pose]}." if slot.pose else ".")
    else:
        yield "A tile that is none of the input's."
    if slot.bad:
        yield f"It does not fit at its {listed(slot.bad, 4, 'and')}."
    row, col = cell[0] % plan.side, cell[1] % plan.side
    if slot.pose and max(row, col) < min(shape := slot.tile.pixels.shape):
        row, col = slot.pose.inverse.move(row, col, shape)
        yield f"This cell is row {row}, column {col} of the tile as given."


def _count_done(state: StepState, writes: list[CellWrite]) -> int:
    assert state.shared.program
    entries = state.shared.program.entries
    return bisect_right(writes, state.entry, key=lambda write: int(entries[write.step]))


def _write_lines(writes: list[CellWrite], done: int) -> Iterator[str]:
    """Yield lines for the writes so far, latest first as `enter` visits them, and then the rest."""
    for heading, some in (("so far", writes[:done][::-1]), ("to come", writes[done:])):
        if some:
            yield f"{plural(len(some), 'write')} {heading}:"
        for write in some[:_MOST_WRITES]:
            yield f"Step {write.step + 1}, line {write.line}: {write.text}"
        if len(some) > _MOST_WRITES:
            yield f"And {len(some) - _MOST_WRITES} more."


def _lineage(event: GridEvent, cell: Cell) -> Iterator[Link]:
    """Follow a cell back through its grid's turns, folds and crops."""
    count = 0
    while (source := event.source) and count < _MOST_LINKS:
        before, told = _earlier(event, source, cell)
        if told:
            place = ", from row {}, column {}".format(*before) if before != cell else ""
            yield event.step_number - 1, cell, f"Step {event.step_number}: {told}{place}."
            count += 1
        event, cell = source, before
    if event.source is None and event.step_number:
        place = "row {}, column {} of {}".format(*cell, subject_of(event))
        yield event.step_number - 1, cell, f"Step {event.step_number}: first seen, at {place}."


def _earlier(event: GridEvent, source: GridEvent, cell: Cell) -> tuple[Cell, str]:
    """Return where the cell was in the source, and what happened to it, if anything did."""
    (row, col), change, old = cell, event.change, source.grid
    if change.kind == "turn":
        (top, left), (old_top, old_left) = event.grid.extent.low, old.extent.low
        row, col = change.fits[0].inverse.move(row - top, col - left, event.grid.shape)
        told = " or ".join(PHRASE[turn] for turn in change.fits)
        return (row + old_top, col + old_left), told
    if change.kind == "crop":
        return (row + change.fits[0][0], col + change.fits[0][1]), "cropped"
    if change.kind == "fold":
        fold = change.fits[0]
        far = (row, 2 * fold.at - col) if fold.axis == "x" else (2 * fold.at - row, col)
        stays, lands = old.has_ink(np.array([cell, far]))
        told = f"{'merged' if stays else 'folded'} over {fold}"
        return (far, told) if lands and far != cell else (cell, "")
    was, now = old.text_at(*cell), event.grid.text_at(*cell)
    return cell, f"changed from {was!r} to {now!r}" if was != now else ""
