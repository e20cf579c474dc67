"""The main picture of a user's trace: a board, or a map with layers over it."""

from collections.abc import Iterator, Mapping

from solvers.debugger.trace.say import description_of
from solvers.debugger.trace.state import Arrangement, GridEvent, StepState
from solvers.steps.step import Step
from tui.draw.camera import Box, Camera, Size, blend, fit
from tui.draw.layers import Label, Layer
from tui.draw.legend import Legend, LegendEntry
from tui.draw.motion import phase
from tui.draw.roles import Role
from tui.draw.sight import Sight
from tui.scenes.marks import TAG_MEANING
from tui.scenes.program import beside, board, composed, transformations
from tui.scenes.program.keys import keys_of
from tui.scenes.program.stage import Stage, camera_over, stage_at
from tui.scenes.scene import Moment


def _animated(step: Step[StepState]) -> GridEvent | None:
    """Return the turn, fold or crop that this step's bottom layer has just had, if any."""
    event, picture = step.state.transformation, step.state.composition
    is_bottom = event and picture.layers and picture.layers[0].name == event.name
    is_frame = step.state.frame >= 0 and step.state.arrangement == Arrangement()
    return event if picture.is_alone or (is_bottom and is_frame) else None


def _main_box(stage: Stage) -> Box:
    return board.plan_of(stage.board).lattice.box if stage.board else stage.sheet


def camera_on(step: Step[StepState], size: Size) -> Camera:
    """Return the camera at rest. At the last step it stands back, to show all that was done."""
    stage, is_last = stage_at(step), step.kind == "done"
    if stage is None:
        return Camera(0, 0, 1)
    if whole := beside.whole_box(stage.composition, _main_box(stage)):
        return fit(whole.grown(1), size, most=4)
    if (
        stage.composition.is_alone
        and (event := _animated(step))
        and transformations.is_marked(event)
    ):
        return transformations.camera_on(event.grid, size)
    if stage.board is None:
        return camera_over(stage, size, is_last=is_last or stage.composition.is_alone)
    plan = board.plan_of(stage.board)
    focus = stage.action or next(reversed(plan.slots), None)
    return board.camera_on(plan, None if is_last else focus, size, bool(stage.composition.marks))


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
        yield Label(0, 0, "Nothing to draw at this step", Role.DIM)
        return
    yield from beside.layers(stage.composition, _main_box(stage), sight)
    if stage.board:
        lit = stage.composition.written or next((marker.at for marker in stage.markers), None)
        plan = board.plan_of(stage.board)
        yield from board.layers(plan, lit, sight)
        yield from board.marked_edges(plan, stage.composition.marks, sight)
        return
    result, event = composed.layers(moment, stage, sight), _animated(moment.step)
    is_moving = event and (moment.t < 1 or stage.composition.is_alone)
    yield from (
        transformations.layers(event, moment.t, result, sight) if event and is_moving else result
    )


def legend(step: Step[StepState]) -> Legend:
    """Return why any part of the view is not drawn, and a key. A lone grid has only its size."""
    stage, event = stage_at(step), step.state.grid_event
    entries = [LegendEntry(((problem, Role.FAULT),)) for problem in step.state.composition.problems]
    if stage and event and stage.composition.is_alone:
        title = " · ".join(filter(None, [event.name, description_of(event)]))
        return (*entries, LegendEntry(((title, Role.DIM),)))
    return (*entries, *(keys_of(stage) if stage else ()))


def signs(step: Step[StepState]) -> Mapping[str, str]:
    """Return what the tags mean, if the step is a turn that is drawn with them."""
    event = _animated(step) if step.state.composition.is_alone else None
    return TAG_MEANING if event and transformations.is_marked(event) else {}


def numbers_at(step: Step[StepState]) -> int | None:
    """Return the scale at which the cells' numbers can be read, if they have any."""
    stage = stage_at(step)
    return stage.legible if stage and stage.legible > 2 else None
