"""The copy in which a checked program runs. The `check` fixture fails if any file has changed."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.check.running import MIRRORS, PYTHON, SOLVE, posix
from tests.support import sample

TEXT = sample("mirrors-small")


@pytest.fixture
def no_request(monkeypatch):
    """Sends aocd to a proxy that never answers, and fails if it has called."""
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        yield
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()


@pytest.mark.usefixtures("no_request")
@pytest.mark.parametrize(
    ("start", "ending", "verdict"),
    [
        ("from aocd import data as text, submit", "submit(a); submit(b)", "right"),
        ("from aocd import get_data, submit; text = get_data('own', 13, 2023)",
         "submit(a, part='a'); submit(b + 1, 'b', 13, 2023, session='own')", "wrong"),
        ("from aocd.models import Puzzle; p = Puzzle(2023, 13); text = p.input_data",
         "p.answer_a = a; p.answer_b = b", "right"),
        ("from aocd.models import Puzzle; p = Puzzle(2023, 13); text = p.input_data",
         "p.title", "crashed"),
    ],
)  # fmt: skip
def test_aocd_is_served_offline_and_what_it_submits_is_the_answer(check, start, ending, verdict):
    Path(".env").write_text("AOC_SESSION=secret\n")
    dotenv = "import dotenv; dotenv.load_dotenv(override=True)"
    Path("day13.py").write_text(f"{dotenv}\n{start}\n{SOLVE}\n{ending}\n")
    report = check("#.#\n#.#\n###\n..#\n", sys.executable, "day13.py", options=["--no-trace"])
    assert report["verdict"] == verdict
    assert verdict != "crashed" or "off the network" in str(report["notes"])


@pytest.mark.usefixtures("no_request")
def test_an_isolated_python_gets_the_input_from_a_cache_and_no_token(check, monkeypatch):
    monkeypatch.setenv("AOC_SESSION", "secret")
    start = "import aocd, os; text = aocd.get_data(day=13, year=2023)"
    ending = "assert 'secret' not in os.environ.values(); print(a, b)"
    assert check(TEXT, sys.executable, "-I", "-c", start + SOLVE + ending)["verdict"] == "right"


def test_the_users_own_sitecustomize_still_runs(check, monkeypatch):
    Path("site").mkdir()
    Path("site/sitecustomize.py").write_text("import builtins; builtins.show = print")
    monkeypatch.setenv("PYTHONPATH", str(Path("site").absolute()))
    assert check(TEXT, sys.executable, "-c", MIRRORS + "show(a, b)")["verdict"] == "right"


@posix
def test_uv_run_leaves_the_venv_alone_and_runs_the_copy(check, monkeypatch, tmp_path_factory):
    for name, value in {"OFFLINE": 1, "CACHE_DIR": tmp_path_factory.mktemp("uv")}.items():
        monkeypatch.setenv(f"UV_{name}", str(value))
    monkeypatch.setenv("UV_PYTHON", sys.executable)
    Path("pyproject.toml").write_text(
        '[project]\nname = "day"\nversion = "1"\nrequires-python = ">=3.11"\n'
        'scripts = {day = "day:main"}\n'
        '[build-system]\nrequires = ["uv_build"]\nbuild-backend = "uv_build"\n'
    )
    Path("src/day").mkdir(parents=True)
    beside = MIRRORS.replace("'input.txt'", "__path__[0] + '/input.txt'")
    Path("src/day/__init__.py").write_text(f"{beside}\ndef main(): print(a, b + 1)")
    subprocess.run([find_uv_bin(), "sync", "-q"], check=True)
    report = check(
        TEXT, find_uv_bin(), "run", "day", options=["--no-trace"], file="src/day/input.txt"
    )
    assert (report["verdict"], report["reproducer"].count("\n\n")) == ("wrong", 0)


@pytest.mark.skipif(not shutil.which("cargo"), reason="needs cargo")
@pytest.mark.parametrize("command", ["cargo run -q", "cargo build -q && target/debug/day"])
def test_cargo_builds_the_program_as_it_is_now_in_a_target_of_its_own(check, command):
    Path("Cargo.toml").write_text('[package]\nname = "day"\nversion = "0.1.0"\nedition = "2021"\n')
    Path("src").mkdir()
    Path("src/main.rs").write_text('fn main() { println!("7 7"); }')
    subprocess.run(["cargo", "build", "-q"], check=True)
    Path("src/main.rs").write_text('fn main() { println!("100 0"); }')
    assert check("#.\n#.\n", "sh", "-c", command)["verdict"] == "right"


@posix
def test_a_build_is_not_charged_to_the_timeout(check):
    shutil.copy(shutil.which("sleep"), "rustc")
    report = check("#.\n#.\n", "sh", "-c", "./rustc 2; echo 100 0", options=("--timeout", 1))
    assert (report["verdict"], report["runs"]) == ("right", 1)


@posix
@pytest.mark.parametrize("path", ["'../out/log.txt'", "'../' + 'tuo'[::-1] + '/log.txt'"])
def test_a_folder_beside_the_working_one_is_copied_too(check, path):
    Path("../out").mkdir()
    Path("../out/log.txt").write_text("mine")
    ending = f"open({path}, 'r+').write('x'); print(a, b)"
    assert check(TEXT, *PYTHON, "-c", MIRRORS + ending)["verdict"] == "right"


@posix
def test_a_folder_further_up_is_copied_if_the_source_names_it(check, monkeypatch):
    Path("../out").mkdir()
    Path("day13").mkdir()
    monkeypatch.chdir("day13")
    Path("day.py").write_text(MIRRORS + "open('../../out/new.txt', 'w'); print(a, b)")
    assert check(TEXT, *PYTHON, "day.py")["verdict"] == "right"


def test_only_an_earlier_reproducer_is_replaced(flipstep, population):
    Path("input.txt").write_text(TEXT)
    Path("helper.py").write_text("# mine")
    Path("other.txt").write_text(other := sample("mirrors-traps").split("\n\n")[0])
    command = ("--", *PYTHON, "-c", MIRRORS + "print(a, b + 1)")
    statuses = [
        flipstep("check", "input.txt", "--reproducer", name, *command)[0]
        for name in ("helper.py", "other.txt", "small.txt", "small.txt")
    ]
    assert statuses == [2, 2, 1, 1]
    assert (Path("helper.py").read_text(), Path("other.txt").read_text()) == ("# mine", other)


@posix
def test_where_links_cannot_be_made_a_venvs_python_still_runs(check, monkeypatch):
    def refuse(*_, **__):
        raise OSError(1314, "A required privilege is not held by the client")

    Path(".venv/bin").mkdir(parents=True)
    Path(".venv/pyvenv.cfg").touch()
    Path(".venv/bin/awk").symlink_to(shutil.which("awk"))
    monkeypatch.setattr(os, "symlink", refuse)
    assert check(TEXT, ".venv/bin/awk", "-f", "mirrors.awk")["verdict"] == "right"


@posix
def test_a_launcher_is_found_as_the_shell_would_find_it(check, monkeypatch):
    monkeypatch.setattr(shutil, "which", {"npm": shutil.which("awk")}.get)  # as npm.cmd would be
    assert check(TEXT, "npm", "-f", "mirrors.awk")["verdict"] == "right"
