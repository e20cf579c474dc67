"""The pictures that the page holds for a step: a still, and the keyframes that lead up to it."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from solvers.steps.step import Step
from tui.draw.camera import Camera, Size, blend
from tui.draw.layers import Layer
from tui.draw.legend import Swatch
from tui.draw.motion import phase
from tui.draw.sight import Sight
from tui.export.page.store import Numbering, PictureStore, rounded
from tui.scenes.scene import AnyScene, Moment, still
from tui.viewer.control.pacing import seconds_of

Keyframe = tuple[int, int]  # the numbers of a picture and of its camera

DENSITY = 6  # about how many pixels a column of text has on a phone
_DENSITIES = (DENSITY, 4 * DENSITY)  # scenes round a scale down and also cap it, so both are tried
_MOST_KEYFRAMES = 14
_SHORTEST_ANIMATION = 0.5  # seconds; a quicker step just glides from the still before it
_LAYER_BUDGET = 19_000  # for all the keyframes of one kind of step, if it lasts a second
_PICTURE_COST = 30  # what any picture costs beyond its layers, counted in layers


class KeyframeStore:
    """A scene's pictures, cameras and legends, drawn for a screen of `size` and numbered."""

    def __init__(self, scene: AnyScene, size: Size) -> None:
        self.scene, self.size = scene, size
        self.store, self.cameras, self.legends = PictureStore(), Numbering(), Numbering()
        self._latest_cost = _PICTURE_COST
        self._recent_cameras: list[tuple[Step[Any], Camera]] = []
        self._camera_number = lru_cache(64)(self._add_camera)

    def camera_on(self, step: Step[Any]) -> Camera:
        for known, camera in self._recent_cameras:
            if known is step:
                return camera
        camera = self.scene.camera_on(step, self.size)
        if camera.scale == 1:  # a terminal has no smaller cell, so it may be showing only a part
            finer = (self.scene.fine_camera_on(step, self.size, by, 2) for by in _DENSITIES)
            camera = max(finer, key=attrgetter("scale"))
        self._recent_cameras = [(step, camera), *self._recent_cameras[:3]]
        return camera

    def add_still(self, step: Step[Any], camera: Camera, marks: Sequence[Layer]) -> Keyframe:
        return self._add(still(step), camera, marks)

    def add_animation(
        self, step: Step[Any], before: Step[Any], end: Camera, steps_of_kind: int
    ) -> list[Keyframe]:
        """Return keyframes at even times from `before` on. A common kind of step gets fewer."""
        scene = self.scene
        if (seconds := seconds_of(step, scene.seconds)) < _SHORTEST_ANIMATION:
            return []
        affordable = int(_LAYER_BUDGET * seconds**2 / steps_of_kind / self._latest_cost)
        count = min(max(affordable, 1), _MOST_KEYFRAMES)
        travel = scene.travel.get(step.kind, (0, 1) if scene.camera_during else None)
        keyframes = []
        for t in (n / count for n in range(count)):
            camera = blend(self.camera_on(before), end, phase(t, *travel)) if travel else end
            keyframes.append(self._add(Moment(step, before, t), camera))
        return keyframes

    def add_legend(self, step: Step[Any]) -> int:
        """Return the number of the step's caption, legend and signs. A swatch is its roles."""
        entries = tuple(
            tuple((part.roles, 0) if isinstance(part, Swatch) else part for part in entry.parts)
            for entry in self.scene.legend(step)
        )
        return self.legends[self.scene.caption(step), entries, (*self.scene.signs(step).items(),)]

    def _add(self, moment: Moment[Any], camera: Camera, marks: Sequence[Layer] = ()) -> Keyframe:
        layers = (*self.scene.layers(moment, sight_of(camera)), *marks)
        self._latest_cost = len(layers) + _PICTURE_COST
        return self.store.add(layers), self._camera_number(camera)

    def _add_camera(self, camera: Camera) -> int:
        return self.cameras[(*rounded(camera.x, camera.y), float(f"{camera.scale:.5g}"))]


def sight_of(camera: Camera) -> Sight:
    """Return a display that crops nothing, since the reader may pan anywhere."""
    return Sight(camera.scale, DENSITY)
