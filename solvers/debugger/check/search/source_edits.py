"""Every small edit of the lines that a program runs, in the order in which to try them."""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple
from warnings import catch_warnings, simplefilter

from solvers.debugger.check.experiment import Edit
from solvers.debugger.check.search.mutations import Context, EditSize, mutations
from solvers.debugger.running.run import Event
from solvers.words import clipped

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_LOOPS = (ast.For, ast.While)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Break, ast.Continue, ast.Return, ast.Delete)
_EDITED = (*_SIMPLE, *_LOOPS, *_FUNCTIONS, ast.If, ast.AnnAssign)
_OTHER_ASSIGNMENTS = {
    "=": ("+=", "|="),
    "+=": ("=", "-=", "*=", "|="),
    "-=": ("+=",),
    "*=": ("+=", "="),
    "|=": ("=", "^=", "&="),
    "&=": ("|=",),
    "^=": ("|=",),
}
_SUSPICION = 2.5  # in sizes of edit
_QUOTED = 24  # characters of code that a sentence may quote


class SourceEdit(NamedTuple):
    """An edit, with the `line` that it puts right, and `words` that say what it does."""

    edit: Edit
    size: EditSize
    path: str
    line: int
    function: str
    words: str

    def is_twin_of(self, other: "SourceEdit") -> bool:
        """Return whether the other makes the same change to another line."""
        is_beside = self.path == other.path and self.line != other.line
        return is_beside and self.size == other.size and _change(self.edit) == _change(other.edit)


class Coverage:
    """A run's sources, the lines that it ran, and the libraries that it loaded."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.sources: dict[str, str] = {it[1]: it[2] for it in events if it[0] == "file"}
        lines, self._kinds, self.libraries = next(
            (it[1:] for it in events if it[0] == "coverage"), ([], {}, [])
        )
        self._order: dict[tuple[str, int], int] = {place: n for n, place in enumerate(lines)}

    @property
    def lines(self) -> list[tuple[str, int]]:
        """The lines that ran, in the order of their first runs."""
        return list(self._order)

    def edits(self, suspects: Collection[tuple[str, int]] = ()) -> list[SourceEdit]:
        """Return the slightest first, and of those the earliest, which may feed the later.

        Edits of the `suspects` count as slighter than they are.
        """
        found = {
            it.edit: (
                it.size - _SUSPICION * ((path, it.line) in suspects),
                order,
                len(it.edit.old),
                it,
            )
            for path, source in self.sources.items()
            for order, it in _FileEditor(path, source, self._order, self._kinds).edits()
            if it.edit.old != it.edit.new
        }
        return [it for *_, it in sorted(found.values(), key=lambda entry: entry[:3])]


class _FileEditor:
    def __init__(
        self,
        path: str,
        source: str,
        order: Mapping[tuple[str, int], int],
        kinds: Mapping[str, Sequence[str]],
    ) -> None:
        self._path, self._lines, self._order, self._kinds = path, source.split("\n"), order, kinds
        with catch_warnings():
            simplefilter("ignore")
            try:
                self._tree = ast.parse(source)
            except (SyntaxError, RecursionError):  # it may be for a newer Python than flipstep's
                self._tree = ast.Module([], [])
        nodes = list(ast.walk(self._tree))
        self._parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        literals = (it.value for it in nodes if isinstance(it, ast.Constant))
        self._constants = [*dict.fromkeys(it for it in literals if isinstance(it, int | str))]
        self._attributes: dict[str, str] = {}
        for it in nodes:
            if isinstance(it, ast.Attribute) and isinstance(it.ctx, ast.Store):
                self._attributes[it.attr] = "field"
            is_method = isinstance(self._parents.get(it), ast.ClassDef)
            if is_method and isinstance(it, _FUNCTIONS) and not it.name.startswith("__"):
                self._attributes[it.name] = f"takes {len(it.args.args)}"

    def edits(self) -> Iterator[tuple[int, SourceEdit]]:
        """Yield each edit, after the place of its statement in the order of the run."""
        for node in ast.walk(self._tree):
            order = self._order.get((self._path, getattr(node, "lineno", 0)))
            if order is not None and isinstance(node, _EDITED):
                edits = [*self._of_expressions(node), *self._of_statement(node)]
                yield from ((order, it) for it in edits)

    def _around(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self._parents:
            yield (node := self._parents[node])

    def _columns(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        line = self._lines[node.lineno - 1].encode()  # as the tree's columns count bytes
        return len(line[: node.col_offset].decode()), len(line[: node.end_col_offset].decode())

    def _text(self, node: ast.expr | ast.stmt) -> str:
        return self._lines[node.lineno - 1][slice(*self._columns(node))]

    def _made(
        self, node: ast.AST, size: EditSize, at: tuple[int, int, str, str], words: str
    ) -> SourceEdit:
        function = next(
            (it.name for it in self._around(node) if isinstance(it, _FUNCTIONS)), "<module>"
        )
        edit = Edit(PurePath(self._path).name, *at)
        return SourceEdit(edit, size, self._path, getattr(node, "lineno", 0), function, words)

    def _replaced(self, node: ast.expr | ast.stmt, size: EditSize, new: str) -> SourceEdit:
        """Return the edit of one node, told with as much around it as makes it plain."""
        (start, stop), line, shown = self._columns(node), self._lines[node.lineno - 1], node
        for outer in self._around(node):
            if not isinstance(outer, (ast.expr, *_SIMPLE)) or outer.lineno != outer.end_lineno:
                break
            if len(self._text(outer)) > _QUOTED:
                break
            shown = outer
        left, right = self._columns(shown)
        words = f"change `{line[left:right]}` to `{line[left:start]}{new}{line[stop:right]}`"
        if right - left > 2 * _QUOTED:
            words = _in_brief(line[start:stop], new)
        return self._made(node, size, (node.lineno, start, line[start:stop], new), words)

    def _names_at(self, statement: ast.stmt) -> list[str]:
        """Return the names that the statement's function uses, the nearest first."""
        scopes = (it for it in self._around(statement) if isinstance(it, _FUNCTIONS))
        function = next(scopes, None)
        body = (function or self._tree).body
        own = [it for it in body if not isinstance(it, (*_FUNCTIONS, ast.ClassDef))]
        nodes = [it for part in own for it in ast.walk(part)]
        used = [(it.lineno, it.id) for it in nodes if isinstance(it, ast.Name)]
        if function:
            used += [(it.lineno, it.arg) for it in ast.walk(function) if isinstance(it, ast.arg)]
        used += [(it.lineno, it.name) for it in self._tree.body if isinstance(it, _FUNCTIONS)]
        used.sort(key=lambda it: abs(it[0] - statement.lineno))
        return [*dict.fromkeys(name for _, name in used)]

    def _of_expressions(self, statement: ast.stmt) -> Iterator[SourceEdit]:
        names = self._names_at(statement)
        context = Context(self._text, self._kinds, names, self._attributes, self._constants)
        own = [it for it in ast.iter_child_nodes(statement) if isinstance(it, ast.expr)]
        if isinstance(statement, _FUNCTIONS):
            own = statement.args.defaults
        for node in (inner for it in own for inner in ast.walk(it)):
            if isinstance(node, ast.expr) and self._is_placed(node):
                for size, new in mutations(node, self._parents[node], context):
                    yield self._replaced(node, size, new)

    def _is_placed(self, node: ast.expr) -> bool:
        """Return whether it is on one line. In an f-string, Python 3.11 may misplace a node."""
        if node.lineno != node.end_lineno:
            return False
        is_formatted = any(isinstance(it, ast.JoinedStr) for it in self._around(node))
        text = self._lines[node.lineno - 1].encode()[node.col_offset : node.end_col_offset]
        return not is_formatted or ast.unparse(node).encode() == text

    def _of_statement(self, node: ast.stmt) -> Iterator[SourceEdit]:
        line = self._lines[node.lineno - 1]
        indent = line[: len(line) - len(line.lstrip())]
        if isinstance(node, ast.If) and line.startswith(f"{indent}elif"):
            yield self._made(
                node,
                EditSize.TOKEN,
                (node.lineno, len(indent), "elif", "if"),
                "change `elif` to `if`",
            )
        if not isinstance(node, _SIMPLE) or node.lineno != node.end_lineno:
            return
        text = self._text(node)
        if isinstance(node, ast.Break | ast.Continue):
            yield self._replaced(node, EditSize.TOKEN, "continue" if text == "break" else "break")
        if isinstance(node, ast.Assign | ast.AugAssign):
            target = self._text(node.targets[0] if isinstance(node, ast.Assign) else node.target)
            rest = text.removeprefix(target)
            old = rest[: rest.find("=") + 1].strip()
            for new in _OTHER_ASSIGNMENTS.get(old, ()):
                yield self._replaced(node, EditSize.TOKEN, target + rest.replace(old, new, 1))
        at = node.lineno, self._columns(node)[0], text
        yield self._made(node, EditSize.ADDITION, (*at, "pass"), f"take out `{_short(text)}`")
        if line.startswith(indent + text):
            yield from self._moves(node, indent)

    def _moves(self, node: ast.stmt, indent: str) -> Iterator[SourceEdit]:
        """Yield the edits that move a statement into or out of a block, or add a jump after it."""
        parent, text = self._parents[node], self._text(node)
        block = next(it for _, it in ast.iter_fields(parent) if isinstance(it, list) and node in it)
        index = block.index(node)

        def indented(like: ast.stmt, where: str) -> SourceEdit:
            at = node.lineno, 0, indent, self._lines[like.lineno - 1][: like.col_offset]
            return self._made(node, EditSize.ADDITION, at, f"move `{_short(text)}` {where}")

        if node is block[-1] and isinstance(parent, (*_LOOPS, ast.If)):
            if index:
                yield indented(parent, f"out of the block of line {parent.lineno}")
            is_in_loop = any(isinstance(it, _LOOPS) for it in self._around(node))
            for jump in ("break", "continue") if is_in_loop and isinstance(parent, ast.If) else ():
                at = node.lineno, self._columns(node)[1], "", f"; {jump}"
                yield self._made(
                    node, EditSize.ADDITION, at, f"add `{jump}` after `{_short(text)}`"
                )
        if index and isinstance(above := block[index - 1], (*_LOOPS, ast.If)):
            last = (above.orelse or above.body)[-1]
            yield indented(last, f"into the block of line {above.lineno}")
        loop = next((it for it in block[index:] if isinstance(it, _LOOPS)), None)
        if loop and isinstance(node, ast.Assign) and loop.body[0].lineno > loop.lineno:
            first = loop.body[0]
            at = first.lineno, 0, "", f"{self._lines[first.lineno - 1][: first.col_offset]}{text}\n"
            where = f"into the loop of line {loop.lineno}, to start afresh each time"
            yield self._made(node, EditSize.TOKEN, at, f"move `{_short(text)}` {where}")


@lru_cache(10_000)
def _change(edit: Edit) -> list[tuple[str, str]]:
    """Return each piece of text that an edit takes out, with what it puts there."""
    blocks = SequenceMatcher(None, edit.old, edit.new, False).get_opcodes()
    return [(edit.old[a:b], edit.new[c:d]) for kind, a, b, c, d in blocks if kind != "equal"]


def _short(code: str) -> str:
    return clipped(code, 2 * _QUOTED)


def _in_brief(old: str, new: str) -> str:
    """Return what an edit of a long expression does, with only the part that changes."""
    blocks = [it for it in SequenceMatcher(None, old, new, False).get_opcodes() if it[0] != "equal"]
    if not blocks:
        return ""
    start, old_end, new_end = max(blocks[0][1] - 10, 0), blocks[-1][2] + 4, blocks[-1][4] + 4
    before, after = "…" * bool(start), "…" * (old_end < len(old))
    return f"change `{before}{old[start:old_end]}{after}` to `{before}{new[start:new_end]}{after}`"
