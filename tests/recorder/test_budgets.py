"""The recorder's budgets are as large as the docs say, and the sizes that it reports are exact."""

import os
import subprocess
import sys
from collections import Counter

import pytest

from solvers.recorder.probe import events, start
from solvers.running.probing import events_in, with_probe

NEW_GRID = "[format(n, '0{0}b').replace('1', '#').replace('0', '.')] * {0}"


@pytest.fixture
def kinds(tmp_path):
    """How many events of each kind the probe writes for this source."""

    def run(source):
        (tmp_path / "day.py").write_text(source)
        environment = with_probe(os.environ, tmp_path, {})
        subprocess.run(
            [sys.executable, "day.py"], cwd=tmp_path, env=environment, input=b"", check=True
        )
        return Counter(event[0] for event in events_in(tmp_path))

    return run


def test_one_line_has_2000_grids(kinds):
    assert 2000 <= kinds(f"for n in range(3000):\n    g = {NEW_GRID.format(12)}")["grid"] <= 2010


def test_one_line_has_400_000_cells(kinds):
    assert 160 <= kinds(f"for n in range(400):\n    g = {NEW_GRID.format(50)}")["grid"] <= 170


def test_a_small_input_has_20_000_lines(kinds):
    source = "for n in range(3000):\n" + "    m = n\n" * 10
    assert 20_000 <= kinds(source)["hit"] <= 20_200


def test_the_whole_runs_budgets_are_as_stated():
    assert events.EVENTS == 150_000
    assert events.CELLS == 60_000_000
    assert start.FRAMES == 10_000


def test_a_grids_size_is_stated_exactly(traced):
    steps = traced("g = ['#.#..', '..##.', '##..#', '#...#']\nh = [row[1:] for row in g[1:]]")
    whole, cropped = (step["text"] for step in steps if step["kind"] == "grid")
    assert "5 wide and 4 high" in whole
    assert "4 wide and 3 high" in cropped
