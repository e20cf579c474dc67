"""What is said of a cause, whatever the puzzle: with only a number, or with none known."""

import json
import sys
from pathlib import Path

from solvers import read
from tests.check.running import PROGRAMS, found, said
from tests.support import sample
from tests.terminal import FLIPSTEP, Terminal


def test_an_unknown_cause_says_what_was_ruled_out(broken):
    report = broken("jigsaw", sample("jigsaw-small"), ("- count *", "+ 7 - count *"))
    assert (report["cause"], "which way up" in " ".join(report["ruled_out"])) == (None, True)
    assert "the assembly, as it makes the right picture" in report["ruled_out"]


def test_a_program_that_differs_when_recorded_keeps_its_findings_from_outside(broken):
    edit = "100 * line", "(10 + hasattr(__builtins__, '__flipstep_hit__')) * line"
    report = broken("mirrors", sample("mirrors"), edit)
    assert (found(report, "code"), "not examined" in said(report)) == ([], True)
    assert "scores 10 each" in report["cause"]


def test_a_number_alone_gives_the_shared_fact_and_possibilities(flipstep):
    ink = read(sample("jigsaw-small")).model.pixels[:, 1:-1, 1:-1].sum()
    out = flipstep("check", "jigsaw-small", "--part2", ink)[1]
    assert out.startswith("Cause: No monster was found")
    assert ("Possibilities" in out, "gives exactly" in out) == (True, False)


def test_a_part_2_that_includes_part_1(flipstep):
    answers = read(sample("mirrors")).answers()
    out = flipstep("check", "mirrors", "--part2", answers.part1 + answers.part2)[1]
    assert "too high by exactly part 1" in " ".join(out.split())


def test_crlf_makes_one_giant_pattern(flipstep):
    Path("in").write_bytes(b"#.#\r\n#.#\r\n..#\r\n\r\n##.\r\n.#.\r\n.#.\r\n")
    assert "CRLF" in json.loads(flipstep("check", "in", "--part1", 100, "--json")[1])["cause"]


def test_open_shows_the_users_own_trace_beside_the_true_state(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("input.txt").write_text(sample("origami-small"))
    Path("day.py").write_bytes((PROGRAMS / "origami.py").read_bytes())
    command = ["check", "input.txt", "--open", "--", sys.executable, "day.py", "--bug=cancel"]
    with Terminal([*FLIPSTEP, *command], size=(120, 40)) as terminal:
        terminal.wait_for("A true solve has this here")
        assert all(part in terminal.text() for part in ("× Yours", "day.py:", "near ^ far"))
