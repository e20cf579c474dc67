from random import Random

import pytest

from solvers import read
from tests import plain
from tests.support import generate, parts, sample, steps_of


@pytest.mark.parametrize("case", [(), ("no-line",), ("several-lines",), ("wide",)])
@pytest.mark.parametrize("seed", range(3))
def test_generated_patterns(case, seed):
    made = generate("mirrors", seed, *case, patterns=15)
    assert parts(made.text) == (made.part1, made.part2) == plain.mirrors(made.text)


@pytest.mark.parametrize("seed", range(40))
def test_any_patterns_agree_with_the_plain_solver(seed):
    random = Random(seed)
    sides = [1, 2, 3, 5, 62, 63, 64, 65, 130]
    shapes = [random.sample([random.choice(sides), random.randint(2, 5)], 2) for _ in range(3)]
    text = "\n\n".join(
        "\n".join("".join(random.choices("#.", [60, 1], k=width)) for _ in range(height))
        for height, width in shapes
    )
    assert parts(text, smudges=seed % 4) == plain.mirrors(text, seed % 4)


def test_generated_patterns_have_one_line_for_each_part_and_a_near_miss():
    counts = {}
    for step in steps_of(sample("mirrors"), "candidate"):
        counts.setdefault(step.fields["pattern"], []).append(step.fields["mismatches"])
    assert len(counts) == 100
    assert all(c.count(0) == c.count(1) == 1 and {2, 3} & set(c) for c in counts.values())


def test_a_candidate_counts_what_its_pairs_do():
    differing = 0
    for step in read(sample("mirrors-awkward")).steps():
        differing += step.fields.get("xor", 0).bit_count()
        if step.kind == "candidate":
            assert step.fields["mismatches"] == differing
            differing = 0


def test_a_smudge_names_both_cells():
    (smudge,) = steps_of("#..\n#.#\n", "smudge")
    assert smudge.fields["cells"] == (((0, 2), (1, 2)),)


def test_no_line_and_several_lines_warn_by_pattern():
    answers = read("#.\n.#\n\n##\n##\n").answers()
    assert answers.part1 == 100
    assert answers.warnings[0].startswith("pattern 1 has no line for part 1")
    assert answers.warnings[2].startswith("pattern 2 has 2 lines for part 1")
