"""A throwaway copy of the working folder, at the same depth, with the input file replaceable.

Folders are copied breadth first until a budget is spent. Environments, and whatever lies beyond
the budget, are linked instead, so that a large folder neither slows a check nor breaks a command.
"""

import os
import shutil
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import islice
from pathlib import Path

_COPIES, _BYTES, _LARGEST_FILE = 6000, 256 * 2**20, 64 * 2**20
_ENTRIES = 25_000  # in folders of our own, where new files stay ours; past this, folders are linked
_ABOVE = 2000  # entries linked in each folder above the project
_PROJECT_DEPTH = 4


def _absolute(path: str | Path) -> Path:
    """The full path, with `..` taken out but links left as they are."""
    return Path(os.path.abspath(path))


def _is_environment(folder: Path) -> bool:
    marks = (folder / "pyvenv.cfg", folder / "conda-meta")
    return folder.name == "node_modules" or any(map(os.path.exists, marks))


def _is_installed(program: Path) -> bool:
    """Whether this is an interpreter or the like, which must run from where it is."""
    folder = program.parent
    on_path = folder.name in ("bin", "Scripts", "shims") or str(folder) in os.get_exec_path()
    return any(map(_is_environment, program.parents)) or (
        on_path and not folder.is_relative_to(Path.cwd())
    )


def _project_of(here: Path, files: Sequence[Path], scratch: Path) -> Path:
    """The repository around the working folder, or else a parent that holds the files."""
    above = [p for p in here.parents[:_PROJECT_DEPTH] if p not in (Path.home(), p.parent)]
    outside = [path for path in files if not path.is_relative_to(here)]
    repositories = [folder for folder in (here, *above) if os.path.exists(folder / ".git")]
    holding = [p for p in above[:2] if any(path.is_relative_to(p) for path in outside)]
    return next((f for f in (*repositories, *holding) if not scratch.is_relative_to(f)), here)


class Scratch:
    """`folder` is empty and ours. `file` is the user's input, if it is a file at all."""

    def __init__(
        self,
        folder: Path,
        file: Path | None,
        command: Sequence[str],
        uninterrupted: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self.folder, self.here = folder.resolve(), Path.cwd()
        self.input = self.folder / "input.txt"
        self.running: int | None = None  # the id of the process at work in here
        self.uninterrupted = uninterrupted  # holds off signals until `running` is known
        self._file = file.resolve() if file else None
        self._entries, self._copies, self._bytes = _ENTRIES, _COPIES, _BYTES
        self._done: set[Path] = set()

        inputs = [_absolute(file), file.resolve()] if file else []
        named = (_absolute(word) for word in command if os.path.isfile(word))
        self._named = {path for path in named if not _is_installed(path)}
        self._inputs = {self.input, *map(self.twin, inputs)}
        self._project = _project_of(self.here, [*inputs, *self._named], self.folder)
        # Files beside these are copied even outside the project, and folders above them are ours.
        self._near = {
            self.here,
            self.here.parent,
            *(path.parent for path in (*inputs, *self._named)),
        }
        self._ours = {above for near in self._near for above in (near, *near.parents)}
        self._copy()

    def twin(self, path: Path) -> Path:
        """Where an absolute path lies in the copy."""
        return self.folder.joinpath("root", *path.parts[1:])

    def command(self, words: Sequence[str]) -> list[str]:
        """The command with `{}` filled in, and with absolute paths to copied files redirected."""
        twins = {str(path): str(self.twin(path)) for path in self._named}
        return [twins.get(word, word).replace("{}", str(self.input)) for word in words]

    def put(self, data: bytes) -> None:
        """Make this the content of the input, under each of its names."""
        for path in self._inputs:
            with suppress(OSError):  # the program may have removed its folder
                path.unlink(missing_ok=True)
                path.write_bytes(data)

    def _copy(self) -> None:
        for folder in self._ours:
            self.twin(folder).mkdir(parents=True, exist_ok=True)
        for path in self._named - {self._file}:
            with suppress(OSError):
                shutil.copy2(path, self.twin(path))
        # Nearest first, so that the budget goes to what a program is likeliest to touch.
        waiting = deque(sorted(self._ours, key=lambda f: (f != self.here, -len(f.parts), f)))
        while waiting:
            with suppress(OSError):  # unreadable to the program too
                waiting += self._fill(waiting.popleft())

    def _fill(self, folder: Path) -> list[Path]:
        """Copy one folder's files, and return the folders in it that are still to be copied."""
        ours, inside = folder in self._ours, folder.is_relative_to(self._project)
        most = max(self._entries, 0) + 1 if not ours else None if inside else _ABOVE
        with os.scandir(folder) as listing:
            entries = sorted(islice(listing, most), key=lambda entry: entry.name)
        if not ours and (len(entries) > self._entries or folder.resolve() in self._done):
            self._link(folder)
            return []
        twin, inner = self.twin(folder), []
        twin.mkdir(exist_ok=True)
        self._done.add(folder.resolve())
        self._entries -= len(entries) * inside
        for entry in entries:
            with suppress(OSError, RuntimeError):
                if not entry.is_dir():
                    self._copy_file(
                        entry, f"{twin}{os.sep}{entry.name}", inside or folder in self._near
                    )
                elif (path := Path(entry.path)) in self._ours or path == self.folder:
                    continue
                elif entry.name == ".git":
                    self._copy_repository(path)
                elif inside and not _is_environment(path):
                    inner.append(path)
                else:
                    self._link(path)
        return inner

    def _copy_file(self, entry: os.DirEntry[str], twin: str, wanted: bool) -> None:
        if entry.is_symlink() and Path(entry.path).resolve() == self._file:
            self._inputs.add(Path(twin))
        elif entry.path == str(self._file) or os.path.lexists(twin):
            return
        elif wanted and self._copies > 0 and self._affords(entry):
            self._copies, self._bytes = self._copies - 1, self._bytes - entry.stat().st_size
            shutil.copy2(entry.path, twin)
        else:
            os.symlink(entry.path, twin)

    def _affords(self, entry: os.DirEntry[str]) -> bool:
        # A link to a program stays one, since the program may find its files by where it is.
        launcher = entry.is_symlink() and os.access(entry.path, os.X_OK)
        small = entry.is_file() and entry.stat().st_size <= min(self._bytes, _LARGEST_FILE)
        return small and not launcher

    def _copy_repository(self, path: Path) -> None:
        """Just enough of one for a program to find the top of its project."""
        for name in ("objects", "refs"):
            (self.twin(path) / name).mkdir(parents=True)
        shutil.copy(path / "HEAD", self.twin(path))

    def _link(self, folder: Path) -> None:
        target = folder.resolve()
        self.twin(folder).symlink_to(self.twin(target) if target in self._done else folder)
