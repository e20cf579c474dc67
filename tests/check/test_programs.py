import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from solvers import read
from tests.check.running import PROGRAMS, PYTHON, cures, posix
from tests.support import generate, sample
from tests.waiting import polling

OUTSIDE = ("--no-trace",)


@pytest.mark.parametrize(
    ("puzzle", "command"),
    [
        ("mirrors", (*PYTHON, "mirrors.py")),
        pytest.param("mirrors", ("awk", "-f", "mirrors.awk"), marks=posix),
        ("origami", (*PYTHON, "origami.py")),
        ("jigsaw", (*PYTHON, "jigsaw.py", "{}")),
    ],
)
def test_a_correct_program_is_run_once_and_not_accused(check, puzzle, command):
    report = check(sample(puzzle), *command)
    assert (report["verdict"], report["runs"], report["findings"]) == ("right", 1, [])


def test_a_known_mistake_is_named_and_shrunk_to_one_pattern(check):
    report = check(sample("mirrors"), *PYTHON, "mirrors.py", "--bug=subtract", options=OUTSIDE)
    assert report["mistakes"] == ["subtract-not-xor"]
    assert len(read(report["reproducer"]).model.patterns) == 1


@posix
def test_an_unknown_bug_in_another_language_gets_an_example(check):
    report = check(sample("mirrors"), "awk", "-v", "bug=wide", "-f", "mirrors.awk")
    assert (report["verdict"], report["mistakes"]) == ("wrong", [])
    [pattern] = read(report["reproducer"]).model.patterns
    assert len(pattern.text[0]) > 15


@posix
def test_a_pattern_left_open_is_cured_by_a_blank_line(check, population):
    population(30)
    report = check(sample("mirrors"), "awk", "-v", "bug=unclosed", "-f", "mirrors.awk")
    assert cures(report) == {"ending"}
    assert report["instead"]["text"] == "For the file's last pattern, it scores nothing."


def test_a_crash_on_the_ending_is_cured_and_the_users_line_ends_are_kept(check, tmp_path_factory):
    options = (*OUTSIDE, "--reproducer", saved := tmp_path_factory.mktemp("saved") / "small.txt")
    text = sample("mirrors-small").replace("\n", "\r\n")
    report = check(text, *PYTHON, "mirrors.py", "--bug=newline", options=options)
    assert (report["verdict"], cures(report)) == ("crashed", {"ending"})
    assert any("ValueError" in note for note in report["notes"])
    assert saved.read_bytes().endswith((b"#\r\n", b".\r\n"))


def test_a_sheet_sized_from_its_dots_is_named(check):
    report = check(
        generate("origami", 1, "short-of-edge", text="FOLD", folds=4).text,
        *PYTHON,
        "origami.py",
        "--bug=sized",
        options=OUTSIDE,
    )
    assert report["mistakes"] == ["sized-from-dots"]
    assert len(read(report["reproducer"]).model.dots) <= 6


def test_an_unknown_folding_bug_is_shrunk_to_a_handful_of_dots(check):
    report = check(sample("origami"), *PYTHON, "origami.py", "--bug=cancel", options=OUTSIDE)
    sheet = read(report["reproducer"]).model
    assert report["mistakes"] == []
    assert len(sheet.dots) <= 6


def test_letters_printed_upside_down(check):
    report = check(
        sample("origami-small"), *PYTHON, "origami.py", "--bug=upside-down", options=OUTSIDE
    )
    assert report["mistakes"] == ["printed-upside-down"]
    assert report["findings"][0]["orientation"] == "flip-tb"


def test_a_half_seated_corner_is_named(check):
    report = check(
        sample("jigsaw-traps"), *PYTHON, "jigsaw.py", "{}", "--bug=half-seated", options=OUTSIDE
    )
    assert (report["verdict"], report["mistakes"]) == ("crashed", ["corner-half-oriented"])
    assert len(read(report["reproducer"]).model.ids) == 9


def test_an_unknown_jigsaw_bug_is_shrunk_to_a_crop_with_a_monster(check):
    report = check(sample("jigsaw-traps"), *PYTHON, "jigsaw.py", "{}", "--bug=14", options=OUTSIDE)
    small = read(report["reproducer"]).answers()
    assert (report["mistakes"], len(small.extras["layout"])) == ([], 3)
    assert small.extras["monsters"] > 0


@pytest.mark.parametrize(("bug", "verdict"), [("14", "wrong"), ("half-seated", "crashed")])
def test_a_board_that_only_breaks_an_assumption_is_no_reproducer(check, bug, verdict):
    report = check(
        sample("jigsaw-traps"),
        *PYTHON,
        "jigsaw.py",
        "{}",
        "--bug=six-wide",
        f"--bug={bug}",
        options=OUTSIDE,
    )
    assert (report["verdict"], report["reproducer"].count("Tile")) == (verdict, 36)


def test_a_known_mistake_that_needs_room_gets_a_larger_board(check, population):
    population(30)
    report = check(
        sample("jigsaw"), *PYTHON, "jigsaw.py", "{}", "--bug=one-per-row", options=OUTSIDE
    )
    assert "one-per-row" in report["mistakes"]
    assert 9 < len(read(report["reproducer"]).model.ids) <= 49


def test_a_program_that_ignores_the_file_gets_a_verdict_but_no_shrinking(check):
    program = "import time; print('Part 1: 5'); print('Part 2: 6', time.time())"
    report = check(sample("mirrors"), *PYTHON, "-c", program)
    assert (report["verdict"], report["reproducer"]) == ("wrong", None)
    assert "input elsewhere" in report["notes"][-1]


@posix
def test_a_hang_is_a_result_and_leaves_no_process(check):
    sleep = ["sleep", f"60.{os.getpid()}"]
    report = check("#.\n#.\n", "sh", "-c", f"{' '.join(sleep)} & wait", options=("--timeout", 0.1))
    assert report["verdict"] == "crashed"
    assert sleep not in [it.info["cmdline"] for it in psutil.process_iter(["cmdline"])]


@posix
def test_what_a_program_writes_or_deletes_is_only_in_the_copy(check):
    Path("data").mkdir()
    Path("data/notes.txt").write_text("mine")
    Path("link.txt").symlink_to("data/notes.txt")
    Path("alias").symlink_to("data")
    script = (
        "awk -f mirrors.awk data/in.txt; for f in data/* link.txt "
        "alias/*; do echo x > $f; done; rm *.py"
    )
    assert check(sample("mirrors"), "sh", "-c", script, file="data/in.txt")["verdict"] == "right"


@posix
def test_environments_are_linked_and_still_work(check):
    Path(".venv/bin").mkdir(parents=True)
    Path(".venv/pyvenv.cfg").touch()
    Path(".venv/bin/awk").symlink_to(shutil.which("awk"))
    script = "test -L .venv && .venv/bin/awk -f mirrors.awk"
    assert check(sample("mirrors"), "sh", "-c", script)["verdict"] == "right"


@posix
def test_a_folder_too_large_to_copy_still_works_and_takes_no_new_file(check, monkeypatch):
    monkeypatch.setattr("solvers.debugger.running.project_copy._MOST_FILES", 8)
    Path("target").mkdir()
    for n in range(20):
        shutil.copy("mirrors.awk", f"target/{n}.awk")
    script = "test -L target/9.awk && awk -f target/9.awk | tee target/log"
    assert check(sample("mirrors"), "sh", "-c", script)["verdict"] == "right"


def test_a_banner_is_not_taken_for_a_wrong_picture(check):
    program = f"print('#' * 40); print({read(sample('origami')).answers().part1})"
    assert check(sample("origami"), *PYTHON, "-c", program)["parts"] == [1]


def test_a_script_named_by_its_full_path_reads_the_substitute(check):
    report = check(
        sample("origami-traps"),
        *PYTHON,
        Path("origami.py").absolute(),
        "--bug=cancel",
        options=OUTSIDE,
    )
    assert report["reproducer"]


def test_no_shell_is_involved(flipstep):
    status, _, err = flipstep("check", "mirrors-small", "--", "true; touch made")
    assert (status, os.listdir()) == (2, [])
    assert "cannot run" in err


@posix
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGQUIT"])
def test_an_interrupted_check_clears_up(tmp_path, ending):
    (scratch := tmp_path / "scratch").mkdir()
    (work := tmp_path / "work").mkdir()
    command = ["check", "mirrors-small", "--", "sh", "-c", "echo $$ > $TMPDIR/pid; exec sleep 60"]

    def pid():
        return "".join(file.read_text() for file in scratch.glob("*/tmp/pid"))

    env = os.environ | {"TMPDIR": str(scratch), "PYTHONPATH": str(PROGRAMS.parent.parent)}
    with subprocess.Popen([sys.executable, "-m", "tui", *command], cwd=work, env=env) as process:
        for _ in polling(pid):
            assert process.poll() is None
            time.sleep(0.02)
        started = int(pid())
        process.send_signal(getattr(signal, ending))
    assert process.returncode == (131 if ending == "SIGQUIT" else -getattr(signal, ending))
    assert not list(scratch.iterdir())
    with pytest.raises(ProcessLookupError):
        os.kill(started, 0)
