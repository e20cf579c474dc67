"""The frames in what any program printed: drawn grids under their captions, or JSON lines."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from solvers import limits
from solvers.debugger.trace.frames import Frame
from solvers.errors import InputError
from solvers.grids.grid import Grid
from solvers.masking import masked
from solvers.reading import decode
from solvers.words import without_numpy_types

_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_CELL = re.compile(r"""'(.)'|"(.)"|(-?\d{1,9})(?:\.0*)?|(True|False|true|false)|(\S)""")
_LISTED = re.compile(r"\s*(array\()?[\[(]+(.*?)[\])]+,?\s*")
_NESTED = re.compile(r"^([^\[\n{]*)\[((?:\[[^\[\]]*+\](?:[\s,]|\.\.\.)*+)++)\].*", re.MULTILINE)
_WORD = re.compile(r"[^\W\d_]{2}.*[\s:=]|\s[^\W\d_]{2}|:$|\d\s*[:=]|^\W+\s\w+\s\W+$")
_RULE = re.compile(r"\s*([-=*_~─])\1+\s*")


class _Line(NamedTuple):
    """`style` is `cells` if it has separate ones, `drawn` for a plain row, and empty for prose."""

    number: int
    text: str
    style: str
    cells: Sequence[Any]


def frames_in(data: bytes, strict: bool = True) -> list[Frame]:
    """Damage is refused if `strict`, and otherwise becomes a frame that says what is left out."""
    plain = without_numpy_types(masked(_CODES.sub("", decode(data))))
    texts = _NESTED.sub(_row_by_row, plain).split("\n")
    lines = (_line(number, text.rstrip()) for number, text in enumerate(texts, 1))
    frames: list[Frame] = []
    caption: list[str] = []
    for style, group in groupby(lines, lambda line: line.style):
        for block in _blocks(style, list(group)):
            try:
                frame = _from_json(block[0]) if style == "json" else _drawn(block, caption)
            except InputError as error:
                if strict:
                    raise
                frame = Frame(None, f"A frame is left out: {error}")
            if frame:
                frames.append(frame)
                limits.require(len(frames), limits.FRAMES, "frames", block[0].number)
                caption = []
            elif style != "json" and block[0].text.strip() and not _RULE.fullmatch(block[0].text):
                follows = block[0].number > 1 and texts[block[0].number - 2].strip()
                caption = [*(caption[-2:] if follows else ()), block[-1].text.strip()]
    return frames


def first_grid_in(data: bytes) -> Grid:
    """Of a file that is meant to hold one, even if that is a single row."""
    if grid := next((frame.grid for frame in frames_in(data) if frame.grid), None):
        return grid
    if len({*map(len, rows := decode(data).split())}) == 1:
        return Grid.of_rows(rows)
    raise InputError("no grid found: expected equally long rows")


def _row_by_row(nested: re.Match[str]) -> str:
    """A list of lists or an array with one row on each line, however it was wrapped."""
    if re.search(r"\s\.\.\.[\s,]", nested[2]):
        return "An array is left out, as it was printed with its middle missing."
    rows = (" ".join(row.split()) for row in re.findall(r"\[[^\]]*\]", nested[2]))
    return "\n".join([nested[1].removesuffix("array("), *rows]).lstrip() + "\n"


def _line(number: int, text: str) -> _Line:
    if text.lstrip().startswith('{"'):
        return _Line(number, text, "json", ())
    listed = _LISTED.fullmatch(text[:100_000])
    words = re.findall(r"'.'|\".\"|[^\s,]+", listed[2]) if listed else text.split()
    cells = [_CELL.fullmatch(word) for word in words] if len(words) > 1 else [None]
    is_spaced = "  " not in text.strip() or any(map(str.isdigit, words))
    has_paper = "." in text or any(map(str.isalnum, text))  # or else the spaces are the paper
    if all(cells) and (listed or (is_spaced and has_paper)):
        return _Line(number, text, "cells", [_value(cell) for cell in cells if cell])
    is_row = text.strip() and not _WORD.search(text.strip()[:200])
    return _Line(number, text, "drawn" if is_row else "", text)


def _value(cell: re.Match[str]) -> str | int:
    return int(cell[3]) if cell[3] else cell[4][0] in "Tt" if cell[4] else cell[cell.lastindex or 0]


def _blocks(style: str, lines: list[_Line]) -> Iterator[list[_Line]]:
    """The lines that may each be one grid. A rule or a word above or below one is no row of it."""
    if style not in ("cells", "drawn"):
        yield from ([line] for line in lines)
        return
    first, rest = lines[0].text, "".join(line.text for line in lines[1:])
    is_uneven = len(lines) > 2 and style == "drawn" and len(first) != len(lines[1].text)
    if is_uneven and any(char.isalnum() and char not in rest for char in first):
        yield [lines.pop(0)]
    marks = {char for line in lines if not _stands_apart(line) for char in line.text}
    is_drawing = sum(not _stands_apart(line) for line in lines) * 2 > len(lines)

    def is_apart(line: _Line) -> bool:
        return is_drawing and _stands_apart(line) and not marks >= set(line.text)

    for apart, group in groupby(lines, is_apart):
        rows = list(group)
        runs = [list(run) for _, run in groupby(rows, lambda line: len(line.cells))]
        has_blanks = style == "drawn" and any(" " in row.text for row in rows)
        is_words = all(any(map(str.isalnum, row.text)) for row in rows) and not marks & {*"#."}
        if apart:
            yield from ([line] for line in rows)
        else:
            yield from runs if is_words or (not has_blanks and min(map(len, runs)) > 1) else [rows]


def _stands_apart(line: _Line) -> bool:
    return line.style == "drawn" and bool(
        _RULE.fullmatch(line.text) or re.search(r"[a-z]{2}|^\d+$", line.text)
    )


def _drawn(block: list[_Line], caption: list[str]) -> Frame | None:
    rows = [line.cells for line in block]
    width = max(map(len, rows))
    is_words = all(line.text.strip().isalnum() for line in block)
    if len(rows) < 2 + is_words or width < 2:
        return None
    limits.require(width * len(rows), limits.PICTURE_CELLS, "cells in one frame", block[0].number)
    if block[0].style == "drawn" and any(" " in line.text for line in block):
        indent = min(len(line.text) - len(line.text.lstrip()) for line in block)
        rows = [line.text.ljust(width)[indent:] for line in block]
    for line, row in zip(block, rows, strict=True):
        if len(row) != len(rows[0]):
            cause = f"ragged row: expected {len(rows[0])} cells, not {len(row)}"
            raise InputError(cause, line.number, line.text)
    return Frame(_grid(rows), " ".join(caption))


def _grid(rows: Sequence[Sequence[Any]]) -> Grid:
    if all(isinstance(row, str) for row in rows):
        return Grid.of_rows(rows)
    if any(isinstance(cell, str) for row in rows for cell in row):
        return Grid.of_rows([[str(cell)[-1] for cell in row] for row in rows])
    return Grid.of_rows(rows)


def _from_json(line: _Line) -> Frame | None:
    try:
        fields = json.loads(line.text)
    except (ValueError, RecursionError):
        raise InputError(
            "damaged JSON: expected one object a line", line.number, line.text
        ) from None
    rows, points = fields.get("grid"), fields.get("points")
    if points is not None:
        if not (isinstance(points, list) and all(map(_is_point, points))):
            raise InputError("expected `points` to be [x, y] pairs", line.number, line.text)
        limits.require(len(points), limits.DOTS, "points in one frame", line.number)
        grid = Grid.of_points((y, x) for x, y in points)
    elif rows is None:
        return None
    elif isinstance(rows, list) and rows and all(_is_row(row, rows[0]) for row in rows):
        limits.require(
            len(rows) * len(rows[0]), limits.PICTURE_CELLS, "cells in one frame", line.number
        )
        grid = _grid(rows)
    else:
        cause = "expected `grid` to be equally long rows, of characters or of numbers"
        raise InputError(cause, line.number, line.text)
    return Frame(grid, str(fields.get("text") or ""), str(fields.get("name") or ""))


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
