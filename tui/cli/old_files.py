"""Which files differ in the old version of a program, and what they held."""

import os
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from solvers import InputError
from solvers.debugger.probe.sources import NOTEBOOK
from solvers.words import clipped
from tui.cli.inputs import read_bytes
from tui.system.git import read_revision

_RENAMED = 0.5  # how alike two files must be to count as one that was renamed, as in git


def files_of(old: str, script: Path, sources: Sequence[Path]) -> dict[Path, bytes]:
    """Return the old content of each file, under every path that leads to it.

    `old` is a file or else a git revision. `sources` are the files that the new version loaded.
    """
    if os.path.isfile(old):
        namesake = next((path for path in sources if path.name == Path(old).name), script)
        if old.endswith(NOTEBOOK) != namesake.name.endswith(NOTEBOOK):
            raise InputError("a notebook can only be compared with another notebook")
        return {namesake: read_bytes(old)}
    real_script = script.resolve()
    revision = read_revision(old, real_script.parent, [path.resolve() for path in sources])
    files = revision.files
    today = {path: path.resolve() for source in sources for path in (source.parent, source)}
    for links in (revision.links, revision.links, today):  # twice, for a link to a link
        files = _through_links(files, links) | files
    if script not in files:
        files[script] = _before_renaming(real_script, revision.files)
    return files


def _through_links(files: Mapping[Path, bytes], links: Mapping[Path, Path]) -> dict[Path, bytes]:
    """Return the same files, by the paths that these links to files and folders give them."""
    return {
        link / path.relative_to(target): data
        for link, target in links.items()
        if not link.is_relative_to(target)
        for path, data in files.items()
        if path.is_relative_to(target)
    }


def _before_renaming(script: Path, files: Mapping[Path, bytes]) -> bytes:
    """Return the most similar of the files that have gone. Git itself sees only a staged rename."""
    matcher = SequenceMatcher(None, [b""], script.read_bytes().split(), autojunk=False)

    def similarity(data: bytes) -> float:
        matcher.set_seq1(data.split())
        return matcher.ratio() if matcher.quick_ratio() >= _RENAMED else 0

    gone = [data for path, data in files.items() if not path.exists()]
    best = max(gone, key=similarity, default=b"")
    if not best or similarity(best) < _RENAMED:
        raise InputError(f"that revision has no {clipped(script.name)}")
    return best
