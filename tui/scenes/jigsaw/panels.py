"""The jigsaw's sidebar."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from solvers.jigsaw.facts import Table
from solvers.jigsaw.sea import Sea
from solvers.steps.step import Step
from solvers.words import plural
from tui.draw.camera import Box, Camera, fit
from tui.draw.cells import BOLD, Cells
from tui.draw.glyphs import size_of
from tui.draw.layers import Bitmap, Label, Layer, Points
from tui.draw.palette import Palette
from tui.draw.raster import draw_inset
from tui.draw.roles import Role
from tui.draw.sight import Lens
from tui.scenes.answers import number_panel
from tui.scenes.jigsaw import sea as sea_picture
from tui.scenes.jigsaw.close_up import close_up, edge_table, given_and_now
from tui.scenes.jigsaw.hand import hand_of, slot_of
from tui.scenes.jigsaw.index import index_panels
from tui.scenes.jigsaw.picture import inks_of
from tui.scenes.jigsaw.tiles import slots_of
from tui.scenes.scene import Moment, Panel, text_panel


def panels(moment: Moment[Table], width: int, height: int) -> list[Panel]:
    step, state = moment.step, moment.step.state
    if step.kind in ("assembled", "strip"):
        return [_corners(step), _tile_map(step, width, height)]
    if state.sea:
        return _sea_panels(step, state.sea, width, height)
    hand = hand_of(moment)
    if hand is None:
        return [_tile_map(step, width, height)]
    if step.kind == "indexed":
        return index_panels(step, width, height)
    if step.kind == "edges":
        return [
            close_up(step, hand, width, max(7, height // 3)),
            *index_panels(step, width, height),
        ]
    edges = edge_table(step, hand.pose, width)
    if state.shape is None:
        return [close_up(step, hand, width, max(10, height // 2)), edges]
    return [
        given_and_now(hand, width, max(8, height // 3)),
        edges,
        _tile_map(step, width, height * 2 // 3),
    ]


def _corners(step: Step[Table]) -> Panel:
    tiles, ids = slots_of(step.state).tiles, step.state.jigsaw.ids
    names = [[str(ids[tiles[row, col]]) for col in (0, -1)] for row in (0, -1)]
    wide = max(len(name) for row in names for name in row)
    lines = [
        [(f"{a:>{wide}}", Role.LIT + BOLD), (f" {rule} ", Role.DIM), (b, Role.LIT + BOLD)]
        for (a, b), rule in zip(names, ("┌───┐", "└───┘"), strict=True)
    ]
    return text_panel("Corners", lines)


def _tile_map(step: Step[Table], width: int, height: int) -> Panel:
    """Return a panel with a pixel for each slot, beside the ids that are still to be placed."""
    state, tiles = step.state, slots_of(step.state).tiles
    inks = inks_of(step)
    inks[inks == Role.OTHER_INK] = Role.WATER
    roles = np.where(tiles < 0, Role.OTHER_PAPER, inks).astype(np.uint8)
    slot = slot_of(step)
    if slot and 0 <= slot[0] < len(tiles) and 0 <= slot[1] < tiles.shape[1]:
        roles[slot] = Role.LIT
    box = Box(0, 0, *tiles.shape[::-1])
    scale = fit(box, (width // 2, max(12, height // 2)), most=2).scale
    waiting = np.ones(len(state.jigsaw.ids), bool)
    if state.shape:
        waiting[tiles[tiles >= 0]] = False

    def draw(cells: Cells, palette: Palette) -> None:
        part = cells.part(0, 0, ceil(box.width * scale), cells.height)
        lens = Lens.on(part, fit(box, size_of(part), most=scale))
        draw_inset(part, [Bitmap(roles)], lens, palette)
        names = [str(state.jigsaw.ids[tile]) for tile in np.flatnonzero(waiting)[:200]]
        wide = max(map(len, names), default=1) + 1
        across = max((cells.width - part.width - 1) // wide, 0)
        if len(names) > across * cells.height > 0:
            names[across * cells.height - 1] = "…"
        for y in range(cells.height):
            row = names[y * across : (y + 1) * across]
            cells.write(part.width + 1, y, "".join(name.rjust(wide) for name in row), Role.DIM)

    count = int(waiting.sum())
    title = f"Board · {count or 'none'} unplaced" if state.shape else plural(count, "tile")
    return Panel(title, max(ceil(box.height * scale / 2), 3), draw, least=3)


def _sea_panels(step: Step[Table], sea: Sea, width: int, height: int) -> list[Panel]:
    state = step.state
    monster = _monster(step, sea, width)
    # The map is only useful once a monster is found, and if the sea is too large to see whole.
    needs_map = state.found and len(sea.picture) > 2 * height
    sea_map = [_sea_map(step, sea, width, height)] if needs_map else []
    if step.kind == "done":
        roughness = number_panel("Part 2 · roughness", step.fields["part2"], width, height)
        return [roughness, monster, *sea_map]
    lines, remaining, now = [], state.found, len(sea.sightings) - 1
    for n, turn in enumerate(state.turns):
        count = len(sea.sightings[n].corners) if n <= now else 0
        found, remaining = min(remaining, count), max(remaining - count, 0)
        result = "" if n > now else f"{found} of {count}" if count else "none"
        ink = Role.LIT + BOLD if n == now else Role.TEXT if n < now else Role.DIM
        name = f"{'►' if n == now else ' '} {turn:<15}"
        lines.append([(name, ink), (result, Role.MONSTER if count else Role.DIM)])
    return [monster, text_panel("Orientations", lines, max(now, 0)), *sea_map]


def _monster(step: Step[Table], sea: Sea, width: int) -> Panel:
    """Return a panel with the monster enlarged, over its patch of water once it is found."""
    state, box = step.state, sea_picture.monster_box(step)
    first = sea_picture.first_monster(state, sea) if step.kind == "done" else None
    is_found, box = step.kind == "monster" or first is not None, first or box
    scale = fit(box, (width, 16), most=3).scale
    around = box.grown(2 if step.kind == "done" else 1)

    def layers() -> Iterator[Layer]:
        if is_found:
            yield Bitmap(sea_picture.water(sea, Role.WATER, state.turn))
        monster = sea_picture.monster_at(state.jigsaw, box.left, box.top)
        yield Points(monster, Role.MONSTER)
        for y, x in monster.tolist() if scale >= 2 else ():
            yield Label(x + 0.4, y + 0.4, "O", Role.VOID + BOLD, Role.MONSTER)

    def draw(cells: Cells, palette: Palette) -> None:
        draw_inset(cells, layers(), Lens.on(cells, Camera(*box.centre, scale)), palette, Role.SEA)

    titles = {
        "monster": f"Monster {state.found}",
        "done": f"{plural(state.found, 'monster')}: one close up",
    }
    return Panel(titles.get(step.kind, "The monster"), ceil(around.height * scale / 2), draw)


def _sea_map(step: Step[Table], sea: Sea, width: int, height: int) -> Panel:
    state, box = step.state, sea_picture.sea_box(step.state, sea)
    scale = fit(box, (width, height * 3 // 4), most=1).scale

    def layers() -> Iterator[Layer]:
        # A dot for each, since at this size a monster has no shape.
        yield Bitmap(sea_picture.water(sea, Role.WATER, state.turn))
        remaining, middle = state.found, np.array(state.jigsaw.monster.shape) // 2
        for turn, corners in sea.sightings:
            rows, cols = (corners[:remaining] + middle).T
            shape, remaining = turn.apply(sea.picture).shape, remaining - len(rows)
            rows, cols = turn.inverse.then(state.turn).move(rows, cols, shape)
            for y, x in zip(rows.tolist(), cols.tolist(), strict=True):
                yield Label(x, y, "●", Role.MONSTER, Role.SEA)

    def draw(cells: Cells, palette: Palette) -> None:
        lens = Lens.on(cells, fit(box, size_of(cells), most=scale))
        draw_inset(cells, layers(), lens, palette)

    return Panel("The whole sea · ● monster", ceil(box.height * scale / 2), draw, least=6)
