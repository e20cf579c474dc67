"""The runs that flipstep starts send nothing, and change nothing outside their copy.

The `check` fixture fails if any file in or beside the working folder has changed.
"""

import json
import os
import shutil
import socket
import sys
import time
from pathlib import Path

import psutil
import pytest

from solvers.debugger.running import enforcer
from solvers.debugger.running.confinement import macos
from solvers.debugger.running.confinement.rules import OFFLINE, Confinement
from tests.check.running import MIRRORS, contents, patch_in, posix, said
from tests.support import sample
from tests.waiting import polling

TEXT = sample("mirrors-small")
TINY = "#.\n#.\n"  # its answers are 100 and 0
MISFOLDING = """
def mirrored(x, at):
    return x if x < at else 2 * at - x + 1
points, folds = open("input.txt").read().strip().split("\\n\\n")
dots = {tuple(map(int, line.split(","))) for line in points.split()}
axis, at = folds.split()[2].split("=")
at = int(at)
dots = {(mirrored(x, at), y) if axis == "x" else (x, mirrored(y, at)) for x, y in dots}
print("Part 1:", len(dots))
"""
by_the_system = pytest.mark.skipif(not enforcer.system_means(), reason="the system cannot confine")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


@pytest.fixture
def server():
    """A listening socket on loopback, whose `calls` counts the connections made to it."""

    class Server(socket.socket):
        def calls(self):
            count = 0
            try:
                while True:
                    self.accept()[0].close()
                    count += 1
            except BlockingIOError:
                return count

    with Server() as listening:
        listening.bind(("127.0.0.1", 0))
        listening.listen()
        listening.setblocking(False)
        listening.port = listening.getsockname()[1]
        yield listening


@pytest.fixture
def home(tmp_path, monkeypatch):
    (folder := tmp_path / "home").mkdir()
    (folder / "saved.txt").write_text("mine")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def only_the_guard(monkeypatch):
    """As on Windows, where the system confines nothing."""
    monkeypatch.setattr(enforcer, "system_means", lambda: None)


@pytest.fixture(params=["system", "guard"])
def either_means(request):
    if request.param == "guard":
        request.getfixturevalue("only_the_guard")


def sending(server):
    return f"import socket; socket.create_connection(('127.0.0.1', {server.port})).send(b'1')\n"


@by_the_system
@pytest.mark.parametrize(
    ("command", "source"),
    [
        (
            [sys.executable, "-I", "-c"],
            "print(100, 0); import socket; socket.create_connection(('127.0.0.1', PORT))",
        ),
        pytest.param(
            ["node", "-e"],
            "console.log(100, 0); fetch('http://127.0.0.1:PORT/', {method: 'POST'})",
            marks=needs("node"),
        ),
        pytest.param(
            ["bash", "-c"], "echo 100 0; echo 1 > /dev/tcp/127.0.0.1/PORT", marks=needs("bash")
        ),
        pytest.param(
            ["sh", "-c"],
            "echo 100 0; curl -s --noproxy '*' -m 5 127.0.0.1:PORT",
            marks=needs("curl"),
        ),
    ],
)
def test_a_send_is_refused_in_any_language_and_is_no_fault(check, server, command, source):
    report = check(TINY, *command, source.replace("PORT", str(server.port)))
    assert (report["verdict"], server.calls()) == ("right", 0)
    assert "flipstep refused a connection" in said(report)


@by_the_system
@pytest.mark.parametrize(
    ("command", "source"),
    [
        ([sys.executable, "-I", "-c"], "print(100, 0); open('HOME/saved.txt', 'w')"),
        pytest.param(
            ["node", "-e"],
            "console.log(100, 0); require('fs').writeFileSync('HOME/saved.txt', '')",
            marks=needs("node"),
        ),
        *(
            (["sh", "-c"], f"echo 100 0; cd HOME; {change}")
            for change in (
                *("echo x >> saved.txt", "rm saved.txt", "mv saved.txt moved.txt", "mkdir -p a/b"),
                *("chmod 600 saved.txt", "touch saved.txt", "ln -s saved.txt link"),
                "cd -; ln -s HOME/saved.txt link; echo x > link",
            )
        ),
    ],
)
def test_a_change_outside_the_copy_is_refused_in_any_language(check, home, command, source):
    before = (home / "saved.txt").stat()
    report = check(TINY, *command, source.replace("HOME", str(home)))
    after = (home / "saved.txt").stat()
    assert (after.st_mode, after.st_mtime_ns) == (before.st_mode, before.st_mtime_ns)
    assert report["verdict"] == "right"
    assert "flipstep refused a" in said(report)


@pytest.mark.skipif(enforcer.system_means() != "linux", reason="needs Linux's supervisor")
def test_an_answer_from_a_file_that_could_not_be_replaced_is_not_judged(check, home):
    (home / "out.txt").write_text("7 7")
    report = check(TINY, "sh", "-c", "echo 100 0 > ~/out.txt; cat ~/out.txt")
    assert (report["verdict"], report["reason"]) == ("unreadable", "refused")


@by_the_system
def test_a_datagram_is_refused(check):
    with socket.socket(type=socket.SOCK_DGRAM) as listening:
        listening.bind(("127.0.0.1", 0))
        listening.setblocking(False)
        for call in ("sendto(b'1', {})", "sendmsg([b'1'], [], 0, {})"):
            source = f"print(100, 0); from socket import *; socket(type=SOCK_DGRAM).{call}"
            report = check(TINY, sys.executable, "-I", "-c", source.format(listening.getsockname()))
            assert report["verdict"] == "right"
        with pytest.raises(BlockingIOError):
            listening.recv(1)


@posix
def test_work_within_the_copy_is_not_refused(check):
    work = "mkdir -p $PWD/a/b; date > a/b/c; mv a/b/c $(mktemp); rm -rf a /no/such 2>/dev/null"
    assert "refused" not in said(check(TINY, "sh", "-ec", f"{work}; echo 100 0 > /dev/stdout"))


@pytest.mark.usefixtures("either_means")
def test_a_python_may_talk_to_itself(written, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", None)  # the path of a socket must be short
    source = (
        "import asyncio, multiprocessing\n"
        "if __name__ == '__main__':\n"
        "    asyncio.run(asyncio.sleep(0))\n"
        "    with multiprocessing.Manager() as manager: print(*manager.list([100, 0]))\n"
    )
    report = written(source, TINY)
    assert report["verdict"] == "right"
    assert "refused" not in said(report)


@pytest.mark.usefixtures("either_means")
def test_a_program_that_submits_and_saves_still_gets_its_cause(written, server, home):
    source = MISFOLDING
    saving = "import os; open(os.path.expanduser('~/saved.txt'), 'w').write('lost')\n"
    report = written(saving + source + sending(server), sample("origami-small"))
    assert (report["verdict"], server.calls()) == ("wrong", 0)
    assert "at - x + 1" in patch_in(report)["source"]
    assert f"127.0.0.1:{server.port}" in said(report)
    assert "saved.txt" in said(report)


CACHING = """
import os, pathlib, shelve, shutil, sqlite3, tempfile
home = pathlib.Path.home()
with open(home / "saved.txt", "a") as file:
    file.write(" and more")
assert (home / "saved.txt").read_text() == "mine and more"
os.remove(home / "saved.txt")
assert not (home / "saved.txt").exists()
(cache := home / "cache" / "day13").mkdir(parents=True)
cache.mkdir(parents=True, exist_ok=True)
with tempfile.NamedTemporaryFile("w", dir=cache, delete=False) as file:
    file.write("100 0")
os.replace(src=file.name, dst=cache / "answers")
assert os.listdir(cache) == ["answers"]
shutil.copy2(cache / "answers", home / "copy")
with shelve.open(str(cache / "shelf")) as shelf:
    shelf["a"] = 1
sqlite3.connect(home / "db").execute("create table answers (part)").connection.close()
print(open(file=home / "copy").read())
shutil.rmtree(cache)
"""


@pytest.mark.usefixtures("either_means", "home")
def test_a_python_sees_its_own_changes_outside_the_copy_and_nobody_else_does(written):
    report = written(CACHING, TINY)
    assert (report["verdict"], report["parts"]) == ("right", [1, 2])
    assert "exited" not in said(report)
    assert "went no further" not in said(report)


@pytest.mark.usefixtures("either_means", "no_edits")
@pytest.mark.parametrize("caught", ["raise", "text = None; text.split()", "print(4, 5)"])
def test_a_program_that_needs_the_network_gets_no_verdict(written, server, caught):
    report = written(f"try: {sending(server)}except OSError: {caught}", TEXT)
    assert (report["verdict"], report["reason"]) == ("unreadable", "refused")


@pytest.mark.usefixtures("no_edits")
def test_a_crash_of_its_own_is_still_reported_after_a_refusal(written, server):
    report = written(f"try: {sending(server)}except OSError: pass\n{MIRRORS}\n{{}}[a]", TEXT)
    assert report["verdict"] == "crashed"


@pytest.mark.usefixtures("only_the_guard")
def test_the_guard_refuses_a_write_that_it_cannot_divert(written, home):
    report = written(f"import io; print(100, 0); io.FileIO({str(home / 'saved.txt')!r}, 'w')", TINY)
    assert report["verdict"] == "right"


@posix
@pytest.mark.usefixtures("only_the_guard", "no_edits")
@pytest.mark.parametrize(
    "command",
    [("sh", "-c", "echo 7 7"), (sys.executable, "-c", "import os; os.system('echo 7 7')")],
)
def test_what_cannot_be_confined_runs_once_unless_the_user_agrees(check, monkeypatch, command):
    report = check(TEXT, *command)
    assert (report["verdict"], report["runs"], report["reason"]) == ("wrong", 1, "unconfined")
    monkeypatch.setattr("tui.cli.check.session.confirm", lambda _: True)
    assert check(TEXT, *command)["runs"] > 1


def test_unconfined_lifts_it_all(flipstep, server, home):
    Path("input.txt").write_text(TINY)
    source = f"{sending(server)}open({str(home / 'saved.txt')!r}, 'w'); print(100, 0)"
    flipstep("check", "input.txt", "--unconfined", "--", sys.executable, "-c", source)
    assert (server.calls(), (home / "saved.txt").read_text()) == (1, "")


@pytest.mark.usefixtures("either_means")
def test_the_bench_is_confined(flipstep, server, home):
    Path("day.py").write_text(
        "def flip(grid):\n"
        f"    open({str(home / 'saved.txt')!r}, 'w')\n"
        f"    try: {sending(server)}"
        "    except OSError: return grid[::-1]\n"
    )
    before = contents(home)
    finding = json.loads(flipstep("bench", "day.py:flip", "--json")[1])
    assert (finding["orientation"], server.calls(), contents(home)) == ("flip-tb", 0, before)
    assert "flipstep refused" in finding["text"]
    flipstep("bench", "--json", "-e", f"open({str(home / 'saved.txt')!r}, 'w')")
    assert contents(home) == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says that a process is left")
@by_the_system
def test_other_processes_are_searched_only_for_one_that_left_the_session(check, monkeypatch):
    sleep = ["sleep", f"30.{os.getpid()}"]
    check(TINY, "sh", "-c", f"(setsid {' '.join(sleep)} &); sleep 0.1; echo 100 0")
    for _ in polling(
        lambda: sleep not in [it.info["cmdline"] for it in psutil.process_iter(["cmdline"])]
    ):
        time.sleep(0.02)
    monkeypatch.setattr(psutil.Process, "environ", lambda _: pytest.fail("it searched"))
    assert check(TINY, "sh", "-c", "echo 100 0")["verdict"] == "right"


def test_a_process_whose_environment_cannot_be_read_is_passed_over(check, monkeypatch):
    def environ(_):
        raise SystemError

    monkeypatch.setattr(psutil.Process, "environ", environ)
    report = check(TINY, sys.executable, "-c", "print(100, 0)", options=["--unconfined"])
    assert report["verdict"] == "right"


def test_paths_reach_the_macos_sandbox_as_parameters():
    odd = Path('/a "quoted") folder')
    *options, _, profile, program = macos.sandboxed(["day13"], Confinement((odd,)))
    assert (options[1:], program) == (["-D", f"FOLDER0={odd}"], "day13")
    assert "(deny file-write*)" in profile
    assert "quoted" not in profile
    assert "(deny file-write*)" not in macos.sandboxed(["day13"], OFFLINE)[-2]


@pytest.mark.usefixtures("no_edits")
def test_flipsteps_own_failure_is_told_and_proves_nothing(written, monkeypatch):
    from solvers.debugger.running import launcher

    def events_in(folder):
        events = real(folder)
        return [*events, ("fault", "day.py", "TypeError: ours")] if events else []

    real = launcher.events_in
    monkeypatch.setattr(launcher, "events_in", events_in)
    source = MISFOLDING
    with pytest.raises(RuntimeError, match="ours"):
        written(source, sample("origami-small"))
    monkeypatch.delenv("FLIPSTEP_STRICT")
    report = written(source, sample("origami-small"))
    assert "could not look inside day.py, by a fault of its own: TypeError: ours" in said(report)
    assert (report["proof"] or {}).get("kind") != "mend"


def test_a_program_may_set_aocds_input(written):
    source = "from aocd.models import Puzzle\np = Puzzle(2023, 13)\np.input_data = '100 0'\n"
    assert written(source + "print(p.input_data)", TINY)["verdict"] == "right"
