"""The sentences and fields of a user's grids."""

import re
from functools import cache
from typing import Any

from solvers.debugger.history.history import Frame
from solvers.debugger.trace.state import GridEvent, StepState
from solvers.debugger.views import layers
from solvers.grids.orientation import PHRASE, SIDE_NAMES, Orientation
from solvers.steps.step import Step
from solvers.words import clipped, listed, plural


def quoted(name: str) -> str:
    return "the top level" if name == "<module>" else f"`{clipped(name, 40)}`"


@cache
def variable_in(label: str) -> str:
    """Return the `a` of `a.b[2]`."""
    return re.split(r"[.\[]", label)[0]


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
        given = f", which is the input's {change.crease}, transposed" if change.crease else ""
        return "folded", f" along {listed(change.fits, 3, 'or')}{given}"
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
    if text.lower() in caption.lower():  # as in a saved trace
        return clipped(caption, 200)
    return f"{clipped(caption, 200)} ({text})" if caption else f"{text[0].upper()}{text[1:]}."


def seating(slot: layers.Slot) -> str:
    tile = f"Tile {slot.tile.id}" if slot.tile.id else "A tile"
    text = f"{tile} lies at row {slot.row}, column {slot.col}"
    if slot.pose and slot.tile.id:
        text += f", {PHRASE[slot.pose].removeprefix('kept ')}"
    if slot.bad:
        text += f". It does not fit at its {listed(slot.bad)}"
    return f"{text}."


def summary_of(picture: layers.Composition) -> str:
    """Return a sentence for a state that has no caption: what lies over its map, and its values."""
    parts = [f"{name} = {text}" for name, text in picture.variables]
    for layer in picture.layers:
        match layer:
            case layers.MarkerLayer():
                parts.append("{} is at row {}, column {}".format(quoted(layer.name), *layer.at))
            case layers.CellsLayer():
                parts.append(f"{quoted(layer.name)} has {plural(len(layer.cells), 'cell')}")
            case layers.LineLayer():
                parts.append(f"{layer.name} = {layer.at}")
            case layers.BoardLayer():
                parts.append(f"{quoted(layer.name)} has {plural(len(layer.slots), 'tile')}")
    return clipped("; ".join([*parts, *picture.problems]) or "A new state", 200) + "."


def fields_of(event: GridEvent) -> dict[str, Any]:
    fields = {"name": event.name} | event.change.fields
    if event.pose:
        fields |= {"tile": event.pose.tile.id, "pose": event.pose.turn.value}
    return fields


def place_of(call: Frame | None) -> dict[str, Any]:
    return {"file": call.file, "line": call.line, "function": call.function} if call else {}


def cell_fields(step: Step[StepState]) -> dict[str, Any]:
    """Return the JSON of a step's grid; and of a frame's layers, if it has more than that."""
    event, is_frame = step.state.grid_event, step.state.frame >= 0
    fields = event.grid.fields if event and step.kind == "grid" else {}
    if is_frame and step.kind in ("grid", "place", "show"):
        picture = step.state.composition
        fields |= (
            {} if picture.is_alone else {"layers": [*map(layers.saved_fields, picture.layers)]}
        )
    return fields


def state_fields(state: StepState) -> dict[str, Any]:
    """Return the JSON of `--state`. Of two variables with one name, it has the innermost."""
    held = [pair for frame in state.frames[::-1] for pair in state.variables(frame).items()]
    texts = {name: state.text_of(value, name) for name, value in held}
    variables = {name: text for name, (text, _) in texts.items()}
    picture = state.composition
    fields = {
        "variables": variables | dict(picture.variables),
        "layers": list(map(layers.fields_of, picture.layers)),
        "show": picture.view,
    }
    notes = {name: note for name, (_, note) in texts.items() if note}
    marks = [
        {"tile": it.tile, "side": SIDE_NAMES[it.side], "mark": it.fault or "compared"}
        for it in picture.marks
    ]
    extras = {"problems": list(picture.problems), "notes": notes, "marks": marks}
    return fields | {key: it for key, it in extras.items() if it}
