"""A step is found again in the next run, after the program has been edited."""

import numpy as np
import pytest

from solvers.debugger.compare.places import nearest, place_of
from tests.trace.recording import history_of

pytestmark = pytest.mark.usefixtures("flipstep")  # for a folder of its own

WALK = """
def step(seen, place):
    seen.add(place)
    if place % 2:
        seen.add(-place)
    return place + 1
def walk(count):
    seen = set()
    place = 0
    turns = 0
    for _ in range(count):
        place = step(seen, place)
        turns += 10
    return seen
first = walk(3)
second = walk(5)
"""


def steps(history):
    return np.flatnonzero(history.log.site >= 0).tolist()


def told(history, entry):
    """What a step does, without its names, lines or the numbers of objects."""
    site, written = history.log.site_of(entry), history.log.written[entry]
    values = written[: len(site.names)] if site.kind in ("entry", "module") else written
    return site.kind, site.function, [value for value in values if type(value) is int]


def last_step_on(history, code):
    log = history.log
    return max(n for n in steps(history) if code in log.code_at(*log.site_of(n)[1:3]))


def test_each_step_is_found_at_its_own_place():
    history = history_of(WALK + "print(sorted(second, key=lambda n: step(first, n)))")
    assert [nearest(history, place_of(history, n)) for n in steps(history)] == steps(history)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\n\n# why\n"),
        ("place", "where"),
        ("    if place", "    print(place, seen)\n    if place"),
        ("first =", "print(walk(2))\nfirst ="),
        ("    place = 0", "    spare = 0\n    place = 0"),
        ("step(seen, place)\n", "step(\n seen,\n place)\n"),
    ],
    ids=["lines", "renamed", "print", "printed call", "like statement", "reformatted"],
)
def test_every_step_is_found_again_after_a_harmless_edit(old, new):
    before, after = history_of(WALK), history_of(WALK.replace(old, new))
    found = [nearest(after, place_of(before, entry)) for entry in steps(before)]
    assert [told(after, n) for n in found] == [told(before, n) for n in steps(before)]
    assert found == sorted(set(found))


def test_places_are_equal_across_runs():
    before, after = history_of(WALK), history_of("\n" + WALK.replace("turns", "count_"))
    assert [place_of(before, n) for n in steps(before)] == [
        place_of(after, n) for n in steps(after)
    ]


def test_a_fixed_statement_is_found_at_the_same_turn():
    before, after = history_of(WALK), history_of(WALK.replace("+= 10", "-= 1"))
    entry = nearest(after, place_of(before, last_step_on(before, "turns +=")))
    assert after.lookup("turns", entry).raw == -5


def test_a_shorter_loop_gives_its_last_turn():
    before, after = history_of(WALK), history_of(WALK.replace("walk(5)", "walk(4)"))
    place = place_of(before, last_step_on(before, "seen.add(place)"))
    assert nearest(after, place) == last_step_on(after, "seen.add(place)")


def test_a_deleted_statement_gives_the_one_before_it():
    before, after = history_of(WALK), history_of(WALK.replace("        turns += 10\n", ""))
    place = place_of(before, last_step_on(before, "turns +="))
    assert nearest(after, place) == last_step_on(after, "= step(")


@pytest.mark.parametrize("other", ["", "x = 1", "def walk(): pass\nwalk()"])
def test_any_place_gives_some_entry_of_another_program(other):
    before, after = history_of(WALK), history_of(other)
    found = {nearest(after, place_of(before, entry)) for entry in range(before.length)}
    assert found <= set(range(max(after.length, 1)))
