"""Find the grids in what a program printed, in whatever style, amid whatever else."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.grids.arrays import Bits
from solvers.words import without_numpy_types

SPACE, BLANK, INK, MARK = range(4)
_INKS, _MARKS, _BLANKS = (
    "#█X■*@▓▉⬜x●🟥🟧🟨🟩🟦🟪🔴🟠🟡🟢🔵🟣⚪⭐🌟🎄🎅🎁❄",
    "Oo",
    ".·_░⬛□~?⚫🟫\u3000",
)
_SPACES = " -|+"  # lines drawn between tiles, or along a crease, are no cells either
_KINDS = dict.fromkeys(_SPACES, SPACE) | {
    char: kind for chars, kind in ((_BLANKS, BLANK), (_INKS, INK), (_MARKS, MARK)) for char in chars
}
_CELLS = re.escape("".join(_KINDS))
_DRAWN = re.compile(f"[{_CELLS}]*")
_LABELLED = re.compile(f"(.{{0,60}}?[:=>\\]] ?)([{_CELLS}]{{3,}})")
_BITS = re.compile(r"\s*(?:[01]{5,}|[01](?: [01]){4,})")
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]{0,999}(?:\x07|\x1b\\)|[()]?.)")
_NO_BREAK = re.compile(r"(?<!\d)\xa0|\xa0(?!\d{3})")  # between digits, it groups them
_PASTED = re.compile(r"^`+|`+$|%$")  # Markdown's ticks, and zsh's mark for no final newline
_LOG = re.compile(
    r"^(?:\[?(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d(?:[.,:]\d+)?Z?\]?[ :|-]{0,3}?)?"
    r"(?:[ |-]{0,3}\[?(?:DEBUG|INFO|WARN(?:ING)?|ERROR)\]?(?::[\w.]*:| *[:|-])?)? ?",
)
_INNERMOST = re.compile(r"\[([^\[\]]*)\]")
_BETWEEN_ROWS = re.compile(r"[\s,]*")
_TOKEN = re.compile(r"""'([^'\n]*)'|"([^"\n]*)"|([^\s,'"()]+)""")
_VALUES = {"true": INK, "false": BLANK, "none": BLANK, "": BLANK}
_MOST_CELLS, _MOST_DRAWINGS = 16_000_000, 500

Kinds = NDArray[np.uint8]


class Drawing(NamedTuple):
    """A grid of SPACE, BLANK, INK and MARK, and the line of the text where it starts."""

    kinds: Kinds
    line: int

    @property
    def ink(self) -> Bits:
        return self.kinds >= INK

    def narrowings(self) -> Iterator["Drawing"]:
        """The drawing as it is, and at half width or height if its cells are spaced or doubled."""
        yield self
        if len(self.kinds) > 2 and not (self.kinds[1::2] != SPACE).any():
            yield from self._replace(kinds=self.kinds[::2]).narrowings()
        for start in (0, 1):
            ink = np.pad(self.ink, ((0, 0), (start, (self.ink.shape[1] + start) % 2)))
            first, second = ink[:, 0::2], ink[:, 1::2]
            if not second.any() or np.array_equal(first, second):
                yield self._replace(kinds=self.kinds[:, start::2])


def plain(text: str) -> str:
    """The text without colours, numpy's types, overwritten progress lines or logging prefixes."""
    text = without_numpy_types(text)
    lines = _NO_BREAK.sub(" ", _ESCAPE.sub("", text)).replace("\ufe0f", "").expandtabs().split("\n")
    return "\n".join(_unlogged(line.rstrip().rpartition("\r")[2]) for line in lines)


def _unlogged(line: str) -> str:
    prefix = _LOG.match(line)
    return line[prefix.end() :] if prefix and prefix[0].strip() else line


def tables(text: str) -> Iterator[tuple[list[list[str]], int]]:
    """The rows of tokens in each list or array that the text spells out, and its line."""
    rows: list[list[str]] = []
    line = start = end = 0
    for group in _INNERMOST.finditer(text):
        if rows and not _BETWEEN_ROWS.fullmatch(text, end, group.start()):
            yield rows, line + 1
            rows = []
        if not rows:
            line, start = line + text.count("\n", start, group.start()), group.start()
        rows.append(["".join(token) for token in _TOKEN.findall(group[1])])
        end = group.end()
    if rows:
        yield rows, line + 1


def drawings(text: str) -> list[Drawing]:
    """Everything in the plain text that could be a picture, in order."""
    found = [*_drawn(text.split("\n")), *_spelt_out(text)]
    return sorted((d for d in found if d.ink.any()), key=lambda drawing: drawing.line)


def stacked(found: list[Drawing]) -> Iterator[Drawing]:
    """Pictures printed in bands, with a heading or two between one band and the next."""
    chains: list[list[Drawing]] = []
    for drawing in found:
        last = chains[-1][-1] if chains else None
        if (
            last
            and 0 < drawing.line - last.line - len(last.kinds) <= 3
            and len(last.kinds) == len(drawing.kinds)
        ):
            chains[-1].append(drawing)
        else:
            chains.append([drawing])
    for chain in chains:
        width = max(band.kinds.shape[1] for band in chain)
        for gap in (0, 1) if len(chain) > 1 else ():
            bands = [
                np.pad(band.kinds, ((0, gap), (0, width - band.kinds.shape[1]))) for band in chain
            ]
            yield Drawing(np.vstack(bands), chain[0].line)


def _drawn(lines: list[str]) -> Iterator[Drawing]:
    lines = [_PASTED.sub("", line) or line for line in lines]
    rows = [line and _row(line, below) for line, below in pairwise([*lines, ""])]
    found = []
    for drawn, group in groupby(enumerate(rows, 1), lambda pair: pair[1] is not None):
        run = [(number, row or "") for number, row in group] if drawn else []
        # Blank lines may divide pictures, or belong to one.
        blocks = [
            list(block) for filled, block in groupby(run, lambda pair: bool(pair[1])) if filled
        ]
        if len(blocks) > 1:
            first, last = blocks[0][0][0], blocks[-1][-1][0]
            blocks.append([pair for pair in run if first <= pair[0] <= last])
        found += blocks + [trimmed for block in blocks for trimmed in _without_prompts(block)]
    for block in found[-_MOST_DRAWINGS:]:
        yield from _drawing([row for _, row in block], block[0][0])


def _without_prompts(block: list[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """The rows without what may be a root shell's `# `, on a line of its own or after the last."""
    *rows, (number, last) = block
    if len(rows) > 1 and "#" in (rows[0][1], last):
        yield block[rows[0][1] == "#" : len(block) - (last == "#")]
    elif rows and last.endswith("#") and {len(row) for _, row in rows} == {len(last) - 1}:
        yield [*rows, (number, last[:-1])]


def _row(line: str, below: str) -> str | None:
    """The cells on a line, or None if it is not part of a picture."""
    if _DRAWN.fullmatch(line):
        return line
    if _BITS.fullmatch(line):
        return line.replace("0", ".").replace("1", "#")
    labelled = _LABELLED.fullmatch(line) if line[-1] in _KINDS else None
    if not (labelled and labelled[2].strip(_BLANKS + _SPACES)):
        return None
    indent = " " * len(labelled[1])  # the rows below may line up with this one, past its label
    return indent * below.startswith(indent) + labelled[2]


def _drawing(rows: list[str], line: int) -> Iterator[Drawing]:
    width = max(map(len, rows))
    if 0 < width * len(rows) <= _MOST_CELLS:
        codes = "".join(row.ljust(width) for row in rows).translate(_AS_CODES).encode()
        yield Drawing(np.frombuffer(codes, np.uint8).reshape(-1, width), line)


_AS_CODES = {ord(char): kind for char, kind in _KINDS.items()}


def _spelt_out(text: str) -> Iterator[Drawing]:
    for rows, line in deque(tables(text), _MOST_DRAWINGS):
        if len(rows) == 1 and all(len(row) > 1 and _DRAWN.fullmatch(row) for row in rows[0]):
            if rows[0]:
                yield from _drawing(rows[0], line)
            continue
        cells = [[_cell(token) for token in row] for row in rows]
        if len(set(map(len, cells))) == 1 and not any(None in row for row in cells) and cells[0]:
            yield Drawing(np.array(cells, np.uint8), line)


def _cell(token: str) -> int | None:
    if len(token) == 1 and token in _KINDS:
        return max(_KINDS[token], BLANK)
    if re.fullmatch(r"[0-9]{1,2}(\.0*)?", token):  # arrays that were added up count above 1
        return INK if float(token) else BLANK
    return _VALUES.get(token.lower())
