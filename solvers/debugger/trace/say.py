"""The sentences and fields of a user's grids."""

from typing import Any

from solvers.debugger.history.history import Frame
from solvers.debugger.trace import layers
from solvers.debugger.trace.state import Shown, Situation
from solvers.grids.orientation import PHRASE, Orientation
from solvers.words import clipped, listed, plural


def quoted(name: str) -> str:
    return "the top level" if name == "<module>" else f"`{clipped(name, 40)}`"


def subject_of(shown: Shown) -> str:
    return f"tile {shown.pose.tile.id}" if shown.pose else quoted(shown.name or "the grid")


def _object_of(shown: Shown, source: Shown) -> str:
    return subject_of(source) if source.pose or not shown.source_name else quoted(shown.source_name)


def description_of(shown: Shown) -> str:
    if shown.pose is None:
        return str(shown.grid)
    return f"tile {shown.pose.tile.id}, {PHRASE[shown.pose.turn].removeprefix('kept ')}"


def _deed(shown: Shown) -> tuple[str, str]:
    """The change as a verb and what follows its object: "turned", " clockwise"."""
    change, (height, width) = shown.change, shown.grid.shape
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


def sentence_of(shown: Shown) -> str:
    source, change, name = shown.source, shown.change, quoted(shown.name)
    if source is None:
        return f"{name} is {description_of(shown)}."
    if change.kind == "cells":
        if not change.cells:
            what = description_of(shown) if shown.pose else f"a grid, {description_of(shown)}"
            return f"{name} now holds {what}, as seen at step {source.step}."
        cells = plural(change.cells, "cell")
        if source.name == shown.name:
            return f"{cells} of {name} changed since step {source.step}."
        return f"{name} differs in {cells} from {subject_of(source)}, of step {source.step}."
    verb, rest = _deed(shown)
    if not source.step:
        return f"{name} is the input's sheet, {verb}{rest}."
    if not shown.author:
        return f"{name} is {_object_of(shown, source)}, of step {source.step}, {verb}{rest}."
    who = quoted(shown.author).replace("the top", "The top")
    text = f"{who} {verb} {_object_of(shown, source)}{rest}."
    if shown.pose and source.pose and source.pose.turn is not Orientation.IDENTITY:
        text += f" From the input, it is now {PHRASE[shown.pose.turn]}."
    return text.replace("now kept as given", "back as given")


def frame_sentence(shown: Shown, caption: str) -> str:
    """A frame's caption, and how it differs from the frame before."""
    if shown.source is None:
        text = description_of(shown)
    elif shown.change.kind != "cells":
        text = "".join(_deed(shown))
    else:
        text = (
            f"{plural(shown.change.cells, 'cell')} changed" if shown.change.cells else "no change"
        )
    return f"{clipped(caption, 200)} ({text})" if caption else f"{text[0].upper()}{text[1:]}."


def fields_of(shown: Shown) -> dict[str, Any]:
    fields = {"name": shown.name} | shown.change.fields
    if shown.pose:
        fields |= {"tile": shown.pose.tile.id, "pose": shown.pose.turn.value}
    return fields


def place_of(call: Frame | None) -> dict[str, Any]:
    return {"file": call.file, "line": call.line, "function": call.function} if call else {}


def state_fields(state: Situation) -> dict[str, Any]:
    """Of two variables with one name, the innermost is given."""
    held = [pair for frame in state.frames[::-1] for pair in state.variables(frame).items()]
    variables = {name: value.text for name, value in held}
    return {"variables": variables, "layers": list(map(layers.fields_of, state.composition.layers))}
