"""Links, which Windows lets only some users make."""

import os
import shutil
import sys
from pathlib import Path


def link_folder(link: Path, target: Path) -> None:
    """Where a symbolic link is not allowed, a junction is."""
    try:
        link.symlink_to(target, target_is_directory=True)
    except OSError:
        if sys.platform != "win32" or os.path.lexists(link):
            raise
        import _winapi

        _winapi.CreateJunction(str(target), str(link))


def link_file(link: Path, target: Path) -> None:
    """Where a symbolic link is not allowed, the file is copied."""
    try:
        link.symlink_to(target)
    except OSError:
        shutil.copy(target, link)


def is_link(path: Path) -> bool:
    """Unlike `is_symlink`, this knows a junction."""
    try:
        os.readlink(path)
    except (OSError, ValueError):
        return False
    return True
