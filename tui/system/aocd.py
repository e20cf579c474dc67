"""Inputs that the advent-of-code-data package has cached. No network and no token are used."""

import os
import re
from pathlib import Path

from solvers import InputError
from solvers.puzzles import PUZZLES
from solvers.words import listed

DATE = re.compile(r"(20[0-9]{2})[/\\]0?([0-9]{1,2})")
_INPUT_NAME = re.compile(r"20[0-9]{2}_[0-9]{2}_input\.txt")
_DATES = [(kind.year, kind.day) for kind in PUZZLES.values()]


def _folder() -> Path:
    return Path(os.path.expanduser(os.environ.get("AOCD_DIR") or "~/.config/aocd"))


def _cached(year: int, day: int) -> list[Path]:
    return sorted(path for path in _folder().glob(f"*/{year}_{day:02}_input.txt") if path.is_file())


def is_cached_input(file: str) -> bool:
    """Return whether a file is named as aocd names its inputs, in whatever folder."""
    return bool(_INPUT_NAME.fullmatch(os.path.basename(file)))


def cached_inputs() -> dict[str, Path]:
    """Return every cached input of flipstep's puzzles, by its date and account."""
    return {
        f"{year}/{day} {path.parent.name}": path
        for year, day in _DATES
        for path in _cached(year, day)
    }


def cached_input(year: int, day: int) -> Path:
    """Return the one cached input for a date, or raise InputError."""
    name = f"{year}/{day}"
    if (year, day) not in _DATES:
        dates = listed((f"{year}/{day}" for year, day in _DATES), last="or")
        raise InputError(f"no such file, and not one of flipstep's puzzles: {dates}", file=name)
    paths = _cached(year, day)
    if not paths:
        raise InputError(
            f"no {year}_{day:02}_input.txt in any account under {_folder()}; fetch it with "
            f"`aocd {day} {year}`, set AOCD_DIR, or pass the input's path",
            file=name,
        )
    if len(paths) > 1:
        choices = listed(paths, last="or")
        raise InputError(f"several accounts have this input; pass one path: {choices}", file=name)
    return paths[0]
