import re
import signal
import subprocess
import sys

import pytest

from tests.support import sample
from tests.terminal import END, FLIPSTEP, RIGHT, Terminal


def test_piped_input_keeps_the_keyboard():
    with Terminal([*FLIPSTEP, "-", "--no-animation"], stdin=subprocess.PIPE) as terminal:
        with terminal.process.stdin as pipe:
            pipe.write(sample("origami-small").encode())
        terminal.wait_for("Step 1/")
        terminal.send(RIGHT)
        terminal.wait_for("Step 2/")
        terminal.send(END)
        terminal.wait_for("Part 2 FOLD")
        terminal.send("q")
        assert terminal.wait_exit() == 0


def test_an_unfinished_solve_opens_and_ends_on_the_reason():
    with Terminal([*FLIPSTEP, "jigsaw-mistyped"]) as terminal:
        terminal.wait_for("Step 1/")
        terminal.send(END)
        terminal.wait_for("No answer: tile")
        terminal.send("q")
        assert terminal.wait_exit() == 2


@pytest.mark.parametrize(
    ("env", "unwanted"),
    [
        ({"NO_COLOR": "1"}, rb"[\[;][349][0-8](;[0-9;]*)?m"),
        ({"TERM": "xterm", "COLORTERM": ""}, rb"[34]8;[25];"),
        ({"COLORTERM": ""}, rb"[34]8;2;"),
    ],
)
def test_only_colours_that_the_terminal_has_are_used(env, unwanted):
    with Terminal([*FLIPSTEP, "mirrors-small"], **env) as terminal:
        terminal.wait_for("Step 1/")
        terminal.send("/")
        terminal.wait_for("Find: words")
        terminal.send("\r:12\r")
        terminal.wait_for("Step 12/")
        terminal.send("?")
        terminal.wait_for("orientation bench")
        assert not re.search(unwanted, terminal.output)


BROKEN = """
from tui.__main__ import main
from tui.viewer.control.player import Player
Player.seek_end = lambda *_: 1 / 0
raise SystemExit(main())"""


@pytest.mark.parametrize(("ending", "status"), [("\x03", 0), (signal.SIGTERM, 143), (END, 70)])
def test_every_way_out_leaves_the_terminal_usable(ending, status):
    with Terminal([sys.executable, "-c", BROKEN, "origami-small", "--play"]) as terminal:
        terminal.wait_for("playing")
        (terminal.send if isinstance(ending, str) else terminal.process.send_signal)(ending)
        assert terminal.wait_exit() == status
        terminal.assert_usable()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, poll does not watch terminals")
def test_closing_the_terminal_ends_the_process():
    with Terminal([*FLIPSTEP, "origami-small", "--play"]) as terminal:
        terminal.wait_for("playing")
        terminal.hang_up()
        assert terminal.process.wait(60) == 129
