"""Write a file whole or not at all."""

import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from solvers import InputError


def refuse_overwriting(target: Path, *inputs: Path) -> None:
    for path in inputs:
        if os.path.isfile(target) and os.path.isfile(path) and target.samefile(path):
            raise InputError("this is one of the inputs; choose another name", file=str(target))


@contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """A file that takes the target's place once it is complete, and vanishes otherwise."""
    try:
        real = Path(os.path.realpath(target))
        if real.exists() and not real.is_file():
            raise InputError("cannot be written: it is not a plain file", file=str(target))
        if real.exists() and not os.access(real, os.W_OK):
            raise InputError("cannot be written: it is read-only", file=str(target))
        descriptor, name = tempfile.mkstemp(prefix=".flipstep-", dir=real.parent)
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
            draft.chmod(stat.S_IMODE(real.stat().st_mode) if real.exists() else 0o666 & ~_umask())
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(target)) from None


def _umask() -> int:
    mask = os.umask(0)
    os.umask(mask)
    return mask
