"""What differs on Windows. The mechanisms are tested anywhere, and the commands on Windows.

`python -m tests.wine` runs both under wine.
"""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from solvers.debugger.running import console, interpreter, shells
from solvers.debugger.running.building import is_building
from solvers.debugger.running.feed import Feed
from solvers.debugger.running.launcher import Launch
from solvers.debugger.running.run import Output
from solvers.debugger.running.shells import Shell
from tests.support import json_lines, parts, sample
from tui.cli.output import is_closed_pipe
from tui.system import editor

windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows, or wine")
posix = pytest.mark.skipif(sys.platform == "win32", reason="it stands in for Windows")
PROGRAMS = Path(__file__).parent / "programs"
FLIPSTEP = [sys.executable, "-m", "tui"]
AWKWARD = ["", "a b", r"answer: (\d+)", 'say "x" & y', "{}", "C:\\a b\\", "^a|b$"]
HANGS = ["while True: pass", "__import__('time').sleep(60)"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(PROGRAMS.parent.parent), prepend=os.pathsep)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")
    Path(name).chmod(0o755)


def run(*words, stdin=subprocess.DEVNULL, status=0):
    done = subprocess.run([*FLIPSTEP, *words], stdin=stdin, capture_output=True, timeout=100)
    assert done.returncode == status, (done.stdout, done.stderr)
    return done.stdout.decode()


def steps(kind, *words, **options):
    lines = json_lines(run("trace", "--json", *words, **options))
    return [step for step in lines if step["kind"] == kind]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("█░██\r\n".encode("cp437"), "█░██\n"),
        ("█░ é\r\r\n".encode(), "█░ é\n"),
        ("██".encode() + b"\xff\n", "██\ufffd\n"),
        ("é█".encode()[:-1], "é\ufffd"),
    ],
)
def test_output_is_in_the_code_page_only_if_it_is_no_utf_8(monkeypatch, data, text):
    monkeypatch.setattr(console, "code_page", lambda: "cp437")
    assert Output(data).text == text


def test_a_printed_line_loses_its_carriage_return(flipstep):
    write("day.py", r"__import__('os').write(1, b'one\r\ntwo\r\n')")
    _, out, _ = flipstep("trace", "--json", "--", sys.executable, "day.py")
    assert [step["output"] for step in json_lines(out) if "output" in step] == ["one\ntwo\n"]


def test_a_file_on_stdin_is_offered_whole_and_left_where_it_was(monkeypatch):
    monkeypatch.delattr(os, "pread", raising=False)
    Path("input").write_bytes(b"one\r\n\x1atwo")
    with open("input", "rb", 0) as file:
        file.read(2)
        assert (Feed(file.fileno()).offered, file.tell()) == (b"one\r\n\x1atwo", 2)


@posix
def test_a_program_is_stopped_at_its_line_without_a_signal(monkeypatch, tmp_path):
    monkeypatch.delattr(signal, "SIGUSR2")
    write("site/sitecustomize.py", "import _signal; del _signal.SIGUSR2")
    write("day.py", f"open('begun', 'w').close()\n{HANGS[1]}")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    launch = Launch([sys.executable, "day.py"], 60, environment=environment, plan={})

    def stop_once_begun(_):
        if os.path.exists("begun"):
            launch.timeout = 0.01

    _, how, places = launch.run(stop_once_begun).events[-1]
    assert (how, places[-1][1]) == ("stopped", 2)


def test_einval_is_a_closed_pipe_on_windows_unless_it_names_a_file(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.txt"))


@pytest.mark.parametrize(
    ("shell", "line"),
    [
        (Shell.POSIX, """'C:\\a b\\py' 'x\\y.py' '{}' 'it'"'"'s $5%'"""),
        (Shell.CMD, '''"C:\\a b\\py" x\\y.py "{}" "it's $5"^%""'''),
        (Shell.POWERSHELL, """& 'C:\\a b\\py' x\\y.py '{}' 'it''s $5%'"""),
    ],
)
def test_a_command_is_quoted_for_the_shell(monkeypatch, shell, line):
    monkeypatch.setattr(shells, "users_shell", lambda: shell)
    assert shells.command_line(["C:\\a b\\py", "x\\y.py", "{}", "it's $5%"]) == line


@posix
def test_a_stub_is_passed_over_for_what_the_launcher_runs(monkeypatch, tmp_path):
    write("store/python", "#!/bin/sh\nexit 49")
    write("windows/py", f"#!/bin/sh\nprintf %s '{tmp_path}/real'")
    write("real", "")
    monkeypatch.setenv("PATH", f"{tmp_path}/store:{tmp_path}/windows")
    monkeypatch.setattr(
        interpreter, "sys", type("sys", (), {"platform": "win32", "executable": ""})
    )
    assert interpreter.users_python() == f"{tmp_path}/real"


def test_an_editor_loses_its_quotes_and_keeps_its_backslashes(monkeypatch):
    monkeypatch.setenv("VISUAL", r'"C:\My Tools\edit.exe" --wait')
    monkeypatch.setattr(sys, "platform", "win32")
    assert editor.editor_command("day.py", 3)[:2] == [r"C:\My Tools\edit.exe", "--wait"]


def test_a_batch_file_is_given_no_path_that_it_would_run():
    assert "is a batch file" in editor.run_editor(["edit.cmd", "this&that.py"])


class Process:
    def __init__(self, line, *children):
        self.pid, self.cmdline, self.children = id(self), line.split, lambda: children
        self.name, self.ppid = lambda: line.split()[0], lambda: 0


@pytest.mark.parametrize(
    ("line", "children", "builds"),
    [
        ("dotnet.exe run", [], True),
        ("dotnet run", ["dotnet exec /sdk/VBCSCompiler.dll"], True),
        ("dotnet run", ["dotnet exec /sdk/VBCSCompiler.dll", "bin/day"], False),
        ("dotnet bin/day.dll", [], False),
    ],
)
def test_dotnet_is_building_until_it_starts_the_program(line, children, builds):
    children = [*map(Process, children)]
    assert is_building([*children, Process(line, *children)]) == builds


@windows
@pytest.mark.parametrize("puzzle", ["jigsaw", "origami", "mirrors"])
def test_solve_and_steps(puzzle):
    assert str(parts(sample(puzzle))[0]) in run("solve", puzzle)
    assert json_lines(run("steps", puzzle, "--json", "--level", "1"))[-1]["kind"] == "done"


@windows
@pytest.mark.parametrize("ending", ["html", "cast", "gif", "svg", "png", "txt"])
def test_export(ending):
    run("export", "origami-small", "-o", f"é.{ending}", "--speed", "50")
    assert os.listdir() == [f"é.{ending}"]


@windows
def test_trace_of_a_program_that_prints_blocks():
    write("day.py", "print('█ █')")
    assert [step["output"] for step in steps("print", "day.py")] == ["█ █\n"]


@windows
def test_trace_finds_its_input_on_stdin():
    source = (PROGRAMS / "origami.py").read_text("utf-8")
    write(
        "day.py",
        source.replace('(Path(__file__).parent / "input.txt").read_text', "sys.stdin.read"),
    )
    write("input.txt", sample("origami-small"))
    with open("input.txt") as file:
        found = run("trace", "--json", "day.py", stdin=file)
    with open("input.txt") as file:
        assert found == run("trace", "--json", "--input", "input.txt", "day.py", stdin=file)
    assert json_lines(found)[-1]["status"] == 0


@windows
@pytest.mark.parametrize("hang", HANGS)
def test_trace_shows_the_line_of_a_time_out(hang):
    write("day.py", f"x = 1\n{hang}")
    assert [step["line"] for step in steps("error", "--timeout", "4", "day.py")] == [2]


@windows
def test_trace_against_another_file():
    write("old.py", "x = 1\nprint(x)")
    write("day.py", "x = 2\nprint(x)")
    assert "x" in run("trace", "--level", "2", "--against", "old.py", "day.py")


@windows
def test_trace_passes_over_a_stub_for_py(monkeypatch, tmp_path):
    write("store/python.bat", "@exit /b 9009")
    write("store/py.bat", f'@echo used> used.txt\n@"{sys.executable}" %*')
    write("day.py", "print(1)")
    monkeypatch.setenv("PATH", str(tmp_path / "store"))
    assert steps("print", "day.py")
    assert os.path.exists("used.txt")


@windows
@pytest.mark.parametrize("encoding", ["utf-8", "oem"])
def test_check_reads_a_picture(encoding):
    source = (PROGRAMS / "origami.py").read_text("utf-8")
    write("day.py", f"import sys; sys.stdout.reconfigure(encoding={encoding!r})\n{source}")
    write("input.txt", sample("origami"))
    report = json.loads(run("check", "input.txt", "--json", "--", "python", "day.py"))
    assert (report["verdict"], report["complete"]) == ("right", True)


@windows
def test_check_finds_a_line_and_gives_a_command_that_cmd_runs():
    shutil.copy(PROGRAMS / "origami.py", "my day.py")
    write("input.txt", sample("origami"))
    out = run("check", "input.txt", "--", "python", "my day.py", "--bug=cancel", status=1)
    assert "my day.py" in out.partition("See it")[0]
    assert '-- python "my day.py" --bug=cancel' in out


@windows
def test_cmd_gives_back_the_words_that_were_quoted():
    write("words.py", "import json, sys; print(json.dumps(sys.argv[1:]))")
    line = shells.command_line([sys.executable, "words.py", *AWKWARD])
    assert json.loads(subprocess.check_output(line, shell=True, input=b"")) == AWKWARD


@windows
def test_a_reply_reaches_the_program():
    write("my day.py", "print(repr(input()))")
    command = shells.replying("yes", ["python", "my day.py"])
    assert subprocess.check_output(command, input=b"").strip() == b"'yes'"


@windows
def test_a_save_ends_the_program_of_a_watched_check(tmp_path, tmp_path_factory, monkeypatch):
    scratch, told = tmp_path_factory.mktemp("scratch"), tmp_path_factory.mktemp("told") / "pid"
    monkeypatch.setenv("TMPDIR", str(scratch))
    write("input.txt", "#.\n#.\n")
    write("day.py", f"import os\nopen({str(told)!r}, 'w').write(str(os.getpid()))\n{HANGS[1]}")
    command = [*FLIPSTEP, "check", "input.txt", "--watch", "--json", "--", "python", "day.py"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as watch:
        try:
            until(lambda: told.exists() and told.read_text())
            program = psutil.Process(int(told.read_text()))
            write("day.py", "print(100, 0)")
            assert json.loads(watch.stdout.readline())["verdict"] == "right"
            assert not program.is_running()
            until(lambda: not os.listdir(scratch))
        finally:
            watch.kill()


@windows
def test_bench():
    write("day.py", "def turn(g):\n    return [''.join(row) for row in zip(*g[::-1])]")
    for subject in (["day.py:turn"], ["-e", "zip(*g[::-1])"]):
        assert json.loads(run("bench", *subject, "--json"))["orientation"] == "cw"


@windows
def test_a_closed_pipe_is_quiet():
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*FLIPSTEP, "steps", "jigsaw", "--json", "--level", "2"], **pipes) as it:
        it.stdout.close()
        assert (it.stderr.read(), it.wait()) == (b"", 0)
