"""A program's phases: its loops and calls, in the functions that run only once or twice."""

from collections import Counter
from functools import cache

from solvers.recorder.log import Log
from solvers.recorder.state import Call
from solvers.words import clipped

_RARE, _MOST = 2, 200


class Phases:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._loops = {(site.file, site.line): site.loop for site in log.sites if site.loop}
        sites = (log.sites[event[1]] for event in log.stream if event[0] == "hit")
        self._entries = Counter((s.file, s.function) for s in sites if s.kind == "entry")
        self._opened: set[object] = set()
        self._phase_of = cache(self._phase)

    def opened_by(self, call: Call) -> str:
        """The title of the phase that begins at this line, if one does."""
        key, title = self._phase_of(call)
        if not title or title.startswith("__") or key in self._opened or len(self._opened) == _MOST:
            return ""
        self._opened.add(key)
        return title

    def _phase(self, call: Call) -> tuple[object, str]:
        path: tuple[object, ...] = ()
        chain = call.chain[::-1]
        for outer, inner in zip(chain, [*chain[1:], None], strict=True):
            if loop := self._loops.get((outer.file, outer.line)):
                return (path, loop), clipped(self._log.code_at(outer.file, loop).rstrip(":"), 48)
            if inner is None:
                break
            path = (*path, outer.line, inner.function)
            if self._entries[inner.file, inner.function] > _RARE:
                return path[:-1], inner.function
        return path, "" if call.function[0] == "<" else call.function
