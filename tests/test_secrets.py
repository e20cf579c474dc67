"""Secrets are masked wherever they would be shown. All of these are made up."""

import base64
import gzip
import json
import re
import sys
from itertools import count
from pathlib import Path
from random import Random

import pytest

from solvers import masking
from solvers.masking import learn_settings, masked
from solvers.words import clipped
from tests.support import json_lines, sample
from tests.terminal import FLIPSTEP, Terminal
from tests.tui.programs import controls_on, text_of

COOKIE = Random(1).randbytes(64).hex()
OTHER = Random(2).randbytes(64).hex()
KEY, PASSWORD = "plum-tiger-42", "pä$$ w'ord\\9"
DAY = """\
import os
import config
key = os.environ["MY_KEY"]
password = open(".env", encoding="utf-8").read().split('"')[1]
headers = {"Cookie": "session=" + config.SESSION, key: (password, key.encode())}
padded = "." * 30 + key
grid = [list("..#"), list("#..")]
grid[0][0] = "#"
print("using", key, password, config.SESSION, [password])
raise ValueError(key + "." * 265 + key)
"""


@pytest.fixture(autouse=True)
def nothing_learnt(monkeypatch):
    for name, empty in (("_values", {}), ("_public", set()), ("_masks", {})):
        monkeypatch.setattr(masking, name, empty)


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    (tmp_path / ".env").write_text(f'export DB_PASSWORD="{PASSWORD}"  # mine\n', "utf-8")
    (tmp_path / "config.py").write_text(f"SESSION = '{COOKIE}'\n")
    (tmp_path / "day.py").write_text(DAY)
    return tmp_path


def assert_masked(text):
    assert "masked_" in text
    assert [
        part for part in (COOKIE[:8], COOKIE[-8:], "plum", "pä$", "w'ord") if part in text
    ] == []


def unpacked(page):
    data = re.search(r"H4sI[\w+/=]+", page)[0]
    return gzip.decompress(base64.b64decode(data)).decode(errors="replace")


@pytest.mark.parametrize(
    "token",
    [
        COOKIE,
        COOKIE[:32].upper(),
        "ghp_" + "made" * 9,
        "sk-proj-madeUpMadeUp_made-up",
        "q7Rk2ZpX9vLm4TbW8sYd",
        "zQ4lrXUtnFEMI/K7MDqNG+bPxRfiCYmadeUPkEYa",
        "eyJhbGciOi.eyJtYWRl.dXAtdXA",
        "1f0c2a9e-77aa-4b1c-9d3e-0a1b2c3d4e5f",
    ],
)
def test_a_token_is_masked_in_place(token):
    assert re.fullmatch(f"a = 'masked[_a-j]{{{len(token) - 6}}}'", masked(f"a = '{token}'"))
    assert token[:6] not in clipped("." * 70 + " " + token)


@pytest.mark.parametrize(
    "text",
    [
        "1826219421627118262194216271182621942162711",
        "0b" + "0110" * 24,
        "#..#O" * 20,
        "vJrwpWtwJgWrhcsFMMfFFhFpqQzZaAbBcCdD",
        "S" + "2413432311323" * 4 + "E",
        "\x1b[31m" + "abcdefghij" * 5,
        "TestDay20Part2ExampleInputWithMonsters",
        "x1+W-y1+H-x2+W-y2+H-1+x3+W-y3+H-x4",
        "/Users/JD/AoC2020/D20/P1/solution/main_v2",
        "\n".join(Random(n).randbytes(20).hex() for n in range(5)),
        str([Random(n).randbytes(20).hex() for n in range(5)]),
    ],
)
def test_grids_answers_and_code_are_not_masked(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "API_KEYS = " + str([COOKIE[n : n + 32] for n in range(0, 128, 32)]),
        "\n".join(repr(COOKIE[n : n + 32]) for n in range(0, 128, 32)),
        "\n".join([COOKIE, OTHER, COOKIE[::-1]]),
    ],
)
def test_several_tokens_are_no_grid(text):
    assert_masked(masked(text))


@pytest.mark.parametrize(
    ("name", "value", "is_secret"),
    [
        ("MY_KEY", "abc123", True),
        ("apiToken", "lettersonly", True),
        ("DB_PASSWORD", "hunter", True),
        ("AOC_SESSION", "two words", True),
        ("XDG_SESSION_TYPE", "tty", False),
        ("XDG_SESSION_DESKTOP", "cinnamon", False),
        ("KEYBOARD", "dvorak-2", False),
        ("SORT_KEY", "height", False),
        ("SSH_KEY", sys.executable, False),
        ("ANSWER_KEY", "18262194216271", False),
        ("SECRET_WORD", "HZLEHJRK", False),
        ("MY_KEY", "#..#..##.#", False),
    ],
)
def test_a_setting_is_a_secret_by_its_name_and_value(name, value, is_secret):
    learn_settings([(name, value)])
    assert (value not in masked(f"it is {value}.")) == is_secret


@pytest.mark.parametrize("ending", ["html", "svg", "cast"])
def test_an_export_holds_no_secret(flipstep, project, ending):
    assert flipstep("trace", "-o", f"run.{ending}", "day.py")[0] == 0
    text = (project / f"run.{ending}").read_text("utf-8")
    assert_masked(text + unpacked(text) if ending == "html" else text)


@pytest.mark.parametrize("ending", ["png", "gif", "txt"])
def test_a_picture_is_the_same_whatever_the_secret(flipstep, monkeypatch, ending):
    pictures = []
    for token in (COOKIE, OTHER):
        monkeypatch.setattr(masking, "_serials", count())
        Path("day.py").write_text(f"grid = ['{token}', '#' * 128]\nprint(grid[0])\n")
        steps = json_lines(flipstep("trace", "--json", "day.py")[1])
        at = next(step["step"] for step in steps if step["kind"] == "print")
        only = ["--from", at, "--to", at] if ending == "gif" else ["--at", at]
        out = Path(f"{len(pictures)}.{ending}")
        assert flipstep("trace", "-o", out, *only, "day.py")[0] == 0
        pictures.append(out.read_bytes())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("options", [["--json"], ["--level", 2], ["--state", "end"]])
def test_a_listing_holds_no_secret(flipstep, project, options):
    out = flipstep("trace", *options, "day.py")[1]
    assert_masked(out if "--level" in options else str(json_lines(out)))


def test_a_command_line_holds_no_secret(flipstep):
    command = ["env", f"MY_TOKEN={KEY}", "sh", "-c", 'echo "$MY_TOKEN" >&2; exit 1', COOKIE]
    assert_masked(flipstep("trace", "--json", "--", *command)[2])


@pytest.mark.parametrize("options", [["--verbose"], ["--json"]])
def test_check_prints_no_secret(flipstep, project, options):
    (project / "input.txt").write_text(sample("mirrors-small"))
    command = [sys.executable, "day.py", COOKIE]
    _, out, err = flipstep("check", "input.txt", *options, "--", *command)
    assert_masked(out + err)


@pytest.mark.parametrize("code", ["return SESSION", "raise ValueError('.' * 190 + SESSION)"])
def test_the_bench_prints_no_secret(flipstep, project, code):
    (project / "turn.py").write_text(f"SESSION = '{COOKIE}'\ndef turn(g):\n    {code}\n")
    _, out, err = flipstep("bench", "turn.py:turn", "--json")
    assert_masked(out + err)


def test_a_page_holds_only_the_files_that_its_steps_show(flipstep, project):
    last = json_lines(flipstep("trace", "--json", "day.py")[1])[-1]["step"]
    flipstep("trace", "-o", "run.html", "--from", last - 3, "day.py")
    tables = json.loads(unpacked(Path("run.html").read_text("utf-8")).partition("\n")[0])
    assert [name for name, _ in tables["sources"]] == ["day.py"]


def test_a_grid_of_hex_digits_is_shown_whole(flipstep):
    rows = [Random(n).randbytes(20).hex() for n in range(4)]
    Path("input.txt").write_text("\n".join(rows))
    Path("day.py").write_text(
        "grid = []\nfor row in open('input.txt'):\n    grid.append(row.strip())\nprint(grid[2])"
    )
    out = flipstep("trace", "--json", "day.py")[1]
    assert "masked" not in out
    assert all(row in out for row in rows)


def test_masked_values_are_equal_only_if_the_real_ones_are():
    controls = controls_on(f"seen = set()\nfor s in {COOKIE, OTHER, COOKIE}:\n    seen.add(s)\n")
    assert controls.search.find(f"if s == '{OTHER}'").startswith("Match 1 of 1 for if s == 'masked")
    controls.player.seek_end(1)
    assert text_of(controls, "seen") == "set of 2"


def test_against_sees_a_changed_secret_and_no_other_difference(flipstep, project):
    for name, token in (("same", COOKIE), ("new", COOKIE), ("other", OTHER)):
        (project / f"{name}.py").write_text(f"token = '{token}'\nprint(token)\n")
    same, other = (
        flipstep("trace", "--level", 2, "--against", old, "new.py")[1]
        for old in ("same.py", "other.py")
    )
    assert "differs" not in same
    assert "differs" in other
    assert_masked(other)


def test_watching_a_program_with_a_secret_runs_it_once_for_each_save(tmp_path):
    source = f"token = '{COOKIE}'\nopen({str(tmp_path / 'runs')!r}, 'a').write('x')\n"
    (script := tmp_path / "day.py").write_text(source)
    with Terminal([*FLIPSTEP, "trace", "--watch", str(script)]) as terminal:
        terminal.wait_for("masked_")
        terminal.drain(quiet=1)
        assert (tmp_path / "runs").read_text() == "x"
        script.write_text(source + "print(token)\n")
        terminal.wait_for("differs")
        assert_masked(terminal.output.decode())
