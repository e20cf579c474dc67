"""The user's zoom and pan, applied on top of the scene's own camera."""

from math import ceil, floor, log2
from typing import Any, NamedTuple

from solvers.grids.arrays import Cell
from solvers.steps.step import Step
from tui.draw.camera import Camera, Size, fit
from tui.draw.motion import mix, phase
from tui.scenes.scene import AnyScene, Moment

_CHARACTER_SCALE = 2  # pixels per cell, from which a cell has room for a character

Point = tuple[float, float]


class Zoom(NamedTuple):
    """The user's changes to the scene's camera. A field that is None is left to the scene."""

    scale: float | None = None
    #: Whether cells are shown as characters, which is the closest zoom.
    characters: bool = False
    centre: Point | None = None

    def camera(
        self, scene: AnyScene, moment: Moment[Any], size: Size, cursor: Cell | None
    ) -> Camera:
        """Return the scene's camera with these changes."""
        own = scene.camera(moment, size)
        lattice = scene.inspector.lattice(moment.step)
        if lattice is None or self == Zoom():
            return own
        scale = self.scale or own.scale
        if self.centre:
            x, y = self.centre
        elif cursor:
            x, y = lattice.box_of(cursor).centre
        else:
            x, y = _moving_focus(scene, moment)
        box, (width, height) = lattice.box.grown(6 / scale), scene.room(moment.step, size)
        x = _keep_within(x, box.centre[0], box.width - width / scale)
        y = _keep_within(y, box.centre[1], box.height - height / scale)
        return Camera(x, y, scale, self.characters).lowered(size[1] - height)

    def zoomed(
        self, direction: int, camera: Camera, scene: AnyScene, step: Step[Any], size: Size
    ) -> "Zoom":
        """Return the next zoom in or out: the whole picture, powers of two, and then characters."""
        lattice = scene.inspector.lattice(step)
        if lattice is None:
            return self
        if direction > 0:
            closer = 2.0 ** (floor(log2(camera.scale) + 0.2) + 1)
            if most := scene.numbers_at(step):
                return self._replace(scale=max(min(closer, most), camera.scale), characters=False)
            if camera.scale >= _CHARACTER_SCALE:
                return self._replace(scale=camera.scale // 2 * 2, characters=True)
            return self._replace(scale=closer)
        if self.characters:
            return self._replace(characters=False)
        size = scene.room(step, size)
        whole = min(fit(lattice.box.grown(1), size).scale, scene.camera_on(step, size).scale)
        return self._replace(scale=max(2.0 ** (ceil(log2(camera.scale)) - 1), whole))


def _keep_within(centre: float, middle: float, overflow: float) -> float:
    """Limit a centre on one axis, so that the view stops at the picture's edges."""
    slack = max(overflow, 0) / 2
    return min(max(centre, middle - slack), middle + slack)


def _moving_focus(scene: AnyScene, moment: Moment[Any]) -> Point:
    """Return where the action is, gliding there early in the step's animation."""
    end = _focus(scene, moment.step)
    assert end
    start, t = _focus(scene, moment.before) or end, phase(moment.t, 0, 0.3)
    return mix(start[0], end[0], t), mix(start[1], end[1], t)


def _focus(scene: AnyScene, step: Step[Any]) -> Point | None:
    lattice = scene.inspector.lattice(step)
    return lattice.box_of(scene.inspector.focus(step)).centre if lattice else None
