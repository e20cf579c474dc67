"""Digests of what release 89c5f65 prints, taken from that release. They must never change."""

import json
from hashlib import sha256

import pytest

from tests.support import json_lines

STEPS = {
    "jigsaw": "2f9ac935d3d65ac9",
    "jigsaw-small": "35aba99b39d6552f",
    "jigsaw-traps": "f69e4c44a8102531",
    "jigsaw-rectangle": "1e7ee89e6cc74794",
    "origami": "606d89561a761609",
    "origami-small": "9f07a657b7939c78",
    "origami-traps": "69c3f098786da49f",
    "origami-off-centre": "1b9f112e9505b3a0",
    "mirrors": "08e30858913b9a0f",
    "mirrors-small": "f2cd59ca1574bbea",
    "mirrors-traps": "c475bd50f9b0e5c6",
    "mirrors-awkward": "d293f059f495f851",
}
GENERATED = {
    "jigsaw --seed 1": "de7da5c7100a852a",
    "jigsaw --seed 2 --size 4x6 --awkward ambiguous-edges --side 6": "b14ac38ab24e73cc",
    "jigsaw --seed 3 --awkward palindromic-edges --awkward turned-monsters": "384859c904a6ba39",
    "jigsaw --seed 4 --awkward mistyped-pixel --awkward overlapping-monsters": "c7a9f4e6e57248ab",
    "origami --seed 1": "28f8771b9ba8e8ae",
    "origami --seed 2 --text PIN --awkward off-centre --awkward dot-on-crease": "791b26225151a038",
    "mirrors --seed 1": "c6c8d1f14e52d428",
    "mirrors --seed 2 --patterns 9 --awkward wide --awkward no-line": "61c0304f836310ae",
}


def digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def steps_without(fields, output):
    steps = json_lines(output)
    return json.dumps([{k: v for k, v in step.items() if k not in fields} for step in steps])


@pytest.mark.parametrize("name", STEPS)
def test_steps_keep_their_numbers_kinds_and_fields(flipstep, name):
    assert digest(steps_without({"text"}, flipstep("steps", name, "--json")[1])) == STEPS[name]


def test_a_search_that_backtracks_keeps_its_moves(flipstep):
    output = flipstep("steps", "jigsaw-ambiguous", "--json", "--level", 1)[1]
    assert digest(steps_without({"text", "step"}, output)) == "e92ab844f4486c96"


@pytest.mark.parametrize("arguments", GENERATED)
def test_a_seed_gives_the_same_text(flipstep, arguments):
    assert digest(flipstep("generate", *arguments.split())[1]) == GENERATED[arguments]
