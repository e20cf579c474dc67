"""A temporary copy of the user's project, in which the input file can be replaced.

The copy mirrors absolute paths: /home/me/aoc becomes FOLDER/root/home/me/aoc, so that relative
paths such as ../inputs still work. Folders are copied breadth first until a budget is spent.
Virtual environments, and whatever lies beyond the budget, are linked instead, so that a large
folder neither slows a check nor breaks a command.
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

_MOST_FILES, _MOST_BYTES, _LARGEST_FILE = 6000, 256 * 2**20, 64 * 2**20
_MOST_ENTRIES = 25_000  # copied or linked one by one; after that, whole folders are linked
_MOST_ENTRIES_ABOVE = 2000  # linked in each folder above the project
_PROJECT_DEPTH = 4  # how far above the working folder the top of the project may be
_SIBLING_FILES, _SIBLING_BYTES = 1000, 32 * 2**20  # for sibling folders that no source mentions
_SOURCES_READ, _SOURCE_BYTES = 300, 200_000
_PATH_COMPONENT = re.compile(r"""(?<=["'/\\])[\w.-]+(?=["'/\\])""")


class ProjectCopy:
    """The copy, in a temporary `folder`. Its working folder is empty until `fill` is called.

    `input_file` is the user's input, if that is a file. The copy also has the input at `input`.
    """

    def __init__(self, folder: Path, input_file: Path | None, command: Sequence[str]) -> None:
        self.folder, self.original_cwd = folder.resolve(), Path.cwd()
        self.root, self.input = self.folder / "root", self.folder / "input.txt"
        self.venvs: list[Path] = []  # the project's virtual environments
        self._command = command
        self._input_file = input_file.resolve() if input_file else None
        self._entries_left = _MOST_ENTRIES
        self._files_left, self._bytes_left = _MOST_FILES, _MOST_BYTES
        self._copied_folders: dict[Path, Path] = {}  # from a real path, to the path it was met by
        self._copied_files: list[str] = []
        self._outside_folders: list[Path] = []  # met outside the project, and not yet handled

        inputs = [_absolute(input_file), input_file.resolve()] if input_file else []
        named = (_absolute(word) for word in command if os.path.isfile(word))
        self._named_files = {path for path in named if not _is_installed(path)}
        self._input_copies = {self.input, *map(self.copy_of, inputs)}
        files, cwd = [*inputs, *self._named_files], self.original_cwd
        self._project = _project_folder(cwd, files, self.folder)
        # The files in these folders are copied even if they are outside the project.
        near = {*cwd.parents[:2], *(file.parent for file in files)}
        self._near_folders = {cwd} | {folder for folder in near if folder != folder.parent}
        # These are real folders in the copy, never links, whatever the budget.
        self._skeleton = {above for it in self._near_folders for above in (it, *it.parents)}
        for skeleton_folder in self._skeleton:
            self.copy_of(skeleton_folder).mkdir(parents=True, exist_ok=True)

    def copy_of(self, path: Path) -> Path:
        """Return where an absolute path lies in the copy."""
        return self.root.joinpath(*path.parts[1:])

    def with_original_paths(self, text: str) -> str:
        """Return the text with each path in the copy replaced by its original."""
        return text.replace(str(self.root), self.original_cwd.drive)

    def is_in_project(self, path: Path) -> bool:
        return path.is_relative_to(self._project)

    def has_private_copy(self, path: Path) -> bool:
        """Return whether the copy has this file itself, and not just a link to the original."""
        copy = path if path.is_relative_to(self.folder) else self.copy_of(path).resolve()
        return copy.is_relative_to(self.folder) and copy.exists()

    def redirected(self, command: Sequence[str]) -> list[str]:
        """Return the command with `{}` as the input's path, and absolute paths as their copies."""
        copies = {str(path): str(self.copy_of(path)) for path in self._named_files}
        program, *rest = (copies.get(word, word).replace("{}", str(self.input)) for word in command)
        cwd = self.copy_of(self.original_cwd)
        if os.path.dirname(program) and not os.path.exists(cwd / program):
            program = str(_absolute(program))  # its folder could not be linked
        return [program, *rest]

    def set_input(self, data: bytes) -> None:
        """Make this the content of the input, under each of its names."""
        for path in self._input_copies:
            with suppress(OSError):  # the program may have removed its folder
                path.unlink(missing_ok=True)
                path.write_bytes(data)

    def set_file(self, path: Path, data: bytes | None) -> None:
        """Give the copy of a file other content, or with None remove it.

        A folder above it may be a link to the original, which must not be written through. Such a
        link is first replaced by a real folder of links.
        """
        for folder in map(self.copy_of, reversed(path.parents)):
            if is_link(folder):
                original = folder.resolve()
                folder.unlink()
                folder.mkdir()
                for entry in original.iterdir() if original.is_dir() else ():
                    (link_folder if entry.is_dir() else link_file)(folder / entry.name, entry)
            elif not folder.is_dir():
                folder.unlink(missing_ok=True)
                folder.mkdir()
        if not (copy := self.copy_of(path)).is_dir():
            copy.unlink(missing_ok=True)
            if data is not None:
                copy.write_bytes(data)

    def fill(self) -> None:
        """Copy the files: nearest first, so that the budget goes to what a program may well use."""
        cwd = self.original_cwd
        for path in self._named_files - {self._input_file}:
            with suppress(OSError):
                self._copied_files.append(shutil.copy2(path, str(self.copy_of(path))))
        self._copy_trees(sorted(self._skeleton, key=lambda it: (it != cwd, -len(it.parts), it)))

        nearby = [
            path
            for path in self._outside_folders
            if path.parent in cwd.parents[:3] and len(path.parts) > 2
        ]
        names = self._mentioned_names()
        mentioned = [path for path in nearby if path.name in names]
        self._copy_trees(mentioned)

        self._files_left = min(self._files_left, _SIBLING_FILES)
        self._entries_left = min(self._entries_left, _SIBLING_FILES)
        self._bytes_left = min(self._bytes_left, _SIBLING_BYTES)
        if cwd.parent not in (Path.home(), Path(tempfile.gettempdir()).resolve()):
            siblings = [path for path in nearby if path.parent == cwd.parent]
            self._copy_trees([path for path in siblings if path not in mentioned])

        for path in self._outside_folders:
            with suppress(OSError):  # it has been copied after all
                self._link_folder(path)

    def _mentioned_names(self) -> set[str]:
        """Return whatever looks like part of a path, in the command and in the nearest files."""
        texts = [" ".join(self._command)]
        for path in self._copied_files[:_SOURCES_READ]:
            with suppress(OSError), open(path, errors="replace") as file:
                texts.append(file.read(_SOURCE_BYTES))
        return set(_PATH_COMPONENT.findall("\n".join(texts)))

    def _copy_trees(self, folders: Sequence[Path]) -> None:
        waiting = deque(folders)
        while waiting:
            with suppress(OSError):  # the program could not read it either
                waiting += self._copy_folder(waiting.popleft())

    def _copy_folder(self, folder: Path) -> list[Path]:
        """Copy one folder's files, and return its subfolders that are still to be copied."""
        is_skeleton = folder in self._skeleton
        is_wanted = not is_skeleton or self.is_in_project(folder)
        if is_skeleton:
            most = None if is_wanted else _MOST_ENTRIES_ABOVE
        else:
            most = max(self._entries_left, 0) + 1
        with os.scandir(folder) as listing:
            entries = sorted(islice(listing, most), key=lambda entry: entry.name)
        real = folder.resolve()
        is_virtual = any(map(real.is_relative_to, ("/proc", "/sys")))  # a read there may never end
        is_over_budget = len(entries) > self._entries_left
        if not is_skeleton and (is_over_budget or is_virtual or real in self._copied_folders):
            self._link_folder(folder)
            return []
        copy, subfolders = self.copy_of(folder), list[Path]()
        copy.mkdir(exist_ok=True)
        self._copied_folders.setdefault(real, folder)
        if is_wanted:
            self._entries_left -= len(entries)
        for entry in entries:
            with suppress(OSError, RuntimeError):
                if not entry.is_dir():
                    should_copy = is_wanted or self._is_near(folder, entry)
                    self._copy_or_link(entry, f"{copy}{os.sep}{entry.name}", should_copy)
                elif (path := Path(entry.path)) in self._skeleton or path == self.folder:
                    continue
                elif entry.name == ".git":
                    self._stub_repository(path)
                elif _is_cargo_target(path):
                    self._copy_executables(path)
                elif _is_environment(path):
                    if is_wanted and entry.name != "node_modules":
                        self.venvs.append(path)
                    self._link_folder(path)
                else:
                    (subfolders if is_wanted else self._outside_folders).append(path)
        return subfolders

    def _is_near(self, folder: Path, file: os.DirEntry[str]) -> bool:
        """Return whether to copy a file outside the project. Far up, only small files qualify."""
        is_far_up = folder in self.original_cwd.parents[1:]
        return folder in self._near_folders and (
            not is_far_up or file.stat().st_size <= _SOURCE_BYTES
        )

    def _copy_or_link(self, file: os.DirEntry[str], copy: str, should_copy: bool) -> None:
        if file.is_symlink() and Path(file.path).resolve() == self._input_file:
            self._input_copies.add(Path(copy))
        elif file.path == str(self._input_file) or os.path.lexists(copy):
            return
        elif should_copy and self._can_copy(file):
            self._files_left -= 1
            self._bytes_left -= file.stat().st_size
            self._copied_files.append(shutil.copy2(file.path, copy))
        else:
            os.symlink(file.path, copy)

    def _can_copy(self, file: os.DirEntry[str]) -> bool:
        if self._files_left <= 0 or not file.is_file():
            return False
        # A link to a program stays a link, since the program may find its files by where it is.
        is_link_to_program = file.is_symlink() and os.access(file.path, os.X_OK)
        fits = file.stat().st_size <= min(self._bytes_left, _LARGEST_FILE)
        return fits and not is_link_to_program

    def _stub_repository(self, git_folder: Path) -> None:
        """Make just enough of a .git folder for a program to find the top of its project."""
        for name in ("objects", "refs"):
            (self.copy_of(git_folder) / name).mkdir(parents=True)
        shutil.copy(git_folder / "HEAD", self.copy_of(git_folder))

    def _copy_executables(self, target: Path) -> None:
        """Copy the programs in Cargo's target folder. Cargo would write through a link to it."""
        for path in [*target.glob("debug/*"), *target.glob("release/*")]:
            if path.is_file() and os.access(path, os.X_OK):
                self.copy_of(path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, self.copy_of(path))

    def _link_folder(self, folder: Path) -> None:
        """Link to the folder's copy if it has one under another path, or else to the original."""
        copied_as = self._copied_folders.get(folder.resolve())
        link_folder(self.copy_of(folder), self.copy_of(copied_as) if copied_as else folder)


def _absolute(path: str | Path) -> Path:
    """Return the full path, with `..` taken out but links left as they are."""
    return Path(os.path.abspath(path))


def _is_environment(folder: Path) -> bool:
    """Return whether the folder holds installed packages: a venv, conda's, or node_modules."""
    markers = (folder / "pyvenv.cfg", folder / "conda-meta")
    return folder.name == "node_modules" or any(map(os.path.exists, markers))


def _is_cargo_target(folder: Path) -> bool:
    return folder.name == "target" and os.path.exists(folder.parent / "Cargo.toml")


def _is_installed(program: Path) -> bool:
    """Return whether this is an interpreter or a similar tool, which must run from where it is."""
    folder = program.parent
    on_path = folder.name in ("bin", "Scripts", "shims") or str(folder) in os.get_exec_path()
    return any(map(_is_environment, program.parents)) or (
        on_path and not folder.is_relative_to(Path.cwd())
    )


def _project_folder(cwd: Path, files: Sequence[Path], copy_folder: Path) -> Path:
    """Return the top of the project: the repository around `cwd`, or a parent that has the files.

    It is never the home folder, the root, or a folder that contains the copy itself.
    """
    above = [it for it in cwd.parents[:_PROJECT_DEPTH] if it not in (Path.home(), it.parent)]
    outside = [file for file in files if not file.is_relative_to(cwd)]
    markers = (".git", "pyproject.toml", "Cargo.toml")
    marked = [it for marker in markers for it in (cwd, *above) if os.path.exists(it / marker)]
    holding = [it for it in above[:2] if any(file.is_relative_to(it) for file in outside)]
    outermost_first = sorted(marked[:1] + holding[:1], key=lambda it: len(it.parts))
    choices = (*outermost_first, *holding)
    return next((folder for folder in choices if not copy_folder.is_relative_to(folder)), cwd)
