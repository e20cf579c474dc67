"""`trace --against`: the old run has the old code, and the same surroundings as the new one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from solvers.debugger.running import enforcer
from tests.check.test_confinement import by_the_system, server  # noqa: F401
from tests.support import json_lines

OLD, NEW = "def of():\n    return 111\n", "def of():\n    return 222\n"
DIFFERENCE = "`of` returns 222, and returned 111."
USES = "import helper\nn = helper.of()\n"
CACHES = """\
import os
if not os.path.exists({0!r}):
    open({0!r}, "w").write(str(of()))
print("Part 1:", open({0!r}).read())
"""


@pytest.fixture(autouse=True)
def project(monkeypatch, tmp_path):
    (folder := tmp_path / "home" / "project").mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    return folder


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def git(*words, folder="."):
    who = "-c", "user.name=a", "-c", "user.email=a@example.com"
    subprocess.run(["git", *who, *words], cwd=folder, check=True, capture_output=True)


def commit(files, folder=".", message="old"):
    write(files)
    for words in (["init"], ["add", "."], ["commit", "-m", message]):
        git(*words, folder=folder)


def against(old, *program, **variables):
    """The sentence of each difference, and stderr."""
    command = [Path(sys.executable).with_name("flipstep"), "trace", "--json", "--against", old]
    done = subprocess.run(
        [*command, *(program or ["day.py"])],
        env=os.environ | variables,
        input="",
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert "Traceback" not in done.stderr
    steps = json_lines(done.stdout)
    assert bool(steps) == (done.returncode == 0)
    return [step["text"] for step in steps if step["kind"] == "differs"], done.stderr


def assert_old_helper_ran(old="HEAD", *program, **variables):
    differences, said = against(old, *program, **variables)
    assert (differences[:1], said) == ([DIFFERENCE], "")


def test_a_programs_own_path_is_no_difference():
    source = """\
import os, pathlib
here = os.path.dirname(os.path.abspath(__file__))
paths = {"file": pathlib.Path(__file__).resolve(), os.getcwd(): [here + "/input.txt"]}
parts = here.split(os.sep)
print(here)
print('Part 1: 5', __file__)
print('Part 2: 6')
"""
    write({"old.py": source, "day.py": source})
    assert against("old.py") == ([], "")


def test_long_output_is_no_difference():
    source = "for n in range(7):\n    print(str(n) * 2**19)\n"
    write({"old.py": source, "day.py": source})
    assert against("old.py") == ([], "")


@pytest.mark.parametrize("cache", ["cache", "../beside/cache"])
def test_the_old_run_does_not_see_what_the_new_one_wrote(cache):
    Path("../beside").mkdir()
    write({"old.py": OLD + CACHES.format(cache), "day.py": NEW + CACHES.format(cache)})
    assert_old_helper_ran("old.py")
    assert Path(cache).read_text() == "222"


@pytest.mark.parametrize(
    "send",
    [
        "connect()",
        "try:\n    connect()\n    ok = 1\nexcept OSError:\n    ok = 0\nprint(ok)",
        pytest.param(
            "status = subprocess.call([sys.executable, '-c', CONNECT])\nprint(status)",
            marks=by_the_system,
        ),
    ],
)
def test_a_refused_send_is_named_and_is_no_difference(server, send):  # noqa: F811
    source = f"""\
import subprocess, sys
CONNECT = "import socket; socket.create_connection(('127.0.0.1', {server.port})).close()"
def connect():
    exec(CONNECT)
n = of()
{send}
print("Part 2: 6")
"""
    write({"old.py": OLD + source, "day.py": NEW + source})
    differences, said = against("old.py")
    assert {*differences} <= {DIFFERENCE, "`n` is 222, and was 111."}
    assert said.endswith(f"flipstep refused a connection to 127.0.0.1:{server.port}.\n")
    assert server.calls() == 1
    assert_old_helper_ran("old.py", "--unconfined", "day.py")
    assert server.calls() == 2


def test_an_old_version_that_cannot_be_confined_is_not_run_unasked(flipstep, monkeypatch):
    monkeypatch.setattr(enforcer, "system_means", lambda: None)
    monkeypatch.setattr("tui.cli.programs.system_means", lambda: None)
    write(dict.fromkeys(["old.py", "day.py"], "import os\nos.system('exit')\n"))
    status, _, err = flipstep("trace", "--json", "--against", "old.py", "day.py")
    assert status == 2
    assert "--unconfined runs it" in err
    assert flipstep("trace", "--json", "--unconfined", "--against", "old.py", "day.py")[0] == 0


def test_a_cache_that_the_copy_does_not_hold_is_named(project):
    caches = CACHES.format(str(project / "cache"))
    write({"old.py": OLD + caches, "day.py": NEW + caches})
    assert f"read {project / 'cache'}, which the new one had written" in against("old.py")[1]


@pytest.mark.parametrize("is_tracked", [True, False])
def test_a_helper_that_is_a_link(is_tracked):
    write({"lib/tools.py": OLD, "2020/day.py": USES, ".gitignore": "" if is_tracked else "helper*"})
    Path("2020/helper.py").symlink_to("../lib/tools.py")
    commit({})
    write({"lib/tools.py": NEW})
    assert_old_helper_ran("HEAD", "2020/day.py")
    assert Path("lib/tools.py").read_text() == NEW


def test_a_helper_in_a_submodule():
    commit({"lib/helper.py": OLD}, "lib")
    commit({"day.py": "from lib import helper\nn = helper.of()\n"})
    commit({"lib/helper.py": NEW}, "lib")
    assert_old_helper_ran()


@pytest.mark.parametrize("today", ["lib/helper.py", "lib/helper/__init__.py"])
@pytest.mark.parametrize("entry", ["lib", "{}/lib"])
def test_a_helper_on_any_path_that_may_have_become_a_package(project, entry, today):
    path = f"import sys\nsys.path.append({entry.format(project)!r})\n"
    commit({"day.py": path + USES, "lib/helper.py": OLD})
    Path("lib/helper.py").unlink()
    write({today: NEW})
    assert_old_helper_ran()


def test_a_helper_that_an_editable_install_finds(project):
    finder = f"""\
import sys, importlib.util
class Finder:
    def find_spec(self, name, path, target):
        if name == "helper":
            return importlib.util.spec_from_file_location(name, {str(project / "src/helper.py")!r})
sys.meta_path.append(Finder())
"""
    commit({"day.py": USES, "src/helper.py": OLD})
    write({"src/helper.py": NEW, "../site-packages/sitecustomize.py": finder})
    assert_old_helper_ran(PYTHONPATH=str(project.parent / "site-packages"))


def test_a_helper_loaded_by_its_absolute_path_is_refused_by_name(project):
    source = f"import runpy\nn = runpy.run_path({str(project / 'helper.py')!r})['of']()\n"
    commit({"day.py": source, "helper.py": OLD})
    write({"helper.py": NEW})
    assert f"loads today's {project / 'helper.py'}" in against("HEAD")[1]


def test_a_helper_that_the_revision_lacks_is_named():
    commit({"day.py": USES})
    write({"helper.py": NEW})
    assert "The revision has no helper.py" in against("HEAD")[1]


def test_a_revision_by_its_message_of_a_script_since_renamed():
    commit({"first.py": OLD + "n = of()\n", "other.py": "import this\n"}, message="it works")
    git("rm", "first.py", "other.py")
    write({"day.py": NEW + "n = of()\n"})
    assert_old_helper_ran(":/works")
    write({"day.py": "print('unlike either')\n"})
    assert "that revision has no day.py" in against("HEAD")[1]


def test_a_script_in_a_linked_folder():
    commit({"../repo/2020/day.py": USES, "../repo/2020/helper.py": OLD}, "../repo")
    write({"../repo/2020/helper.py": NEW})
    Path("link").symlink_to("../repo/2020")
    assert_old_helper_ran("HEAD", "link/day.py")


def test_gits_own_reason_is_given():
    commit({"day.py": "n = 1\n"})
    assert "no such file or git revision" in against("nothing")[1]
    assert "only has 1 entries" in against("HEAD@{5}")[1]
    assert "cannot run git" in against("HEAD", PATH=str(Path(sys.executable).parent))[1]
    Path(".git/config").write_text("[broken")
    assert "git says: bad config line" in against("HEAD")[1]


def test_both_runs_get_the_cached_input_wherever_the_cache_is(tmp_path_factory):
    cache, name = tmp_path_factory.mktemp("advent"), "/flipstep-offline/2021_13_input.txt"
    source = f"import os\nprint(open(os.environ['AOCD_DIR'] + {name!r}).read() or 'none')\n"
    write({"old.py": source, "day.py": source, f"{cache}{name}": "1,2"})
    assert against("old.py", AOCD_DIR=str(cache)) == ([], "")
