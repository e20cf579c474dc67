"""The edits that are tried on a program's source, and the words for each."""

import ast
from textwrap import dedent

import pytest

from solvers.debugger.check.search.source_edits import Coverage
from tests.check.running import PROGRAMS

KINDS = {"i": ["int"], "w": ["int"], "h": ["int"], "rows": ["sequence"]}


def edits_of(source, lines=None):
    ran = [("day.py", n) for n in lines or range(1, source.count("\n") + 2)]
    return Coverage([("file", "day.py", source), ("coverage", ran, KINDS, [])]).edits()


def applied(source, edit):
    lines = source.split("\n")
    before, rest = lines[edit.line - 1][: edit.column], lines[edit.line - 1][edit.column :]
    assert rest.startswith(edit.old)
    lines[edit.line - 1] = before + edit.new + rest.removeprefix(edit.old)
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("faulty", "fixed", "words"),
    [
        ("x = rows[i + 1:]", "x = rows[i:]", "change `x = rows[i + 1:]` to `x = rows[i:]`"),
        ("é = 'é' if i <= w else h", "é = 'é' if i < w else h", "i < w"),
        ("x = zip(*rows)", "x = zip(*rows[::-1])", "rows[::-1]"),
        ("x = range(h); y = w", "x = range(w); y = w", "range(w)"),
        ("x = rows[w][h]", "x = rows[h][w]", "rows[h][w]"),
        ("x = rows[:-2]", "x = rows[1:-1]", "rows[1:-1]"),
        ("x = range(8)", "x = range(1, 9)", "range(1, 9)"),
        ("x = len(rows)", "x = len(rows[0])", "len(rows[0])"),
        ("x = len(rows[0])", "x = len(rows)", "to `x = len(rows)`"),
        ("x = min(rows)", "x = max(rows)", "max(rows)"),
        ("for i in rows:\n  w = i", "for i in rows:\n  w += i", "w += i"),
        (
            "for i in rows:\n  f()\n  g()",
            "for i in rows:\n  f()\ng()",
            "out of the block of line 1",
        ),
        ("w = 0\nfor i in rows:\n  f()", "w = 0\nfor i in rows:\n  w = 0\n  f()", "start afresh"),
    ],
)
def test_a_slip_is_undone_by_one_edit(faulty, fixed, words):
    [edit] = [it for it in edits_of(faulty) if applied(faulty, it.edit) == fixed][:1]
    assert words in edit.words


def test_a_line_that_never_ran_is_not_edited():
    assert {it.line for it in edits_of("if w:\n  h = 1\ni = 2", [1, 3])} == {1, 3}


def test_the_slightest_edit_comes_first():
    source = "f(rows[i + 1])"
    made = [applied(source, it.edit) for it in edits_of(source)]
    assert made.index("f(rows[i])") < made.index("f(rows[i + 0])") < made.index("pass")


def test_a_suspect_line_is_edited_first():
    events = [
        ("file", "day.py", "w = h + 1\nh = w"),
        ("coverage", [("day.py", 1), ("day.py", 2)], KINDS, []),
    ]
    assert [Coverage(events).edits(it)[0].line for it in ((), [("day.py", 2)])] == [1, 2]


def test_nearly_every_edit_of_a_whole_program_is_still_python():
    source = dedent((PROGRAMS / "origami.py").read_text("utf-8"))
    edits, broken = edits_of(source), 0
    for it in edits:
        try:
            ast.parse(applied(source, it.edit))
        except SyntaxError:
            broken += 1
    assert broken < len(edits) / 20
