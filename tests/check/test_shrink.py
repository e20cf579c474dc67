"""An input is cut down only while the program fails on it in the same way."""

import pytest

from solvers.debugger.check.shrink import reductions, smallest_failing, study_for
from tests import plain
from tests.check.fake import AMBIGUOUS, lab_of, off_by, patterns_in
from tests.support import generate, sample

TEXT = generate("mirrors", patterns=8).text
PATTERNS = patterns_in(TEXT)


def smallest(solve):
    lab = lab_of(TEXT, solve)
    return smallest_failing(lab, study_for(lab), None)


@pytest.mark.parametrize(("error", "is_high"), [(1, True), (-1, False), (0, None)])
def test_a_wrong_number_is_known_to_be_too_high_or_too_low(error, is_high):
    assert lab_of(TEXT, off_by(lambda _: error)).first.answers[1].is_high is is_high


@pytest.mark.parametrize("sign", [1, -1], ids=["too high", "too low"])
@pytest.mark.parametrize(("main", "other"), [(1, 6), (6, 1)])
def test_an_answer_stays_wrong_in_the_same_direction(sign, main, other):
    def error(text):
        patterns = patterns_in(text)
        return sign * (2 * (PATTERNS[main] in patterns) - (PATTERNS[other] in patterns))

    small = smallest(off_by(error))
    assert patterns_in(small.data.decode()) == [PATTERNS[main]]
    assert small.error(1) == 2 * sign


def test_two_patterns_that_only_fail_together_are_both_kept():
    both = [PATTERNS[2], PATTERNS[5]]
    small = smallest(off_by(lambda text: all(rows in patterns_in(text) for rows in both)))
    assert patterns_in(small.data.decode()) == both


def test_an_input_on_which_the_output_is_unreadable_is_no_reproducer():
    wrong = off_by(lambda _: 1)
    assert smallest(lambda text: wrong(text) if text == TEXT else AMBIGUOUS).data == TEXT.encode()


def test_a_crash_is_no_reproducer_of_a_wrong_answer():
    small = smallest(off_by(lambda text: len(patterns_in(text)[2])))
    assert len(small.case.model.patterns) == 3


def test_a_jigsaw_is_studied_on_a_crop_of_three_by_three():
    study = study_for(lab_of(sample("jigsaw-traps"), lambda text: (plain.jigsaw(text)[0], 9999)))
    assert len(study.case.model.ids) == 9


def test_reductions_go_on_until_no_pass_has_a_smaller_one():
    assert reductions(20, [lambda n: [n // 2, n - 1]], lambda n: n >= 4) == [4, 5, 10]


@pytest.mark.parametrize(
    ("text", "size"),
    [
        (sample("jigsaw-small"), "3×3"),
        (generate("jigsaw", size=(4, 4)).text, "4×4"),
        (TEXT, "8 patterns"),
        ("0,0\n4,1\n3,3\n\nfold along x=2\nfold along y=2\n", "3 dots and 2 folds"),
    ],
    ids=["3 by 3", "4 by 4", "patterns", "dots"],
)
def test_an_inputs_size_is_stated_exactly(text, size):
    case = lab_of(text, lambda _: "").case
    assert size in case.edits.size(case.model)
