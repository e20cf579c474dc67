"""A step is found again in the next run, after the program has been edited."""

import pytest

from solvers.debugger.compare.places import step_after
from solvers.debugger.trace.traced import program_of
from tests.trace.recording import COMMAND, recorded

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


def trace_of(source):
    return program_of(recorded(source), COMMAND).trace


def told(step):
    """What a step does, without its names or lines."""
    numbers = [text for text in step.fields.get("values", {}).values() if text.isdigit()]
    return step.kind, step.fields.get("function"), numbers, step.fields.get("value")


def last_step_on(trace, code):
    log = trace.steps[0].state.shared.history.log
    places = ((n, step.fields) for n, step in enumerate(trace.steps) if "line" in step.fields)
    return max(n for n, at in places if code in log.code_at(at["file"], at["line"]))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("\n", "\n\n# why\n"),
        ("place", "where"),
        ("    if place", "    print(place, seen)\n    if place"),
        ("first =", "print(walk(2))\nfirst ="),
        ("    place = 0", "    spare = 0\n    place = 0"),
        ("step(seen, place)\n", "step(\n seen,\n place)\n"),
    ],
    ids=["same", "lines", "renamed", "print", "printed call", "like statement", "reformatted"],
)
def test_every_step_is_found_again_after_a_harmless_edit(old, new):
    before, after = trace_of(WALK), trace_of(WALK.replace(old, new))
    indices = [n for n, step in enumerate(before.steps) if step.kind != "call"]  # phases may merge
    found = [step_after(before, index, after) for index in indices]
    assert [told(after.steps[n]) for n in found] == [told(before.steps[n]) for n in indices]
    assert found == sorted(set(found))


def test_an_edited_statement_is_found_in_the_same_iteration():
    before, after = trace_of(WALK), trace_of(WALK.replace("+= 10", "-= 1"))
    index = step_after(before, last_step_on(before, "turns +="), after)
    assert after.steps[index].fields["values"] == {"turns": "-5"}


def test_a_shorter_loop_gives_the_end_of_its_last_iteration():
    before, after = trace_of(WALK), trace_of(WALK.replace("walk(5)", "walk(4)"))
    index = step_after(before, last_step_on(before, "seen.add(place)"), after)
    assert index == last_step_on(after, "turns +=")


def test_a_deleted_statement_gives_the_one_before_it():
    before, after = trace_of(WALK), trace_of(WALK.replace("        turns += 10\n", ""))
    index = step_after(before, last_step_on(before, "turns +="), after)
    assert index == last_step_on(after, "= step(")


@pytest.mark.parametrize("other", ["", "x = 1", "def walk(): pass\nwalk()"])
def test_any_step_gives_some_step_of_another_program(other):
    before, after = trace_of(WALK), trace_of(other)
    found = {step_after(before, index, after) for index in range(len(before.steps))}
    assert found <= set(range(len(after.steps)))


@pytest.mark.usefixtures("flipstep")
def test_after_a_crash_is_fixed_the_place_is_the_line_that_failed():
    source = "def fits(n):\n    return n != 2\nfor r in range(3):\n    for c in range(4):\n"
    source += "        assert fits(c)\n        last = r, c"
    old, new = (
        program_of(recorded(it), COMMAND) for it in (source, source.replace("n != 2", "True"))
    )
    step = new.trace.steps[step_after(old.trace, old.opening(), new.trace)]
    values = step.state.variables(step.state.frames[-1])
    assert (step.state.frames[-1].line, values["r"].atom, values["c"].atom) == (5, 0, 2)
