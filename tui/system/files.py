"""Writing files safely: whole or not at all, and never over an input."""

import filecmp
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from solvers import InputError
from solvers.cleanup import on_signal


def refuse_overwriting(target: Path, *inputs: Path) -> None:
    """Raise InputError if the target is one of the inputs, or standard input's file."""
    if not os.path.isfile(target):
        return
    sources: list[Path | int] = [*inputs, 0]
    for path in sources:
        if os.path.isfile(path) and os.path.samestat(os.stat(path), target.stat()):
            raise InputError("this is one of the inputs; choose another name", file=str(target))


@contextmanager
def atomic_write(target: Path, must_not_change: bool = False) -> Iterator[BinaryIO]:
    """Yield a temporary file that replaces the target if the block ends normally.

    With `must_not_change`, raise InputError if the target already holds different bytes.
    """
    try:
        real = Path(os.path.realpath(target))
        if real.exists() and not real.is_file():
            raise InputError("cannot be written: it is not a plain file", file=str(target))
        if real.exists() and not os.access(real, os.W_OK):
            raise InputError("cannot be written: it is read-only", file=str(target))
        draft = real.with_name(f".flipstep-{os.urandom(8).hex()}")
        with on_signal(draft.unlink):
            try:
                # Windows cannot remove a file that is open.
                with draft.open("xb") as file, on_signal(file.raw.close):
                    if real.exists():
                        draft.chmod(stat.S_IMODE(real.stat().st_mode))
                    yield file
                is_at_risk = must_not_change and real.exists() and real.stat().st_size > 0
                if is_at_risk and not filecmp.cmp(draft, real, shallow=False):
                    advice = "it exists, and may be an input; delete it or choose another name"
                    raise InputError(advice, file=str(target))
                draft.replace(real)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(target)) from None
