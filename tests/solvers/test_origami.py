from random import Random
from string import ascii_uppercase

import pytest
from advent_of_code_ocr import convert_6

from solvers import read
from solvers.origami.letters import PUZZLE_LETTERS, write
from solvers.origami.model import as_xy
from tests import plain
from tests.support import generate, parts, sample, steps_of


def sheet(dots, *folds):
    return "".join(f"{x},{y}\n" for x, y in dots) + "".join(f"\nfold along {f}" for f in folds)


@pytest.mark.parametrize("case", [(), ("short-of-edge",), ("dot-on-crease",), ("fold-beyond",)])
@pytest.mark.parametrize("seed", range(4))
def test_generated_sheets(case, seed):
    made = generate("origami", seed, *case)
    assert parts(made.text) == (made.part1, made.part2)


@pytest.mark.parametrize("seed", range(60))
def test_any_folds_agree_with_the_plain_solver(seed):
    random = Random(seed)
    dots = [(random.randrange(20), random.randrange(20)) for _ in range(random.randint(1, 60))]
    text = sheet(dots, *(f"{random.choice('xy')}={random.randrange(22)}" for _ in range(4)))
    answers = read(text).answers()
    assert (answers.part1, answers.extras["picture"]) == plain.origami(text)


@pytest.mark.parametrize("letter", PUZZLE_LETTERS)
def test_the_font_agrees_with_an_independent_reader(letter):
    dots = write(letter)
    width = 5 if letter == "Y" else 4
    rows = ["".join(".#"[(y, x) in dots] for x in range(width)) for y in range(6)]
    assert convert_6("\n".join(rows)) == letter


@pytest.mark.parametrize("word", [ascii_uppercase, "I", "YY", "IYI", "JO YO", "A  B"])
@pytest.mark.parametrize("case", [(), ("off-centre",)])
def test_any_word_reads_back(word, case):
    assert parts(generate("origami", 1, *case, text=word).text)[1] == word


def test_one_unknown_letter_is_a_question_mark():
    assert parts(sheet([*map(as_xy, write("ABC")), (6, 1)], "x=50"))[1] == "A?C"


def test_a_picture_that_is_not_letters_is_still_given():
    answers = read(generate("origami", 1, "not-letters").text).answers()
    assert answers.part2 is None
    assert len(answers.extras["picture"]) == 6


def test_a_dot_on_the_crease_is_dropped_with_a_warning():
    answers = read(sheet([(0, 0), (4, 1)], "x=4")).answers()
    assert answers.part1 == 1
    assert "4,1" in answers.warnings[0]


def test_a_long_far_side_goes_negative():
    (dot,) = steps_of(sheet([(9, 0)], "x=2"), "dot")
    assert dot.fields["to_x"] == -5


def test_the_folds_give_the_size_of_the_sheet():
    assert "1311×895" in steps_of(generate("origami", 1, "short-of-edge").text, "start")[0].text


def test_the_dots_that_merge_account_for_each_count():
    text = sample("origami-small")
    merged = [step.fields["fold"] for step in steps_of(text, "dot") if step.fields["merged"]]
    count = steps_of(text, "start")[0].fields["dots"]
    for fold in steps_of(text, "fold"):
        count -= merged.count(fold.fields["fold"])
        assert fold.fields["dots"] == count


def test_a_vast_sheet_is_exact():
    far = 10**15
    answers = read(sheet([(0, 0), (far, 0), (1, far), (far - 1, far)], f"x={far // 2}")).answers()
    assert (answers.part1, answers.extras["picture"]) == (2, None)
    assert "limit" in answers.warnings[0]
