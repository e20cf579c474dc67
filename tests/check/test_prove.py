"""A guess becomes a cause only when its experiments bear it out."""

import pytest

from solvers.debugger.check.lab import Experiment
from solvers.debugger.check.proof import Hypothesis, Only, Prediction, pair, prove
from tests import plain
from tests.check.fake import AMBIGUOUS, lab_of
from tests.support import sample

CLAIM = Only("guess", "A guess.")
FIRST, CONTROL, CURE, FRESH, FRESH_CURE = (
    (sample("mirrors-small") + "\n") * n for n in range(1, 6)
)
PAIRS = [(CONTROL, CURE), (FRESH, FRESH_CURE)]


def right(one, two):
    return one, two


def high(one, two):
    return one + 7, two


def low(one, two):
    return one - 7, two


def both_high(one, two):
    return one + 7, two + 7


def second_high(one, two):
    return one, two + 7


def unreadable(one, two):
    return AMBIGUOUS


def silent(one, two):
    return ""


def crash(one, two):
    raise KeyError(one)


def other_crash(one, two):
    raise ValueError(one)


def hang(one, two):
    raise TimeoutError


def scripted(first=high, control=high, cure=right, fresh=high, fresh_cure=right):
    ways = {FIRST: first, CONTROL: control, CURE: cure, FRESH: fresh, FRESH_CURE: fresh_cure}
    return lab_of(FIRST, lambda text: ways[text](*plain.mirrors(text)))


def on(text):
    return Experiment(text.encode())


def guess(**options):
    return Hypothesis(CLAIM, on(CONTROL), on(CURE), **options)


@pytest.mark.parametrize("fault", [high, crash, hang])
def test_a_cause_holds_the_two_runs_that_prove_it(fault):
    cause = prove(scripted(fault, fault), guess())
    assert cause.claim is CLAIM
    assert cause.failing.data == CONTROL.encode()
    assert cause.passing.data == CURE.encode()
    assert cause.passing.is_right


@pytest.mark.parametrize("cure", [high, low, second_high, crash, hang, silent, unreadable])
def test_a_cure_that_is_not_right_proves_nothing(cure):
    assert prove(scripted(cure=cure), guess()) is None


@pytest.mark.parametrize("control", [right, low, both_high, crash, hang, silent, unreadable])
def test_a_control_that_does_not_fail_alike_proves_nothing(control):
    assert prove(scripted(control=control), guess()) is None


def test_another_kind_of_crash_is_no_control():
    assert prove(scripted(crash, other_crash), guess()) is None


def test_a_cure_must_give_every_part_that_the_first_run_gave():
    assert prove(scripted(cure=lambda one, _: f"Part 1: {one}"), guess()) is None


def test_only_a_partial_claim_may_leave_the_other_part_wrong():
    lab = scripted(both_high, both_high, second_high)
    assert prove(lab, guess()) is None
    assert prove(lab, guess(is_partial=True))


@pytest.mark.parametrize("first", [high, crash, unreadable])
def test_an_unreadable_experiment_is_neither_a_failure_nor_right(first):
    lab = scripted(first, unreadable)
    result = lab.run(on(CONTROL))
    assert not lab.fails(result)
    assert not lab.fails_alike(result)
    assert not lab.is_right(result)


def test_a_claim_with_no_cure_and_no_prediction_is_no_cause():
    assert prove(scripted(), Hypothesis(CLAIM, on(CONTROL), None)) is None


@pytest.mark.parametrize(("at_least", "is_proved"), [(None, False), (2, False), (1, True)])
def test_a_prediction_must_hold_as_often_as_it_says(at_least, is_proved):
    lab = scripted()
    prediction = Prediction([on(FRESH), on(FRESH_CURE)], lab.is_right, at_least)
    assert bool(prove(lab, guess(further=[prediction]))) == is_proved


def test_a_pair_that_also_holds_on_a_fresh_input_is_a_cause():
    lab = scripted()
    cause = prove(lab, pair(lab, CLAIM, PAIRS))
    assert [result.data.decode() for result in cause.further] == [FRESH, FRESH_CURE]


@pytest.mark.parametrize(
    ("fresh", "fresh_cure"), [(right, right), (high, high), (unreadable, right), (high, unreadable)]
)
def test_a_pair_that_does_not_hold_on_a_fresh_input_proves_nothing(fresh, fresh_cure):
    lab = scripted(fresh=fresh, fresh_cure=fresh_cure)
    assert prove(lab, pair(lab, CLAIM, PAIRS)) is None
