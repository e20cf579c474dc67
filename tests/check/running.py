"""What the tests of checked programs share."""

import sys
from pathlib import Path

import pytest
from solvers.check.run import Run, Stream
from solvers.check.trial import Question, judge

from solvers.check.reading.drawings import plain

PROGRAMS = Path(__file__).parent.parent / "programs"
PYTHON = (sys.executable, "-S")  # without site, it starts sooner
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

# Solves the mirrors in `text` as `a` and `b`, once `text` has been set.
SOLVE = """
def total(wrong):
    def lines(g):
        gaps = range(1, len(g))
        return sum(k for k in gaps if wrong == sum(
            x != y for p, q in zip(g[k - 1::-1], g[k:]) for x, y in zip(p, q)))
    grids = [block.split() for block in text.strip().split("\\n\\n")]
    return sum(100 * lines(g) + lines(list(zip(*g))) for g in grids)
a, b = total(0), total(1)
"""
MIRRORS = f"text = open('input.txt').read()\n{SOLVE}"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def cures(report):
    return {finding["change"] for finding in report["findings"] if finding["kind"] == "cure"}


def said(report):
    return " ".join([*report["notes"], *(finding["text"] for finding in report["findings"])])


def judged(case, stdout, stderr="", failure="", **question):
    run = Run(Stream("stdout", plain(stdout)), Stream("stderr", plain(stderr)), failure)
    return judge(case, b"", run, Question(**question))


def found(report, kind):
    return [finding for finding in report["findings"] if finding["kind"] == kind]
