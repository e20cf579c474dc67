"""A folder of other people's solvers, one to a subfolder, each described by its program.json.

That has `puzzle`; `input`, the file that it reads; `command`, a list;
`language`; `parts`; and `correct`.
"""

import json
import subprocess
import sys
import time
from pathlib import Path


def programs_in(*folders):
    """Each folder holds programs, or is one."""
    for path in (path for folder in folders for path in sorted(Path(folder).rglob("program.json"))):
        yield json.loads(path.read_text()) | {"folder": path.parent, "name": path.parent.name}


def timed(program, *command):
    """The finished process, and its seconds."""
    with (program["folder"] / program["input"]).open("rb") as stdin:
        started = time.perf_counter()
        done = subprocess.run(command, cwd=program["folder"], stdin=stdin, capture_output=True)
    return done, time.perf_counter() - started


def flipstep(program, *arguments):
    executable = Path(sys.executable).with_name("flipstep")
    return timed(program, executable, *arguments, "--", *program["command"])
