"""The crease that a program is about to fold along, or the mirror line that it is trying."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from solvers.debugger.history.conditions.expressions import Undefined, evaluate
from solvers.debugger.history.history import Frame
from solvers.debugger.history.values import Value
from solvers.debugger.trace.picture.figures import Figure, Figures
from solvers.debugger.trace.picture.layers import LineLayer
from solvers.debugger.trace.picture.usage import names_in
from solvers.origami.model import Fold


def crease_in(figures: Figures, frames: Sequence[Frame], entry: int) -> LineLayer | None:
    """Return the crease that the innermost variables name, if it is one of the input's."""
    folds = figures.history.log.puzzle_input.creases
    for frame in frames:
        coordinates = figures.usage.functions[frame.file, frame.function].coordinates
        held = [pair for pair in figures.variables([frame], entry) if pair[0] not in coordinates]
        held.sort(key=lambda pair: -figures.history.bound_at(frame.number, pair[0], entry))
        words = {name: _words_of(value) for name, value in held}
        axes = next(({*told} & {"x", "y"} for told in words.values() if {*told} & {"x", "y"}), None)
        for name, told in words.items():
            named: list[Fold] = [fold for fold in folds if str(fold.at) in told]
            found = {(f.axis, f.at) for f in named if not axes or f.axis in axes}
            if len(found) == 1:
                return LineLayer(name, *found.pop(), is_crease=True)
    return None


def _words_of(value: Value) -> list[str]:
    parts = value.items() if value.is_sequence and value.size == 2 else [value]
    texts = [str(part.atom) for part in parts if type(part.atom) in (int, str)]
    return [word for text in texts if len(text) < 30 for word in text.replace("=", " ").split()]


def mirror_in(figures: Figures, frame: Frame, entry: int, pattern: Figure) -> LineLayer | None:
    """Return where two slices of the pattern meet, or midway between two rows that are compared."""
    history = figures.history
    variables = history.variables(frame, entry)

    def worked_out(node: ast.expr) -> Any:
        # Arrival far out from the line the two sides are read makes no difference to where it is.
        return evaluate(node, lambda name: variables.get(name) or history.value(0, entry))

    function = figures.usage.functions[frame.file, frame.function]
    for loop in function.nodes:
        if not isinstance(loop, ast.For) or not isinstance(loop.target, ast.Name):
            continue
        if not loop.lineno <= frame.line <= (loop.end_lineno or 0):
            continue
        for whole, before, after, gap in _halves(loop):
            if loop.target.id not in names_in(before) or loop.target.id not in variables:
                continue
            with suppress(Undefined, TypeError):
                at, is_odd = divmod(worked_out(before) + worked_out(after) + gap, 2)
                axis = _axis_of(figures, whole, variables, pattern)
                if axis and not is_odd and 0 < at < pattern.shape[axis == "x"]:
                    return LineLayer(loop.target.id, axis, at, is_crease=False)
    return None


def _halves(loop: ast.For) -> Iterator[tuple[ast.expr, ast.expr, ast.expr, int]]:
    """Yield what is cut or indexed twice; both indices; and what their sum lacks of
    twice the line.
    """
    reads = [node for node in ast.walk(loop) if isinstance(node, ast.Subscript)]
    for one, other in combinations(reads, 2):
        if ast.dump(one.value) != ast.dump(other.value):
            continue
        for first, second in ((one.slice, other.slice), (other.slice, one.slice)):
            match first, second:
                case ast.Slice(_, ast.expr() as end, None), ast.Slice(ast.expr() as start, _, None):
                    if ast.dump(end) == ast.dump(start):
                        yield one.value, end, start, 0
                case ast.BinOp(op=ast.Sub()), ast.BinOp(op=ast.Add()):
                    yield one.value, first, second, 1


def _axis_of(
    figures: Figures, whole: ast.expr, variables: dict[str, Value], pattern: Figure
) -> str | None:
    """Return "y" if the pattern itself is sliced, and "x" if one of its rows is."""
    name = whole.value if isinstance(whole, ast.Subscript) else whole
    value = variables.get(name.id) if isinstance(name, ast.Name) else None
    figure = value and figures.of("", value)
    if figure and figure.grid.is_like(pattern.grid):
        return "y" if name is whole else "x"
    rows = pattern.grid.fields.get("grid", ())
    return "x" if value and value.atom in rows else None
