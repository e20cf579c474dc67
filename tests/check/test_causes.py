"""What is said of a cause, whatever the puzzle: with only a number, or with none known."""

import json
import sys
from pathlib import Path
from zlib import crc32

from solvers import read
from tests.check.fake import report_on
from tests.support import parts, sample
from tests.terminal import FLIPSTEP, Terminal
from tests.test_promises import PROJECT


def test_an_unknown_cause_says_what_was_ruled_out(population):
    report = report_on(sample("jigsaw-small"), lambda text: (parts(text)[0], crc32(text.encode())))
    assert (report.behaviour.instead, len(report.ruled_out)) == (None, 1)


def test_a_number_alone_gives_the_shared_fact_and_possibilities(flipstep):
    ink = read(sample("jigsaw-small")).model.pixels[:, 1:-1, 1:-1].sum()
    out = flipstep("check", "jigsaw-small", "--part2", ink)[1]
    assert "Cause: No monster was found" in out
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
    Path("day.py").write_bytes((PROJECT / "samples/my_jigsaw.py").read_bytes())
    command = ["check", "jigsaw-small", "--open", "--", sys.executable, "day.py", "{}"]
    with Terminal([*FLIPSTEP, *command], size=(120, 40)) as terminal:
        terminal.wait_for("A true solve has this here")
        assert all(part in terminal.text() for part in ("× Yours", "day.py:11", "zip(*tile"))
