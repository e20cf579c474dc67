"""The survey reads any value, and any patch that it offers can be applied to any value."""

import os
from collections import Counter, deque, namedtuple
from dataclasses import dataclass
from random import Random

import numpy as np
import pytest

from solvers.debugger.probe.patching.hooks import WORLDS
from solvers.debugger.probe.patching.patches import ActivePatch, Visit, forms_in
from solvers.debugger.probe.patching.spans import Span
from solvers.debugger.probe.patching.survey import Surveyor
from tests.benchmarks.language import plan_of
from tests.support import PUZZLES, sample

TRIALS = 200 * int(os.environ.get("FUZZ", "1"))
Dot = namedtuple("Dot", "x y")


@dataclass(frozen=True, kw_only=True)
class Place:
    x: int
    y: int


@dataclass
class Tile:
    rows: object
    top: object


class Node:
    lineno = col_offset = end_lineno = end_col_offset = 1
    body = ()


def holdings(rows):
    """Makers of a grid, in the ways that programs hold one."""
    cells = [[cell == "#" for cell in row] for row in rows]
    dots = [(x, y) for y, row in enumerate(cells) for x, cell in enumerate(row) if cell]
    return [
        lambda: list(rows),
        lambda: tuple(rows),
        lambda: deque(rows),
        lambda: set(rows),
        lambda: "\n".join(rows),
        lambda: [list(row) for row in rows],
        lambda: [tuple(map(int, row)) for row in cells],
        lambda: [rows[0][1:], *rows[1:]],
        lambda: np.array(cells),
        lambda: np.array(cells, np.longdouble),
        lambda: np.array([list(row) for row in rows]),
        lambda: list(np.array(cells)),
        lambda: set(dots),
        lambda: np.array(dots),
        lambda: [Dot(*dot) for dot in dots],
        lambda: {Place(x=x, y=y) for x, y in dots},
        lambda: {complex(*dot) for dot in dots},
        lambda: Counter(dots),
        lambda: {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)},
        lambda: Tile(list(rows), rows[0]),
        lambda: (7, list(rows)),
        lambda: {"rows": list(rows), "top": rows[0]},
        lambda: [list(rows), list(rows[::-1])],
        lambda: np.array([cells, cells[::-1]]),
        lambda: [Tile(list(rows), 0), Tile(list(rows[::-1]), 0)],
        lambda: rows[0],
        lambda: list(cells[0]),
        lambda: np.array(cells[0]),
    ]


def makers(puzzle):
    text = sample(f"{puzzle}-small")
    numbers = [0, 1, 3]
    if puzzle == "origami":
        dots, folds = plan_of("survey", puzzle)["world"]
        numbers = [1, folds[0][1]]
        width, height = (max(values) + 1 for values in zip(*dots, strict=True))
        rows = ["".join(".#"[(x, y) in dots] for x in range(width)) for y in range(height)]
    else:
        rows = [row for row in text.split("\n\n")[0].splitlines() if row[0] in "#."]
    others = [None, None, True, "", "x=²", (), [], set(), {}, [[]], [""], (2, 3), range(10**20)]
    others += [float("nan"), np.zeros((0, 3)), np.zeros((3, 0)), np.array(1), [np.longdouble(1)]]
    plain = [lambda it=it: it for it in [*others, *numbers * 4]]
    return [*holdings(rows), *holdings(rows[::-1]), *plain]


def visited(world, span, patch, given):
    visit = Visit(span, patch)
    visit.take(world, {name: make() for name, make in given.items()})
    return visit


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_no_value_makes_the_survey_or_a_patch_raise(puzzle):
    world, random, every = (
        WORLDS[puzzle](*plan_of("survey", puzzle)["world"]),
        Random(0),
        makers(puzzle),
    )
    events, changed = [], 0
    for _ in range(TRIALS):
        span = Span("day.py", random.choice(["function", "value", "slice"]), Node, "f")
        given, result = {name: random.choice(every) for name in "ab"}, random.choice(every)
        events.clear()
        survey = Surveyor(world, lambda *event: events.append(event))
        operands = visited(world, span, None, given).operands
        survey.observe(span, operands, forms_in(world, {"return": result()}), False)
        survey.end([])
        tallies = [event[2:6] for event in events if event[0] == "tally"]
        for tally in random.sample(tallies, min(len(tallies), 4)):
            patch = ActivePatch(world, lambda *_: None, (span.key, *tally))
            for value in (result(), random.choice(every)()):
                changed += patch.applied(visited(world, span, patch, given), value) is not value
    assert changed > TRIALS / 10
