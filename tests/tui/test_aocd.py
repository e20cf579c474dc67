from pathlib import Path

import pytest

from tests.support import json_lines, sample
from tests.terminal import FLIPSTEP, Terminal


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("AOCD_DIR", raising=False)

    def put(name, puzzle, account="github.me.1", folder=".config/aocd"):
        path = tmp_path / folder / account / f"{name}_input.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(sample(f"{puzzle}-small"))

    return put


@pytest.mark.parametrize(
    ("date", "puzzle"), [("2020/20", "jigsaw"), ("2021/13", "origami"), ("2023/13", "mirrors")]
)
def test_a_date_opens_the_cached_input(flipstep, cache, date, puzzle):
    cache(date.replace("/", "_"), puzzle)
    assert json_lines(flipstep("solve", date, "--json")[1])[0]["puzzle"] == puzzle


def test_aocd_dir_comes_first_and_a_file_before_either(flipstep, cache, monkeypatch):
    cache("2021_13", "origami")
    cache("2021_13", "mirrors", folder="elsewhere")
    monkeypatch.setenv("AOCD_DIR", "~/elsewhere")
    assert "(mirrors" in flipstep("solve", "2021/13")[1]
    Path("2021").mkdir()
    Path("2021/13").write_text(sample("jigsaw-small"))
    assert "(jigsaw" in flipstep("solve", "2021/13")[1]


def test_none_several_or_another_day_each_say_what_to_do(flipstep, cache):
    assert "aocd 13 2021" in flipstep("solve", "2021/13")[2]
    assert "2020/20, 2021/13 or 2023/13" in flipstep("solve", "2022/13")[2]
    for account in ("one", "two"):
        cache("2021_13", "origami", account)
    status, _, err = flipstep("solve", "2021/13")
    assert status == 2
    assert all(f"{account}/2021_13_input.txt" in err for account in ("one", "two"))


def test_the_picker_offers_cached_inputs(cache):
    cache("2023_13", "mirrors")
    with Terminal(FLIPSTEP) as terminal:
        terminal.wait_for("2023/13 github.me.1")
        terminal.send("\x1b[B" * 3 + "\r")
        terminal.wait_for("3 patterns to search")
