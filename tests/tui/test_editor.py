"""The editor that `E` opens."""

import sys

import pytest

from tests.terminal import FLIPSTEP, Terminal
from tui.system.editor import editor_command, run_editor

FILE = "/a b; $c.py"
# Owns the terminal, runs its arguments as a job, and does `fg` after a line is typed.
SHELL = """
import fcntl, os, signal, subprocess, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
job = subprocess.Popen(sys.argv[1:], process_group=0)
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
os.tcsetpgrp(0, job.pid)
os.killpg(job.pid, signal.SIGCONT)
assert os.WIFSTOPPED(os.waitpid(job.pid, os.WUNTRACED)[1])
os.tcsetpgrp(0, os.getpgrp())
input("The job has stopped")
os.tcsetpgrp(0, job.pid)
os.killpg(job.pid, signal.SIGCONT)
sys.exit(job.wait())"""


def install(path, code):
    path.write_text(f"#!/bin/sh\n{code}\n")
    path.chmod(0o755)


@pytest.mark.parametrize(
    ("name", "setting", "arguments"),
    [
        ("vim", "vim", ["+7", FILE]),
        ("vim", "~/vim", ["+7", FILE]),
        ("nano", '"$HOME/nano" -w', ["-w", "+7", FILE]),
        ("nvim", "env A=1 nvim", ["+7", FILE]),
        ("code", "code -w", ["-w", "--goto", f"{FILE}:7"]),
        ("code-oss", "code-oss", ["--goto", f"{FILE}:7"]),
        ("zeditor", "zeditor --wait", ["--wait", f"{FILE}:7"]),
        ("open", "open -t", ["-t", FILE]),
        ("open", "open -a Emacs", ["-a", "Emacs", FILE]),
        ("unheard-of", "unheard-of", [FILE]),
        ("my editor", "{home}/my editor", [FILE]),
    ],
)
def test_an_editor_is_given_the_line_in_its_own_form(
    monkeypatch, tmp_path, name, setting, arguments
):
    install(tmp_path / name, 'printf "%s\\n" "$@" > "$HOME/given"')
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("VISUAL", setting.format(home=tmp_path))
    assert run_editor(editor_command(FILE, 7)) == ""
    assert (tmp_path / "given").read_text().splitlines() == arguments


def test_a_missing_editor_is_reported(monkeypatch):
    monkeypatch.setenv("VISUAL", "no-such-editor")
    assert "not found" in run_editor(editor_command(FILE, 7))


def test_ctrl_z_in_the_editor_stops_the_whole_job_and_fg_resumes_it(tmp_path):
    (script := tmp_path / "day.py").write_text("n = 1\n")
    install(editor := tmp_path / "ed", 'echo Editing; read line; echo "$line" > "$0.typed"')
    command = [sys.executable, "-c", SHELL, *FLIPSTEP, "trace", "--at", "2", str(script)]
    with Terminal(command, VISUAL=str(editor)) as terminal:
        terminal.wait_for("Step 2/")
        terminal.send("E")
        terminal.wait_for("Editing")
        terminal.send("\x1a")
        terminal.wait_for("The job has stopped")
        terminal.send("fg\nsaved\n")
        terminal.wait_for("R runs it again")
        assert (tmp_path / "ed.typed").read_text() == "saved\n"
        terminal.send("q")
        assert terminal.wait_exit() == 0
        terminal.assert_usable()
