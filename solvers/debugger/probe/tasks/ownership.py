"""Tell the user's own files, which get hooks, from installed ones, which do not."""

from __future__ import annotations

import os
import sys

from ..encode import LIBRARY, OURS

_SAMPLES = os.path.normpath(os.path.join(OURS[0], "../../../samples")) + os.sep


def is_users(path: str) -> bool:
    is_library = "-packages" + os.sep in path or path.startswith((LIBRARY, *OURS))
    is_installed = is_library or _is_command(path)
    return (not is_installed or path.startswith(_SAMPLES)) and os.path.isfile(path)


def _is_command(path: str) -> bool:
    """Return whether a script was installed with this Python's packages, as `pytest` is."""
    prefix, folder = os.path.split(os.path.dirname(os.path.realpath(path)))
    if folder not in ("bin", "Scripts"):
        return False
    libraries = tuple(os.path.join(prefix, name) for name in ("lib", "Lib", "site-packages"))
    packages = (os.path.realpath(entry) for entry in sys.path if str(entry).endswith("-packages"))
    return prefix == os.path.realpath(sys.prefix) or any(p.startswith(libraries) for p in packages)
