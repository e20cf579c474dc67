import pytest

from solvers.check.output import read_answers, read_word
from solvers.check.printed import plain

STYLES = [
    "{a}\n{b}\n",
    "{a} {b}",
    "({a}, {b})",
    "Part 1: {a}\nPart 2: {b}",
    "Part two = {b}\nPart one = {a}",
    "p1={a} p2={b}",
    "--- Part 1 ---\n{a}\n\n--- Part 2 ---\n{b}\n",
    "Day 13, part 1: {a} (took 12 ms)\nDay 13, part 2: {b} (took 3400 us)",
    "\x1b[1;32mPart 1\x1b[0m: \x1b[33m{a}\x1b[0m\n\x1b[1;32mPart 2\x1b[0m: {b}",
    "2026-12-13 10:15:02,123 INFO Part 1: {a}\n2026-12-13 10:15:03,456 INFO Part 2: {b}",
    "Example part 1: 709\nExample part 2: 1400\nPart 1: {a}\nPart 2: {b}",
    "Part 1: 709\nPart 2: 1400\nPart 1: {a}\nPart 2: {b}",
    "709\n1400\n{a}\n{b}\nElapsed: 31000",
    "read 100 patterns\n{a}\nchecked 2200 lines\n{b}\n0.0312",
    "The sum is {a}.\nWith smudges the sum is {b}.",
    "| part 1 | part 2 |\n|---|---|\n| {a} | {b} |",
    "{a} is part 1\n{b} is part 2",
    "--- Part 1 ---\nparsed 100 patterns\nanswer {a}\n--- Part 2 ---\nparsed 100 patterns\n{b}",
    "Part 1: {a:,}\nPart 2: {b:,}",
    "Part 1: np.int64({a})\nPart 2: {b}.0",
    "Part 1 answer: {a}\nPart 1 time: 15\nPart 2 answer: {b}\nPart 2 time: 40",
    '{{"part1": {a}, "part2": {b}}}',
    "working...\r50%\rPart A: {a}\nPart B: {b}",
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("a", [33975, 34001])
@pytest.mark.parametrize("b", [29083, 31234, 33975])
def test_answers_are_read_whether_right_or_wrong(style, a, b):
    found = read_answers(plain(style.format(a=a, b=b)), {1: 33975, 2: 29083}, {1: (), 2: ()})
    got = {part: number.value for part, number in found.items()}
    if a != 33975 and b == 33975:  # unlabelled, this may fairly be taken for part 1
        assert sorted(got.values()) == sorted((a, b))
    else:
        assert got == {1: a, 2: b}


def test_a_label_outweighs_the_right_number_among_debugging_lines():
    text = "after fold 1: 700\nafter fold 2: 600\nPart 1: 95\n"
    assert read_answers(text, {1: 700}, {1: ()})[1].value == 95


def test_stray_numbers_are_no_answer():
    assert read_answers("loaded 100 patterns in 0.3 s", {1: 33975}, {1: ()}) == {}


def test_letters_are_read_right_or_wrong():
    assert read_word("Part 2: the code is ABCD", "ABCD")[0] == "ABCD"
    assert read_word("12\nPart 2: ABCO", "ABCD")[0] == "ABCO"
    assert read_word("XXXX\n", "ABCD") is None
