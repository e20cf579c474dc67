"""The main picture: a program's state as a map or a board, or else one grid alone."""

from collections.abc import Iterator
from typing import Any

from solvers.steps.step import Step
from tui.draw.camera import Camera, Size, blend
from tui.draw.layers import Layer
from tui.draw.legend import Legend
from tui.draw.motion import phase
from tui.draw.sight import Sight
from tui.scenes.program import board, composed, single
from tui.scenes.program.keys import keys_of
from tui.scenes.program.stage import camera_over, stage_at
from tui.scenes.scene import Moment


def camera_on(step: Step[Any], size: Size) -> Camera:
    """The last step stands back, to show all that was done."""
    stage, is_last = stage_at(step), step.kind == "done"
    if stage is None:
        return single.camera_on(step, size)
    if stage.board is None:
        return camera_over(stage, size, is_last=is_last)
    plan = board.plan_of(stage.board)
    focus = stage.action or next(reversed(plan.slots), None)
    return board.camera_on(plan, None if is_last else focus, size)


def camera_during(moment: Moment[Any], size: Size) -> Camera:
    stage, before = stage_at(moment.step), stage_at(moment.before)
    if stage is None:
        return single.camera_during(moment, size)
    end = camera_on(moment.step, size)
    if before is None or before.composition.layers[0].name != stage.composition.layers[0].name:
        return end
    return blend(camera_on(moment.before, size), end, phase(moment.t))


def layers(moment: Moment[Any], sight: Sight) -> Iterator[Layer]:
    stage = stage_at(moment.step)
    if stage is None:
        return single.layers(moment, sight)
    if stage.board is None:
        return composed.layers(moment, stage, sight)
    touch = stage.composition.touch
    return board.layers(board.plan_of(stage.board), touch.at if touch else None, sight)


def caption(step: Step[Any]) -> str:
    return "" if stage_at(step) else single.caption(step)


def legend(step: Step[Any]) -> Legend:
    return tuple(keys_of(stage)) if (stage := stage_at(step)) else ()


def numbers_at(step: Step[Any]) -> int | None:
    stage = stage_at(step)
    return stage.legible if stage and stage.legible > 2 else None
