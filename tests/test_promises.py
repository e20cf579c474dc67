"""What programs may rely on. Add to these lists; never take from them."""

import ast
import inspect
import json
import re
from dataclasses import fields
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import solvers
from samples import SAMPLES
from tests.support import json_lines

PROJECT = Path(__file__).parent.parent
STEP_FIELDS = {
    "jigsaw": """start title tiles side; index title; edges tile edges; indexed distinct unmatched;
        corners title; neighbours tile neighbours; corner tile neighbours; assemble title rows cols;
        try tile row col orientation matching fits; place tile row col orientation;
        undo tile row col orientation; stuck title row col tile; assembled title corners part1;
        strip title width height; seek title; sweep orientation monsters;
        monster monster row col orientation;
        done title part1 part2 warnings monsters layout error row col""",
    "origami": """start title dots folds; crease title fold axis at;
        dot fold moved x y to_x to_y merged; fold fold axis at dots merged part1; read title;
        letter letter x; done title part1 part2 warnings dots picture""",
    "mirrors": """start title patterns; pattern title pattern rows columns;
        pair pattern axis at near far xor; candidate pattern axis at mismatches;
        mirror pattern part axis at score total; smudge pattern part axis at score total cells;
        no-line pattern part score total; done title part1 part2 warnings""",
}
FLAGS = {
    "": "at play speed break mistake no-animation theme no-braille puzzle smudges monster version",
    "solve": "json puzzle smudges monster",
    "steps": "level json puzzle smudges monster",
    "generate": "seed awkward size side monsters text dots folds patterns longest",
    "check": "unconfined read1 read2 part1 part2 grid only-part timeout reproducer json open "
    "no-trace verbose watch puzzle smudges monster",
    "trace": "watch against printed input focus timeout show state level json output from to size "
    "at play speed break no-animation theme no-braille unconfined",
    "mistakes": "json",
    "bench": "unconfined expression input timeout json theme no-braille",
    "export": "output from to at size speed mistake theme no-braille puzzle smudges monster",
    "demo": "text lesson loop speed theme no-braille",
}


def public(thing):
    return {name for name in vars(thing) if not name.startswith("_")}


def test_the_python_api():
    assert solvers.__all__ == ["Answers", "InputError", "Orientation", "Puzzle", "Step", "read"]
    assert list(inspect.signature(solvers.read).parameters) == [
        "text",
        "puzzle",
        "file",
        "smudges",
        "monster",
    ]
    assert [field.name for field in fields(solvers.Step)] == [
        "level",
        "kind",
        "text",
        "fields",
        "state",
    ]
    assert [field.name for field in fields(solvers.Answers)] == [
        "part1",
        "part2",
        "warnings",
        "extras",
    ]
    assert [field.name for field in fields(solvers.Puzzle)] == ["name", "file", "warnings", "model"]
    assert public(solvers.Puzzle) == {"steps", "answers"}
    assert public(solvers.InputError("")) == {"cause", "line", "found", "file"}
    methods = public(solvers.Orientation) - set(solvers.Orientation.__members__)
    assert methods == {"apply", "move", "then", "inverse", "edges"}


@pytest.mark.parametrize("puzzle", STEP_FIELDS)
def test_the_fields_of_every_kind_of_step(flipstep, puzzle):
    seen = {}
    for name in (name for name in SAMPLES if name.startswith(f"{puzzle}-")):
        for step in json_lines(flipstep("steps", name, "--json")[1]):
            assert list(step)[:4] == ["step", "level", "kind", "text"]
            seen.setdefault(step["kind"], set()).update(list(step)[4:])
    assert seen == {
        kind: set(rest) for kind, *rest in map(str.split, STEP_FIELDS[puzzle].split(";"))
    }


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("solve jigsaw-small", "file puzzle part1 part2 warnings monsters layout"),
        ("solve origami-small", "file puzzle part1 part2 warnings dots picture"),
        ("solve mirrors-small", "file puzzle part1 part2 warnings"),
        (
            "check mirrors-small --part1 1",
            "puzzle verdict mistakes reproducer findings notes runs parts complete reason encoding "
            "cause condition instead ruled_out proof seen",
        ),
        ("mistakes", "puzzle name text hidden"),
    ],
)
def test_the_fields_of_each_command(flipstep, command, expected):
    assert list(json_lines(flipstep(*command.split(), "--json")[1])[0]) == expected.split()


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags_of_each_command(flipstep, command):
    usage = flipstep(*command.split(), "--help")[1]
    assert set(re.findall(r"^  (?:-\w[^,\n]*, )?--([\w-]+)", usage, re.MULTILINE)) == {
        "help",
        *FLAGS[command].split(),
    }


def test_the_example_in_the_docs_runs(capsys):
    exec(
        re.search(
            r"```python\n(.*?)```", (PROJECT / "docs/python.md").read_text("utf-8"), re.DOTALL
        )[1]
    )
    assert "done The first fold left 2 dots" in capsys.readouterr().out


def imports(walk=ast.walk):
    """For each module, everything that it imports, even on demand."""
    paths = [
        path
        for package in ("solvers", "tui", "samples")
        for path in (PROJECT / package).rglob("*.py")
    ]
    names = {
        ".".join(p.relative_to(PROJECT).with_suffix("").parts).removesuffix(".__init__"): p
        for p in paths
    }
    graph = {name: set() for name in names}
    for name, path in names.items():
        for node in walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                package = ".".join(path.relative_to(PROJECT).parent.parts)
                module = resolve_name("." * node.level + (node.module or ""), package)
                inner = (f"{module}.{alias.name}" for alias in node.names)
                graph[name] |= {each if each in names else module for each in inner}
    return graph


def run_code(node):
    """Walk all but what is only for annotations: a part may name the class of its owner."""
    if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from run_code(child)


def test_imports_run_in_one_direction():
    order = list(TopologicalSorter(imports(run_code)).static_order())  # which raises on a cycle
    assert (
        order.index("solvers.steps.step")
        < order.index("tui.viewer.control.player")
        < order.index("tui.viewer.app.application")
    )


def test_no_module_is_fetched_by_its_name_and_only_the_app_imports_textual():
    for name, imported in imports().items():
        assert "importlib" not in imported, name
        assert name.startswith("tui.viewer.app") or not any(
            "textual" in each for each in imported
        ), name


def walk_as_on_windows(node):
    yield node
    skipped = isinstance(node, ast.If) and ast.unparse(node.test) == "sys.platform != 'win32'"
    for child in node.orelse if skipped else ast.iter_child_nodes(node):
        yield from walk_as_on_windows(child)


def test_nothing_posix_only_is_imported_on_windows():
    imported = set().union(*imports(walk_as_on_windows).values())
    assert "signal" in imported
    assert not imported & {"fcntl", "grp", "posix", "pty", "pwd", "resource", "termios", "tty"}


TWO_WRITES_A_MOVE = """
room = [list("#......#") for _ in range(6)]
for r in range(6):
    c = r + 1
    room[r][c] = "x"
    room[r][c] = "o"
"""


def test_the_fields_of_a_traces_steps(flipstep, tmp_path):
    (program := tmp_path / "two_writes.py").write_text(TWO_WRITES_A_MOVE)
    names = ("sample-jigsaw", "sample-origami", "sample-walk", str(program))
    lines = (flipstep("trace", "--json", name)[1] for name in names)
    fields = {}
    for step in map(json.loads, "".join(lines).splitlines()):
        fields.setdefault((step["level"], step["kind"]), set()).update(step)
    usual = {"step", "level", "kind", "text", "file", "line", "function"}
    assert {kind: " ".join(sorted(names - usual)) for kind, names in fields.items()} == {
        (0, "start"): "title",
        (0, "call"): "title",
        (0, "error"): "error title",
        (0, "done"): "status title",
        (1, "grid"): "at axis cells change grid name points",
        (2, "grid"): "cells change grid name orientation points pose tile",
        (1, "print"): "output stream",
        (1, "gap"): "",
        (1, "place"): "bad col name pose row tile",
        (1, "write"): "at key name value values",
        (2, "write"): "at key name value",
        (2, "line"): "values",
    }
