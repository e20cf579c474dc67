"""Import a file, and record what one of its generators yields. Its code gets no hooks."""

from __future__ import annotations

import os
import sys
from _frozen_importlib_external import SourceFileLoader

from ..sites import Site

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..recording.journal import Journal

FRAMES = 10_000
_IS_GENERATOR = 32


def record_frames(journal: Journal, name: str, path: str, *arguments: str) -> None:
    path = os.path.abspath(path)
    module = type(sys)(os.path.splitext(os.path.basename(path))[0])
    module.__file__, sys.path[0], sys.argv = path, os.path.dirname(path), [path, *arguments]
    sys.modules.setdefault(module.__name__, module)
    exec(SourceFileLoader(module.__name__, path).get_code(module.__name__) or "", vars(module))
    if not callable(vars(module).get(name)):
        codes = {key: getattr(value, "__code__", None) for key, value in vars(module).items()}
        offered = [key for key, code in codes.items() if code and code.co_flags & _IS_GENERATOR]
        journal.events.write("offered", offered)
        return
    site = journal.budget.register(Site("yield", path, 0, name))
    values = iter(vars(module)[name](*arguments))
    for count, value in enumerate(values, 1):
        inner, frames = values, []
        while frame := getattr(inner, "gi_frame", None):
            frames.append((frame, frame.f_lineno))
            inner = getattr(inner, "gi_yieldfrom", None)
        journal.give(site, journal.variables.halted(frames), value)
        journal.drop_all()  # any of them may change before the next
        if count == FRAMES or journal.budget.is_any_full:
            journal.note("frames")
            break
