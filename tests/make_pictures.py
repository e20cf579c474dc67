"""Draw the docs' exported pictures: python -m tests.make_pictures

`make_watch_gif.py` records the one other picture.
"""

import subprocess
import sys
from pathlib import Path

_FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
_COMMANDS = {
    "jigsaw.svg": "export jigsaw --at 633 --size 120x34",
    "origami.gif": "export origami --size 80x20 --speed 3",
    "trace.svg": "trace sample-jigsaw --at 10389 --size 110x32",
    "walk.svg": "trace sample-walk --at 1001 --size 110x36",
    "sand.svg": "trace sample-sand --at 230 --size 110x32",
}

if __name__ == "__main__":
    for name, command in _COMMANDS.items():
        arguments = [*command.split(), "-o", _FOLDER / name]
        subprocess.run([sys.executable, "-m", "tui", *arguments], check=True)
