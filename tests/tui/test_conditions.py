import pytest

from solvers import InputError
from tests.support import recording_of
from tui.viewer.control.conditions import parse_condition


def matches(text, trace):
    return tuple(parse_condition(text, trace).among(range(len(trace.steps))))


CASES = [
    ("mirrors-small", "kind=candidate mismatches<2", lambda s: s.fields.get("mismatches", 9) < 2),
    (
        "mirrors-small",
        "AXIS = Row  at>=3",
        lambda s: s.fields.get("axis") == "row" and s.fields["at"] >= 3,
    ),
    ("jigsaw-small", "level=1 kind!=place", lambda s: s.level == 1 and s.kind != "place"),
    ("jigsaw-small", "fits=true", lambda s: s.fields.get("fits") is True),
    ("jigsaw-small", "matching=L", lambda s: "L" in s.fields.get("matching", ())),
    ("jigsaw-small", '"be at the left"', lambda s: "be at the left" in s.text),
    ("jigsaw-small", "B′ tile", lambda s: "B'" in s.text and "tile" in s.text.lower()),
    ("origami-off-centre", "to_x<-1", lambda s: s.fields.get("to_x", 0) < -1),
]


@pytest.mark.parametrize(("name", "text", "holds"), CASES, ids=[case[1] for case in CASES])
def test_a_condition_matches_just_the_steps_where_it_holds(name, text, holds):
    trace = recording_of(name).trace
    expected = tuple(n for n, step in enumerate(trace.steps) if holds(step))
    assert matches(text, trace) == expected != ()


@pytest.mark.parametrize("text", ["", "tiel=3", "tile=", "tile<x", "=3", "kind=plaec", "row=abc"])
def test_a_bad_condition_names_the_fields_on_offer(text):
    with pytest.raises(InputError, match=r"kind, level, .*orientation, .*tile"):
        parse_condition(text, recording_of("jigsaw-small").trace)


def test_a_condition_is_never_code():
    assert matches("__import__('os').abort()", recording_of("jigsaw-small").trace) == ()
