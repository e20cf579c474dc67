"""An unclear output is read by what follows the truth as the input changes."""

import pytest

from solvers.debugger.check.search.diagnose import diagnose
from tests import plain
from tests.check.fake import lab_of, patterns_in, score
from tests.support import generate, parts, sample

TEXT = generate("mirrors", patterns=20).text


def verdict_on(text, solve):
    report = next(diagnose(lab_of(text, solve)))
    return report.verdict, report.first.values


def printing(style, error=lambda _: 0):
    def solve(text):
        one, two = plain.mirrors(text)
        return style.format(a=one, b=two + error(text), n=len(text), m=text.count("#"))

    return solve


@pytest.mark.parametrize(
    "style",
    ["{n}\n{a}\n{m}\n{b}", "709\n1400\n{a}\n{b}\nElapsed: 31000", "{a} {b} {n} {m}", "{b}\n{a}"],
)
def test_answers_are_found_among_other_numbers(style):
    one, two = plain.mirrors(TEXT)
    assert verdict_on(TEXT, printing(style)) == ("right", {1: one, 2: two})


def test_a_number_that_is_right_on_other_inputs_is_the_answer_even_where_it_is_wrong():
    solve, (one, two) = printing("{n}\n{a}\n{b}\n{m}", TEXT.__eq__), plain.mirrors(TEXT)
    assert verdict_on(TEXT, solve) == ("wrong", {1: one, 2: two + 1})


def test_a_lone_number_is_taken_for_the_part_that_it_follows():
    one, two = plain.mirrors(TEXT)
    solve = printing("{b}", lambda text: (one - two + 1) * (text == TEXT))
    assert verdict_on(TEXT, solve) == ("wrong", {2: one + 1})


def test_the_part_that_a_programs_name_gives_is_the_one_that_is_judged():
    lab = lab_of(TEXT, printing("0 1\n{n}\n{b}", TEXT.__eq__))
    lab.ask(lab.question._replace(likelier=1))
    assert 2 not in next(diagnose(lab)).first.answers


def test_a_total_before_a_list_of_any_length_is_found():
    def solve(text):
        scores = [score(rows, 1) + (text == TEXT) for rows in patterns_in(text)]
        return f"{sum(scores)} {scores}"

    assert verdict_on(TEXT, solve) == ("wrong", {2: plain.mirrors(TEXT)[1] + 20})


def test_a_labelled_answer_is_believed_though_another_number_is_right():
    solve = printing("Part 1: {a}\nPart 2: {n}\ncheck {b}")
    assert verdict_on(TEXT, solve)[0] == "wrong"


def test_a_count_between_a_jigsaws_answers_is_passed_over():
    def solve(text):
        one, two = parts(text)
        return f"{one}\nTotal #: {two + 30}\nRoughness: {two}"

    text = sample("jigsaw-small")
    assert verdict_on(text, solve) == ("right", dict(enumerate(parts(text), 1)))


def test_a_line_for_each_orientation_is_read_by_its_least_number():
    def solve(text):
        one, two = parts(text)
        lines = [f"roughness {two + 30 * (n != one % 8)}" for n in range(8)]
        return "\n".join([f"Part 1: {one}", *lines])

    assert verdict_on(sample("jigsaw-small"), solve)[0] == "right"
