"""The report for people fits one screen, and --verbose has the rest."""

import os
import re
import sys
from pathlib import Path

import pytest

from tests.check.running import PROGRAMS
from tests.support import sample


@pytest.fixture
def printed(flipstep, population, monkeypatch):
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


def labels(screen):
    return re.findall(r"^([A-Z][a-z ]+): ", screen, re.MULTILINE)


def test_a_whole_report_fits_with_its_sections_in_order(printed):
    screen = printed("jigsaw-small", "zip(*grid[::-1], strict=True)", "zip(*grid)")
    assert_fits(screen)
    assert labels(screen) == ["Example", "When", "Instead", "Where", "See it"]
    assert "zip(*grid[::-1])" in screen
    assert screen.count("flipstep check input.txt --open") == 1


def test_a_crash_with_no_fix_fits_and_says_so(printed, no_edits):
    screen = printed("jigsaw-small", "cells = [", "raise KeyError('x' * 300)\ncells = [")
    assert_fits(screen)
    assert "No fix was found." in screen
    assert "Example:" in screen


def test_verbose_adds_the_reproducer(printed):
    options = "--verbose", "--no-trace", "--reproducer", "small.txt"
    screen = printed("mirrors-small", "100 * line", "10 * line", *options)
    assert "".join(f"  {row}\n" for row in Path("small.txt").read_text().split()) in screen
