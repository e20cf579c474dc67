"""Three slips that any grid program may make. Each is told as a fact, once for each line."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from solvers.debugger.history.history import spread
from solvers.debugger.history.values import Value
from solvers.debugger.history.writes import WriteKind, write_at
from solvers.debugger.probe.rewriting.indexing import keys_in, parts_of
from solvers.debugger.probe.sites import Site
from solvers.debugger.proposals.evidence import Evidence
from solvers.debugger.proposals.maps import has_rows, is_even
from solvers.debugger.proposals.variables import Variable
from solvers.debugger.trace.exhibit import Exhibit, Notice
from solvers.debugger.trace.say import quoted
from solvers.debugger.views.spec import Term, ViewSpec
from solvers.grids.arrays import Cell
from solvers.words import listed

_WRITES_TRIED = 4
_MOST_MARKED = 150  # cells, so that the view's text stays short


class _Lookup(NamedTuple):
    """A place in the source that indexes a grid, with samples of its keys, each after its entry."""

    site: Site
    node: ast.Subscript
    keys: list[ast.expr]
    variable: Variable
    samples: list[tuple[int, list[Any]]]


def notices_of(evidence: Evidence) -> list[Notice]:
    lookups = list(_lookups(evidence))
    found = [*_shared_rows(evidence), *_wrapped(evidence, lookups), *_swapped(evidence, lookups)]
    firsts: dict[object, Notice] = {}
    for it in sorted(found, key=lambda it: it.entry):
        firsts.setdefault((it.kind, it.file, it.line), it)
    return list(firsts.values())


def _notice(
    kind: str, entry: int, site: Site, text: str, grid: str, **marked: list[Cell]
) -> Notice:
    terms = [Term(repr(cells[:_MOST_MARKED]), name) for name, cells in marked.items()]
    view = ViewSpec((Term(grid), *terms, Term("'rc'", "axes")))
    return Notice(kind, entry, site.file, site.line, site.function, text, Exhibit(view))


def _grid_at(evidence: Evidence, variable: Variable, entry: int) -> Value | None:
    value = evidence.variables.value_of(variable, entry)
    return (
        value
        if value and type(value.atom) is not str and has_rows(value) and is_even(value)
        else None
    )


def _shared_rows(evidence: Evidence) -> Iterator[Notice]:
    history = evidence.history
    for variable in evidence.variables:
        is_nested = any(
            len(it := value.item_numbers()) > len(set(it)) for value in variable.samples
        )
        for site in variable.writes if is_nested else ():
            for entry in spread(history.entries_of(site), _WRITES_TRIED):
                write, grid = write_at(history, entry), _grid_at(evidence, variable, entry)
                if not (
                    grid and write.kind is WriteKind.SET and write.key and history.is_change(entry)
                ):
                    continue
                rows = [n for n, it in enumerate(grid.item_numbers()) if it == write.target.number]
                if len(rows) > 1 and type(col := write.key.atom) is int:
                    text = (
                        f"One cell is written, and {len(rows)} rows of {quoted(variable.path)} "
                        f"change: rows {listed(rows, 4)} are one list."
                    )
                    cells = [(row, col % write.target.size) for row in rows]
                    place = history.log.sites[site]
                    yield _notice("shared-rows", entry, place, text, variable.path, changed=cells)


def _lookups(evidence: Evidence) -> Iterator[_Lookup]:
    log = evidence.history.log
    nodes = {
        (function, it.lineno, it.col_offset, it.end_col_offset): it
        for function, some in evidence.source.nodes.items()
        for it in some
        if isinstance(it, ast.Subscript)
    }
    for number, samples in log.indexed.items():
        site, entry = log.sites[number], samples[0][0]
        node = nodes.get((site.function, site.line, *site.columns))
        variable = evidence.variables.named(site.label, entry, site.function)
        if node and variable and _grid_at(evidence, variable, entry):
            keys = parts_of(keys_in(node)[1])
            whole = [it for it in samples if [*map(type, it[1])] == [int] * len(keys)]
            yield _Lookup(site, node, keys[:2], variable, whole)


def _counts_from_the_end(key: ast.expr) -> bool:
    """Return whether a key is written to be negative, as `-1`, `-n - 1` and `~n` are."""
    return (
        _counts_from_the_end(key.left)
        if isinstance(key, ast.BinOp)
        else isinstance(key, ast.UnaryOp)
    )


def _wrapped(evidence: Evidence, lookups: list[_Lookup]) -> Iterator[Notice]:
    for site, node, keys, variable, samples in lookups:
        computed = [n for n, key in enumerate(keys) if not _counts_from_the_end(key)]
        wraps = ((entry, it, n) for entry, it in samples for n in computed if it[n] < 0)
        if (first := next(wraps, None)) is None:
            continue
        entry, indices, axis = first
        if (grid := _grid_at(evidence, variable, entry)) is None:
            continue
        row = next(grid.members())[1]
        shape = grid.size, len(row.atom) if isinstance(row.atom, str) else row.size
        if all(-size <= index < size for index, size in zip(indices, shape, strict=False)):
            at = [index % size for index, size in zip(indices, shape, strict=False)]
            cells = [(at[0], col) for col in at[1:] or range(shape[1])]
            text = (
                f"{quoted(ast.unparse(keys[axis]))} is {indices[axis]}, so "
                f"{quoted(ast.unparse(node))} wraps round to {('row', 'column')[axis]} {at[axis]}."
            )
            yield _notice("wrapped-index", entry, site, text, site.label, reached=cells)


def _swapped(evidence: Evidence, lookups: list[_Lookup]) -> Iterator[Notice]:
    firsts: dict[object, _Lookup] = {}
    plain = (it for it in lookups if it.samples and [*map(type, it.keys)] == [ast.Name] * 2)
    for it in sorted(plain, key=lambda it: it.samples[0][0]):
        names, function = tuple(map(ast.unparse, it.keys)), it.site.function
        if names[0] == names[1] or _is_copied(it, evidence.source.nodes[function]):
            continue
        firsts.setdefault((function, it.variable, names), it)
        earlier = firsts.get((function, it.variable, names[::-1]))
        if (
            earlier
            and earlier.samples[0][0] < it.samples[0][0]
            and earlier.site.line != it.site.line
        ):
            entry, (row, col, *_) = min(it.samples, key=lambda one: one[1][0] == one[1][1])
            text = (
                f"Line {it.site.line} has {quoted(ast.unparse(it.node))}, and line "
                f"{earlier.site.line} has {quoted(ast.unparse(earlier.node))}: the other way round."
            )
            cells = {"reached": [(row, col)], "other_way": [(col, row)]}
            yield _notice("swapped-axes", entry, it.site, text, it.site.label, **cells)


def _is_copied(lookup: _Lookup, nodes: list[ast.AST]) -> bool:
    """Return whether a cell only goes into another grid, or its line uses both orders."""
    node, swapped = lookup.node, [ast.unparse(key) for key in lookup.keys[::-1]]
    for it in nodes:
        match it:
            case ast.ListComp(element) | ast.GeneratorExp(element) if element is node:
                return True
            case ast.Call(ast.Attribute(_, "append"), [element]) if element is node:
                return True
            case ast.Assign([ast.Subscript()], element) if element is node:
                return True
            case ast.Subscript() if it.lineno == node.lineno:
                if [*map(ast.unparse, parts_of(keys_in(it)[1]))] == swapped:
                    return True
    return False
