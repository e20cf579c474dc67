"""The main picture, with the inspector's cursor, and as characters when zoomed right in."""

import numpy as np

from tui.drawing.camera import Size
from tui.drawing.cells import BOLD, Cells
from tui.drawing.glyphs import rasterise, size_of
from tui.drawing.roles import IS_INK, PAPER_OF, Role
from tui.drawing.surface import Surface
from tui.render.view import View
from tui.scenes.lattice import Lattice
from tui.scenes.scene import still


def surface_of(view: View, size: Size, density: int | None = None) -> Surface:
    """An empty surface, seen through the view's camera."""
    camera = view.camera or view.zoom.camera(view.scene, view.moment, size, view.cursor)
    braille = view.scene.dotted and view.palette.braille and camera.scale < 1
    return Surface(size, camera, density or 1 + braille)


def draw_picture(cells: Cells, view: View) -> None:
    surface = surface_of(view, size_of(cells))
    view.scene.draw(surface, still(view.step) if surface.camera.characters else view.moment)
    finish_picture(cells, view, surface)


def finish_picture(cells: Cells, view: View, surface: Surface) -> None:
    """Turn a drawn surface into characters, and add the cursor."""
    characters = surface.camera.characters
    if characters:
        surface.labels.clear()
    rasterise(surface, cells, view.palette)
    if lattice := view.scene.inspector.lattice(view.step):
        if characters:
            _characters(cells, view, surface, lattice)
        if view.cursor:
            _cursor(cells, surface, *lattice.box_of(view.cursor).centre)


def _characters(cells: Cells, view: View, surface: Surface, lattice: Lattice) -> None:
    """Each cell as its own character, under rulers that number the rows and columns."""
    seen, scale = surface.seen, int(surface.scale)
    (top, left) = lattice.cell_at(seen.left, seen.top)
    (bottom, right) = lattice.cell_at(seen.left + seen.width, seen.top + seen.height)
    rows, cols = np.arange(top, bottom + 1), np.arange(left, right + 1)
    ys = np.array([(lattice.rows.place(int(row)) * scale - surface.top) // 2 for row in rows])
    xs = np.array([lattice.cols.place(int(col)) * scale - surface.left for col in cols])
    whole_y = (ys >= 0) & (ys + scale // 2 <= cells.height)
    whole_x = (xs >= 0) & (xs + scale <= cells.width)
    rows, ys, cols, xs = rows[whole_y], ys[whole_y], cols[whole_x], xs[whole_x]
    if not len(rows) or not len(cols):
        return
    glyphs = view.scene.inspector.glyphs(view.step, rows, cols)
    roles = surface.pixels[np.ix_(2 * ys, xs)]
    for down in range(scale // 2):
        for across in range(scale):
            window = np.ix_(ys + down, xs + across)
            cells.chars[window], cells.papers[window] = ord(" "), PAPER_OF[roles]
    ys, xs = ys + (scale - 2) // 4, xs + (scale - 1) // 2
    lit = IS_INK[roles] & (glyphs != ord("."))
    cells.chars[np.ix_(ys, xs)] = glyphs
    inks = np.where(roles == Role.WATER, Role.INK, roles) + BOLD
    cells.inks[np.ix_(ys, xs)] = np.where(lit, inks, Role.DIM)

    if right < lattice.cols.last or not whole_x[-1]:  # part of a cell has no room for a character
        cells.part(xs[-1] + scale, 0, cells.width, cells.height).fill(Role.VOID)

    wide = max(len(str(rows[0])), len(str(rows[-1]))) + 1
    margin, above = max(int(xs[0]) - scale // 2 - wide, 0), max(int(ys[0]) - 1 - scale // 4, 0)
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


def _cursor(cells: Cells, surface: Surface, x: float, y: float) -> None:
    """Arrows that point at the cell and leave it uncovered; a character is simply inverted."""
    inset = 0.5 - min(0.4, 0.4 / surface.scale)
    left, top = surface.character_at(x - inset, y - inset)
    right, bottom = surface.character_at(x + inset, y + inset)
    if surface.camera.characters:
        cell = cells.part(left, top, right - left + 1, bottom - top + 1)
        cell.inks[:], cell.papers[:] = Role.VOID + BOLD, Role.BRIGHT
    else:
        for column, arrow in ((left - 1, "►"), (right + 1, "◄")):
            cells.write(column, (top + bottom) // 2, arrow, Role.BRIGHT + BOLD, Role.VOID)
