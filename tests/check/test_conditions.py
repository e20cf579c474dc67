"""The simplest rule that tells failures from passes, and whether fresh inputs bear it out."""

from random import Random

import pytest

from solvers.debugger.check.search.conditions import Counts, is_borne_out, simplest_rule
from solvers.debugger.check.traits import Feature

COLOUR = Feature("colour", "it is {}", "it is not {}")
SIZE, SHAPE = Feature("size", "it is {}"), Feature("shape", "it is {}")
VALUES = {COLOUR: ("red", "green", "blue"), SIZE: ("big", "small"), SHAPE: ("round", "square")}
OWN = [{COLOUR: "red", SIZE: "big", SHAPE: "round"}]


def rule_for(fails, own=OWN, pieces=1):
    random = Random(0)
    inputs = [
        [{it: random.choice(values) for it, values in VALUES.items()} for _ in range(pieces)]
        for _ in range(80)
    ]
    rule = simplest_rule(
        inputs, [any(fails({*it.values()}) for it in each) for each in inputs], own
    )
    return rule and str(rule)


@pytest.mark.parametrize("pieces", [1, 2])
@pytest.mark.parametrize(
    ("fails", "rule"),
    [
        (lambda it: "red" in it, "it is red"),
        (lambda it: {"red", "big"} <= it, "it is red, and it is big"),
        (lambda it: {"red", "square"} & it, "it is red, or it is square"),
    ],
)
def test_a_rule_of_one_or_two_features_is_found(fails, rule, pieces):
    assert rule_for(fails, pieces=pieces) == rule


def test_all_values_but_one_are_told_as_a_denial():
    assert rule_for(lambda it: "blue" not in it) == "it is not blue"


def test_a_rule_must_hold_of_the_users_own_input():
    assert rule_for(lambda it: "small" in it) is None


@pytest.mark.parametrize("fails", [True, False])
def test_inputs_that_all_do_alike_give_no_rule(fails):
    assert rule_for(lambda _: fails) is None


@pytest.mark.parametrize(
    ("matching", "others", "holds"),
    [
        ((31, 31), (0, 169), True),
        ((28, 30), (2, 60), True),
        ((15, 30), (0, 60), True),
        ((30, 30), (15, 60), True),
        ((20, 30), (10, 60), False),
        ((4, 4), (0, 100), False),
        ((8, 8), (0, 1), False),
    ],
)
def test_a_rule_is_borne_out_only_if_it_is_sharp_and_beyond_chance(matching, others, holds):
    assert is_borne_out(Counts(*matching), Counts(*others)) == holds
