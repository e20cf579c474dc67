"""What the tests of checked programs share."""

import sys
from pathlib import Path

import pytest

from solvers.debugger.check.result import Question, judge
from solvers.debugger.running.run import Exited, Output, Run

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


def judged(case, stdout, stderr="", status=0, **question):
    outputs = (Output(text.encode(errors="replace")) for text in (stdout, stderr))
    return judge(case, b"", Run(Exited(status), *outputs, status), Question(**question))


def rightness(result):
    return {part: answer.is_right for part, answer in result.answers.items()}


def found(report, kind):
    return [finding for finding in report["findings"] if finding["kind"] == kind]


def patch_in(report):
    """The one patch that is the cause, with the line of source that it stands for."""
    assert report["proof"]["kind"] == "mend"
    [patch] = found(report, "mend")
    [code] = [code for code in found(report, "code") if code["proved"]]
    assert report["proof"]["line"] == patch["line"] == code["line"]
    return patch | {"source": code["source"]}
