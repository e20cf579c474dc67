"""The old run of `trace --against`: another file, or the program as it was at a git revision."""

import os
import shutil
import subprocess
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from solvers import InputError
from solvers.recorder.log import Log
from solvers.recorder.traced import Traced, text_of
from solvers.running.copied import CopiedProgram
from solvers.running.links import is_link, link_folder
from solvers.running.run import Run
from solvers.running.scratch import Scratch
from solvers.words import clipped
from tui.cli.inputs import STDIN, read_bytes
from tui.cli.programs import Subject
from tui.system.signals import on_signal


def old_run(args: Namespace, traced: Traced) -> Traced:
    """It runs in a copy of the working folder, so that what it writes is thrown away."""
    old, history = args.against, traced.trace().steps[0].state.whole.history
    if history is None:
        if args.command:
            raise InputError("--against needs a Python program, or --printed with a FILE")
        return text_of(read_bytes(old), old, read_bytes(args.input) if args.input else None)
    sources = [Path(os.path.abspath(file)) for file in traced.sources]
    script = next(path for path in sources if path.name == traced.name)
    if os.path.isfile(old):
        namesake = next((path for path in sources if path.name == Path(old).name), script)
        files = {namesake: read_bytes(old)}
    else:
        files = _at_revision(old, script, sources)

    def run(command: Sequence[str], generator: str | None) -> Run:
        plan = {"focus": args.focus, "generator": generator or ""}
        return _run_with(files, command, plan, args.timeout, history.log)

    # Stdin has been read by now, and the old version may lack the function in focus.
    changes = {"focus": (), "input": None if args.input == STDIN else args.input}
    try:
        return Subject(Namespace(**vars(args) | changes)).traced(run)
    except InputError as error:
        raise InputError(f"--against {clipped(old)}: {error}") from None


def _run_with(
    files: Mapping[Path, bytes],
    command: Sequence[str],
    plan: Mapping[str, object],
    timeout: float,
    new: Log,
) -> Run:
    temporary = TemporaryDirectory(prefix="flipstep-", ignore_cleanup_errors=True)
    with temporary as folder, on_signal(temporary.cleanup):
        scratch = Scratch(Path(folder), None, [*command, *new.sources])
        for path, data in files.items():
            _put(scratch, path, data)
        # In the copy aocd is offline, and serves what it is given.
        cached = [read_bytes(file) for file in new.opened if "aocd" in file and "input" in file]
        program, stdin = CopiedProgram(command, scratch), new.run.stdin
        with on_signal(program.kill):
            return program.run(stdin or b"".join(cached[-1:]), timeout, plan, stdin=bool(stdin))


def _put(scratch: Scratch, path: Path, data: bytes) -> None:
    """Parts of the copy are links to the user's own files, and must not be written through."""
    for folder in map(scratch.twin, reversed(path.parents)):
        if is_link(folder):
            real = folder.resolve()
            folder.unlink()
            folder.mkdir()
            for inner in real.iterdir() if real.is_dir() else ():
                _stand_in(folder / inner.name, inner)
        elif not folder.is_dir():
            folder.unlink(missing_ok=True)
            folder.mkdir()
    if not (twin := scratch.twin(path)).is_dir():
        twin.unlink(missing_ok=True)
        twin.write_bytes(data)


def _stand_in(twin: Path, real: Path) -> None:
    if real.is_dir():
        link_folder(twin, real)
        return
    try:
        twin.symlink_to(real)
    except OSError:  # Windows lets few users link a file
        shutil.copy(real, twin)


def _git(folder: Path, *words: str, asked: bytes = b"") -> bytes:
    """Nothing, if it fails or there is no git."""
    try:
        done = subprocess.run(["git", *words], cwd=folder, input=asked, capture_output=True)
    except (OSError, ValueError):
        return b""
    return b"" if done.returncode else done.stdout


def _at_revision(revision: str, script: Path, sources: Sequence[Path]) -> dict[Path, bytes]:
    """The Python files in and below the program's folders, since it may have imported others."""
    here, shown = script.parent, clipped(revision)
    tree = _git(here, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}").strip()
    if not tree:
        raise InputError(f"--against {shown}: no such file or git revision")
    top = Path(os.path.normpath(here / os.fsdecode(_git(here, "rev-parse", "--show-cdup").strip())))
    folders, blobs = {path.parent for path in sources}, {}
    for row in _git(here, "ls-tree", "-rz", "--full-tree", tree.decode()).split(b"\0")[:-1]:
        facts, _, name = row.partition(b"\t")
        path, (mode, _, blob) = Path(os.path.normpath(top / os.fsdecode(name))), facts.split()
        is_near = path.suffix == ".py" and not folders.isdisjoint(path.parents)
        if mode.startswith(b"100") and (is_near or path in sources):
            blobs[path] = blob
    if script not in blobs:
        raise InputError(f"--against {shown}: that revision has no {clipped(script.name)}")
    batch, files, at = _git(here, "cat-file", "--batch", asked=b"\n".join(blobs.values())), {}, 0
    for path in blobs:
        start = batch.find(b"\n", at) + 1
        if not (size := batch[at:start].strip().rpartition(b" ")[2]).isdigit():
            raise InputError(f"--against {shown}: git cannot read {clipped(path.name)}")
        files[path], at = batch[start : start + int(size)], start + int(size) + 1
    return files
