"""The frames in what any program printed: grids under their captions, or JSON lines."""

import json
from functools import partial
from typing import Any

from solvers import limits
from solvers.debugger.trace.frames import StateFrame
from solvers.debugger.views.layers import Composition, layer_from
from solvers.debugger.views.shapes import shape_of
from solvers.errors import InputError
from solvers.grids.grid import Grid
from solvers.grids.text import PrintedGrid, grids_in, plain
from solvers.masking import masked
from solvers.reading import decode


def frames_in(data: bytes, strict: bool = True) -> list[StateFrame]:
    """Return the frames. Damage is refused if `strict`, or else becomes a frame that says so."""
    lines = masked(plain(decode(data))).split("\n")
    objects = {n: line for n, line in enumerate(lines, 1) if line.lstrip().startswith('{"')}
    grids = grids_in("\n".join("" if n in objects else line for n, line in enumerate(lines, 1)))
    readers = [(n, partial(_from_json, line, n)) for n, line in objects.items()]
    readers += [(grid.line, partial(_from_text, grid, lines)) for grid in grids]

    frames: list[StateFrame] = []
    for number, read in sorted(readers, key=lambda pair: pair[0]):
        try:
            frame = read()
        except InputError as error:
            if strict:
                raise
            frame = StateFrame({}, gap=f"A frame is left out: {error}")
        if frame:
            frames.append(frame)
            limits.require(len(frames), limits.FRAMES, "frames", number)
    return frames


def first_grid_in(data: bytes) -> Grid:
    """Return the grid in a file that is meant to hold one, even if that is a single row."""
    for frame in frames_in(data):
        if type(grid := next(iter(frame.members.values()), None)) is Grid:
            return grid
    if len({*map(len, rows := decode(data).split())}) == 1:
        return Grid.of_rows(rows)
    raise InputError("no grid found: expected equally long rows")


def _from_text(printed: PrintedGrid, lines: list[str]) -> StateFrame | None:
    rows, width = printed.rows, len(printed.rows[0])
    limits.require(width * len(rows), limits.PICTURE_CELLS, "cells in one frame", printed.line)
    for number, row in enumerate(rows, printed.line):
        if len(row) != width:
            cause = f"ragged row: expected {width} cells, not {len(row)}"
            raise InputError(cause, number, lines[min(number, len(lines)) - 1])
    return StateFrame({"grid": Grid.of_rows(rows), "text": printed.caption})


def _from_json(text: str, number: int) -> StateFrame | None:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("damaged JSON: expected one object a line", number, text) from None
    is_saved = "step" in fields and ({"level", "kind"} <= fields.keys() or "layers" in fields)
    caption = str(fields.get("text") or "")
    if is_saved and fields.get("kind") == "chapter":
        return StateFrame({"chapter": str(fields.get("title"))})
    if is_saved and "layers" in fields:
        try:
            layers = tuple(map(layer_from, fields["layers"]))
        except (LookupError, TypeError, ValueError, OverflowError):
            raise InputError(
                "damaged JSON: expected the `layers` that flipstep wrote", number, text
            ) from None
        return StateFrame({}, picture=Composition(layers, caption=caption))
    members = {} if is_saved else dict(fields)
    if (grid := _grid_of(fields, number, text)) is not None:
        name = str(fields.get("name") or ("grid" if grid.cells is not None else "points"))
        others = {key: it for key, it in members.items() if key not in ("grid", "name", name)}
        if grid.cells is None:
            others.pop("points", None)
        members = {name: grid, **others}
    if not any(shape_of(member) for member in members.values()) and "chapter" not in members:
        return None
    return StateFrame(members | ({"text": caption} if caption else {}))


def _grid_of(fields: dict[str, Any], number: int, text: str) -> Grid | None:
    """Return the grid of a line's `grid`, or else of its `points`, which must be well formed."""
    rows, points = fields.get("grid"), fields.get("points")
    if points is not None:
        if not (isinstance(points, list) and all(map(_is_point, points))):
            raise InputError("expected `points` to be [x, y] pairs", number, text)
        limits.require(len(points), limits.DOTS, "points in one frame", number)
    if rows is None:
        others = (it for key, it in fields.items() if key not in ("points", "at"))
        if points is None or ("step" not in fields and any(map(shape_of, others))):
            return None  # the composer draws them as one layer of several
        return Grid.of_points((y, x) for x, y in points)
    if isinstance(rows, dict) or (isinstance(rows, str) and "\n" in rows):
        return None
    if not (isinstance(rows, list) and rows and all(_is_row(row, rows[0]) for row in rows)):
        cause = "expected `grid` to be equally long rows, of characters or of numbers"
        raise InputError(cause, number, text)
    limits.require(len(rows) * len(rows[0]), limits.PICTURE_CELLS, "cells in one frame", number)
    return Grid.of_rows(rows)


def _is_point(point: Any) -> bool:
    is_pair = isinstance(point, list) and len(point) == 2
    return is_pair and all(type(n) is int and abs(n) <= limits.COORDINATE for n in point)


def _is_row(row: Any, first: Any) -> bool:
    if not isinstance(row, str | list) or not 0 < len(row) == len(first):
        return False
    return isinstance(row, str) or all(
        len(cell) == 1 if isinstance(cell, str) else _is_number(cell) for cell in row
    )


def _is_number(cell: Any) -> bool:
    return cell is None or isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < 2**63)
