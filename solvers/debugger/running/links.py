"""Links, which Windows lets only some users make."""

import os
import shutil
import sys
from pathlib import Path


def link_folder(link: Path, target: Path) -> None:
    """Link to a folder, by a junction if a symbolic link is not allowed."""
    try:
        link.symlink_to(target, target_is_directory=True)
    except OSError:
        if sys.platform != "win32" or os.path.lexists(link):
            raise
        import _winapi

        _winapi.CreateJunction(str(target), str(link))


def link_file(link: Path, target: Path) -> None:
    """Link to a file, or copy it if a symbolic link is not allowed."""
    try:
        link.symlink_to(target)
    except OSError:
        shutil.copy(target, link)


def is_link(path: Path) -> bool:
    """Return whether a path is a symbolic link or a junction."""
    try:
        os.readlink(path)
    except (OSError, ValueError):
        return False
    return True
