"""A checked program finds its copy of the working folder, however it asks for that folder."""

import os

from tests.check.running import MIRRORS, said
from tests.support import sample

BY_PWD = """
import os
if os.path.samefile(os.environ["PWD"], "."):
    with open(os.path.join(os.environ["PWD"], "answers.txt"), "w") as file:
        file.write(f"{a} {b}")
    print("Part 1:", a)
    print("Part 2:", b)
"""


def test_a_file_written_under_pwd_goes_into_the_copy(written, monkeypatch):
    monkeypatch.setenv("PWD", os.getcwd())
    report = written(MIRRORS + BY_PWD, sample("mirrors-small"))
    assert report["verdict"] == "right"
    assert "answers.txt" not in said(report)
    assert not os.path.exists("answers.txt")
