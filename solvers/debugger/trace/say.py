"""The sentences and fields of a user's grids."""

from typing import Any

from solvers.debugger.history.history import Frame
from solvers.debugger.trace.picture import layers
from solvers.debugger.trace.state import GridEvent, StepState
from solvers.grids.orientation import PHRASE, Orientation
from solvers.words import clipped, listed, plural


def quoted(name: str) -> str:
    return "the top level" if name == "<module>" else f"`{clipped(name, 40)}`"


def subject_of(event: GridEvent) -> str:
    return f"tile {event.pose.tile.id}" if event.pose else quoted(event.name or "the grid")


def _object_of(event: GridEvent, source: GridEvent) -> str:
    return subject_of(source) if source.pose or not event.source_name else quoted(event.source_name)


def description_of(event: GridEvent) -> str:
    if event.pose is None:
        return str(event.grid)
    return f"tile {event.pose.tile.id}, {PHRASE[event.pose.turn].removeprefix('kept ')}"


def _change_phrase(event: GridEvent) -> tuple[str, str]:
    """Return the change as a verb and what follows its object: "turned", " clockwise"."""
    change, (height, width) = event.change, event.grid.shape
    if change.kind == "fold":
        return "folded", f" along {listed(change.fits, 3, 'or')}"
    if change.kind == "crop":
        others = f", or {plural(len(change.fits) - 1, 'other place')}" * (len(change.fits) > 1)
        corner = "from row {}, column {}".format(*change.fits[0])
        return "cropped", f" to {width} wide and {height} high, {corner}{others}"
    verb, _, rest = PHRASE[change.fits[0]].replace("as given", "as it was").partition(" ")
    others = listed((PHRASE[turn] for turn in change.fits[1:]), 3, "or")
    alike = f", or {others}: by its symmetry these look alike" if others else ""
    return verb, f" {rest}".rstrip() + alike


def sentence_of(event: GridEvent) -> str:
    source, change, name = event.source, event.change, quoted(event.name)
    if source is None:
        return f"{name} is {description_of(event)}."
    if change.kind == "cells":
        if not change.cells:
            what = description_of(event) if event.pose else f"a grid, {description_of(event)}"
            return f"{name} now holds {what}, as seen at step {source.step_number}."
        cells = plural(change.cells, "cell")
        if source.name == event.name:
            return f"{cells} of {name} changed since step {source.step_number}."
        return f"{name} differs in {cells} from {subject_of(source)}, of step {source.step_number}."
    verb, rest = _change_phrase(event)
    if not source.step_number:
        return f"{name} is the input's sheet, {verb}{rest}."
    if not event.author:
        return f"{name} is {_object_of(event, source)}, of step {source.step_number}, {verb}{rest}."
    who = quoted(event.author).replace("the top", "The top")
    text = f"{who} {verb} {_object_of(event, source)}{rest}."
    if event.pose and source.pose and source.pose.turn is not Orientation.IDENTITY:
        text += f" From the input, it is now {PHRASE[event.pose.turn]}."
    return text.replace("now kept as given", "back as given")


def frame_sentence(event: GridEvent, caption: str) -> str:
    """Return a frame's caption, and how it differs from the frame before."""
    if event.source is None:
        text = description_of(event)
    elif event.change.kind != "cells":
        text = "".join(_change_phrase(event))
    else:
        text = (
            f"{plural(event.change.cells, 'cell')} changed" if event.change.cells else "no change"
        )
    return f"{clipped(caption, 200)} ({text})" if caption else f"{text[0].upper()}{text[1:]}."


def fields_of(event: GridEvent) -> dict[str, Any]:
    fields = {"name": event.name} | event.change.fields
    if event.pose:
        fields |= {"tile": event.pose.tile.id, "pose": event.pose.turn.value}
    return fields


def place_of(call: Frame | None) -> dict[str, Any]:
    return {"file": call.file, "line": call.line, "function": call.function} if call else {}


def state_fields(state: StepState) -> dict[str, Any]:
    """Return the JSON of `--state`. Of two variables with one name, it has the innermost."""
    held = [pair for frame in state.frames[::-1] for pair in state.variables(frame).items()]
    variables = {name: value.text for name, value in held}
    return {"variables": variables, "layers": list(map(layers.fields_of, state.composition.layers))}
