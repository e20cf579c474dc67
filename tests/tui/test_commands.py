import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.support import PUZZLES, json_lines, parts, sample
from tui.cli.commands.parser import COMMANDS


def test_solve_prints_both_answers_and_the_picture(flipstep):
    status, out, err = flipstep("solve", "origami-small")
    assert (status, err) == (0, "")
    assert f"Part 1: {parts(sample('origami-small'))[0]}\nPart 2: FOLD\n####..##." in out


def test_solve_goes_on_after_a_bad_file(flipstep):
    status, out, err = flipstep("solve", "absent.txt", "mirrors-small", ".", "--json")
    assert status == 2
    assert [line["file"] for line in json_lines(out)] == ["mirrors-small"]
    assert "absent.txt: no such file" in err
    assert "folder" in err


def test_a_file_wins_over_a_sample_of_its_name(flipstep):
    Path("jigsaw").write_text(sample("mirrors-small"))
    assert json_lines(flipstep("solve", "jigsaw", "--json")[1])[0]["puzzle"] == "mirrors"


def test_smudges_and_monster_change_part_2(flipstep):
    Path("monster.txt").write_text("#\n")
    (mirrors,) = json_lines(flipstep("solve", "mirrors-small", "--smudges", 0, "--json")[1])
    (jigsaw,) = json_lines(
        flipstep("solve", "jigsaw-small", "--monster", "monster.txt", "--json")[1]
    )
    assert mirrors["part2"] == mirrors["part1"]
    assert jigsaw["part2"] == 0


def test_an_error_in_the_monster_names_its_file(flipstep):
    Path("monster.txt").write_text("#\n#x\n")
    assert "monster.txt: line 2" in flipstep("solve", "jigsaw", "--monster", "monster.txt")[2]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_steps_keep_their_numbers_at_every_level(flipstep, puzzle):
    every = json_lines(flipstep("steps", f"{puzzle}-small", "--json")[1])
    moves = json_lines(flipstep("steps", f"{puzzle}-small", "--json", "--level", 1)[1])
    assert [step["step"] for step in every] == list(range(1, len(every) + 1))
    assert moves == [step for step in every if step["level"] <= 1] != every
    assert every[-1]["kind"] == "done"


def test_an_unfinished_solve_has_steps_but_no_answers(flipstep):
    assert flipstep("solve", "jigsaw-mistyped")[:2] == (2, "")
    status, out, err = flipstep("steps", "jigsaw-mistyped")
    assert status == 2
    assert "mistyped:" in out.splitlines()[-1]
    assert "mistyped:" in err


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_seed_fixes_what_is_generated(flipstep, puzzle):
    first, again, other = (flipstep("generate", puzzle, "--seed", seed)[1] for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    "arguments",
    [
        "generate mirrors --text HI",
        "generate origami --text 123",
        "generate jigsaw --side 4",
        "generate jigsaw --size 0x3",
        "generate jigsaw --awkward wide",
        "steps jigsaw --level 3",
        "jigsaw --speed nan",
        "solve",
    ],
)
def test_bad_usage_gets_one_line(flipstep, arguments):
    status, out, err = flipstep(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_a_mistyped_command_is_named(flipstep):
    assert "slove is no command; did you mean solve?" in flipstep("slove", "jigsaw")[2]
    assert "solve must come first" in flipstep("--json", "solve", "jigsaw")[2]


def test_options_may_stand_between_files(flipstep):
    out = flipstep("solve", "origami-small", "--json", "mirrors-small")[1]
    assert [line["puzzle"] for line in json_lines(out)] == ["origami", "mirrors"]


def test_everything_after_the_first_dashes_is_the_program(flipstep, monkeypatch):
    seen = []
    monkeypatch.setattr("tui.cli.commands.check.run", seen.append)
    flipstep("check", "jigsaw", "--", "cargo", "--json", "--", "-h")
    assert (seen[0].command, seen[0].json) == (["cargo", "--json", "--", "-h"], False)


def test_solve_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "tui", "solve", "jigsaw-small"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    for slow in (
        "textual",
        "rich",
        "tui.scenes",
        "tui.viewer.render",
        "tui.export",
        "solvers.debugger.running.process",
    ):
        assert f" {slow}\n" not in imported


def test_the_viewer_needs_a_terminal(flipstep):
    status, _, err = flipstep("jigsaw")
    assert status == 2
    assert "flipstep solve" in err


@pytest.mark.parametrize("command", [(), *((name,) for name in COMMANDS)])
def test_help_has_examples(flipstep, command):
    status, out, _ = flipstep(*command, "--help")
    assert status == 0
    assert "examples:\n  flipstep" in out


def test_version(flipstep):
    assert flipstep("--version")[:2] == (0, f"flipstep {version('flipstep')}\n")


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "tui", "steps", "mirrors"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0
