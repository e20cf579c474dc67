"""The program's environment: the user's own, less the ways to submit or to change their project."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from solvers.debugger.running.confinement.enforcer import with_guard
from solvers.debugger.running.scratch import Scratch

MARKER = "FLIPSTEP_CHECK"
_TOKEN = "flipstep-offline"
_DAYS = (13, 20)


def environment(scratch: Scratch, data: bytes) -> dict[str, str]:
    own = os.environ
    changes = {
        **_offline_aocd(scratch, data),
        "PYTHONPATH": os.pathsep.join(map(str, _python_path(scratch))),
        "PWD": str(scratch.twin(scratch.here)),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONUNBUFFERED": "1",  # so that what it printed before a hang is seen
        "PYTHONIOENCODING": "utf-8",
        "MPLBACKEND": "Agg",  # a plot must not open a window on every run
        MARKER: str(scratch.folder),
    }
    if scratch.environments or "UV_PROJECT_ENVIRONMENT" in own:
        changes["UV_NO_SYNC"] = "1"  # or uv would point the user's venv at the copy
    if "CARGO_TARGET_DIR" in own:
        changes["CARGO_TARGET_DIR"] = str(scratch.twin(Path(own["CARGO_TARGET_DIR"]).absolute()))
    return with_guard({**own, **changes})


def _python_path(scratch: Scratch) -> Iterator[Path]:
    """The user's path, and what they have installed as editable, with the project as its copy."""
    for entry in filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep)):
        yield scratch.twin(Path(entry)) if scratch.holds(Path(entry)) else Path(entry)
    for venv in scratch.environments:
        for file in [
            *venv.glob("lib/*/site-packages/*.pth"),
            *venv.glob("Lib/site-packages/*.pth"),
        ]:
            lines = map(Path, file.read_text(errors="replace").splitlines())
            yield from (scratch.twin(path) for path in lines if scratch.holds(path))


def _offline_aocd(scratch: Scratch, data: bytes) -> dict[str, str]:
    """Serve the input to advent-of-code-data from a cache of ours, under a token that is none.

    A Python that loads the guard needs no cache, but one started with -I or -S does not.
    """
    cache = scratch.folder / "aocd"
    if not cache.exists():
        _copy_pages(cache)
    (cache / _TOKEN).mkdir(parents=True, exist_ok=True)
    (cache / "token2id.json").write_text(json.dumps({_TOKEN: _TOKEN}))
    for year in range(2015, date.today().year + 1):  # it guesses the year from the script's path
        for day in _DAYS:
            (cache / _TOKEN / f"{year}_{day}_input.txt").write_bytes(data)
    # A token that is set, unlike one that is missing, is left alone by load_dotenv().
    tokens = dict.fromkeys(("AOC_SESSION", "ADVENT_OF_CODE_SESSION"), _TOKEN)
    return tokens | dict.fromkeys(("AOCD_DIR", "AOCD_CONFIG_DIR"), str(cache))


def _copy_pages(cache: Path) -> None:
    """The puzzles' pages from the user's own cache, since aocd reads the examples from them."""
    own = Path(os.path.expanduser(os.environ.get("AOCD_DIR") or "~/.config/aocd"))
    for page in [page for day in _DAYS for page in own.glob(f"*/*_{day}_prose.[012].html")]:
        folder = cache / ("prose" if page.parent.name == "prose" else _TOKEN)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(page, folder / page.name)
