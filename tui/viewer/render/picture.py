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

# For each role, the ink to write its character in. The darkest are too faint for thin strokes.
_LEGIBLE = np.array([*Role])
_LEGIBLE[[Role.WATER, Role.RULE, Role.IDLE, Role.WALL]] = Role.INK, Role.DIM, Role.DIM, Role.DIM
_LEGIBLE[Role.HEAT_1 : Role.HEAT_4] = Role.HEAT_4


def lens_of(view: View, size: Size, density: int | None = None) -> Lens:
    """Return the lens for a picture of this size. By default the density suits a terminal."""
    camera = view.camera_override or view.zoom.camera(view.scene, view.moment, size, view.cursor)
    braille = view.scene.dotted and view.palette.braille and camera.scale < 1
    return Lens(camera, size, density or (2 if braille else 1))


def picture_of(view: View, lens: Lens) -> Picture:
    """Return the view's picture. Characters cannot move smoothly, so they are not animated."""
    return view.scene.picture(
        still(view.step) if lens.camera.characters else view.moment, lens.sight
    )


def draw_picture(cells: Cells, view: View) -> None:
    lens = lens_of(view, size_of(cells))
    draw_raster(cells, view, rasterise(picture_of(view, lens), lens))


def draw_raster(cells: Cells, view: View, raster: Raster) -> None:
    """Draw the view's raster on the cells, and add the cursor."""
    characters = raster.lens.camera.characters
    if characters:
        raster = raster._replace(texts=(), characters=())
    raster.draw(cells, view.palette)
    if lattice := view.scene.inspector.lattice(view.step):
        if characters:
            _draw_characters(cells, view, raster, lattice)
        if view.cursor:
            _draw_cursor(cells, raster.lens, *lattice.box_of(view.cursor).centre)


def _draw_characters(cells: Cells, view: View, raster: Raster, lattice: Lattice) -> None:
    """Draw each cell as its own character, on the background of its colour."""
    lens = raster.lens
    seen, scale = lens.seen, int(lens.resolution)
    top, left = lattice.cell_at(seen.left, seen.top)
    bottom, right = lattice.cell_at(seen.left + seen.width, seen.top + seen.height)
    rows, cols = np.arange(top, bottom + 1), np.arange(left, right + 1)
    ys = np.array([(lattice.rows.place(int(row)) * scale - lens.top) // 2 for row in rows])
    xs = np.array([lattice.cols.place(int(col)) * scale - lens.left for col in cols])
    is_whole_row = (ys >= raster.legend_rows) & (ys + scale // 2 <= cells.height)
    is_whole_col = (xs >= 0) & (xs + scale <= cells.width)
    rows, ys = rows[is_whole_row], ys[is_whole_row]
    cols, xs = cols[is_whole_col], xs[is_whole_col]
    if not len(rows) or not len(cols):
        return
    glyphs = view.scene.inspector.glyphs(view.step, rows, cols)
    roles = raster.pixels[np.ix_(2 * ys, xs)]
    for down in range(scale // 2):
        for across in range(scale):
            window = np.ix_(ys + down, xs + across)
            cells.chars[window], cells.papers[window] = ord(" "), PAPER_OF[roles]
    ys, xs = ys + (scale - 2) // 4, xs + (scale - 1) // 2  # the middle of each cell
    is_inked = IS_INK[roles] & (glyphs != ord("."))
    cells.chars[np.ix_(ys, xs)] = glyphs
    cells.inks[np.ix_(ys, xs)] = np.where(is_inked, _LEGIBLE[roles] + BOLD, Role.DIM)
    if right < lattice.cols.last or not is_whole_col[-1]:  # blank out the cells that are cut off
        cells.part(xs[-1] + scale, 0, cells.width, cells.height).fill(Role.VOID)
    _draw_rulers(cells, raster, rows.tolist(), ys.tolist(), cols.tolist(), xs.tolist())


def _draw_rulers(
    cells: Cells, raster: Raster, rows: list[int], ys: list[int], cols: list[int], xs: list[int]
) -> None:
    """Number the rows and the columns, whose characters are at these ys and xs."""
    scale = int(raster.lens.resolution)
    width = max(len(str(rows[0])), len(str(rows[-1]))) + 1
    left = max(xs[0] - scale // 2 - width, 0)
    top = max(ys[0] - 1 - scale // 4, raster.legend_rows)
    cells.part(left, top, width, ys[-1] + 1 - top).fill(Role.VOID)
    cells.part(left, top, xs[-1] + scale - left, 1).fill(Role.VOID)
    for row, y in zip(rows, ys, strict=True):
        if y > top:
            cells.write(left, y, f"{row:>{width - 1}}", Role.DIM)
    longest = max(len(str(cols[0])), len(str(cols[-1]))) + 1
    every = next((n for n in (1, 2, 5) if n * scale >= longest), 10)
    for col, x in zip(cols, xs, strict=True):
        if col % every == 0 and x >= left + width:
            cells.write(x, top, str(col), Role.DIM)


def _draw_cursor(cells: Cells, lens: Lens, x: float, y: float) -> None:
    """Draw arrows on either side of a cell, or invert the cell if it is a character."""
    inset = 0.5 - min(0.4, 0.4 / lens.resolution)
    left, top = lens.character_at(x - inset, y - inset)
    right, bottom = lens.character_at(x + inset, y + inset)
    if lens.camera.characters:
        cell = cells.part(left, top, right - left + 1, bottom - top + 1)
        cell.inks[:], cell.papers[:] = Role.VOID + BOLD, Role.BRIGHT
    else:
        for column, arrow in ((left - 1, "►"), (right + 1, "◄")):
            cells.write(column, (top + bottom) // 2, arrow, Role.BRIGHT + BOLD, Role.VOID)
