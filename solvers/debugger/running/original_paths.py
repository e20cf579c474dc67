"""Make a run in a copy of the project read as if it had happened in the original."""

import marshal
import os
import re
from bisect import bisect_right
from dataclasses import replace
from typing import Any

from solvers.debugger.running.project_copy import ProjectCopy
from solvers.debugger.running.run import Event, Output, Run

_EVENTS_THAT_BEGIN_WITH_PATHS = ("file", "sites", "opened", "span", "caller", "fault")


def with_original_paths(run: Run, copy: ProjectCopy) -> Run:
    """Return the run with the original paths in its output, events, values and refusals."""
    paths = _PathRestorer(copy, run)
    site_kinds: list[str] = []
    events = []
    for event in run.events:
        kind = event[0]
        if kind == "sites":
            sites, first = event[1:3]
            site_kinds[first : first + len(sites)] = [site["kind"] for site in sites]
        if kind in _EVENTS_THAT_BEGIN_WITH_PATHS:
            event = (kind, paths.in_value(event[1]), *event[2:])
        elif kind in ("end", "bench", "coverage"):
            event = paths.in_value(event)
        elif kind == "journal":
            event = paths.in_journal(event, site_kinds)
        events.append(event)
    return replace(
        run,
        stdout=paths.in_output(run.stdout),
        stderr=paths.in_output(run.stderr),
        events=events,
        refusals=[it._replace(target=paths.in_value(it.target)) for it in run.refusals],
    )


class _PathRestorer:
    """Replaces the copy's paths by the original ones, in each part of one run."""

    def __init__(self, copy: ProjectCopy, run: Run) -> None:
        self._copy, self._root_parts = copy, copy.root.parts[1:]
        self._root, self._drive = os.fsencode(copy.root), os.fsencode(copy.original_cwd.drive)
        # For stdout and stderr, the offset just after each place where the copy's root is printed.
        self._printed_at = [
            [match.end() for match in re.finditer(re.escape(self._root), output.data)]
            for output in (run.stdout, run.stderr)
        ]

    def in_output(self, output: Output) -> Output:
        return output._replace(data=output.data.replace(self._root, self._drive))

    def in_value(self, value: Any) -> Any:
        if type(value) is str:
            return self._copy.with_original_paths(value)
        if type(value) is dict:
            return {self.in_value(key): self.in_value(item) for key, item in value.items()}
        if type(value) not in (list, tuple, set, frozenset):
            return value
        items, end = [self.in_value(item) for item in value], len(self._root_parts) + 1
        if tuple(items[1:end]) == self._root_parts:  # a path that has been split
            del items[1:end]
        return type(value)(items)

    def in_journal(self, event: Event, site_kinds: list[str]) -> Event:
        """Restore the values that the program wrote, such as `__file__`, and its output offsets."""
        if not any(self._printed_at) and self._copy.folder.name.encode() not in event[1]:
            return event
        items = marshal.loads(event[1])  # four to an entry: the site first, and the value last
        items[3::4] = [
            self._shortened(value)
            if site >= 0 and site_kinds[site] in ("print", "output")
            else self.in_value(value)
            for site, value in zip(items[0::4], items[3::4], strict=True)
        ]
        return event[0], marshal.dumps(items), *event[2:]

    def _shortened(self, offsets: tuple[int, ...]) -> tuple[int, ...]:
        """Return offsets into stdout and stderr, as they are once the printed paths are shorter."""
        saved = len(self._root) - len(self._drive)
        pairs = zip(offsets, self._printed_at, strict=True)
        return tuple(offset - saved * bisect_right(ends, offset) for offset, ends in pairs)
