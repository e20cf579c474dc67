"""The edit loop, in a real terminal with real saves."""

import os
import signal
import subprocess
import sys
import time
from argparse import Namespace
from contextlib import closing
from queue import Queue

import psutil
import pytest

from solvers.debugger.running.launcher import Launch
from solvers.debugger.trace.traced import program_of
from tests.check.test_confinement import server  # noqa: F401
from tests.support import Clock, sample
from tests.terminal import END, FLIPSTEP, Terminal
from tests.waiting import polling
from tui.cli.programs import TraceTarget
from tui.cli.rerunning import Rerunner
from tui.cli.watcher import Watcher
from tui.draw.palette import Palette
from tui.system.saves import Saves
from tui.viewer.control.controls import Controls
from tui.viewer.control.reruns import Reruns, RunUpdate
from tui.viewer.recordings.programs import recording_of_traced

PAINT = """\
grid = [["."] * 4 for _ in range(4)]
for n in range(4):
    grid[n][n] = "#"
    last = n
open("out.txt", "w").write("done")
print("first")
"""
HANG = """\
import subprocess, sys, time
child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(60)"])
open("pid", "w").write(str(child.pid))
time.sleep(60)
"""


@pytest.fixture
def script(tmp_path):
    (path := tmp_path / "paint.py").write_text(PAINT)
    return path


def terminal_beside(script, *arguments, **options):
    command = ["sh", "-c", 'cd "$0" && exec "$@"', script.parent, *FLIPSTEP, *arguments]
    return Terminal(command, (120, 30), PYTHONPATH=os.getcwd(), **options)


def save_by_renaming(path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def test_saves_are_recorded_through_a_syntax_error_and_a_hang(script):
    with terminal_beside(script, "trace", "--watch", "paint.py") as terminal:
        terminal.wait_for("Step ")
        terminal.send(END)
        script.write_text("for for\n")
        terminal.wait_for("paint.py: line 1: SyntaxError")
        assert "first" in terminal.text()

        save_by_renaming(script, HANG)
        pid = script.with_name("pid")
        for _ in polling(lambda: pid.exists() and pid.read_text()):
            terminal.read(0.02)
        save_by_renaming(script, PAINT.replace("[n][n]", "[n][0]"))
        terminal.wait_for("Now differs from step")
        assert not is_running(int(pid.read_text()))

        terminal.send("x")
        terminal.wait_for("esc shows this run alone")
        terminal.send("q")
        assert terminal.wait_exit() == 0
        terminal.assert_usable()


def test_after_an_edit_at_the_lit_line_r_gives_the_piped_input_again(script):
    script.write_text("import sys\nword = sys.stdin.read()\nprint('one', word)\n")
    editor = script.with_name("editor")
    editor.write_text('#!/bin/sh\nsed "s/one/at $1/" "$2" > new && mv new "$2"\n')
    editor.chmod(0o755)
    arguments = "trace", "--break", "line=2", "--at", "1", "paint.py"
    with terminal_beside(script, *arguments, stdin=subprocess.PIPE, VISUAL=str(editor)) as terminal:
        with terminal.process.stdin as pipe:
            pipe.write(b"piped")
        terminal.wait_for("Step ")
        terminal.send("cE")
        for _ in polling(lambda: "+2" in script.read_text()):
            terminal.read(0.02)
        terminal.wait_for("R runs it again")
        terminal.send(END + "R")
        terminal.wait_for("at +2 piped")


def test_check_gives_its_verdict_first_and_checks_again_at_a_save(script):
    script.with_name("input.txt").write_text(sample("mirrors-small"))
    solver = script.with_name("day.sh")
    arguments = "check", "input.txt", "--watch", "--", "sh", "day.sh"
    solver.write_text('wc -c < input.txt | sed "s/^ */Part 1: /"')
    with terminal_beside(script, *arguments) as terminal:
        terminal.wait_for("Part 1: 200 is too low")
        save_by_renaming(solver, "sleep 60")
        terminal.wait_for("day.sh was saved")
        family = psutil.Process(terminal.process.pid).children(recursive=True)
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.wait_exit() == 130
        assert not any(is_running(process.pid) for process in family)


@pytest.mark.parametrize(
    ("write", "most"),
    [
        ("open('best.py', 'w').write(text)", 1),
        ("open('new', 'w').write(text); os.replace('new', 'best.py')", 1),
        ("os.system(f'echo {text} > best.py')", 4),  # it takes a second run to see the pattern
    ],
)
def test_a_programs_own_write_starts_no_run(script, write, most):
    script.with_name("best.py").write_text("N = 0")
    script.write_text(
        "import os, best\nopen('runs', 'a').write('.')\n"
        f"text = f'N = {{best.N + 1}}'\n{write}\nprint('first')\n"
    )
    with terminal_beside(script, "trace", "--watch", "paint.py") as terminal:
        terminal.wait_for("Step ")
        terminal.send(END)
        until = time.monotonic() + 2
        while time.monotonic() < until:
            terminal.read(0.1)
        assert len(script.with_name("runs").read_text()) <= most
        script.write_text(script.read_text().replace("first", "second"))
        terminal.wait_for("second")


@pytest.mark.parametrize("module", ["helper.py", "helper/__init__.py"])
def test_creating_a_missing_module_starts_a_run(script, module):
    script.write_text("import helper\nprint('found', helper.N)\n")
    with terminal_beside(script, "trace", "--watch", "paint.py") as terminal:
        terminal.wait_for("ModuleNotFoundError")
        terminal.send(END)
        (script.parent / module).parent.mkdir(exist_ok=True)
        (script.parent / module).write_text("N = 42")
        terminal.wait_for("found 42")


def test_a_rerun_writes_in_the_folder_but_sends_nothing(script, server):  # noqa: F811
    script.write_text(
        "import socket\nopen('runs', 'a').write('.')\n"
        f"socket.create_connection(('127.0.0.1', {server.port})).close()\nprint('sent')\n"
    )
    with terminal_beside(script, "trace", "paint.py") as terminal:
        terminal.wait_for("Step ")
        terminal.send(END + "R")
        terminal.wait_for("Nothing differs in the steps that can be compared.")
        assert "flipstep refused a connection" in terminal.text()
        assert "ended here" not in terminal.text()
    assert (script.with_name("runs").read_text(), server.calls()) == ("..", 1)


def test_a_rerun_that_cannot_be_confined_waits_for_r(script, monkeypatch):
    monkeypatch.setattr(TraceTarget, "may_run_unasked", False)
    monkeypatch.chdir(script.parent)
    args = Namespace(
        show=None, target=[], command=[sys.executable, "paint.py"], input=None, printed=False
    )
    vars(args).update(focus=[], timeout=30, watch=False, against=None, unconfined=False)
    subject, told = TraceTarget(args), Queue()
    with closing(Rerunner(args, subject, subject.record(), None, [])) as runner:
        script.with_name("out.txt").unlink()
        runner.start(told.put)
        runner.again()
        assert "R runs it all the same" in told.get(timeout=60).text
        assert not script.with_name("out.txt").exists()
        runner.again()
        while not told.get(timeout=60).comparison:
            pass
    assert script.with_name("out.txt").exists()


def test_a_write_repeats_only_at_the_same_moment_of_the_next_run(script):
    watcher = Watcher([str(script)])
    saves = watcher.saves()

    def run_writing_after(seconds):
        watcher.start_run()
        os.utime(script, (0, time.time() + seconds))
        return not next(saves)

    assert [run_writing_after(seconds) for seconds in (5, 5, 20, 20)] == [False, True, False, True]


def test_a_file_beside_the_source_is_no_save(script):
    batches = Saves([str(script)]).batches()
    script.with_name("out.txt").write_text("done")
    assert next(batches) == []
    batches.close()


def recorded(script, text):
    script.write_text(text)
    (folder := script.with_name(f"run{len(text)}")).mkdir()
    command = [sys.executable, str(script)]
    run = Launch(command, 30, plan={}, cwd=folder).run()
    return recording_of_traced(program_of(run, command))


def test_the_place_pin_and_breakpoints_follow_lines_that_move(script):
    controls = Controls(recorded(script, PAINT), Palette(), Clock())
    controls.search.toggle_breakpoint("line=3")
    controls.player.seek(controls.player.stops[2])
    controls.ask_pin()
    controls.prompt.answer("last")
    longer = recorded(script, "for spare in range(5):\n    other = spare\n" + PAINT)
    Reruns(controls, None).receive(RunUpdate("", longer))
    assert list(controls.search.breakpoints) == ["line=5"]
    assert controls.player.index == controls.player.stops[2]
    assert controls.recording.arrangement.pinned == "last"
