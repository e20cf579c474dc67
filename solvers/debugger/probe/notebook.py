"""Run a Jupyter notebook as a script: its code cells in order, without their magics."""

from __future__ import annotations

import json
import linecache
import os
import re
import sys
import traceback
from _frozen_importlib_external import SourceFileLoader
from warnings import catch_warnings, simplefilter

# A magic, a shell command, an assignment from either, or a request for help.
_MAGIC = re.compile(r"(\s*)((?:[\w, ]+=\s*)?[%!].*|\?.*|[\w.]+\?+\s*)")
_TIMED = re.compile(r"%(?:time|timeit|prun)\s+(?:-[nr]\s*\d+\s+|-\w\s+)*")
_PYTHON_CELLS = ("%%time", "%%timeit", "%%prun", "%%capture")  # the other cell magics hold none


def code_of(data: bytes) -> str:
    """Raises ValueError if the data is not a notebook."""
    try:
        cells = [cell for cell in json.loads(data)["cells"] if cell["cell_type"] == "code"]
        texts = ["".join(cell["source"]) for cell in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("this is not a Jupyter notebook of format 4") from None
    return "\n\n".join(_without_magics(text) for text in texts if text.strip()) + "\n"


def _without_magics(cell: str) -> str:
    """Only a line that Python rejects is a magic, since a string may hold one that looks alike."""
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


def run() -> None:
    """Run the notebook that follows `python -c`, with the arguments after it."""
    from .session import report
    from .sources import read_source

    del sys.argv[0]
    path = os.path.abspath(sys.argv[0])
    sys.path[0] = os.path.dirname(path)
    source, variables = read_source(path), vars(sys.modules["__main__"])
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    sys.excepthook = traceback.print_exception  # the usual one ignores that cache before 3.13
    variables["display"] = print  # which IPython has built in
    try:
        # The loader would fall back on the JSON, and Python would quote that in a syntax error.
        compile(source, f"<{path}>", "exec", dont_inherit=True)
    except SyntaxError as error:
        error.filename = path
        report(error)
        raise SystemExit(1) from None
    try:
        exec(SourceFileLoader("__main__", path).get_code("__main__") or "", variables)
    except Exception as error:
        report(error)
        raise SystemExit(1) from None
