"""What the page draws for a step: a still, and the key pictures on the way to it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from solvers.steps.step import Step
from tui.draw.camera import Camera, Size, blend
from tui.draw.layers import Layer
from tui.draw.legend import Legend, Swatch
from tui.draw.motion import phase
from tui.draw.sight import Sight
from tui.export.page.store import Store, Table, rounded
from tui.scenes.scene import AnyScene, Moment, still
from tui.viewer.control.pacing import seconds_of

Shot = tuple[int, int]  # the numbers of a picture and of its camera

DENSITY = 6  # about the pixels across a column of text on a phone
_FINER = (DENSITY, 4 * DENSITY)  # scenes round a scale down and also cap it, so both are tried
_MOST_KEYS, _SLOW = 14, 0.5  # a step that is quicker than this only glides from the last
# In layers: what the keys of one kind of step may cost if it lasts a second, and any picture does.
_KEY_WORK, _OVERHEAD = 19_000, 30


class Shots:
    """Draws on a screen of `size`, which the page scales."""

    def __init__(self, scene: AnyScene, size: Size) -> None:
        self.scene, self.size = scene, size
        self.store, self.cameras, self.legends = Store(), Table(), Table()
        self._cost = _OVERHEAD  # of the latest picture
        self._cameras: list[tuple[Step[Any], Camera]] = []
        self._camera_row = lru_cache(64)(self._camera_row_of)

    def camera_on(self, step: Step[Any]) -> Camera:
        for known, camera in self._cameras:
            if known is step:
                return camera
        camera = self.scene.camera_on(step, self.size)
        if camera.scale == 1:  # a terminal has no smaller cell, so it may be showing only a part
            camera = max((self._finer(step, by) for by in _FINER), key=lambda it: it.scale)
        self._cameras = [(step, camera), *self._cameras[:3]]
        return camera

    def _finer(self, step: Step[Any], by: int) -> Camera:
        """The scene's camera if the screen had so many times the pixels."""
        camera = self.scene.camera_on(step, (by * (self.size[0] - 2), by * (self.size[1] - 2)))
        return camera._replace(scale=camera.scale / by)

    def still(self, step: Step[Any], camera: Camera, marks: Sequence[Layer] = ()) -> Shot:
        return self._shot(still(step), camera, marks)

    def keys(self, step: Step[Any], before: Step[Any], end: Camera, alike: int) -> list[int]:
        """Shots at even times from 0, end to end. The more steps are `alike`, the fewer."""
        scene = self.scene
        if (seconds := seconds_of(step, scene.seconds)) < _SLOW:
            return []
        count = min(max(int(_KEY_WORK * seconds**2 / alike / self._cost), 1), _MOST_KEYS)
        travel = scene.travel.get(step.kind, (0, 1) if scene.camera_during else None)
        numbers: list[int] = []
        for t in (n / count for n in range(count)):
            camera = blend(self.camera_on(before), end, phase(t, *travel)) if travel else end
            numbers += self._shot(Moment(step, before, t), camera)
        return numbers

    def legend(self, step: Step[Any]) -> int:
        """The number of its caption and keys. A swatch is a list of roles."""
        return self.legends[self.scene.caption(step), _keys(self.scene.legend(step))]

    def _shot(self, moment: Moment[Any], camera: Camera, marks: Sequence[Layer] = ()) -> Shot:
        layers = (*self.scene.layers(moment, sight_of(camera)), *marks)
        self._cost = len(layers) + _OVERHEAD
        return self.store.add(layers), self._camera_row(camera)

    def _camera_row_of(self, camera: Camera) -> int:
        return self.cameras[(*rounded(camera.x, camera.y), float(f"{camera.scale:.5g}"))]


def sight_of(camera: Camera) -> Sight:
    """All of the picture, since the reader may look anywhere."""
    return Sight(camera.scale, DENSITY)


def _keys(legend: Legend) -> tuple[Any, ...]:
    return tuple(
        tuple((part.roles, 0) if isinstance(part, Swatch) else part for part in key.parts)
        for key in legend
    )
