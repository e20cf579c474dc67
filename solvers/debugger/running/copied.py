"""Run a user's program again and again in a scratch copy, with another input each time."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from solvers import limits
from solvers.debugger.running.confinement.folders import confined_to
from solvers.debugger.running.environment import MARKER, environment
from solvers.debugger.running.launchers import settle_launchers
from solvers.debugger.running.probing import Plan
from solvers.debugger.running.process import Launch
from solvers.debugger.running.run import Output, Run
from solvers.debugger.running.scratch import Scratch

_PATH_EVENTS = ("file", "sites", "opened", "span", "caller", "fault")


@dataclass
class CopiedProgram:
    """Unless it is `unconfined`, it sends nothing, and writes only to its copy.

    With `raw_output`, its output is neither cut nor given the user's own paths.
    """

    command: Sequence[str]
    scratch: Scratch
    uninterrupted: Callable[[], AbstractContextManager[None]] = nullcontext
    unconfined: bool = False
    raw_output: bool = False
    _launch: Launch | None = None
    _fed: IO[bytes] | None = None
    _settled: dict[str, str] | None = None

    def run(
        self,
        data: bytes,
        timeout: float,
        plan: Plan | None = None,
        stdin: bool = True,
        asserts: bool = True,
    ) -> Run:
        """Run with this input in its file and on its stdin. Paths come back as the user's own."""
        if self._settled is None:
            self._settled = settle_launchers(self.scratch, self.command)
        scratch, variables = self.scratch, environment(self.scratch, data) | self._settled
        scratch.put(data)
        if not asserts:
            variables["PYTHONOPTIMIZE"] = "1"
        with (
            open(scratch.input if stdin else os.devnull, "rb") as fed,
            TemporaryDirectory(dir=scratch.folder, ignore_cleanup_errors=True) as folder,
        ):
            self._fed, confinement = fed, None
            if not self.unconfined:
                confinement, changes = confined_to(scratch.folder, variables)
                variables |= changes
            self._launch = Launch(
                scratch.command(self.command),
                Path(folder),
                timeout,
                variables,
                plan,
                fed,
                scratch.twin(scratch.here),
                MARKER,
                Launch.kept if self.raw_output else (limits.OUTPUT_START, limits.OUTPUT_END),
                self.uninterrupted,
                confinement=confinement,
            )
            run, read_stdin = self._launch.run(), not fed.closed and fed.tell() > 0
        self._launch = None
        out, err = self._output(run.stdout), self._output(run.stderr)
        events = [
            (event[0], self._known(event[1]), *event[2:])
            if event[0] in _PATH_EVENTS
            else (*event[:2], self._known(event[2]))
            if event[0] == "end"
            else event
            for event in run.events
        ]
        refusals = [it._replace(target=self._known(it.target)) for it in run.refusals]
        return replace(
            run, stdout=out, stderr=err, events=events, read_stdin=read_stdin, refusals=refusals
        )

    def kill(self) -> None:
        if self._launch:
            self._launch.kill()
        if sys.platform == "win32" and self._fed:  # or the input could not be removed
            self._fed.close()

    def _known(self, value: Any) -> Any:
        if isinstance(value, list):  # of sites, or of the places on a stack
            return [
                item | {"file": self._known(item["file"])}
                if isinstance(item, dict)
                else tuple(map(self._known, item))
                for item in value
            ]
        return self.scratch.as_the_user_knows(value) if isinstance(value, str) else value

    def _output(self, output: Output) -> Output:
        if self.raw_output:
            return output
        text = self._known(output.data.decode(errors="surrogateescape"))
        return output._replace(data=text.encode(errors="surrogateescape"))
