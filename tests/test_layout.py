"""The folders import one another in one direction only, and no two classes share a name."""

import ast
import sys
from collections import Counter

from tests.test_promises import PROJECT, imports

# From the bottom up. A module belongs to the longest of these that its name begins with.
ORDER = """
    solvers. solvers.grids solvers.steps solvers.jigsaw solvers.origami solvers.mirrors
    solvers.puzzles solvers samples
    @probe @probe.guard @probe.rewriting @probe.recording @probe.patching @probe.bench @probe.tasks
    @running.confinement @running @history @history.conditions @views @proposals @trace @compare
    @check.bench @check.reading @check @check.puzzles. @check.puzzles.table
    @check.search @check.say
    tui.draw tui.system tui.scenes tui.viewer.recordings tui.viewer.render tui.viewer.control
    tui.viewer.demo tui.viewer.app tui.export tui.cli tui.cli.check tui.cli.commands tui
""".replace("@", "solvers.debugger.").split()


def rank(module):
    return ORDER.index(max(filter(module.startswith, ORDER), key=len))


def test_no_folder_imports_from_a_later_one():
    graph = imports()
    pairs = [(module, other) for module in graph for other in graph[module] if other in graph]
    assert [(module, other) for module, other in pairs if rank(other) > rank(module)] == []


def test_the_probe_loads_only_the_standard_library_and_the_readers_of_grids():
    graph = imports()
    loaded = [name for name in graph if name.startswith("solvers.debugger.probe")]
    for name in loaded:
        loaded += graph.get(name, set()).difference(loaded)
    outside = {name for name in loaded if name.split(".")[0] not in sys.stdlib_module_names}
    outside -= {"numpy", "numpy.typing"}  # only where the user's program has it, or for typing
    assert [
        it for it in outside if not it.startswith(("solvers.debugger.probe", "solvers.grids."))
    ] == []


def test_no_two_classes_share_a_name():
    paths = (path for top in ("solvers", "tui") for path in (PROJECT / top).rglob("*.py"))
    nodes = (node for path in paths for node in ast.parse(path.read_text("utf-8")).body)
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    in_each_solver = {"Rules", "Started", "Finished"}
    assert {name for name, count in counts.items() if count > 1} == in_each_solver
