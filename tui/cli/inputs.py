"""From a FILE argument to its bytes: a path, `-`, a sample's name or a puzzle's date."""

import os
import sys
from pathlib import Path

from samples import SAMPLES, sample_path
from solvers import InputError, limits
from tui.system.aocd import DATE, cached_input

STDIN = "-"


def label_of(name: str) -> str:
    return "stdin" if name == STDIN else name


def path_of(name: str) -> Path:
    """Return the file that a name stands for. A file of that very name wins."""
    path = Path(os.path.expanduser(name))  # pathlib's raises on an unknown user
    if os.path.isfile(path):  # pathlib's raises on a name that is too long
        return path
    if name in SAMPLES:
        return sample_path(name)
    if date := DATE.fullmatch(name):
        return cached_input(int(date[1]), int(date[2]))
    return path


def read_bytes(name: str) -> bytes:
    """Return the content, read no further than it takes to know that it is over the limit."""
    try:
        if name == STDIN:
            if sys.stdin is None:
                raise InputError("there is no standard input", file="stdin")
            return sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        path = path_of(name)
        if path.is_dir():
            raise InputError("this is a folder; expected a file", file=name)
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except (FileNotFoundError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        cause = "no such file; expected a path, or a sample such as jigsaw, origami or mirrors"
        raise InputError(cause, file=name) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=label_of(name)) from None
