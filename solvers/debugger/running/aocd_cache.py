"""A private cache for the advent-of-code-data package (aocd), so that it works offline.

The guard serves aocd the input directly. This cache is for a Python that was started with -I or
-S, and so has no guard.
"""

import json
import os
import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path

_DUMMY_TOKEN = "flipstep-offline"
_DAYS = (13, 20)


class AocdCache:
    """A cache that has one input for every date. `variables` point aocd at it."""

    def __init__(self, folder: Path) -> None:
        # The tokens are replaced, not removed, since load_dotenv() would restore a missing one.
        tokens = dict.fromkeys(("AOC_SESSION", "ADVENT_OF_CODE_SESSION"), _DUMMY_TOKEN)
        self.variables = tokens | dict.fromkeys(("AOCD_DIR", "AOCD_CONFIG_DIR"), str(folder))
        account = folder / _DUMMY_TOKEN
        account.mkdir(parents=True)
        (folder / "token2id.json").write_text(json.dumps({_DUMMY_TOKEN: _DUMMY_TOKEN}))
        _copy_puzzle_pages(folder)

        # aocd guesses the year from the script's path. Hard links let one write serve every year.
        years = range(2015, date.today().year + 1)
        first, *others = (account / f"{year}_{day}_input.txt" for year in years for day in _DAYS)
        first.touch()
        self._files = [first]
        for other in others:
            try:
                other.hardlink_to(first)
            except OSError:
                self._files.append(other)

    def set_input(self, data: bytes) -> None:
        for file in self._files:
            with suppress(OSError):  # the program may have removed the cache
                file.write_bytes(data)


def _copy_puzzle_pages(cache: Path) -> None:
    """Copy the puzzles' pages from the user's own cache, since aocd reads examples from them."""
    users_cache = Path(os.path.expanduser(os.environ.get("AOCD_DIR") or "~/.config/aocd"))
    for day in _DAYS:
        for page in users_cache.glob(f"*/*_{day}_prose.[012].html"):
            folder = cache / ("prose" if page.parent.name == "prose" else _DUMMY_TOKEN)
            with suppress(OSError):
                folder.mkdir(exist_ok=True)
                shutil.copyfile(page, folder / page.name)
