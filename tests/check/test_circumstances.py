"""Where a program is not simply right or wrong, the report says only what is known."""

import re
import shlex
import tempfile
from pathlib import Path

import pytest

from solvers import limits
from solvers.debugger.check.say.report import worded
from tests import plain
from tests.check.fake import report_on
from tests.check.running import MIRRORS, PYTHON, cures, posix, said
from tests.support import sample

TEXT = sample("mirrors-small")


def program(ending):
    return *PYTHON, "-c", MIRRORS + ending


@pytest.mark.parametrize(("value", "part"), [("a", 1), ("b", 2)])
def test_one_part_is_judged_and_the_other_is_named_as_not_seen(check, value, part):
    report = check(TEXT, *program(f"print({value})"))
    assert (report["verdict"], report["parts"], report["runs"]) == ("right", [part], 1)
    assert f"Part {3 - part} was not seen" in said(report)


def test_one_part_is_cured_and_shrunk(check):
    report = check(TEXT, *program("text.split('\\n')[-1][0]; print(b)"))
    assert (report["verdict"], cures(report)) == ("crashed", {"ending"})
    report = check(TEXT, *program("print('Part 2:', b + 1)"))
    assert (report["verdict"], report["parts"]) == ("wrong", [2])
    assert "\n\n" not in report["reproducer"]


def test_a_failed_assertion_acquits_nobody(check):
    report = check(TEXT, *program("print('Part 2:', b + 1); assert b + 1 == b, b"))
    assert (report["verdict"], report["parts"]) == ("wrong", [2])


def test_a_pattern_settles_what_was_ambiguous(check):
    command, options = (
        program("print(a + 300); print(a + 1); print(b + 300); print(b + 1)"),
        ["--no-trace"],
    )
    report = check(TEXT, *command, options=options)
    assert (report["verdict"], report["reason"]) == ("unreadable", "ambiguous")
    options += ["--read1", r"\A(\d+)", "--read2", r"(\d+)\s*\Z"]
    assert check(TEXT, *command, options=options)["verdict"] == "wrong"
    assert "matches --read1" in said(check(TEXT, *command, options=("--read1", "x(y)")))


@pytest.mark.parametrize("pattern", ["(", "no group"])
def test_a_bad_pattern_gets_one_line(flipstep, pattern):
    status, _, err = flipstep("check", "mirrors", "--read1", pattern, "--", "true")
    assert (status, err.count("\n")) == (2, 1)


@pytest.mark.parametrize("longest", [100, 5000])
def test_slow_is_not_faulty(longest):
    def solve(text):
        if len(text) > longest:
            raise TimeoutError
        return plain.mirrors(text)

    report = report_on(sample("mirrors"), solve)
    assert (report.verdict, report.reason, report.example) == ("unreadable", "slow", None)
    assert "raise --timeout" in " ".join(worded(report, ["fake"]).notes)


def test_a_part_that_is_printed_as_none_is_said_to_have_no_answer(check):
    report = check(TEXT, *program("print('Part 1:', a); print('Part 2:', None)"))
    assert (report["verdict"], report["reason"]) == ("unreadable", "no-answer")
    assert 'It has no answer to part 2: it prints "Part 2: None"' in said(report)


def test_results_that_vary_get_no_cure_and_no_reproducer(check):
    report = check(TEXT, *program("import time; print(a, time.time_ns())"))
    assert (report["verdict"], report["reason"]) == ("wrong", "varies")
    assert (report["reproducer"], report["findings"]) == (None, [])


@posix
def test_a_program_that_prompts_is_told_how_to_run(check):
    Path("ask.py").write_text(MIRRORS.replace("'input.txt'", "input('File? ')") + "print(a, b)")
    report = check(TEXT, *PYTHON, "ask.py")
    assert (report["verdict"], report["reason"]) == ("unreadable", "prompts")
    command = shlex.split(
        report["notes"][-1].partition("-- ")[2].replace("YOUR-REPLY", "input.txt")
    )
    assert check(TEXT, *command)["verdict"] == "right"


def test_a_program_that_fails_on_every_input_is_not_said_to_read_elsewhere(check):
    report = check(TEXT, *PYTHON, "-c", "assert 1 == 2, 'self-test'")
    assert (report["verdict"], report["reason"]) == ("crashed", "always-fails")
    assert "self-test" in said(report)


@pytest.mark.parametrize(
    ("ending", "verdict"),
    [
        ("print('Part 1:', a); print(flood); print('Part 2:', b)", "right"),
        ("print(flood); print('Part 1:', a); print(flood); print('Part 2:', b)", "unreadable"),
    ],
)
def test_both_ends_of_a_long_output_are_kept_and_the_loss_is_stated(
    check, monkeypatch, ending, verdict
):
    monkeypatch.setattr(limits, "OUTPUT_START", limits.OUTPUT_START // 64)
    monkeypatch.setattr(limits, "OUTPUT_END", limits.OUTPUT_END // 64)
    report = check(TEXT, *program(f"flood = '\\n'.join(['debug 7' + ' .' * 46] * 625); {ending}"))
    assert (report["verdict"], "too long" in said(report)) == (verdict, True)
    assert f"line {627 if verdict == 'right' else 1252}," in said(report)


def test_a_reproducer_keeps_its_mark_and_line_ends_as_saved_and_in_the_json(check):
    saved = Path(tempfile.tempdir).with_name(f"{Path(tempfile.tempdir).name}.txt")
    text, command = (
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        program("'#.'.index(text[0]); print(a, b)"),
    )
    report = check(text, *command, options=("--reproducer", saved))
    assert cures(report) == {"bom"}
    assert report["reproducer"].encode(report["encoding"]) == saved.read_bytes()
    assert re.fullmatch("\ufeff([#.]+\r\n)+", report["reproducer"])
    assert check(report["reproducer"], *command)["verdict"] == "crashed"
