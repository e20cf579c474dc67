"""The jigsaw's inspector, which traces a cell back to its tile and its line of the input."""

import numpy as np

from solvers.grids.arrays import Cell, Ints
from solvers.grids.orientation import PHRASE, Orientation
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Pose
from solvers.jigsaw.sea import Sea
from solvers.steps.step import Step
from solvers.words import listed
from tui.scenes.inspector import CellChange, Glyphs, Inspector, Specimen, Story, glyphs_of
from tui.scenes.jigsaw.hand import neighbours_of, slot_of
from tui.scenes.jigsaw.picture import focus_of
from tui.scenes.jigsaw.sea import monster_box, monster_mask
from tui.scenes.jigsaw.tiles import Slots, slots_of
from tui.scenes.lattice import Axis, Lattice


def lattice(step: Step[Table]) -> Lattice:
    state, side = step.state, step.state.jigsaw.side
    if state.sea:
        return Lattice(*(Axis(0, n - 1) for n in state.turn.apply(state.sea.picture).shape))
    return Lattice(*(Axis(0, n * side - 1, side) for n in slots_of(state).shape))


def focus(step: Step[Table]) -> Cell:
    if step.state.sea:
        box = monster_box(step)
        row, col = np.argwhere(step.state.jigsaw.monster)[-1].tolist()
        return int(box.top) + row, int(box.left) + col
    (row, col), side = focus_of(step), step.state.jigsaw.side
    return row * side + side // 2, col * side + side // 2


def _slots(step: Step[Table]) -> Slots:
    """Return the slots, with the tile in hand in the one where it is being tried."""
    slots, slot = slots_of(step.state), slot_of(step)
    return slots.with_pose(slot, step.state.held) if slot and step.kind == "try" else slots


def glyphs(step: Step[Table], rows: Ints, cols: Ints) -> Glyphs:
    state, side = step.state, step.state.jigsaw.side
    if state.sea:
        window = np.ix_(rows, cols)
        marked = state.turn.apply(monster_mask(state.jigsaw, state.sea, state.found))[window]
        water = glyphs_of(state.turn.apply(state.sea.picture)[window])
        return np.where(marked, np.uint8(ord("O")), water)
    slots, window = _slots(step), np.ix_(rows // side, cols // side)
    bits = slots.pixels(window, rows[:, None] % side, cols % side)
    return np.where(slots.tiles[window] < 0, np.uint8(ord(" ")), glyphs_of(bits))


def _on_board(state: Table, cell: Cell) -> Cell:
    """Convert a cell of the picture to a cell of the board, whose tiles have their borders."""
    if state.sea is None:
        return cell
    shape, side = state.turn.apply(state.sea.picture).shape, state.jigsaw.side
    row, col = state.turn.inverse.move(*cell, shape)
    return row + 2 * (row // (side - 2)) + 1, col + 2 * (col // (side - 2)) + 1


def story(step: Step[Table], cell: Cell) -> Story:
    state, jigsaw, side = step.state, step.state.jigsaw, step.state.jigsaw.side
    on_board = _on_board(state, cell)
    (row, y), (col, x) = divmod(on_board[0], side), divmod(on_board[1], side)
    title, pose = f"Row {cell[0]}, column {cell[1]}", _slots(step).at((row, col))
    changes = [
        CellChange(lambda s: s.kind in ("place", "undo") and slot_of(s) == (row, col), on_board)
    ]
    if pose is None:
        return Story(title, [f"The slot at row {row}, column {col} is empty."], changes)

    tile, turn = pose
    given = turn.inverse.move(y, x, (side, side))
    char = "#" if tile.pixels[given] else "."
    lines = [
        f'"{char}" from tile {tile}, row {given[0]}, column {given[1]} as given '
        f"(line {jigsaw.lines[tile.index, given[0]]} of the file).",
        f"Orientation: {turn}, in slot {row},{col} of the board.",
    ]
    if state.shape is None:
        return Story(title, [lines[0], f"Orientation: {turn}; not yet placed."])
    if state.sea is None:
        border = {0, side - 1} & {y, x}
        if border:
            lines = [*lines, "On the border, which will go."]
        return Story(title, lines, changes)
    if state.turn is not Orientation.IDENTITY:
        shown = turn.then(state.turn)
        lines.append(f"The board is now {PHRASE[state.turn]}, so the tile shows as {shown}.")
    monsters = _monsters_over(state, state.sea, cell)
    if not monsters:
        yet = "" if step.kind == "done" else " found so far"
        return Story(title, [*lines, f"Not in a monster{yet}."], changes)
    number, there = monsters[0]
    changes.insert(0, CellChange(lambda s: s.fields.get("monster") == number, there))
    return Story(title, [*lines, f"In monster {listed(n for n, _ in monsters)}."], changes)


def _monsters_over(state: Table, sea: Sea, cell: Cell) -> list[tuple[int, Cell]]:
    """Return the number of each monster found over a cell, and where the cell was then."""
    shape, monster = state.turn.apply(sea.picture).shape, state.jigsaw.monster
    found, first = [], 1
    for turn, corners in sea.sightings:
        there = state.turn.inverse.then(turn).move(*cell, shape)
        offsets = there - corners
        for n in np.flatnonzero(((offsets >= 0) & (offsets < monster.shape)).all(axis=1)).tolist():
            if first + n <= state.found and monster[tuple(offsets[n])]:
                found.append((first + n, there))
        first += len(corners)
    return found


def specimen(step: Step[Table], cursor: Cell | None) -> Specimen:
    state, jigsaw = step.state, step.state.jigsaw
    row, col = _on_board(state, cursor or lattice(step).clamp(focus(step)))
    slot = row // jigsaw.side, col // jigsaw.side
    pose = _slots(step).at(slot)
    if pose is None or (cursor is None and state.held):
        pose, slot = state.held or Pose(jigsaw.tiles[0]), focus_of(step)
    around = neighbours_of(state, pose, slot if state.placed else None)
    neighbours = {side: (str(other.tile), other.pixels) for side, other in around.items()}
    placed = pose.turn if state.shape else None
    return Specimen(f"Tile {pose.tile}", pose.tile.pixels, neighbours, placed)


INSPECTOR = Inspector(lattice, focus, glyphs, story, specimen)
