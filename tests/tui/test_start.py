"""Start-up is mostly imports, so what a command does not use must stay unimported."""

import subprocess
import sys
from pathlib import Path

import pytest

_UNUSED = (
    "solvers.debugger.trace",
    "solvers.debugger.check",
    "solvers.debugger.check.bench",
    "watchfiles",
    "charset_normalizer",
)
_SOLVE = "main(['solve', 'mirrors-small'])"
_VIEW = """
from tui.viewer.app.application import Flipstep, Settings
from tui.cli.commands import viewer
viewer.open_viewer = lambda _, solve: Flipstep(solve, Settings()).get_default_screen() and 0
import tui.system.terminal as terminal
terminal.require_terminal = lambda: None
main(['mirrors-small'])"""


@pytest.mark.parametrize(
    ("start", "used", "unused"),
    [
        (_SOLVE, "solvers.mirrors.solve", ("tui.scenes", "textual", "rich")),
        (_VIEW, "tui.scenes.mirrors", tuple(f"tui.scenes.{n}" for n in ("jigsaw", "program"))),
    ],
    ids=["solve", "viewer"],
)
def test_a_puzzle_imports_only_what_it_uses(start, used, unused):
    code = f"import sys\nfrom tui.cli.commands.parser import main\n{start}\nprint(*sys.modules)"
    root = Path(__file__).parents[2]
    names = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert used in names
    assert [name for name in names if name.startswith(_UNUSED + unused)] == []
