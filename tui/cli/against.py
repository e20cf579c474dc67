"""The old run of `trace --against`: another file, or the program as it was at a git revision."""

import os
import time
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from solvers import InputError
from solvers.debugger.history.log import Log
from solvers.debugger.probe.sources import source_in
from solvers.debugger.running.confinement.rules import describe_refusals
from solvers.debugger.running.copied_program import CopiedProgram, copied_program
from solvers.debugger.running.project_copy import ProjectCopy
from solvers.debugger.running.run import Run
from solvers.debugger.trace.traced import Traced, text_of
from solvers.masking import masked
from solvers.words import clipped, listed
from tui.cli.confirming import confirm
from tui.cli.inputs import STDIN, read_bytes
from tui.cli.old_files import files_of
from tui.cli.programs import TraceTarget
from tui.system.aocd import is_cached_input
from tui.system.saves import stamp_of

_CANNOT_CONFINE = "flipstep cannot stop the old version from sending or changing files here"


@contextmanager
def old_version(args: Namespace, target: TraceTarget) -> Iterator["OldVersion"]:
    """Copy the project for the old version.

    Enter this before the new version runs, so that the old one sees nothing that the new one
    writes.
    """
    if args.printed and args.command:
        raise InputError("--against needs a Python program, or --printed with a FILE")
    if args.printed:
        yield OldVersion(args, target, None)
        return
    command = target.program()[0]
    with copied_program(command, unconfined=args.unconfined, trims_output=False) as program:
        yield OldVersion(args, target, program)


class OldVersion:
    """The old version, which runs in a copy. `notes` say where it was not wholly the old one."""

    def __init__(self, args: Namespace, target: TraceTarget, program: CopiedProgram | None) -> None:
        self._target = target
        self._args, self._program, self._copied_at = args, program, time.time_ns()
        self.notes: list[str] = []

    def traced(self, new: Traced) -> Traced:
        args = self._args
        if self._program is None:
            given = read_bytes(args.input) if args.input else None
            return text_of(read_bytes(args.against), args.against, given)
        sources = [Path(os.path.abspath(file)) for file in new.sources]
        script = next(path for path in sources if path.name == new.name)
        log = new.trace.steps[0].state.shared.history.log
        # Stdin has been read by now, and the old version may lack the function in focus.
        changes = {"focus": (), "input": None if args.input == STDIN else args.input}
        try:
            files = files_of(args.against, script, sources)
            if not self._target.may_run_unasked and not confirm(f"{_CANNOT_CONFINE}. Run it?"):
                raise InputError(f"{_CANNOT_CONFINE}; --unconfined runs it all the same")
            old = TraceTarget(Namespace(**vars(args) | changes)).record(
                lambda command, generator: self._run(command, generator, files, log)
            )
            self._verify(old, files)
        except InputError as error:
            raise InputError(f"--against {clipped(args.against)}: {error}") from None
        return old

    def _run(
        self, command: Sequence[str], generator: str | None, files: Mapping[Path, bytes], new: Log
    ) -> Run:
        program = self._program
        assert program
        program.command, copy = command, program.copy
        for event in new.run.events:  # a linked folder of the copy has what the new run made there
            if event[0] == "wrote" and not event[2] and copy.copy_of(Path(event[1])).exists():
                copy.set_file(Path(event[1]), None)
        plan = {
            "effects": True,
            "focus": self._args.focus,
            "generator": generator or "",
            "old_folders": _put_in_copy(files, copy),
        }
        # In the copy aocd is offline, and serves what it is given.
        cached = [read_bytes(file) for file in new.opened if is_cached_input(file)]
        stdin = new.run.stdin
        return program.run(stdin or b"".join(cached[-1:]), self._args.timeout, plan, bool(stdin))

    def _verify(self, old: Traced, files: Mapping[Path, bytes]) -> None:
        """Check what the old version really loaded, since a program can name any file."""
        assert self._program
        unversioned = []
        for file, source in old.sources.items():
            path = Path(os.path.abspath(file))
            data = files.get(path, files.get(path.resolve()))
            if data is None:
                unversioned.append(path.name)
            elif not _is_source_of(data, source, file) and not self._has_rewritten(path, data):
                raise InputError(f"the old version loads today's {file}, and not its own")
        if unversioned and not os.path.isfile(self._args.against):
            names = listed(unversioned)
            self.notes.append(f"The revision has no {names}, so the old version ran with today's.")
        if old.refusals:
            self.notes.append(f"In the old version, {describe_refusals(old.refusals)}")
        for file in set(old.opened) - {refusal.target for refusal in old.refusals}:
            stamp = stamp_of(file)
            if (
                stamp
                and stamp[0] > self._copied_at
                and not self._program.copy.has_private_copy(Path(file))
            ):
                self.notes.append(f"The old version read {file}, which the new one had written.")

    def _has_rewritten(self, path: Path, data: bytes) -> bool:
        """Return whether the old version changed its copy of the file, as one that generates code
        does.
        """
        assert self._program
        twin = self._program.copy.copy_of(path)
        return twin.is_file() and twin.read_bytes() != data


def _is_source_of(data: bytes, recorded: str, file: str) -> bool:
    with suppress(SyntaxError, ValueError):  # it cannot be decoded, and the recorded one could
        return masked(source_in(data, file)) == masked(recorded)
    return False


def _put_in_copy(files: Mapping[Path, bytes], copy: ProjectCopy) -> dict[str, str]:
    """Put the old files in the copy, and map each changed folder's real path to its copy."""
    changed: list[Path] = []
    for path, data in files.items():
        package = path.with_suffix("") / "__init__.py"
        if package not in files and package.is_file():  # it would hide the module that it was
            copy.set_file(package, None)
        with suppress(OSError):
            if path.read_bytes() == data == copy.copy_of(path).read_bytes():
                continue
        copy.set_file(path, data)
        changed += path.parents[: 2 if path.name == "__init__.py" else 1]
    return {str(folder.resolve()): str(copy.copy_of(folder)) for folder in changed}
