"""From a FILE argument to its bytes: a path, `-`, or a sample's name."""

import os
import sys
from pathlib import Path

from samples import SAMPLES, sample_path
from solvers import InputError, limits

STDIN = "-"


def label_of(name: str) -> str:
    return "stdin" if name == STDIN else name


def path_of(name: str) -> Path:
    """The file that a name stands for. A file of that very name wins."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on an unknown user)
    if name in SAMPLES and not path.is_file():
        return sample_path(name)
    return path


def read_bytes(name: str) -> bytes:
    """The content, read no further than it takes to know that it is over the limit."""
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
