"""The board that a program is building: each tile with its id and turn, and the seams that fail."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solvers.caching import run_cache
from solvers.debugger.views.layers import BoardLayer, EdgeMark, Slot
from solvers.grids.arrays import Cell, Ints
from solvers.grids.orientation import OUTWARD, SIDE_NAMES, Orientation
from tui.draw.camera import Box, Camera, Size, fit, follow
from tui.draw.cells import BOLD
from tui.draw.layers import Bitmap, Fill, Label, Layer, Outline
from tui.draw.roles import PAPER_OF, Role, inked
from tui.draw.sight import Sight
from tui.scenes.inspector import Glyphs, glyphs_of
from tui.scenes.lattice import Axis, Lattice
from tui.scenes.seams import edge_of, seam

_SHORT = {Orientation.TRANSPOSE: "transp", Orientation.ANTI_TRANSPOSE: "anti-tr"}
_POINTING = ("▼ {}", "{} ►", "▲ {}", "◄ {}")
_MARGIN = 3  # cells round a board, for the words of its marks


class BoardPlan(NamedTuple):
    """Where a board's slots are drawn. Each is `side` cells across, with a gap between them."""

    slots: dict[Cell, Slot]
    side: int
    lattice: Lattice

    def box_of(self, at: Cell) -> Box:
        return Box(at[1] * (self.side + 1), at[0] * (self.side + 1), self.side, self.side)

    def slot_at(self, cell: Cell) -> Cell:
        return cell[0] // self.side, cell[1] // self.side


@run_cache(8)
def plan_of(board: BoardLayer) -> BoardPlan:
    slots = {(slot.row, slot.col): slot for slot in board.slots}
    sides = [max(slot.tile.pixels.shape) for slot in board.slots if slot.pose]
    # With no pixels to show, a slot need only hold an id.
    side = max(sides or [len(str(slot.tile.id)) // 2 * 2 + 1 for slot in board.slots] or [5])
    rows, cols = zip(*slots or [(0, 0)], strict=True)
    axes = (Axis(min(used) * side, (max(used) + 1) * side - 1, side) for used in (rows, cols))
    return BoardPlan(slots, side, Lattice(*axes))


def camera_on(plan: BoardPlan, focus: Cell | None, size: Size, has_marks: bool = False) -> Camera:
    world = plan.lattice.box.joined(plan.box_of(focus)) if focus else plan.lattice.box
    world = world.grown(_MARGIN if has_marks else 1)
    # The first tiles are not blown up, only to shrink as the board grows.
    whole = fit(world, size, most=max(2, size[1] // 40))
    if whole.scale >= 1 or focus is None:
        return whole
    if max(world.width / size[0], (world.height - 2) / size[1]) <= 2:  # ids can still be read
        return whole._replace(scale=0.5)
    return follow(plan.box_of(focus).grown(2), world, size)


def layers(plan: BoardPlan, lit: Cell | None, sight: Sight) -> Iterator[Layer]:
    slots = [slot for at, slot in plan.slots.items() if sight.shows(plan.box_of(at).grown(1))]
    for slot in slots:
        at = slot.row, slot.col
        box, ink = plan.box_of(at), Role.OTHER_INK if sum(at) % 2 else Role.INK
        ink = Role.LIT if at == lit else ink
        if slot.pose:
            yield Bitmap(inked(slot.pose.apply(slot.tile.pixels), ink), box.left, box.top)
        else:
            yield Fill(box, Role(PAPER_OF[ink]))
        yield from _tags(slot, box, ink, sight)
    if lit is not None:
        yield from _lit(plan, lit, sight)
    for slot in slots:
        for side in slot.bad:
            yield from _misfit(plan.box_of((slot.row, slot.col)), side, sight)


def _tags(slot: Slot, box: Box, ink: Role, sight: Sight) -> Iterator[Label]:
    """Yield a tile's id and turn, in its middle so that its edges can still be compared."""
    (x, y), room, name = box.centre, (box.width + 1) * sight.scale - 1, str(slot.tile.id)
    look = (Role.VOID + BOLD, ink) if ink is Role.LIT else (Role.BRIGHT + BOLD, PAPER_OF[ink])
    has_turn = slot.pose is not None and room >= 8
    if not slot.tile.id:
        return
    if len(name) <= room:
        yield Label(x, y - 1 / sight.scale if has_turn else y, name, *look)
    if slot.pose and has_turn:
        turn = slot.pose.value if room >= 16 else _SHORT.get(slot.pose, slot.pose.value)
        yield Label(x, y + 1 / sight.scale, turn, Role.TEXT, PAPER_OF[ink])


def _lit(plan: BoardPlan, at: Cell, sight: Sight) -> Iterator[Layer]:
    """Yield a frame round the slot, with a bar on each side that fits."""
    box, slot = plan.box_of(at), plan.slots.get(at)
    if not (slot and slot.pose):
        yield Outline(box, Role.LIT)
        return
    pixels = slot.pose.apply(slot.tile.pixels)
    for side, (down, across) in enumerate(OUTWARD):
        other = plan.slots.get((at[0] + down, at[1] + across))
        is_comparable = other and other.tile.pixels.shape == pixels.shape == (plan.side, plan.side)
        if other and other.pose and is_comparable and SIDE_NAMES[side] not in slot.bad:
            bar = seam(side, other.pose.apply(other.tile.pixels), pixels, box, sight)
            yield from (part for part in bar if isinstance(part, Fill) and part.role is Role.GOOD)


def marked_edges(plan: BoardPlan, marks: Sequence[EdgeMark], sight: Sight) -> Iterator[Layer]:
    """Yield each marked edge in an ink of its own, and the word for any fault beside it."""
    for at, slot in plan.slots.items():
        box, own = plan.box_of(at), [it for it in marks if it.tile == slot.tile.id and slot.pose]
        for _, side, fault in own:
            assert slot.pose
            (down, across), ink = OUTWARD[side], Role.FAULT if fault else Role.LIT
            cells = edge_of(slot.pose.apply(slot.tile.pixels), side).reshape(
                (1, -1) if down else (-1, 1)
            )
            far = plan.side - 1
            yield Bitmap(
                inked(cells, ink), box.left + far * (across > 0), box.top + far * (down > 0)
            )
            if fault:
                # A neighbour may lie beside an upright edge, so its word goes above or below too.
                (x, y), is_crowded = box.centre, any(it.fault and it.side % 2 == 0 for it in own)
                rise = box.height / 2 + (1 if down or not is_crowded else -3) / sight.scale
                y += (down or across) * rise
                yield Label(x, y, _POINTING[side].format(fault), Role.FAULT + BOLD, Role.VOID)


def _misfit(box: Box, side: str, sight: Sight) -> Iterator[Layer]:
    down, across = OUTWARD[SIDE_NAMES.index(side)]
    starts = {-1: -1, 0: 0, 1: box.width}
    size = (box.width, 1) if down else (1, box.height)
    gap = Box(box.left + starts[across], box.top + starts[down], *size)
    yield Fill(gap, Role.FAULT)
    yield Label(*gap.centre, "×", Role.VOID + BOLD, Role.FAULT)


def glyphs(plan: BoardPlan, rows: Ints, cols: Ints) -> Glyphs:
    side, codes = plan.side, np.full((len(rows), len(cols)), ord(" "), np.uint32)
    for (row, col), slot in plan.slots.items():
        tile = np.full((side, side), ord(" "), np.uint32)
        if slot.pose:
            pixels = slot.pose.apply(slot.tile.pixels)
            tile[: len(pixels), : pixels.shape[1]] = glyphs_of(pixels)
        else:
            tile[side // 2] = [*map(ord, str(slot.tile.id).center(side)[:side])]
        down, across = rows // side == row, cols // side == col
        codes[np.ix_(down, across)] = tile[np.ix_(rows[down] % side, cols[across] % side)]
    return codes
