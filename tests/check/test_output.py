"""What is read from a program's output. A value is read the same whether it is right or wrong."""

import re
from functools import cache

import pytest

from solvers import read
from solvers.debugger.check.outcome import Unreadable
from solvers.debugger.check.puzzles.table import case_of
from tests.check.running import judged, rightness
from tests.support import index_of, recording_of, sample

STYLES = [
    "{a}\n{b}\n",
    "{a} {b}",
    "({a}, {b})",
    "[{a},{b}]",
    "Part 1: {a}\nPart 2: {b}",
    "Part 1:{a}\nPart 2:{b}",
    "Part two = {b}\nPart one = {a}",
    "p1={a} p2={b}",
    "1: {a}\n2: {b}",
    "Day 13a: {a}\nDay 13b: {b}",
    "Day 13.1: {a}\nDay 13.2: {b}",
    "Part 0: {a}\nPart 1: {b}",
    "result 0: {a}\nresult 1: {b}",
    "100\nsol1 : {a}\nsol2 : {b}",
    "100\n{a}\n{b}",
    "Part 1: {a} s=0\nPart 2: {b} s=1",
    "--- Part 1 ---\n{a}\n\n--- Part 2 ---\n{b}\n",
    "Day 13, part 1: {a} (took 12 ms)\nDay 13, part 2: {b} (took 3400 us)",
    "\x1b[1;32mPart 1\x1b[0m: \x1b[33m{a}\x1b[0m\n\x1b[1;32mPart 2\x1b[0m: {b}",
    "2026-12-13 10:15:02,123 INFO Part 1: {a}\n2026-12-13 10:15:03,456 INFO Part 2: {b}",
    "Example part 1: 709\nExample part 2: 1400\nPart 1: {a}\nPart 2: {b}",
    "Part 1: {a}\nPart 2: {b}\nExample part 1: 709\nExample part 2: 1400",
    "Part 1: 709\nPart 2: 1400\nPart 1: {a}\nPart 2: {b}",
    "405\n{a}\n400\n{b}",
    "read 100 patterns\n{a}\nchecked 2200 lines\n{b}\n0.0312",
    "The sum is {a}.\nWith smudges the sum is {b}.",
    "| part 1 | part 2 |\n|---|---|\n| {a} | {b} |",
    "{a} is part 1\n{b} is part 2",
    "--- Part 1 ---\nparsed 100 patterns\nanswer {a}\n--- Part 2 ---\nparsed 100 patterns\n{b}",
    "Part 1: {a:,}\nPart 2: {b:,}",
    "{a:,} {b:,}",
    "Part 1: np.int64({a})\nPart 2: {b}.0",
    "Part 1 answer: {a}\nPart 1 time: 15\nPart 2 answer: {b}\nPart 2 time: 40",
    '{{"part1": {a}, "part2": {b}}}',
    "working...\r50%\rPart A: {a}\nPart B: {b}",
    "Part 1: {a} (expected {A})\nPart 2: {b} (expected {B})",
    "Part 1: {a}  # should be {A}\nPart 2: got {b}, want {B}",
    "running {A}\nPart 1: the sum is {a}\nPart 2: 100 * 7 + 3 = {b}",
    "{B}\n{A}\nfinal: {a} {b}",
    "{a}\nPart 2: {b}",
    "Part 1/2: {a}\nPart 2/2: {b}",
    "Part 1 & 2: {a} {b}",
    "Part 1, Part 2: {a}, {b}",
    "Real\nPart 1: {a}\nPart 2: {b}\nExample\nPart 1: 709\nPart 2: 1400",
    "Part 1: {a}\n{b}",
    "Part 1: {a}\ntry 1 of puzzle 1\ntry 1 of puzzle 2\ntry 1 of puzzle 3\nPart 2: {b}",
]


@cache
def case(name):
    return case_of(read(sample(name)))


def answers(name="mirrors"):
    return case(name).expected[1], case(name).expected[2]


@pytest.mark.parametrize("style", STYLES)
def test_answers_are_read_whether_right_wrong_or_swapped(style):
    one, two = answers()
    for a, b in ((one, two), (one + 26, two), (one, two - 1), (one, one), (two, one)):
        result = judged(case("mirrors"), style.format(a=a, b=b, A=one, B=two))
        assert (result.values, result.is_right) == ({1: a, 2: b}, (a, b) == (one, two))


@pytest.mark.parametrize("space", ["\u202f", "\u2009", "\xa0", " "])
def test_thousands_may_be_spaced(space):
    text = "Part 1: {:_}\nPart 2: {:_}".format(*answers()).replace("_", space)
    assert judged(case("mirrors"), text).is_right


@pytest.mark.parametrize("name", ["mirrors", "jigsaw"])
def test_both_answers_under_one_label_are_ambiguous(name):
    result = judged(case(name), "Part 1 is: {}\nPart 1 is: {}".format(*answers(name)))
    assert isinstance(result.outcomes[1], Unreadable)
    assert isinstance(result.outcomes[2], Unreadable)
    assert judged(case(name), f"Part 1: 709\nPart 1: {answers(name)[0]}").is_right


def test_stderr_is_read_only_for_what_stdout_lacks():
    one, two = answers()
    assert judged(case("mirrors"), f"Part 1: {one}\nPart 2: 5", f"Part 2: {two}").values[2] == 5
    assert judged(case("mirrors"), f"Part 1: {one}", f"Part 2: {two}").is_right


@pytest.mark.parametrize(
    "crash",
    [
        'Traceback (most recent call last):\n  File "p", line 2, in part1\n  ~~^^\nKeyError: {}',
        "thread 'main' panicked at src/main.rs:9:5:\nassertion failed: part 1\n  left: {}",
        '/p/day.js:3\nconsole.log("Part 1:", {});\n^\nTypeError: no',
        "AssertionError: Part 1: {}",
    ],
)
@pytest.mark.parametrize("name", ["mirrors", "origami", "jigsaw"])
def test_a_crash_is_never_an_answer_or_a_picture(crash, name):
    text = crash.format(answers(name)[0])
    assert judged(case(name), "", text, 1).values == {}
    assert judged(case(name), text, "", 1).values == {}


@pytest.mark.parametrize("name", ["mirrors", "jigsaw"])
@pytest.mark.parametrize("part", [1, 2])
def test_one_bare_number_is_judged_as_one_part(name, part):
    value = answers(name)[part - 1]
    assert rightness(judged(case(name), f"{value}\n")) == {part: True}
    assert rightness(judged(case(name), f"{value + 1}\n")) == {part: False}


def test_a_debug_number_before_a_crash_is_no_answer():
    one, two = answers("jigsaw")
    assert judged(case("jigsaw"), f"{one}\nneighbours {two}", "", 1).values == {1: one}


def test_a_jigsaws_count_of_monsters_is_no_answer():
    text = "Part 1: {}\nPart 2: {}\nPart 2: monsters found 22".format(*answers("jigsaw"))
    assert rightness(judged(case("jigsaw"), text)) == {1: True, 2: True}


@pytest.mark.parametrize("style", ["dots {}\nwater {}", "{}\n{}", "Total: {}\nRoughness: {}"])
@pytest.mark.parametrize("error", [0, 15])
def test_a_count_before_part_2_is_no_product_of_corners(style, error):
    two = answers("jigsaw")[1]
    result = judged(case("jigsaw"), style.format(two + 330, two + error))
    assert rightness(result) == {2: not error}


def test_a_count_of_the_last_dots_under_a_heading_is_a_wrong_part_1():
    dots = letters().count("#")
    assert rightness(judged(case("origami"), f"PART1\n{dots}\nPART2\n{letters()}")) == {
        1: False,
        2: True,
    }


def test_a_count_of_the_last_dots_in_passing_is_no_part_1():
    assert rightness(judged(case("origami"), f"98 dots left\n{letters()}")) == {2: True}


@pytest.mark.parametrize("first", ["0", "1", "9876", "Part 1: 2501", "corner product 2501"])
def test_a_part_1_that_is_far_out_is_still_wrong(first):
    result = judged(case("jigsaw"), f"{first}\n{answers('jigsaw')[1]}")
    assert rightness(result) == {1: False, 2: True}


@pytest.mark.parametrize(("error", "right"), [(0, {1: True, 2: True}), (1, {2: True})])
def test_an_experiments_answers_are_found_among_other_numbers(error, right):
    one, two = answers()
    text = f"9001: {one + error}\n9002: {two}"
    assert rightness(judged(case("mirrors"), text, is_experiment=True)) == right


@pytest.mark.parametrize("second", ["400", "Part 2: 5.5"])
def test_an_odd_second_answer_is_not_taken_for_a_part_left_out(second):
    assert not judged(case("mirrors"), f"{answers()[0]}\n{second}").is_right


def test_what_is_ambiguous_is_left_so_unless_a_pattern_says_where():
    values = [31000, *answers(), 30500]
    text = "{}\n{}\n{}\n{}\n\n".format(*values)
    result = judged(case("mirrors"), text)
    assert result.values == {}
    assert [candidate.value for candidate in result.outcomes[1].candidates] == values
    patterns = {2: re.compile(r"(\d+)\n30500")}
    assert judged(case("mirrors"), text, patterns=patterns).values == {2: values[2]}


def test_a_label_with_nothing_legible_is_not_taken_for_a_part_left_out():
    result = judged(case("mirrors"), f"Part 1: {answers()[0]}\nPart 2: None")
    assert (rightness(result), result.is_right) == ({1: True}, False)


def letters():
    return "\n".join(case("origami").answers.extras["picture"])


@pytest.mark.parametrize(
    "style",
    [
        "{a}\n{picture}",
        "Part 1: {a}\nPart 2:\n{picture}\nFINISHED",
        "Part 1: {a}\nPart 2: SEE BELOW\n{picture}",
        "after fold 1 {A}\nPart 1: {a} dots\n{picture}",
        "loaded: 5\nAfter 1 fold there are {a} dots\n{picture}\n98",
        "Part 1: {a}\nPart 2: 98\n{picture}",
        "17\n#####\n#...#\n#...#\n#...#\n#####\n{a}\n{picture}",
    ],
)
def test_a_count_and_a_picture(style):
    one = answers("origami")[0]
    for a, picture in ((one, letters()), (one - 1, letters()), (one, letters()[::-1])):
        result = judged(case("origami"), style.format(a=a, A=one, picture=picture))
        assert (result.values[1], rightness(result)[2]) == (a, picture == letters())


@pytest.mark.parametrize("ink", "▮◆▒")
def test_letters_may_be_drawn_in_any_block_or_shape(ink):
    drawn = letters().replace("#", ink).replace(".", " ")
    assert rightness(judged(case("origami"), drawn)) == {2: True}
    assert rightness(judged(case("origami"), drawn.replace(f"{ink} ", ink * 2, 9))) == {2: False}


def test_letters_may_have_an_empty_line_after_each_row():
    assert rightness(judged(case("origami"), letters().replace("\n", "\n\n"))) == {2: True}


def test_letters_may_start_on_their_labels_line_or_come_one_at_a_time():
    rows = letters().split("\n")
    beside = "Solution 2: " + "\n            ".join(rows).replace(".", " ")
    apart = "\n \n".join(str([list(row[x : x + 4]) for row in rows]) + ";" for x in range(0, 40, 5))
    assert rightness(judged(case("origami"), beside)) == {2: True}
    assert rightness(judged(case("origami"), apart)) == {2: True}


def test_a_sheet_that_is_one_fold_short_is_wrong_but_the_first_fold_is_no_part_2():
    recording = recording_of("origami-small")
    drawn = [recording.trace.steps[index_of(recording, "fold", n)] for n in (0, 2)]
    results = [judged(case("origami-small"), recording.scene.inspector.text(s)) for s in drawn]
    assert [rightness(result) for result in results] == [{}, {2: False}]


def test_the_last_picture_is_the_answer():
    smeared = letters().replace("#.", "##", 9)
    assert rightness(judged(case("origami"), f"{letters()}\nfinal\n{smeared}")) == {2: False}


@pytest.mark.parametrize("style", ["Part 2: {}", "Part 2: the code is {}", "{}\nDONE"])
@pytest.mark.parametrize("word", ["FLIPSTEP", "FLIPSTEB"])
def test_a_word_is_read_right_or_wrong(style, word):
    assert judged(case("origami"), style.format(word)).values == {2: word}
