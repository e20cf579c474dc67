"""Where the `flipstep` command begins. It is installed as a module of its own, `flipstep_launcher`.

Our packages have common names, so a user's own on PYTHONPATH must come after them here. The
environment is left as it is, for the programs that flipstep runs.
"""

import os
import sys


def main() -> int:
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    theirs = {os.path.abspath(entry) for entry in entries} - {os.path.dirname(__file__)}
    sys.path.sort(key=theirs.__contains__)
    from tui.__main__ import main as start

    return start()
