"""A failing mirrors solver is told why it fails."""

import pytest

from solvers import read
from tests.check.running import found, said
from tests.support import sample


def test_a_false_line_is_shown_with_its_cells(broken):
    report = broken("mirrors", sample("mirrors"), ("numbers[at:]))", "numbers[at:][:2]))"))
    [line] = found(report, "line")
    rows = sample("mirrors").split("\n\n")[line["pattern"] - 1].split()
    rows = rows if line["axis"] == "row" else [*zip(*rows, strict=True)]
    pairs = zip(rows[: line["at"]][::-1], rows[line["at"] :], strict=False)
    assert line["mismatches"] == sum(a != b for p in pairs for a, b in zip(*p, strict=True)) > 0


@pytest.mark.parametrize(
    ("edit", "when"),
    [
        (("range(1, len(rows))", "range(2, len(rows))"), "first-gap"),
        (("100 * line", "10 * line"), "scoring"),
        (
            (
                "100 * line(rows, part - 1)",
                "100 * line(rows, part - 1) * (rows is not patterns[0])",
            ),
            "first",
        ),
    ],
)
def test_what_the_wrong_patterns_share(broken, edit, when):
    text = sample("mirrors")
    blocks = text.strip().split("\n\n")
    by_rows = next(block for block in blocks if read(block).answers().part1 >= 100)
    report = broken("mirrors", "\n\n".join([by_rows, *blocks]), edit)
    assert when in [each["when"] for each in found(report, "when")]
    assert when != "first" or [each["pattern"] for each in found(report, "pattern")] == [1]


def test_the_test_that_accepts_a_false_line_is_pointed_at(broken):
    fits = (
        "def fits(near, far, at, wanted):\n    return sum(map(smudges, near, far[:1])) == wanted\n"
    )
    edits = (
        ("def line(", f"{fits}def line("),
        (
            "sum(map(smudges, numbers[:at][::-1], numbers[at:])) == wanted",
            "fits(numbers[:at][::-1], numbers[at:], at, wanted)",
        ),
    )
    code = found(broken("mirrors", sample("mirrors"), *edits), "code")
    assert [each["function"] for each in code][:2] == ["fits", "line"]


def test_a_line_after_the_last_row(broken):
    edit = "    return 0\n", "    return len(rows) * (len(rows) == 17)\n"
    report = broken("mirrors", sample("mirrors"), edit, options=["--no-trace"])
    assert "counts a line after the last row" in report["cause"]


def test_a_false_line_is_found_though_the_last_pattern_has_a_fault_of_its_own(broken):
    edit = "total = sum(", "total = 5000 + 2 * len(patterns) + sum("
    report = broken("mirrors", sample("mirrors"), edit, options=["--no-trace"])
    assert [(line["axis"], line["at"]) for line in found(report, "line")] == [("column", 2)]
    assert "otherwise when that ends the file" in said(report)


def test_a_total_that_is_doubled_each_time_is_not_put_down_to_the_files_end(broken):
    edit = "total = sum(", "total = 2 ** len(patterns) * sum("
    report = broken("mirrors", sample("mirrors"), edit, options=["--no-trace"])
    assert (report["verdict"], "ends the file" in said(report)) == ("wrong", False)


def test_a_crash_for_want_of_a_line_points_at_what_found_none(broken):
    edits = ("range(1, len(rows))", "range(2, len(rows))"), ("    return 0\n", "    return None\n")
    scoring = "100 * line(rows, part - 1) or", "100 * (line(rows, part - 1) or 0) or"
    report = broken("mirrors", sample("mirrors"), *edits, scoring)
    assert found(report, "code")[0]["text"].startswith("`line` gives None, and the line between")
    assert read(report["reproducer"]).answers().part1 in (1, 100)  # not one that fails in part 2


def test_a_known_mistake_in_a_pattern_is_shrunk_to_a_few_cells(broken):
    report = broken("mirrors", sample("mirrors"), bug="subtract")
    assert "line" in [each["function"] for each in found(report, "code")]
    assert len(report["reproducer"].split()) <= 5
    assert report["reproducer"] not in sample("mirrors")
