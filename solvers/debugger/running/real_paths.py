"""Make a recording from a scratch copy read as if the program had run in the user's own folder."""

import marshal
import os
import re
from bisect import bisect_right
from dataclasses import replace
from pathlib import Path
from typing import Any

from solvers.debugger.running.run import Output, Run
from solvers.debugger.running.scratch import Scratch


def with_real_paths(run: Run, scratch: Scratch) -> Run:
    """The run with the user's own paths in its output and its values, such as `__file__`."""
    paths = _Paths(scratch, run)
    kinds: list[str] = []  # of each site
    events = []
    for event in run.events:
        if event[0] == "sites":
            kinds[event[2] : event[2] + len(event[1])] = [site["kind"] for site in event[1]]
        elif event[0] == "journal" and (paths.is_printed or paths.may_be_in(event[1])):
            items = marshal.loads(event[1])
            items[3::4] = [
                paths.sizes(written)
                if site >= 0 and kinds[site] in ("print", "output")
                else paths.value(written)
                for site, written in zip(items[0::4], items[3::4], strict=True)
            ]
            event = (event[0], marshal.dumps(items), *event[2:])
        events.append(event)
    stdout, stderr = map(paths.output, (run.stdout, run.stderr))
    return replace(run, stdout=stdout, stderr=stderr, events=events)


class _Paths:
    def __init__(self, scratch: Scratch, run: Run) -> None:
        root = scratch.twin(Path(scratch.here.anchor))
        self._scratch, self._parts = scratch, root.parts[1:]
        self._root, self._real = os.fsencode(root), os.fsencode(scratch.here.drive)
        self._ends = [
            [found.end() for found in re.finditer(re.escape(self._root), output.data)]
            for output in (run.stdout, run.stderr)
        ]
        self.is_printed = any(self._ends)

    def may_be_in(self, marshalled: bytes) -> bool:
        return self._scratch.folder.name.encode() in marshalled

    def output(self, output: Output) -> Output:
        return output._replace(data=output.data.replace(self._root, self._real))

    def sizes(self, sizes: tuple[int, ...]) -> tuple[int, ...]:
        """How much had been printed on each stream, once the paths are shortened."""
        saved = len(self._root) - len(self._real)
        pairs = zip(sizes, self._ends, strict=True)
        return tuple(size - saved * bisect_right(ends, size) for size, ends in pairs)

    def value(self, value: Any) -> Any:
        if type(value) is str:
            return self._scratch.as_the_user_knows(value)
        if type(value) is dict:
            return {self.value(key): self.value(item) for key, item in value.items()}
        if type(value) not in (list, tuple, set, frozenset):
            return value
        items, end = [self.value(item) for item in value], len(self._parts) + 1
        if tuple(items[1:end]) == self._parts:  # a path that has been split
            del items[1:end]
        return type(value)(items)
