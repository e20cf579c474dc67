"""Find the grids in printed text: drawn rows, spaced cells, or lists and arrays as Python has them.

Pass the text through `plain` first.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from .ink import BLANKS, INKS, MARKS

RULING = "-|+"  # lines that are drawn between tiles, or along a crease

_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]{0,999}(?:\x07|\x1b\\)|[()]?.)")
_NO_BREAK_SPACE = re.compile(r"(?<!\d)\xa0|\xa0(?!\d{3})")  # between digits, it groups them
_NUMPY_SCALAR = re.compile(
    r"""np\.(?:(True|False)_|[a-z]+\d*_?\(b?('[^'\n]*'|"[^"\n]*"|[^()\s]+)\))"""
)
_LOG_PREFIX = re.compile(
    r"^(?:\[?(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d(?:[.,:]\d+)?Z?\]?[ :|-]{0,3}?)?"
    r"(?:[ |-]{0,3}\[?(?:DEBUG|INFO|WARN(?:ING)?|ERROR)\]?(?::[\w.]*:| *[:|-])?)? ?",
)

_DRAWING = re.escape("".join(char for char in BLANKS + INKS + MARKS + RULING if not char.isdigit()))
_DRAWN = re.compile(f"[{_DRAWING}]*")
_LABEL = r".{0,60}?(?:\w[:=] ?|[:=>\]] )|\s*\d+ (?=.*\S\S)"  # "Part 2: ", or a row's number
_LABELLED = re.compile(f"({_LABEL})([{_DRAWING}]{{3,}})")
_TABBED = re.compile(r"\S{1,9}(\t\S{1,9}){2,}")
_DELIMITED = re.compile(r"(?:\[.\]){3,}|(?:\S, ?){3,}\S,?")  # [#][.][#], or 1,0,1,1
_PASTED = re.compile(r"^`+|`+$|%$")  # Markdown's ticks, and zsh's mark for no final newline
_PROSE = re.compile(r"[^\W\d_]{2}.*[\s:=]|\s[^\W\d_]{2}|:$|\d\s*[:=]|^\W+\s\w+\s\W+$")
_RULE = re.compile(r"\s*([-=*_~─])\1+\s*")

_INNERMOST_LIST = re.compile(r"\[([^\[\]]*)\]|^ *\(([^()\[\]\n]*)\),?$", re.MULTILINE)
_BETWEEN_ROWS = re.compile(r"[ ,]*(\n *\.\.\.,?)?\n? *")
_TOKEN = re.compile(r"""'([^'\n]*)'|"([^"\n]*)"|([^\s,'"()]+)""")
_NUMBER = re.compile(r"(-?[0-9]{1,9})(?:\.0*)?")
_CONSTANTS = {"true": 1, "false": 0, "none": 0, "": " "}


class PrintedGrid(NamedTuple):
    """A grid that starts on this `line`, counted from 1. Its rows may differ in length.

    A row is a string, or a list of characters and numbers. The `caption` is the text just above.
    """

    line: int
    rows: Sequence[Sequence[str | int]]
    caption: str = ""


class PrintedList(NamedTuple):
    """A list or an array, as rows of tokens. It `is_cut` if numpy has left rows of it out."""

    rows: list[list[str]]
    line: int
    last_line: int
    is_cut: bool

    @property
    def cells(self) -> Sequence[Sequence[str | int]] | None:
        """Its rows, if it is a grid: a list of lists of cells, or one list of drawn rows."""
        first = self.rows[0]
        if len(self.rows) == 1:
            is_drawn = all(len(row) > 1 and _DRAWN.fullmatch(row) for row in first)
            return first if is_drawn and len(first) > 1 else None
        rows = list(map(_cells, self.rows))
        widths = set(map(len, rows))
        return None if self.is_cut or len(widths) > 1 or max(widths) < 2 else rows


def plain(text: str) -> str:
    """Return the text without colours, numpy's types, overwritten lines or logging prefixes."""
    text = _NUMPY_SCALAR.sub(lambda scalar: scalar[1] or scalar[2], _ESCAPE.sub("", text))
    lines = _NO_BREAK_SPACE.sub(" ", text).replace("\ufe0f", "").split("\n")
    shown = (_without_tabs(line.rstrip().rpartition("\r")[2]) for line in lines)
    return "\n".join(map(_without_log_prefix, shown))


def _without_tabs(line: str) -> str:
    return line.replace("\t", " ") if _TABBED.fullmatch(line) else line.expandtabs()


def _without_log_prefix(line: str) -> str:
    prefix = _LOG_PREFIX.match(line)
    return line[prefix.end() :] if prefix and prefix[0].strip() else line


def lists_in(text: str) -> Iterator[PrintedList]:
    """Yield each list or array, however it is wrapped. Lists on adjacent lines are rows of one."""
    found: PrintedList | None = None
    line, end = 1, 0
    for match in _INNERMOST_LIST.finditer(text):
        between = _BETWEEN_ROWS.fullmatch(text, end, match.start())
        if found and not between:
            yield found
            found = None
        first, end = line + text.count("\n", end, match.start()), match.end()
        line = first + match[0].count("\n")
        found = found or PrintedList([], first, line, is_cut=False)
        found.rows.append(["".join(token) for token in _TOKEN.findall(match[1] or match[2] or "")])
        found = found._replace(last_line=line, is_cut=found.is_cut or bool(between and between[1]))
    if found:
        yield found


def _cells(tokens: Sequence[str]) -> list[str | int]:
    """Return each token as a character or a number; or nothing, if any is neither."""
    cells: list[str | int] = []
    for token in tokens:
        number = _NUMBER.fullmatch(token)
        cell = int(number[1]) if number else _CONSTANTS.get(token.lower(), token)
        if isinstance(cell, str) and len(cell) != 1:
            return []
        cells.append(cell)  # type: ignore[arg-type]
    return cells


def drawn_rows(lines: Sequence[str]) -> list[str | None]:
    """Return each line's cells as they are drawn: "" for a blank line, and None for prose."""
    lines = [_PASTED.sub("", line) or line for line in lines]
    return [_drawn_row(line, below) for line, below in zip_longest(lines, lines[1:], fillvalue="")]


def _drawn_row(line: str, below: str) -> str | None:
    if _DRAWN.fullmatch(line):
        return line
    if _DELIMITED.fullmatch(line):
        return " ".join(line[1::3] if line[0] == "[" else line.replace(" ", "")[::2])
    labelled = _LABELLED.fullmatch(line) if _DRAWN.fullmatch(line[-1]) else None
    if labelled and labelled[2].strip(BLANKS + RULING):
        indent = " " * len(labelled[1])  # the rows below may line up with this one, past its label
        return indent * below.startswith(indent) + labelled[2]
    is_prose = _PROSE.search(line.strip()[:200]) and not _cells(line.split())
    return None if is_prose else line


class _Row(NamedTuple):
    """A line that may be a row of a grid: as it is drawn, and as separate cells if it has them."""

    line: int
    text: str
    spaced: list[str | int]


def grids_in(text: str) -> list[PrintedGrid]:
    """Return every grid of two or more rows, in order."""
    lines = text.split("\n")
    drawn, grids = drawn_rows(lines), []
    for listed in lists_in(text):
        span = range(listed.line - 1, listed.last_line)
        if cells := listed.cells:
            label = re.split(r"(?:array)?[\[(]", lines[span[0]], maxsplit=1)[0].strip()
            grids.append(PrintedGrid(listed.line, cells, label))
        if cells or len(listed.rows[0]) > 1:  # and not a map that is drawn with brackets
            drawn[span.start : span.stop] = [None] * len(span)
        if cells:
            lines[span.start : span.stop] = [""] * len(span)

    rows = (_Row(n, row or "", _spaced_cells(row or "")) for n, row in enumerate(drawn, 1))
    for is_drawn, paragraph in groupby(rows, lambda row: bool(row.text)):
        for block in _blocks(list(paragraph)) if is_drawn else ():
            is_words = all(row.text.strip().isalnum() for row in block)
            if len(block) >= 2 + is_words and max(len(row.text) for row in block) > 1:
                grids.append(PrintedGrid(block[0].line, _cells_of(block)))
                lines[block[0].line - 1 : block[-1].line] = [""] * len(block)
    return _with_captions(sorted(grids, key=lambda grid: grid.line), lines)


def _spaced_cells(text: str) -> list[str | int]:
    """Return the cells of a row like `# . #` or `10  2`. Wider gaps in a drawing are its blanks."""
    words = text.split()
    is_spaced = len(words) > 1 and ("  " not in text.strip() or any(map(str.isdigit, words)))
    return _cells(words) if is_spaced else []


def _is_spaced_out(rows: Sequence[_Row]) -> bool:
    """Return whether the spaces only part the cells, which they do if the cells vary."""
    return all(row.spaced for row in rows) and len({c for row in rows for c in row.spaced}) > 1


def _blocks(paragraph: list[_Row]) -> Iterator[list[_Row]]:
    """Yield the groups of adjacent rows that may each be one grid."""
    runs = [list(run) for _, run in groupby(paragraph, lambda row: bool(row.spaced))]
    for is_spaced_out, some in groupby(runs, _is_spaced_out):
        rows = [row for run in some for row in run]
        if is_spaced_out:
            yield from _by_width(rows, lambda row: len(row.spaced))
        else:
            yield from _drawn_blocks(rows)


def _by_width(rows: list[_Row], width_of: Callable[[_Row], int]) -> list[list[_Row]]:
    """Split rows where their width changes, unless that leaves a lone row: it is then ragged."""
    runs = [list(run) for _, run in groupby(rows, width_of)]
    is_words = all(any(map(str.isalnum, row.text)) and not {*row.text} & {*"#."} for row in rows)
    return runs if is_words or min(map(len, runs)) > 1 else [rows]


def _drawn_blocks(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Yield the drawn grids. A heading, a rule or a number next to one is no row of it."""
    first, rest = rows[0].text, "".join(row.text for row in rows[1:])
    is_uneven = len(rows) > 2 and len(first) != len(rows[1].text)
    if is_uneven and any(char.isalnum() and char not in rest for char in first):
        rows = rows[1:]
    pictured = [row.text for row in rows if not _may_be_heading(row.text)]
    characters = set().union(*pictured)

    def is_heading(row: _Row) -> bool:
        is_picture = 2 * len(pictured) > len(rows)
        return is_picture and _may_be_heading(row.text) and not characters >= set(row.text)

    for are_headings, group in groupby(rows, is_heading):
        block = [] if are_headings else list(group)
        if any(" " in row.text for row in block):  # so its rows may have lost their last blanks
            yield block
        elif block:
            yield from _by_width(block, lambda row: len(row.text))


def _may_be_heading(text: str) -> bool:
    return bool(_RULE.fullmatch(text) or re.search(r"[a-z]{2}|^\d+$|^\d[\d.]*s$", text))


def _cells_of(block: list[_Row]) -> Sequence[Sequence[str | int]]:
    if _is_spaced_out(block):
        return [row.spaced for row in block]
    texts = [row.text for row in block]
    if not any(" " in text for text in texts):
        return texts
    width, indent = max(map(len, texts)), min(len(it) - len(it.lstrip()) for it in texts)
    return [text.ljust(width)[indent:] for text in texts]


def _with_captions(grids: list[PrintedGrid], prose: list[str]) -> list[PrintedGrid]:
    """Give each grid the last paragraph of prose since the grid before, up to three lines of it."""
    captioned, start = [], 0
    for grid in grids:
        above = [line.strip() for line in prose[start : grid.line - 1] if not _RULE.fullmatch(line)]
        paragraphs = [
            list(some) for is_text, some in groupby([*above, grid.caption], bool) if is_text
        ]
        captioned.append(grid._replace(caption=" ".join(paragraphs[-1][-3:]) if paragraphs else ""))
        start = grid.line
    return captioned
