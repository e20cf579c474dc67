"""A failing mirrors solver gets its cause proved, and an example's answers are not the input's."""

from pathlib import Path

from tests.check.fake import checked, fields_of, off_by, patterns_in, score, scoring
from tests.check.running import found, patch_in
from tests.support import generate, parts, sample

TEXT = generate("mirrors", patterns=20).text
SOLVER = """
def line(rows, wanted):
    for at in range(1, len(rows)):
        pairs = zip(rows[:at][::-1], rows[at:])
        if sum(a != b for near, far in pairs for a, b in zip(near, far)) == wanted:
            return at
    return 0
def total(name, wanted):
    patterns = [block.split() for block in open(name).read().strip().split("\\n\\n")]
    return sum(100 * line(p, wanted) or line([*zip(*p)], wanted) for p in patterns)
"""
BOTH = "print('Part 1:', total('input.txt', 0))\nprint('Part 2:', total('input.txt', 1))\n"
SHORT = SOLVER.replace("range(1, len(rows))", "range(1, len(rows) - 1)")
EXAMPLE = "#..##.\n.#.#.#\n##...#\n##...#\n\n#.##.\n.#..#\n.##.#\n"


def test_a_search_that_skips_a_gap_is_patched(written):
    patch = patch_in(written(SHORT + BOTH, TEXT))
    assert patch["function"] == "line"
    assert "range" in patch["source"]


def test_the_test_that_accepts_a_false_line_is_patched(written):
    report = written(SOLVER.replace("rows[at:])", "rows[at:][:2])") + BOTH, TEXT)
    assert patch_in(report)["function"] == "line"


def test_an_assertion_on_its_own_example_is_checked_against_that_example(written):
    Path("example.txt").write_text(EXAMPLE)
    own = f"assert total('example.txt', 0) == {parts(EXAMPLE)[0]}\n"
    report = written(SHORT + own + BOTH, TEXT)
    assert "example.txt" in " ".join(report["seen"])
    assert patch_in(report)["function"] == "line"


def test_an_examples_answer_that_is_printed_first_is_not_read_as_the_inputs(written):
    Path("example.txt").write_text(sample("mirrors-traps"))
    report = written(SOLVER + "print(total('example.txt', 0))\nprint(total('input.txt', 1))", TEXT)
    assert report["verdict"] == "right"
    assert report["parts"] == [2]


def test_a_program_that_differs_under_the_probe_keeps_its_findings_from_outside(written):
    weight = "(10 + hasattr(__builtins__, '__flipstep_hit__')) * line"
    report = written(SOLVER.replace("100 * line", weight) + BOTH, TEXT)
    assert "scores 10 for each" in report["instead"]["text"]
    assert report["verdict"] == "wrong"
    assert all(code["function"] == "total" for code in found(report, "code") if code["proved"])


def test_numbers_that_do_not_add_up_to_the_answer_are_no_scores():
    def solve(text):
        rows_only = [score(rows, 1) // 100 * 100 for rows in patterns_in(text)]
        return f"{rows_only}\nPart 1: {parts(text)[0]}\nPart 2: {len(text)}"

    assert fields_of(checked(TEXT, solve), "pattern") == []


def test_a_false_line_is_described():
    def line(rows, smudges):
        for at in range(1, len(rows)):
            pairs = zip(rows[:at][::-1], rows[at:], strict=False)
            if sum(near != far for near, far in pairs) == smudges:
                return at
        return 0

    words = checked(TEXT, scoring(lambda rows, n: score(rows, n, line)))
    assert "a false line across which one pair differs" in words.instead["text"]


def test_a_fault_that_needs_several_patterns_is_put_down_to_that():
    words = checked(TEXT, off_by(lambda text: len(patterns_in(text)) - 1))
    assert {fields["when"] for fields in fields_of(words, "when")} <= {"together", "last"}
    assert words.example.startswith("On 2 patterns")
    assert "is not" in words.condition["text"]
