"""The source of a Jupyter notebook: its code cells in order, without their magics."""

from __future__ import annotations

import json
import re
from warnings import catch_warnings, simplefilter

# A magic, a shell command, an assignment from either, or a request for help.
_MAGIC = re.compile(r"(\s*)((?:[\w, ]+=\s*)?[%!].*|\?.*|[\w.]+\?+\s*)")
_TIMED = re.compile(r"%(?:time|timeit|prun)\s+(?:-[nr]\s*\d+\s+|-\w\s+)*")
_PYTHON_CELLS = ("%%time", "%%timeit", "%%prun", "%%capture")  # the other cell magics hold none


def code_of(data: bytes) -> str:
    """Return a notebook's code as one script, or raise ValueError if the data is no notebook."""
    try:
        cells = [cell for cell in json.loads(data)["cells"] if cell["cell_type"] == "code"]
        texts = ["".join(cell["source"]) for cell in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("this is not a Jupyter notebook of format 4") from None
    return "\n\n".join(_without_magics(text) for text in texts if text.strip()) + "\n"


def _without_magics(cell: str) -> str:
    """Comment out the magics. They are lines that Python rejects, since a string may look alike."""
    lines = cell.replace("\r\n", "\n").strip().split("\n")
    if lines[0].startswith("%%"):
        if lines[0].split()[0] not in _PYTHON_CELLS:
            return f"# {lines[0]}"
        lines[0] = f"# {lines[0]}"
    while (index := _rejected_line(lines)) is not None:
        if not (magic := _MAGIC.fullmatch(lines[index])):
            break
        indent, text = magic.groups()
        statement, is_timed = _TIMED.subn("", text, count=1)
        lines[index] = indent + (statement if is_timed else f"pass  # {text}")
    return "\n".join(lines)


def _rejected_line(lines: list[str]) -> int | None:
    try:
        with catch_warnings():
            simplefilter("ignore")
            compile("\n".join(lines), "<cell>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return min(error.lineno or 1, len(lines)) - 1
    return None
