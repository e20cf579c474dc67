import pytest

from samples import SAMPLES
from solvers import read
from tests import plain
from tests.make_samples import RECIPES, make
from tests.support import parts, sample


def test_inputs_with_known_answers(known):
    puzzle = read(known["path"].read_bytes())
    *_, done = puzzle.steps()
    answers = puzzle.answers()
    assert puzzle.name == known["puzzle"]
    assert (answers.part1, answers.part2) == (known["part1"], known["part2"])
    assert (done.fields["part1"], done.fields["part2"]) == (known["part1"], known["part2"])


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_is_what_its_recipe_makes(name):
    assert sample(name) == make(name).text


def test_every_recipe_is_offered():
    assert RECIPES.keys() == SAMPLES.keys()


def test_real_sized_samples():
    assert parts(sample("jigsaw")) == plain.jigsaw(sample("jigsaw"))
    assert parts(sample("origami")) == (plain.origami(sample("origami"))[0], "FLIPSTEP")
    assert parts(sample("mirrors")) == plain.mirrors(sample("mirrors"))
