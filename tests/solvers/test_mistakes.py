"""Each mistake against a plain solver that really makes it."""

import json
import re
from itertools import product

import pytest

from solvers import read
from solvers.debugger.check.puzzles.catalogue import MISTAKES
from solvers.grids.arrays import to_rows
from solvers.puzzles import solver_of
from tests import plain
from tests.support import PUZZLES, generate, parts, sample


def result(puzzle, name, text):
    fields = next(iter(MISTAKES[puzzle][name].replays(read(text).model))).faulty.result
    return fields["part1"], fields["picture" if puzzle == "origami" else "part2"]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_every_mistake_goes_wrong_on_the_traps_sample(puzzle):
    model = read(sample(f"{puzzle}-traps")).model
    assert all(next(iter(m.replays(model))).is_wrong for m in MISTAKES[puzzle].values())


def lines(rows, differ=lambda a, b: sum(map(str.__ne__, a, b))):
    """Each line's score and mismatches, rows first."""
    return [
        (weight * at, sum(map(differ, grid[:at][::-1], grid[at:])))
        for weight, grid in ((100, rows), (1, plain.transposed(rows)))
        for at in range(1, len(grid))
    ]


def first(counted, wanted):
    return next((score for score, mismatches in counted if mismatches in wanted), 0)


def fixed(rows):
    """The first line found after flipping each cell in turn."""
    for y, x in product(range(len(rows)), range(len(rows[0]))):
        row = rows[y][:x] + ".#"[rows[y][x] == "."] + rows[y][x + 1 :]
        if score := first(lines([*rows[:y], row, *rows[y + 1 :]]), [0]):
            yield score


def subtracted(a, b):
    gap = abs(int(a.translate({35: 49, 46: 48}), 2) - int(b.translate({35: 49, 46: 48}), 2))
    return min(gap.bit_count(), 2)


PART_2 = {
    "subtract-not-xor": lambda rows: first(lines(rows, subtracted), [1]),
    "rows-not-cells": lambda rows: first(lines(rows, str.__ne__), [1]),
    "at-most-one": lambda rows: first(lines(rows), [0, 1]),
    "old-line-accepted": lambda rows: next(fixed(rows)),
    "old-line-hides-new": lambda rows: next(
        (s for s in fixed(rows) if s != first(lines(rows), [0])), 0
    ),
    "weights-swapped": lambda rows: first(lines(plain.transposed(rows)), [1]),
    "rotated-not-transposed": lambda rows: first(lines([row[::-1] for row in rows]), [1]),
}


@pytest.mark.parametrize("name", PART_2)
def test_mirrors(name):
    text = generate("mirrors", 7, patterns=25, longest=9).text
    faulty = sum(PART_2[name](block.split()) for block in text.split("\n\n"))
    assert result("mirrors", name, text)[1] == faulty != parts(text)[1]


@pytest.mark.parametrize(
    ("name", "move"),
    [
        ("slide", lambda v, k: v - k - 1 if v > k else v),
        ("off-by-one", lambda v, k: 2 * k - v + 1 if v > k else v),
    ],
)
def test_origami(name, move):
    text = sample("origami")
    dots = {(move(x, 655), y) for y, x in read(text).model.dots.tolist()}
    assert result("origami", name, text)[0] == len(dots)


def test_folding_the_wrong_way_turns_the_letters_halfway_round():
    count, picture = plain.origami(sample("origami"))
    turned = tuple(row[::-1] for row in picture[::-1])
    assert result("origami", "near-onto-far", sample("origami")) == (count, turned)


def test_a_regex_misses_what_a_real_one_does():
    text = sample("jigsaw")
    table = solver_of(read(text)).end.state
    rows = to_rows(table.turn.apply(table.sea.picture))
    found = re.findall(f".{{{len(rows) - 19}}}".join(plain.MONSTER), "\n".join(rows), re.DOTALL)
    assert result("jigsaw", "regex-no-overlap", text)[1] == "".join(rows).count("#") - 15 * len(
        found
    )
    assert len(found) < table.sea.monsters


@pytest.fixture
def check(flipstep):
    return lambda *arguments: json.loads(flipstep("check", *arguments, "--json")[1])


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_rejected_answer_is_traced_to_every_variant_of_every_mistake(check, puzzle):
    text = sample(f"{puzzle}-traps")
    for name, mistake in MISTAKES[puzzle].items():
        *_, fields = [
            replay.faulty.result for replay in mistake.replays(read(text).model) if replay.is_wrong
        ]
        for part, right in enumerate(parts(text), 1):
            if fields[f"part{part}"] not in (right, None):
                assert (
                    name
                    in check(f"{puzzle}-traps", f"--part{part}={fields[f'part{part}']}")["mistakes"]
                )


@pytest.mark.parametrize(("offset", "said"), [(0, "is right"), (1, "too high"), (-1, "too low")])
def test_an_answer_that_no_mistake_gives_gets_no_guess(flipstep, offset, said):
    status, out, _ = flipstep("check", "jigsaw", "--part1", parts(sample("jigsaw"))[0] + offset)
    assert status == bool(offset)
    assert said in out
    assert ("--grid" in out and "No known mistake" in out) == bool(offset)
