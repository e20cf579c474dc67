"""A throwaway copy of the working folder, at the same depth, with the input file replaceable.

Folders are copied breadth first until a budget is spent. Environments, and whatever lies beyond
the budget, are linked instead, so that a large folder neither slows a check nor breaks a command.
"""

import os
import shutil
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

_ENTRIES, _BYTES = 6000, 256 * 2**20
_LARGEST_FILE = 64 * 2**20
_BESIDE = 2000  # entries linked in each folder above the copied ones
_PROJECT_DEPTH = 4


def _is_environment(folder: Path) -> bool:
    marks = (folder / "pyvenv.cfg", folder / "conda-meta")
    return folder.name == "node_modules" or any(os.path.exists(mark) for mark in marks)  # noqa: PTH110


class Scratch:
    """`folder` is empty and ours. `file` is the user's input, if it is a file at all."""

    def __init__(self, folder: Path, file: Path | None, command: Sequence[str]) -> None:
        self.folder, self.here = folder.resolve(), Path.cwd()
        self.input = self.folder / "input.txt"
        self._file = file.resolve() if file else None
        self._inputs = {self.input}
        self._entries, self._bytes = _ENTRIES, _BYTES
        self._copied: set[Path] = set()

        named = [Path(os.path.abspath(word)) for word in command if os.path.isfile(word)]  # noqa: PTH100, PTH113
        files = [Path(os.path.abspath(file)), file.resolve()] if file else []  # noqa: PTH100
        self._roots = [
            self.here,
            *self._project([*files, *named[bool(named) and _is_tool(command[0]) :]]),
        ]
        self._own = [path for path in named if not _is_tool(str(path)) or self._within(path.parent)]
        self._own = [path for path in self._own if not any(map(_is_environment, path.parents))]
        self._real = {parent for path in (*files, *self._own) for parent in path.parents}
        self._real |= {self.here, *self.here.parents}
        self._beside = {path.parent for path in (*files, *self._own)}
        self._copy()
        self._inputs.update(map(self.twin, files))

    def twin(self, path: Path) -> Path:
        """Where an absolute path lies in the copy."""
        return self.folder.joinpath("root", *path.parts[1:])

    def command(self, words: Sequence[str]) -> list[str]:
        """The command with `{}` filled in, and with absolute paths to copied files redirected."""
        own = {str(path): str(self.twin(path)) for path in self._own}
        return [own.get(word, word).replace("{}", str(self.input)) for word in words]

    def put(self, data: bytes) -> None:
        """Make this the content of the input, under each of its names."""
        for path in self._inputs:
            with suppress(OSError):  # the program may have removed its folder
                path.unlink(missing_ok=True)
                path.write_bytes(data)

    def _project(self, files: Sequence[Path]) -> list[Path]:
        """The repository around the working folder, or else a parent that holds the files."""
        above = [p for p in self.here.parents[:_PROJECT_DEPTH] if p not in (Path.home(), p.parent)]
        outside = [path for path in files if not path.is_relative_to(self.here)]
        for parent in [] if (self.here / ".git").exists() else above:
            if (parent / ".git").exists():
                return [parent]
        shared = [parent for parent in above[:2] if any(p.is_relative_to(parent) for p in outside)]
        return [parent for parent in shared[:1] if not self.folder.is_relative_to(parent)]

    def _within(self, folder: Path) -> bool:
        return any(folder.is_relative_to(root) for root in self._roots)

    def _copy(self) -> None:
        for folder in self._real:
            self.twin(folder).mkdir(parents=True, exist_ok=True)
        # Nearest first, so that the budget goes to what a program is likeliest to touch.
        waiting = deque(
            sorted(self._real, key=lambda f: (not f.is_relative_to(self.here), -len(f.parts)))
        )
        while waiting:
            folder = waiting.popleft()
            try:
                waiting += self._fill(folder)
            except OSError:  # unreadable to the program too
                continue

    def _fill(self, folder: Path) -> list[Path]:
        """Copy one folder's files, and return the folders in it that are still to be copied."""
        twin, deep = self.twin(folder), self._within(folder)
        with os.scandir(folder) as listing:
            most = (
                None
                if folder in self._real and deep
                else max(self._entries, 0) + 1
                if deep
                else _BESIDE
            )
            entries = [Path(entry.path) for entry in islice(listing, most)]
        if folder not in self._real:
            if len(entries) > self._entries or folder.resolve() in self._copied:
                self._link(folder)
                return []
            twin.mkdir()
        self._copied.add(folder.resolve())
        inner = []
        for path in sorted(entries):
            if path in self._real or path == self.folder:
                continue
            with suppress(OSError, RuntimeError):
                if not path.is_dir():
                    self._copy_file(
                        path, deep or folder in self._beside or folder == self.here.parent
                    )
                elif path.name == ".git":
                    self._copy_repository(path)
                elif deep and not _is_environment(path):
                    self._entries -= 1
                    inner.append(path)
                else:
                    self._link(path)
        return inner

    def _copy_file(self, path: Path, wanted: bool) -> None:
        if path.resolve() == self._file:
            self._inputs.add(self.twin(path))
            return
        size = path.stat().st_size
        launcher = path.is_symlink() and os.access(
            path, os.X_OK
        )  # it finds its files by its target
        affordable = size <= min(self._bytes, _LARGEST_FILE) and (
            self._entries > 0 or path in self._own
        )
        if wanted and affordable and path.is_file() and not launcher:
            self._entries, self._bytes = self._entries - 1, self._bytes - size
            shutil.copy2(path, self.twin(path))
        else:
            self._link(path)

    def _copy_repository(self, path: Path) -> None:
        """Just enough of one for a program to find the top of its project."""
        for name in ("objects", "refs"):
            (self.twin(path) / name).mkdir(parents=True)
        shutil.copy(path / "HEAD", self.twin(path))

    def _link(self, path: Path) -> None:
        target = path.resolve()
        self.twin(path).symlink_to(self.twin(target) if target in self._copied else path)


def _is_tool(word: str) -> bool:
    """Whether this is an installed program, such as an interpreter, and not the user's own."""
    folder = Path(os.path.abspath(word)).parent  # noqa: PTH100
    return folder.name in ("bin", "Scripts", "shims") or str(folder) in os.get_exec_path()
