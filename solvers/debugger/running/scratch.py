"""A throwaway copy of the working folder, at the same depth, with the input file replaceable.

Folders are copied breadth first until a budget is spent. Environments, and whatever lies beyond
the budget, are linked instead, so that a large folder neither slows a check nor breaks a command.
"""

import os
import re
import shutil
import tempfile
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from solvers.debugger.running.links import is_link, link_file, link_folder

_COPIES, _BYTES, _LARGEST_FILE = 6000, 256 * 2**20, 64 * 2**20
_ENTRIES = 25_000  # in folders of our own, where new files stay ours; past this, folders are linked
_ABOVE = 2000  # entries linked in each folder above the project
_PROJECT_DEPTH = 4
_NEIGHBOUR_COPIES, _NEIGHBOUR_BYTES = 1000, 32 * 2**20  # for folders that no source names
_SOURCES, _SOURCE_BYTES = 300, 200_000


def _absolute(path: str | Path) -> Path:
    """The full path, with `..` taken out but links left as they are."""
    return Path(os.path.abspath(path))


def _is_environment(folder: Path) -> bool:
    marks = (folder / "pyvenv.cfg", folder / "conda-meta")
    return folder.name == "node_modules" or any(map(os.path.exists, marks))


def _is_cargo_target(folder: Path) -> bool:
    return folder.name == "target" and os.path.exists(folder.parent / "Cargo.toml")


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
    marks = (".git", "pyproject.toml", "Cargo.toml")
    marked = [f for mark in marks for f in (here, *above) if os.path.exists(f / mark)]
    holding = [p for p in above[:2] if any(path.is_relative_to(p) for path in outside)]
    choices = (*sorted(marked[:1] + holding[:1], key=lambda f: len(f.parts)), *holding)
    return next((folder for folder in choices if not scratch.is_relative_to(folder)), here)


class Scratch:
    """`folder` is empty and ours. `file` is the user's input, if it is a file at all."""

    def __init__(self, folder: Path, file: Path | None, command: Sequence[str]) -> None:
        self.folder, self.here = folder.resolve(), Path.cwd()
        self.input = self.folder / "input.txt"
        self.environments: list[Path] = []  # the project's virtual environments
        self._file = file.resolve() if file else None
        self._entries, self._copies, self._bytes = _ENTRIES, _COPIES, _BYTES
        self._done: dict[Path, Path] = {}  # by a folder's real path, the path it was copied by
        self._copied: list[str] = []
        self._outside: list[Path] = []

        inputs = [_absolute(file), file.resolve()] if file else []
        named = (_absolute(word) for word in command if os.path.isfile(word))
        self._named = {path for path in named if not _is_installed(path)}
        self._inputs = {self.input, *map(self.twin, inputs)}
        self._project = _project_of(self.here, [*inputs, *self._named], self.folder)
        # Files beside these are copied even outside the project, and folders above them are ours.
        self._near = {*self.here.parents[:2], *(p.parent for p in (*inputs, *self._named))}
        self._near = {self.here} | {folder for folder in self._near if folder != folder.parent}
        self._ours = {above for near in self._near for above in (near, *near.parents)}
        self._copy(command)

    def twin(self, path: Path) -> Path:
        """Where an absolute path lies in the copy."""
        return self.folder.joinpath("root", *path.parts[1:])

    def holds(self, path: Path) -> bool:
        return path.is_relative_to(self._project)

    def has_own(self, path: Path) -> bool:
        """Whether this file is ours, or has a copy here and not just a link."""
        twin = path if path.is_relative_to(self.folder) else self.twin(path).resolve()
        return twin.is_relative_to(self.folder) and twin.exists()

    def as_the_user_knows(self, text: str) -> str:
        """The text, with each path in the copy as the real one."""
        return text.replace(str(self.twin(Path(self.here.anchor))), self.here.drive)

    def command(self, words: Sequence[str]) -> list[str]:
        """The command with `{}` filled in, and with absolute paths to copied files redirected."""
        twins = {str(path): str(self.twin(path)) for path in self._named}
        program, *rest = (twins.get(word, word).replace("{}", str(self.input)) for word in words)
        if os.path.dirname(program) and not os.path.exists(self.twin(self.here) / program):
            program = str(_absolute(program))  # its folder could not be linked
        return [program, *rest]

    def put(self, data: bytes) -> None:
        """Make this the content of the input, under each of its names."""
        for path in self._inputs:
            with suppress(OSError):  # the program may have removed its folder
                path.unlink(missing_ok=True)
                path.write_bytes(data)

    def replace(self, path: Path, data: bytes | None) -> None:
        """Give one file of the copy other content, or with None remove it.

        A folder above it may be a link to the user's own, and must not be written through.
        """
        for folder in map(self.twin, reversed(path.parents)):
            if is_link(folder):
                real = folder.resolve()
                folder.unlink()
                folder.mkdir()
                for inner in real.iterdir() if real.is_dir() else ():
                    (link_folder if inner.is_dir() else link_file)(folder / inner.name, inner)
            elif not folder.is_dir():
                folder.unlink(missing_ok=True)
                folder.mkdir()
        if not (twin := self.twin(path)).is_dir():
            twin.unlink(missing_ok=True)
            if data is not None:
                twin.write_bytes(data)

    def _copy(self, command: Sequence[str]) -> None:
        for folder in self._ours:
            self.twin(folder).mkdir(parents=True, exist_ok=True)
        for path in self._named - {self._file}:
            with suppress(OSError):
                self._copied.append(shutil.copy2(path, str(self.twin(path))))
        # Nearest first, so that the budget goes to what a program is likeliest to touch.
        self._spread(sorted(self._ours, key=lambda f: (f != self.here, -len(f.parts), f)))

        words, crowded = self._words(command), (Path.home(), Path(tempfile.gettempdir()).resolve())
        nearby = [path for path in self._outside if path.parent in self.here.parents[:3]]
        nearby = [path for path in nearby if len(path.parts) > 2]
        named = [path for path in nearby if path.name in words]
        self._spread(named)
        self._copies, self._entries = (
            min(n, _NEIGHBOUR_COPIES) for n in (self._copies, self._entries)
        )
        self._bytes = min(self._bytes, _NEIGHBOUR_BYTES)
        if self.here.parent not in crowded:
            self._spread([p for p in nearby if p.parent == self.here.parent and p not in named])
        for path in self._outside:
            with suppress(OSError):  # it was copied after all
                self._link(path)

    def _words(self, command: Sequence[str]) -> set[str]:
        """Every name in the command and the nearest files, since any may be of a folder."""
        texts = [" ".join(command)]
        for path in self._copied[:_SOURCES]:
            with suppress(OSError), open(path, errors="replace") as file:
                texts.append(file.read(_SOURCE_BYTES))
        return set(re.findall(r"""(?<=["'/\\])[\w.-]+(?=["'/\\])""", "\n".join(texts)))

    def _spread(self, folders: Sequence[Path]) -> None:
        waiting = deque(folders)
        while waiting:
            with suppress(OSError):  # unreadable to the program too
                waiting += self._fill(waiting.popleft())

    def _fill(self, folder: Path) -> list[Path]:
        """Copy one folder's files, and return the folders in it that are still to be copied."""
        ours = folder in self._ours
        inside = not ours or self.holds(folder)
        most = max(self._entries, 0) + 1 if not ours else None if inside else _ABOVE
        with os.scandir(folder) as listing:
            entries = sorted(islice(listing, most), key=lambda entry: entry.name)
        real = folder.resolve()
        is_kernels = any(map(real.is_relative_to, ("/proc", "/sys")))  # where a read may never end
        if not ours and (len(entries) > self._entries or real in self._done or is_kernels):
            self._link(folder)
            return []
        twin, inner = self.twin(folder), list[Path]()
        twin.mkdir(exist_ok=True)
        self._done.setdefault(real, folder)
        self._entries -= len(entries) * inside
        for entry in entries:
            with suppress(OSError, RuntimeError):
                if not entry.is_dir():
                    wanted = inside or (folder in self._near and self._is_modest(folder, entry))
                    self._copy_file(entry, f"{twin}{os.sep}{entry.name}", wanted)
                elif (path := Path(entry.path)) in self._ours or path == self.folder:
                    continue
                elif entry.name == ".git":
                    self._copy_repository(path)
                elif _is_cargo_target(path):
                    self._copy_programs(path)
                elif _is_environment(path):
                    if inside and entry.name != "node_modules":
                        self.environments.append(path)
                    self._link(path)
                else:
                    (inner if inside else self._outside).append(path)
        return inner

    def _is_modest(self, folder: Path, entry: os.DirEntry[str]) -> bool:
        """Two folders up is seldom the user's project, so only small files are copied there."""
        return folder not in self.here.parents[1:] or entry.stat().st_size <= _SOURCE_BYTES

    def _copy_file(self, entry: os.DirEntry[str], twin: str, wanted: bool) -> None:
        if entry.is_symlink() and Path(entry.path).resolve() == self._file:
            self._inputs.add(Path(twin))
        elif entry.path == str(self._file) or os.path.lexists(twin):
            return
        elif wanted and self._copies > 0 and self._affords(entry):
            self._copies, self._bytes = self._copies - 1, self._bytes - entry.stat().st_size
            self._copied.append(shutil.copy2(entry.path, twin))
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

    def _copy_programs(self, target: Path) -> None:
        """Only the finished programs: cargo would write through a link to anything else."""
        for path in [*target.glob("debug/*"), *target.glob("release/*")]:
            if path.is_file() and os.access(path, os.X_OK):
                self.twin(path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, self.twin(path))

    def _link(self, folder: Path) -> None:
        copied = self._done.get(folder.resolve())
        link_folder(self.twin(folder), self.twin(copied) if copied else folder)
