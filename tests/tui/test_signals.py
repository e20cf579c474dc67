"""A signal can land anywhere. Each test makes it land somewhere awkward, in a real terminal."""

import os
import signal
import sys
from pathlib import Path

import pytest

from tests.terminal import END, Terminal

SCRIPT = """
import pkgutil, signal, time
from tui.cli import output

def before(target, action):
    path, name = target.rsplit(".", 1)
    owner = pkgutil.resolve_name(path)
    original = getattr(owner, name)
    def trapped(*args, **more):
        action()
        return original(*args, **more)
    setattr(owner, name, trapped)

def terminate():
    signal.raise_signal(signal.SIGTERM)

class Finaliser:  # in which an exception would be printed and forgotten
    def __del__(self):
        terminate()

output._PATIENCE = 0
{}
from tui.__main__ import main
raise SystemExit(main())"""


def flipstep_with(trap, *arguments):
    return Terminal([sys.executable, "-c", SCRIPT.format(trap), *map(str, arguments)])


def assert_ends_cleanly(terminal, status=143):
    assert terminal.wait_exit() == status
    assert b"Traceback" not in terminal.output
    terminal.assert_usable()


DRIVER = "textual.drivers.linux_driver.LinuxDriver"


@pytest.mark.parametrize("action", ["terminate", "Finaliser"])
@pytest.mark.parametrize(
    "place",
    [
        "textual.app.App._init_devtools",
        f"{DRIVER}._enable_bracketed_paste",
        "tui.viewer.app.canvas.Canvas.render_line",
    ],
)
def test_the_viewer_ends_while_it_starts_or_paints(place, action):
    with flipstep_with(f"before({place!r}, {action})", "origami-small") as terminal:
        assert_ends_cleanly(terminal)


def test_the_viewer_ends_while_it_is_already_leaving():
    with flipstep_with(f"before('{DRIVER}.disable_input', terminate)", "origami-small") as terminal:
        terminal.wait_for("Step 1/")
        terminal.send("q")
        assert_ends_cleanly(terminal)


def test_a_busy_viewer_ends_too():
    place = "tui.viewer.control.player.Player.seek_end"
    trap = f"before('{place}', lambda: (terminate(), time.sleep(99)))"
    with flipstep_with(trap, "origami-small") as terminal:
        terminal.wait_for("Step 1/")
        terminal.send(END)
        assert_ends_cleanly(terminal)


def test_ctrl_c_is_quiet_during_the_imports():
    script = """
import signal, sys
sys.addaudithook(lambda e, args: (e, *args[:1]) == ("import", "numpy") and signal.raise_signal(2))
from tui.__main__ import main
main()"""
    with Terminal([sys.executable, "-c", script]) as terminal:
        assert_ends_cleanly(terminal, 130)


def test_a_hang_up_is_ignored_under_nohup():
    trap = """signal.signal(signal.SIGHUP, signal.SIG_IGN)
before('tui.cli.commands.solve.run', lambda: signal.raise_signal(signal.SIGHUP))"""
    with flipstep_with(trap, "solve", "origami-small") as terminal:
        assert_ends_cleanly(terminal, 0)
        assert "FOLD" in terminal.text()


@pytest.mark.parametrize("place", ["rich.progress.Progress.update", "pathlib.Path.replace"])
def test_an_export_leaves_neither_its_draft_nor_its_bar(tmp_path, place):
    (target := tmp_path / "solve.cast").write_text("mine")
    trap = f"before({place!r}, Finaliser)"
    with flipstep_with(trap, "export", "origami-small", "--to", 3, "-o", target) as terminal:
        assert_ends_cleanly(terminal)
        assert not terminal.text().strip()
    assert (os.listdir(tmp_path), target.read_text()) == ([target.name], "mine")


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """A folder for temporary files, while the working folder is an empty one."""
    for name in ("scratch", "work"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "scratch"


def test_a_check_finishes_clearing_up(scratch):
    trap = "before('os.rmdir', terminate)"
    with flipstep_with(trap, "check", "mirrors-small", "--", "true") as terminal:
        assert_ends_cleanly(terminal)
    assert not os.listdir(scratch)


def test_a_check_ends_a_program_that_it_has_only_just_started(scratch):
    (pid := scratch.with_name("pid")).touch()
    trap = f"""
from tests.waiting import polling
def once_started():
    for _ in polling(lambda: open({str(pid)!r}).read()):
        time.sleep(0.01)
    terminate()
before('subprocess.Popen._close_pipe_fds', once_started)"""
    program = ("env", "-i", "/bin/sh", "-c", f"echo $$ > {pid}; exec /bin/sleep 60")
    with flipstep_with(trap, "check", "mirrors-small", "--unconfined", "--", *program) as terminal:
        assert_ends_cleanly(terminal)
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)


def test_the_viewer_that_a_check_opens_reports_the_signal():
    with flipstep_with("", "check", "mirrors-small", "--part1", 1, "--open") as terminal:
        terminal.wait_for("Step ")
        terminal.process.send_signal(signal.SIGHUP)
        assert_ends_cleanly(terminal, 129)
