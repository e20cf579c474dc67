"""The main picture of a user's trace: a board, or a map with layers over it."""

from collections.abc import Iterator

from solvers.debugger.trace.say import description_of
from solvers.debugger.trace.state import GridEvent, StepState
from solvers.steps.step import Step
from tui.draw.camera import Camera, Size, blend
from tui.draw.layers import Label, Layer
from tui.draw.legend import Legend
from tui.draw.motion import phase
from tui.draw.roles import Role
from tui.draw.sight import Sight
from tui.scenes.program import board, composed, transformations
from tui.scenes.program.keys import keys_of
from tui.scenes.program.stage import camera_over, stage_at
from tui.scenes.scene import Moment


def _animated(step: Step[StepState]) -> GridEvent | None:
    """Return the turn, fold or crop that this step's picture is of, if any."""
    return step.state.transformation if step.state.composition.is_alone else None


def camera_on(step: Step[StepState], size: Size) -> Camera:
    """Return the camera at rest. At the last step it stands back, to show all that was done."""
    stage, is_last = stage_at(step), step.kind == "done"
    if stage is None:
        return Camera(0, 0, 1)
    if (event := _animated(step)) and transformations.is_marked(event):
        return transformations.camera_on(event.grid, size)
    if stage.board is None:
        return camera_over(stage, size, is_last=is_last or stage.composition.is_alone)
    plan = board.plan_of(stage.board)
    focus = stage.action or next(reversed(plan.slots), None)
    return board.camera_on(plan, None if is_last else focus, size)


def camera_during(moment: Moment[StepState], size: Size) -> Camera:
    stage, before, end = (
        stage_at(moment.step),
        stage_at(moment.before),
        camera_on(moment.step, size),
    )
    if event := _animated(moment.step):
        return transformations.camera_during(event, end, moment.t, size)
    if stage and before and before.composition.layers[0].name == stage.composition.layers[0].name:
        return blend(camera_on(moment.before, size), end, phase(moment.t))
    return end


def layers(moment: Moment[StepState], sight: Sight) -> Iterator[Layer]:
    stage = stage_at(moment.step)
    if stage is None:
        return iter([Label(0, 0, "No grid yet", Role.DIM)])
    if stage.board:
        touch = stage.composition.touch
        return board.layers(board.plan_of(stage.board), touch.at if touch else None, sight)
    result, event = composed.layers(moment, stage, sight), _animated(moment.step)
    return transformations.layers(event, moment.t, result, sight) if event else result


def caption(step: Step[StepState]) -> str:
    """Return the name and the size of a grid that is alone, and so needs no legend."""
    event = step.state.grid_event
    if event and step.state.composition.is_alone:
        return " · ".join(filter(None, [event.name, description_of(event)]))
    return ""


def legend(step: Step[StepState]) -> Legend:
    stage = stage_at(step)
    return tuple(keys_of(stage)) if stage and not stage.composition.is_alone else ()


def numbers_at(step: Step[StepState]) -> int | None:
    """Return the scale at which the cells' numbers can be read, if they have any."""
    stage = stage_at(step)
    return stage.legible if stage and stage.legible > 2 else None
