"""Read a repository's files as they were at a revision. Nothing in the repository changes."""

import os
import subprocess
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from solvers import InputError

_LINK, _SUBMODULE = b"120000", b"160000"  # modes in a git tree
_UNKNOWN = "no such file or git revision"


@dataclass
class Revision:
    """The files and symbolic links of a git revision, by their absolute paths."""

    files: dict[Path, bytes] = field(default_factory=dict)
    links: dict[Path, Path] = field(default_factory=dict)


def read_revision(name: str, folder: Path, wanted: Collection[Path]) -> Revision:
    """Return a revision's Python files and `wanted` ones, from the repository of a folder.

    A submodule is read only if it holds a wanted file, since others may not be checked out.
    """
    try:
        top = Path(os.fsdecode(_git(folder, "rev-parse", "--show-toplevel").rstrip(b"\r\n")))
        found = _git(top, "rev-parse", "--verify", "--end-of-options", name).decode().strip()
    except InputError as error:
        if "not a git repository" in str(error) or "Needed a single revision" in str(error):
            raise InputError(_UNKNOWN) from None
        raise
    revision = Revision()
    _read_tree(top.resolve(), found, wanted, revision)
    return revision


def _read_tree(top: Path, tree: str, wanted: Collection[Path], revision: Revision) -> None:
    names = []
    for row in _git(top, "ls-tree", "-rz", tree).split(b"\0")[:-1]:
        facts, _, name = row.partition(b"\t")
        path, (mode, _, target) = top / os.fsdecode(name), facts.split()
        if mode == _SUBMODULE:
            if any(file.is_relative_to(path) for file in wanted):
                _read_tree(path, target.decode(), wanted, revision)
        elif mode == _LINK:
            text = os.fsdecode(_git(top, "cat-file", "blob", target.decode()))
            revision.links[path] = Path(os.path.normpath(path.parent / text))
        elif path.suffix in (".py", ".ipynb") or path in wanted:
            names.append(name)
    # Check the files out through a temporary index, so that git applies its usual filters.
    with TemporaryDirectory(prefix="flipstep-") as folder:
        index, prefix = os.path.join(folder, "index"), Path(folder, "files")
        _git(top, "-c", "core.splitIndex=false", "read-tree", tree, index=index)
        checkout = "checkout-index", f"--prefix={prefix.as_posix()}/", "-z", "--stdin"
        _git(top, *checkout, index=index, stdin=b"\0".join(names))
        for file in map(os.fsdecode, names):
            revision.files[top / file] = (prefix / file).read_bytes()


def _git(folder: Path, *words: str, index: str = "", stdin: bytes = b"") -> bytes:
    """Run git and return its output. If it fails, raise InputError with git's own reason."""
    environment = {**os.environ, "LC_ALL": "C"} | ({"GIT_INDEX_FILE": index} if index else {})
    try:
        done = subprocess.run(
            ["git", *words], cwd=folder, env=environment, input=stdin, capture_output=True
        )
    except OSError as error:
        raise InputError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        reason = " ".join(done.stderr.decode(errors="replace").split())
        raise InputError(f"git says: {reason.removeprefix('fatal: ')}")
    return done.stdout
