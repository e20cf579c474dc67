"""Writing a view as a PNG, and a film as a GIF."""

from collections.abc import Callable
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image, ImageDraw, PngImagePlugin

from solvers.grids.arrays import Ints
from solvers.grids.points import swapped
from tui.draw import MADE_BY
from tui.draw.palette import Palette
from tui.draw.roles import Role, Roles
from tui.export.film import CLOSING, ByteBudget, Film
from tui.export.image_layout import image_of
from tui.export.role_image import COLUMN_PIXELS, colours_of
from tui.viewer.render.view import View

_UNCHANGED = 255  # the transparent colour, for pixels that the previous frame already has
_OVERSAMPLING = 3


def _image(pixels: Roles, palette: Palette) -> Image.Image:
    image = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes())
    image.putpalette(colours_of(palette))
    return image


def write_png(file: BinaryIO, view: View, size: tuple[int, int]) -> None:
    dots = view.scene.inspector.dots
    is_final_sheet = "picture" in view.step.fields and not view.recording.versus
    if is_final_sheet and dots and len(dots(view.step)):
        image = _plot(
            dots(view.step), view.palette, size[0] * COLUMN_PIXELS, size[1] * 2 * COLUMN_PIXELS
        )
    else:
        image = _image(image_of(view, size), view.palette)
    info = PngImagePlugin.PngInfo()
    info.add_text("Software", MADE_BY)
    image.save(file, "PNG", optimize=True, pnginfo=info)


def _plot(dots: Ints, palette: Palette, widest: int, tallest: int) -> Image.Image:
    """Return round dots on a plain background, drawn large and reduced for smooth edges."""
    places = swapped(dots - dots.min(axis=0)).astype(float)
    cells = places.max(axis=0) + 1
    margin = max(2, cells.max() / 30)
    pitch = min((widest, tallest) / (cells + 2 * margin)) * _OVERSAMPLING
    extent = np.ceil((cells + 2 * margin) * pitch / _OVERSAMPLING)
    width, height = np.maximum(extent, 8).astype(int).tolist()
    image = Image.new(
        "RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), palette.rgb(Role.VOID)
    )
    pen, radius = ImageDraw.Draw(image), max(0.44 * pitch, _OVERSAMPLING)
    for x, y in ((places + margin + 0.5) * pitch).tolist():
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), palette.rgb(Role.LIT))
    return image.reduce(_OVERSAMPLING)


def write_gif(
    file: BinaryIO, film: Film, size: tuple[int, int], progress: Callable[[int], None]
) -> None:
    """Write frame by frame, since Pillow's own writer would hold them all in memory."""
    budget = ByteBudget(film)
    shown: Roles | None = None
    # The start time, pixels and offset of the latest frame, held until its duration is known.
    pending: tuple[float, Image.Image, tuple[int, int]] | None = None

    def flush(until: float) -> None:
        assert pending
        since, patch, offset = pending
        duration = min(max(round(until * 100) - round(since * 100), 2), 60_000) * 10
        transparency = {"transparency": _UNCHANGED} if since else {}
        options = {"duration": duration, "disposal": 1} | transparency
        budget.spent += file.write(b"".join(GifImagePlugin.getdata(patch, offset, **options)))

    for time, view in film.frames():
        progress(int(time))
        if not budget.allows(time, view):
            continue
        pixels = image_of(view, size)
        if shown is None:
            pending = time, _image(pixels, film.palette), (0, 0)
            info = {"loop": 0, "optimize": False, "comment": MADE_BY}
            header = GifImagePlugin.getheader(pending[1], info=info)[0]
            file.writelines(header)
        elif (changed := pixels != shown).any():
            flush(time)
            rows, cols = (np.flatnonzero(changed.any(axis=axis)) for axis in (1, 0))
            window = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
            patch = np.where(changed[window], pixels[window], np.uint8(_UNCHANGED))
            pending = time, _image(patch, film.palette), (int(cols[0]), int(rows[0]))
        shown = pixels
    flush(time + CLOSING)
    file.write(b";")
