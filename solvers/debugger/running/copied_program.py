"""Run a user's program many times in a temporary copy of their project, on any input.

with copied_program([python, "day20.py"], Path("input.txt")) as program:
    runs = [program.run(data, timeout=5) for data in inputs]
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from solvers.cleanup import on_signal, temporary_folder, uninterrupted
from solvers.debugger.running.aocd_cache import AocdCache
from solvers.debugger.running.confinement.folders import confined_to
from solvers.debugger.running.confinement.rules import Confinement
from solvers.debugger.running.copy_environment import environment_for
from solvers.debugger.running.launcher import Launch
from solvers.debugger.running.original_paths import with_original_paths
from solvers.debugger.running.probing import Plan
from solvers.debugger.running.project_copy import ProjectCopy
from solvers.debugger.running.run import Interrupted, Output, Run


@contextmanager
def copied_program(
    command: Sequence[str],
    input_file: Path | None = None,
    *,
    unconfined: bool = False,
    trims_output: bool = True,
    copies_files: bool = True,
) -> Iterator["CopiedProgram"]:
    """Copy the project, and remove the copy after the block or on a signal.

    `input_file` is the file that each run's input replaces. Without `copies_files`, the program
    runs in an empty folder. See `Launch` for `trims_output`.

    To run in parallel, enter this once for each thread, all from the main thread.
    """
    with temporary_folder() as folder:
        copy = ProjectCopy(folder, input_file, command)
        if copies_files:
            copy.fill()
        yield CopiedProgram(command, copy, unconfined, trims_output)


class CopiedProgram:
    """A command that runs in a `ProjectCopy`, one run at a time.

    Unless it is `unconfined`, it cannot use the network, and can write only to the copy.
    `command` may be changed between runs.
    """

    def __init__(
        self, command: Sequence[str], copy: ProjectCopy, unconfined: bool, trims_output: bool
    ) -> None:
        self.command, self.copy = command, copy
        self._unconfined, self._trims_output = unconfined, trims_output
        self._aocd_cache = AocdCache(copy.folder / "aocd")
        self._launch: Launch | None = None
        self._is_cancelled = False

    def run(
        self,
        data: bytes,
        timeout: float,
        plan: Plan | None = None,
        stdin: bool = True,
        asserts: bool = True,
    ) -> Run:
        """Run with `data` in the input file and, with `stdin`, on standard input too.

        In the result, paths in the copy read as the originals.
        """
        environment, confinement = self._settings
        if not asserts:
            environment = environment | {"PYTHONOPTIMIZE": "1"}
        with uninterrupted():  # or files could appear in a copy that is being removed
            self.copy.set_input(data)
            self._aocd_cache.set_input(data)
            if confinement:
                shutil.rmtree(environment["TMPDIR"], ignore_errors=True)
                os.makedirs(environment["TMPDIR"], exist_ok=True)
        with (
            open(self.copy.input if stdin else os.devnull, "rb", buffering=0) as file,
            on_signal(file.close),  # Windows cannot remove a file that is open
        ):
            self._launch = Launch(
                self.copy.redirected(self.command),
                timeout,
                plan=plan,
                stdin=file,
                cwd=self.copy.copy_of(self.copy.original_cwd),
                environment=environment,
                confinement=confinement,
                puzzle_input=self.copy.input,
                trims_output=self._trims_output,
            )
            if self._is_cancelled:
                return Run(Interrupted(), Output(), Output())
            run = replace(self._launch.run(), read_stdin=file.tell() > 0)
        return with_original_paths(run, self.copy)

    def cancel(self) -> None:
        """Kill the run in progress, and end later ones as Interrupted. Any thread may call this."""
        self._is_cancelled = True
        if self._launch:
            self._launch.cancel()

    @cached_property
    def _settings(self) -> tuple[dict[str, str], Confinement | None]:
        """The environment and the confinement, which are the same for every run."""
        environment = environment_for(self.copy, self.command) | self._aocd_cache.variables
        if self._unconfined:
            return environment, None
        confinement, variables = confined_to(self.copy.folder, environment)
        return environment | variables, confinement
