"""The report for people fits one screen, and --verbose has the rest."""

import os
import sys
from pathlib import Path

import pytest

from tests.check.running import PROGRAMS
from tests.support import sample


@pytest.fixture
def printed(flipstep, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def run(name, old, new, *options):
        source = (PROGRAMS / f"{name.partition('-')[0]}.py").read_text("utf-8")
        assert old in source
        Path("day.py").write_text(source.replace(old, new), "utf-8")
        Path("input.txt").write_text(sample(name))
        _, out, err = flipstep("check", "input.txt", *options, "--", "python", "day.py", "{}")
        return err + out

    return run


def assert_fits(screen):
    lines = screen.splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80


def test_a_proved_cause_fits_with_its_line_its_proof_and_one_command(printed, only_the_proof):
    screen = printed("jigsaw-small", "zip(*grid[::-1], strict=True)", "zip(*grid)")
    assert_fits(screen)
    assert "Cause:" in screen
    assert "zip(*grid)" in screen
    assert "Proof:" in screen
    assert screen.count("flipstep check input.txt --open") == 1


def test_a_crash_with_no_cause_fits_and_says_that_nothing_is_proved(printed, no_experiments):
    screen = printed("jigsaw-small", "cells = [", "raise KeyError('x' * 300)\ncells = [")
    assert_fits(screen)
    assert "Not proved" in screen
    assert "Cause:" not in screen


def test_verbose_adds_the_reproducer(printed):
    screen = printed("mirrors-small", "100 * line", "10 * line", "--verbose", "--no-trace")
    assert "--reproducer" in screen
    assert any(
        f"  {block.split()[0]}\n" in screen for block in sample("mirrors-small").split("\n\n")
    )
