"""The user's zoom and pan, laid over the scene's own camera."""

from math import ceil, floor, log2
from typing import Any, NamedTuple

from solvers.grids.arrays import Cell
from solvers.steps.step import Step
from tui.draw.camera import Camera, Size, fit
from tui.draw.motion import mix, phase
from tui.scenes.scene import AnyScene, Moment

_CHARACTERS = 2  # pixels to a cell from which it has room for a character


class Zoom(NamedTuple):
    """Whatever is None follows the action."""

    scale: float | None = None
    characters: bool = False
    centre: tuple[float, float] | None = None

    def camera(
        self, scene: AnyScene, moment: Moment[Any], size: Size, cursor: Cell | None
    ) -> Camera:
        own = scene.camera(moment, size)
        lattice = scene.inspector.lattice(moment.step)
        if lattice is None or self == Zoom():
            return own
        scale = self.scale or own.scale
        centre = self.centre
        if centre is None:
            end = lattice.box_of(cursor).centre if cursor else _focus(scene, moment.step)
            start = None if cursor else _focus(scene, moment.before)
            assert end
            start, t = start or end, phase(moment.t, 0, 0.3)
            centre = mix(start[0], end[0], t), mix(start[1], end[1], t)
        box, bounded = lattice.box.grown(6 / scale), []
        room = scene.room(moment.step, size)
        for axis in (0, 1):  # never look past the picture's edge
            slack = max(box[axis + 2] - room[axis] / scale, 0) / 2
            middle = box.centre[axis]
            bounded.append(min(max(centre[axis], middle - slack), middle + slack))
        return Camera(bounded[0], bounded[1], scale, self.characters).lowered(size[1] - room[1])

    def zoomed(
        self, way: int, camera: Camera, scene: AnyScene, step: Step[Any], size: Size
    ) -> "Zoom":
        """One notch in or out: the whole picture, powers of two, and last the characters."""
        lattice = scene.inspector.lattice(step)
        if lattice is None:
            return self
        if way > 0 and (most := scene.numbers_at(step)):
            closer = min(2.0 ** (floor(log2(camera.scale) + 0.2) + 1), most)
            return self._replace(scale=max(closer, camera.scale), characters=False)
        if way > 0 and camera.scale >= _CHARACTERS:
            return self._replace(scale=camera.scale // 2 * 2, characters=True)
        if way > 0:
            return self._replace(scale=2.0 ** (floor(log2(camera.scale) + 0.2) + 1))
        if self.characters:
            return self._replace(characters=False)
        size = scene.room(step, size)
        whole = min(fit(lattice.box.grown(1), size).scale, scene.camera_on(step, size).scale)
        return self._replace(scale=max(2.0 ** (ceil(log2(camera.scale)) - 1), whole))


def _focus(scene: AnyScene, step: Step[Any]) -> tuple[float, float] | None:
    lattice = scene.inspector.lattice(step)
    return lattice.box_of(scene.inspector.focus(step)).centre if lattice else None
