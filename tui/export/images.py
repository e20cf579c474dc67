"""GIF and PNG."""

from collections.abc import Callable
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image, ImageDraw, PngImagePlugin

from solvers.grids.arrays import Ints
from solvers.grids.points import swapped
from tui.draw import MADE_BY
from tui.draw.palette import Palette
from tui.draw.roles import Role, Roles
from tui.export.film import CLOSING, Allowance, Film
from tui.export.image_layout import image_of
from tui.export.role_image import CELL, colours_of
from tui.viewer.render.view import View

_RATE = 20
_BYTES = 4_400_000
_UNCHANGED = 255
_SMOOTHING = 3


def _image(pixels: Roles, palette: Palette) -> Image.Image:
    image = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes())
    image.putpalette(colours_of(palette))
    return image


def write_png(file: BinaryIO, view: View, size: tuple[int, int]) -> None:
    dots = view.scene.inspector.dots
    if (
        dots
        and "picture" in view.step.fields
        and not view.recording.versus
        and len(dots(view.step))
    ):
        image = _plot(dots(view.step), view.palette, size[0] * CELL, size[1] * 2 * CELL)
    else:
        image = _image(image_of(view, size), view.palette)
    info = PngImagePlugin.PngInfo()
    info.add_text("Software", MADE_BY)
    image.save(file, "PNG", optimize=True, pnginfo=info)


def _plot(dots: Ints, palette: Palette, widest: int, tallest: int) -> Image.Image:
    """Round dots on a plain ground, drawn large and reduced so that their edges are smooth."""
    places = swapped(dots - dots.min(axis=0)).astype(float)
    cells = places.max(axis=0) + 1
    margin = max(2, cells.max() / 30)
    pitch = min((widest, tallest) / (cells + 2 * margin)) * _SMOOTHING
    extent = np.ceil((cells + 2 * margin) * pitch / _SMOOTHING)
    width, height = np.maximum(extent, 8).astype(int).tolist()
    image = Image.new("RGB", (width * _SMOOTHING, height * _SMOOTHING), palette.rgb(Role.VOID))
    pen, radius = ImageDraw.Draw(image), max(0.44 * pitch, _SMOOTHING)
    for x, y in ((places + margin + 0.5) * pitch).tolist():
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), palette.rgb(Role.LIT))
    return image.reduce(_SMOOTHING)


def write_gif(
    file: BinaryIO, film: Film, size: tuple[int, int], progress: Callable[[int], None]
) -> None:
    """Write frame by frame, since Pillow's own writer would hold them all in memory."""
    allowance = Allowance(_BYTES, film.seconds)
    shown: Roles | None = None
    # A frame whose end is not known.
    waiting: tuple[float, Image.Image, tuple[int, int]] | None = None

    def flush(until: float) -> None:
        assert waiting
        since, patch, offset = waiting
        duration = min(max(round(until * 100) - round(since * 100), 2), 60_000) * 10
        transparency = {"transparency": _UNCHANGED} if since else {}
        options = {"duration": duration, "disposal": 1} | transparency
        allowance.spent += file.write(b"".join(GifImagePlugin.getdata(patch, offset, **options)))

    for time, view in film.frames(_RATE):
        progress(int(time))
        if view.playing and not allowance.allows(time):
            continue
        pixels = image_of(view, size)
        if shown is None:
            waiting = time, _image(pixels, film.palette), (0, 0)
            info = {"loop": 0, "optimize": False, "comment": MADE_BY}
            header = GifImagePlugin.getheader(waiting[1], info=info)[0]
            file.writelines(header)
        elif (changed := pixels != shown).any():
            flush(time)
            rows, cols = (np.flatnonzero(changed.any(axis=axis)) for axis in (1, 0))
            window = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
            patch = np.where(changed[window], pixels[window], np.uint8(_UNCHANGED))
            waiting = time, _image(patch, film.palette), (int(cols[0]), int(rows[0]))
        shown = pixels
    flush(time + CLOSING)
    file.write(b";")
