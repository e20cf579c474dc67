"""The frames in what any program printed: grids under their captions, or JSON lines."""

import json
from functools import partial
from typing import Any

from solvers import limits
from solvers.debugger.trace.frames import GridFrame
from solvers.errors import InputError
from solvers.grids.grid import Grid
from solvers.grids.text import PrintedGrid, grids_in, plain
from solvers.masking import masked
from solvers.reading import decode


def frames_in(data: bytes, strict: bool = True) -> list[GridFrame]:
    """Return the frames. Damage is refused if `strict`, or else becomes a frame that says so."""
    lines = masked(plain(decode(data))).split("\n")
    objects = {n: line for n, line in enumerate(lines, 1) if line.lstrip().startswith('{"')}
    grids = grids_in("\n".join("" if n in objects else line for n, line in enumerate(lines, 1)))
    readers = [(n, partial(_from_json, line, n)) for n, line in objects.items()]
    readers += [(grid.line, partial(_from_text, grid, lines)) for grid in grids]

    frames: list[GridFrame] = []
    for number, read in sorted(readers, key=lambda pair: pair[0]):
        try:
            frame = read()
        except InputError as error:
            if strict:
                raise
            frame = GridFrame(None, f"A frame is left out: {error}")
        if frame:
            frames.append(frame)
            limits.require(len(frames), limits.FRAMES, "frames", number)
    return frames


def first_grid_in(data: bytes) -> Grid:
    """Return the grid in a file that is meant to hold one, even if that is a single row."""
    if grid := next((frame.grid for frame in frames_in(data) if frame.grid), None):
        return grid
    if len({*map(len, rows := decode(data).split())}) == 1:
        return Grid.of_rows(rows)
    raise InputError("no grid found: expected equally long rows")


def _from_text(printed: PrintedGrid, lines: list[str]) -> GridFrame | None:
    rows, width = printed.rows, len(printed.rows[0])
    limits.require(width * len(rows), limits.PICTURE_CELLS, "cells in one frame", printed.line)
    for number, row in enumerate(rows, printed.line):
        if len(row) != width:
            cause = f"ragged row: expected {width} cells, not {len(row)}"
            raise InputError(cause, number, lines[min(number, len(lines)) - 1])
    return GridFrame(Grid.of_rows(rows), printed.caption)


def _from_json(text: str, number: int) -> GridFrame | None:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("damaged JSON: expected one object a line", number, text) from None
    rows, points = fields.get("grid"), fields.get("points")
    if points is not None:
        if not (isinstance(points, list) and all(map(_is_point, points))):
            raise InputError("expected `points` to be [x, y] pairs", number, text)
        limits.require(len(points), limits.DOTS, "points in one frame", number)
        grid = Grid.of_points((y, x) for x, y in points)
    elif rows is None:
        return None
    elif isinstance(rows, list) and rows and all(_is_row(row, rows[0]) for row in rows):
        limits.require(len(rows) * len(rows[0]), limits.PICTURE_CELLS, "cells in one frame", number)
        grid = Grid.of_rows(rows)
    else:
        cause = "expected `grid` to be equally long rows, of characters or of numbers"
        raise InputError(cause, number, text)
    return GridFrame(grid, str(fields.get("text") or ""), str(fields.get("name") or ""))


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
