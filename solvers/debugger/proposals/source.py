"""What a program's source says: its loops, and the names that each one uses and carries."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from solvers.debugger.history.history import Frame
from solvers.debugger.history.log import Log
from solvers.debugger.history.trees import tree_of
from solvers.grids.axes import letters_of, usual_axis

Loop = ast.For | ast.While


def names_in(*nodes: ast.AST) -> set[str]:
    return {it.id for node in nodes for it in ast.walk(node) if isinstance(it, ast.Name)}


def _words_in(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names and the attributes among these nodes."""
    return {it.attr if isinstance(it, ast.Attribute) else getattr(it, "id", "") for it in nodes}


class Source:
    """The syntax trees of a run's files, by function."""

    def __init__(self, log: Log) -> None:
        self.nodes: defaultdict[str, list[ast.AST]] = defaultdict(list)
        self._loops: dict[tuple[str, int], Loop] = {}
        self._trees = {file: tree_of(log, file) for file in log.sources}
        for file, tree in self._trees.items():
            waiting = [("<module>", tree)]
            for name, node in waiting:
                name = node.name if isinstance(node, ast.FunctionDef) else name
                self.nodes[name].append(node)
                if isinstance(node, Loop):
                    self._loops.setdefault((file, node.lineno), node)
                waiting += [(name, child) for child in ast.iter_child_nodes(node)]
        self.carried_by, self.used_at = cache(self._carried_by), cache(self._used_at)

    def loop_at(self, file: str, line: int) -> Loop | None:
        """Return the loop that begins on this line."""
        return self._loops.get((file, line))

    def statement_at(self, file: str, line: int) -> tuple[ast.stmt | None, ast.AST | None]:
        """Return the innermost statement on a line, and the statement or test just before it."""
        found: tuple[ast.stmt | None, ast.AST | None] = None, None
        for parent in ast.walk(self._trees[file]) if file in self._trees else ():
            before = None
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0):
                    found = node, before
                before = node
        return found

    def _carried_by(self, loop: Loop) -> set[str]:
        """Return the names that an iteration reads before it sets them, and that it does set."""
        nodes = [it for part in loop.body for it in ast.walk(part)]
        nodes += ast.walk(loop.test) if isinstance(loop, ast.While) else []
        names = [it for it in nodes if isinstance(it, ast.Name)]
        own = names_in(*(it.target for it in [loop, *nodes] if isinstance(it, ast.For)))
        # A statement reads its right side first, whatever lines that is on.
        ends = {
            id(name): node.end_lineno or 0
            for node in nodes
            if isinstance(node, ast.Assign)
            for target in node.targets
            for name in ast.walk(target)
        }
        updated = {id(it.target) for it in nodes if isinstance(it, ast.AugAssign)}

        def is_set(name: ast.Name) -> bool:
            return isinstance(name.ctx, ast.Store) and id(name) not in updated

        firsts: dict[str, ast.Name] = {}
        for name in sorted(names, key=lambda it: (ends.get(id(it), it.lineno), is_set(it))):
            firsts.setdefault(name.id, name)
        stored = {it.id for it in names if isinstance(it.ctx, ast.Store)}
        return {name for name in stored - own if not is_set(firsts[name])}

    def _used_at(self, frame: Frame) -> set[str]:
        """Return the names in the outermost loop round a frame's line, and those that the
        functions named there take from outside. With no such loop, go by the line.
        """
        nodes = self.nodes[frame.function]
        spans = (it for it in nodes if isinstance(it, Loop | ast.Assign | ast.Expr | ast.Return))
        around = [it for it in spans if it.lineno <= frame.line <= (it.end_lineno or 0)]
        used = _words_in(ast.walk(around[0]) if around else nodes)
        waiting = list(used)
        for function in waiting:
            called = self.nodes.get(function, [])
            own = {it.arg for it in called if isinstance(it, ast.arg)}
            own |= {
                it.id for it in called if isinstance(it, ast.Name) and type(it.ctx) is ast.Store
            }
            own -= {name for it in called if isinstance(it, ast.Global) for name in it.names}
            waiting += _words_in(called).difference(own, waiting)
        return set(waiting)

    def usual_axes(self, names: set[str]) -> str:
        """Return how pairs run if `x, y` and `r, c` have their usual sense where these
        names are.
        """
        every = (node for nodes in self.nodes.values() for node in nodes)
        parts_of_lines = (
            [it.target, it.iter] if isinstance(it, ast.For) else [it]
            for it in every
            if isinstance(it, ast.For | ast.Assign | ast.AugAssign | ast.Expr | ast.Return)
        )
        lines = ([node for part in line for node in ast.walk(part)] for line in parts_of_lines)
        rows_first = 0
        for node in (node for line in lines if _words_in(line) & names for node in line):
            parts = getattr(node, "elts", None) or getattr(node, "args", None)
            if isinstance(parts, list) and len(parts) >= 2:
                first, second = (getattr(getattr(it, "left", it), "id", "") for it in parts[:2])
                rows_first += usual_axis(both[0]) if (both := letters_of(first, second)) else 0
            elif isinstance(node, ast.Constant) and type(node.value) is complex:
                rows_first -= 1
        return "xy" if rows_first < 0 else "rc"
