"""Run a Jupyter notebook as a script."""

from __future__ import annotations

import linecache
import os
import sys
import traceback
from _frozen_importlib_external import SourceFileLoader

from ..sources import read_source
from .tracebacks import print_traceback


def run_notebook() -> None:
    """Run the notebook that follows `python -c`, with the arguments after it."""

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
        print_traceback(error)
        raise SystemExit(1) from None
    try:
        exec(SourceFileLoader("__main__", path).get_code("__main__") or "", variables)
    except Exception as error:
        print_traceback(error)
        raise SystemExit(1) from None
