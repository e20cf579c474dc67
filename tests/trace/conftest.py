import os
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from tests.support import json_lines


@pytest.fixture
def traced(flipstep, monkeypatch):
    """Trace this source as day.py; gives its steps. `target` replaces the usual command."""
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def run(source, *options, target=("day.py",)):
        Path("day.py").write_text(dedent(source), "utf-8")
        status, out, err = flipstep("trace", "--json", *options, *target)
        assert (status, err) == (0, "")
        return json_lines(out)

    return run
