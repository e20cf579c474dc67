"""The main picture, with the inspector's cursor, and as characters when zoomed right in."""

import numpy as np

from tui.draw.camera import Size
from tui.draw.cells import BOLD, Cells
from tui.draw.glyphs import size_of
from tui.draw.layers import Picture
from tui.draw.raster import Raster, rasterise
from tui.draw.roles import IS_INK, PAPER_OF, Role
from tui.draw.sight import Lens
from tui.scenes.lattice import Lattice
from tui.scenes.scene import still
from tui.viewer.render.view import View

# An ink that is deep enough to lie behind others would be lost as a thin character.
_LEGIBLE = np.array([*Role])
_LEGIBLE[[Role.WATER, Role.RULE, Role.IDLE, Role.WALL]] = Role.INK, Role.DIM, Role.DIM, Role.DIM
_LEGIBLE[Role.HEAT_1 : Role.HEAT_4] = Role.HEAT_4


def lens_of(view: View, size: Size, density: int | None = None) -> Lens:
    camera = view.camera_override or view.zoom.camera(view.scene, view.moment, size, view.cursor)
    braille = view.scene.dotted and view.palette.braille and camera.scale < 1
    return Lens(camera, size, density or 1 + braille)


def picture_of(view: View, lens: Lens) -> Picture:
    """Characters cannot move by less than a cell, so they show only whole steps."""
    return view.scene.picture(
        still(view.step) if lens.camera.characters else view.moment, lens.sight
    )


def draw_picture(cells: Cells, view: View) -> None:
    lens = lens_of(view, size_of(cells))
    draw_raster(cells, view, rasterise(picture_of(view, lens), lens))


def draw_raster(cells: Cells, view: View, raster: Raster) -> None:
    """Turn the view's raster into characters, and add the cursor."""
    characters = raster.lens.camera.characters
    if characters:
        raster = raster._replace(texts=(), letters=())
    raster.draw(cells, view.palette)
    if lattice := view.scene.inspector.lattice(view.step):
        if characters:
            _characters(cells, view, raster, lattice)
        if view.cursor:
            _cursor(cells, raster.lens, *lattice.box_of(view.cursor).centre)


def _characters(cells: Cells, view: View, raster: Raster, lattice: Lattice) -> None:
    """Each cell as its own character, under rulers that number the rows and columns."""
    lens = raster.lens
    seen, scale = lens.seen, int(lens.resolution)
    (top, left) = lattice.cell_at(seen.left, seen.top)
    (bottom, right) = lattice.cell_at(seen.left + seen.width, seen.top + seen.height)
    rows, cols = np.arange(top, bottom + 1), np.arange(left, right + 1)
    ys = np.array([(lattice.rows.place(int(row)) * scale - lens.top) // 2 for row in rows])
    first = raster.legend_rows
    xs = np.array([lattice.cols.place(int(col)) * scale - lens.left for col in cols])
    whole_y = (ys >= first) & (ys + scale // 2 <= cells.height)
    whole_x = (xs >= 0) & (xs + scale <= cells.width)
    rows, ys, cols, xs = rows[whole_y], ys[whole_y], cols[whole_x], xs[whole_x]
    if not len(rows) or not len(cols):
        return
    glyphs = view.scene.inspector.glyphs(view.step, rows, cols)
    roles = raster.pixels[np.ix_(2 * ys, xs)]
    for down in range(scale // 2):
        for across in range(scale):
            window = np.ix_(ys + down, xs + across)
            cells.chars[window], cells.papers[window] = ord(" "), PAPER_OF[roles]
    ys, xs = ys + (scale - 2) // 4, xs + (scale - 1) // 2
    lit = IS_INK[roles] & (glyphs != ord("."))
    cells.chars[np.ix_(ys, xs)] = glyphs
    inks = _LEGIBLE[roles] + BOLD
    cells.inks[np.ix_(ys, xs)] = np.where(lit, inks, Role.DIM)

    if right < lattice.cols.last or not whole_x[-1]:  # part of a cell has no room for a character
        cells.part(xs[-1] + scale, 0, cells.width, cells.height).fill(Role.VOID)

    wide = max(len(str(rows[0])), len(str(rows[-1]))) + 1
    margin, above = max(int(xs[0]) - scale // 2 - wide, 0), max(int(ys[0]) - 1 - scale // 4, first)
    cells.part(margin, above, wide, ys[-1] + 1 - above).fill(Role.VOID)
    cells.part(margin, above, xs[-1] + scale - margin, 1).fill(Role.VOID)
    for row, y in zip(rows.tolist(), ys.tolist(), strict=True):
        if y > above:
            cells.write(margin, y, f"{row:>{wide - 1}}", Role.DIM)
    longest = max(len(str(cols[0])), len(str(cols[-1]))) + 1
    every = next(n for n in (1, 2, 5, 10) if n * scale >= longest or n == 10)
    for col, x in zip(cols.tolist(), xs.tolist(), strict=True):
        if col % every == 0 and x >= margin + wide:
            cells.write(x, above, str(col), Role.DIM)


def _cursor(cells: Cells, lens: Lens, x: float, y: float) -> None:
    """Arrows that point at the cell and leave it uncovered; a character is simply inverted."""
    inset = 0.5 - min(0.4, 0.4 / lens.resolution)
    left, top = lens.character_at(x - inset, y - inset)
    right, bottom = lens.character_at(x + inset, y + inset)
    if lens.camera.characters:
        cell = cells.part(left, top, right - left + 1, bottom - top + 1)
        cell.inks[:], cell.papers[:] = Role.VOID + BOLD, Role.BRIGHT
    else:
        for column, arrow in ((left - 1, "►"), (right + 1, "◄")):
            cells.write(column, (top + bottom) // 2, arrow, Role.BRIGHT + BOLD, Role.VOID)
