"""The example is the smallest input on which a program fails in the same way as on the user's."""

import pytest

from solvers.debugger.check.search.diagnose import diagnose
from solvers.debugger.check.search.report import Section
from tests import plain
from tests.check.fake import AMBIGUOUS, lab_of, off_by, patterns_in
from tests.support import generate, parts, sample

TEXT = generate("mirrors", patterns=8).text
PATTERNS = patterns_in(TEXT)


def smallest(solve, text=TEXT):
    return next(it for it in diagnose(lab_of(text, solve)) if it.section is Section.EXAMPLE).example


def test_each_section_is_given_before_the_runs_that_the_next_one_needs():
    reports = list(diagnose(lab_of(TEXT, off_by(lambda _: 1))))
    assert [it.section for it in reports] == list(Section)
    assert reports[0].runs < 20
    assert reports[1].runs < 30 < reports[2].runs


@pytest.mark.parametrize(("error", "is_high"), [(1, True), (-1, False), (0, None)])
def test_a_wrong_number_is_known_to_be_too_high_or_too_low(error, is_high):
    assert lab_of(TEXT, off_by(lambda _: error)).first.answers[1].is_high is is_high


def test_a_fault_that_only_one_of_the_users_patterns_shows_is_cut_down_to_that():
    small = smallest(off_by(lambda text: 5000 * patterns_in(text).count(PATTERNS[3])))
    assert patterns_in(small.data.decode()) == [PATTERNS[3]]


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


def test_a_jigsaws_example_is_three_by_three():
    small = smallest(lambda text: (plain.jigsaw(text)[0], 9999), sample("jigsaw-traps"))
    assert len(small.case.model.ids) == 9


def test_a_program_that_counts_on_the_real_size_is_given_inputs_of_that_size():
    def solve(text):
        if text.count("Tile") != 36:
            raise IndexError
        return parts(text)[0], 9999

    assert len(smallest(solve, sample("jigsaw-traps")).case.model.ids) == 36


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
    assert size in case.inputs.size(case.model)
