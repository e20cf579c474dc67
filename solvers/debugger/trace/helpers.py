"""What a program's functions do to positions, headings and bits, and which orientations
they list.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from solvers.debugger.history.conditions.expressions import Undefined, evaluate
from solvers.debugger.history.history import Entries, History, merged, spread
from solvers.debugger.history.values import Value
from solvers.debugger.probe.bench.loading import axes_unpacked
from solvers.debugger.proposals.evidence import Evidence
from solvers.debugger.proposals.maps import has_rows
from solvers.debugger.views.shapes import grid_in
from solvers.grids.grid import Grid
from solvers.grids.motions import BitReversal, Call, PairMotion, motion_of
from solvers.grids.orientation import Orientation, turns_between
from solvers.words import listed

_CALLS, _LISTS = 24, 3  # that are looked at, of each function
_FEW = 16  # members of a position, of a piece, or of a list of orientations
_POINTS = ((1, 0), (0, 1), (2, 1))
_LARGEST = 150  # rows of a grid whose orientations are compared


class Habit(NamedTuple):
    """What a function `does`, as seen first at one entry, and in all the calls that
    were sampled.
    """

    function: str
    does: PairMotion | BitReversal | str
    entry: int
    times: int
    is_odd: bool


def habits_of(evidence: Evidence) -> Iterator[Habit]:
    history, returns = evidence.history, defaultdict[tuple[str, str], list[int]](list)
    for number, site in enumerate(history.log.sites):
        if site.kind == "return":
            returns[site.file, site.function].append(number)
    yields = merged(
        history.entries_of(n) for n, it in enumerate(history.log.sites) if it.kind == "yield"
    )
    for (_, function), sites in returns.items():
        entries = merged(map(history.entries_of, sites))
        if not len(entries):
            continue
        sampled = sorted({*entries[: _CALLS // 2].tolist(), *spread(entries, _CALLS // 2)})
        usual = evidence.conventions.axes
        definition = next(iter(evidence.source.nodes[function]), ast.Pass())
        axes = axes_unpacked(definition) or usual
        axes = usual if usual.startswith(axes) else axes
        if motion := _motion(history, sampled, definition, axes):
            yield Habit(function, motion, sampled[0], len(entries), not motion.is_exact)
        elif lacking := _lacking(history, sampled[:_LISTS], yields):
            there = len(Orientation) - len(lacking)
            does = f"{there} of 8 orientations, without {listed(lacking)}"
            yield Habit(function, does, sampled[0], len(entries), True)


def _arguments(history: History, entry: int) -> dict[str, Value]:
    """Return what the call that returns at an entry was given."""
    start = history.writes_to(history.log.frame.item(entry))[:1].tolist()
    if not start or history.log.site_of(start[0]).kind != "entry":
        return {}
    return dict(zip(history.log.site_of(start[0]).names, history.given_by(start[0]), strict=True))


def _plain(value: Value) -> Any:
    return value.copy(2) if value.size <= _FEW and value.kind not in ("dict", "set") else None


def _motion(
    history: History, entries: Sequence[int], definition: ast.AST, axes: str
) -> PairMotion | BitReversal | None:
    calls = []
    for entry in entries:
        result = history.given_by(entry)[0]
        if result.raw is None or type(result.raw) is bool or result.size > _FEW:
            return None
        arguments = {name: _plain(it) for name, it in _arguments(history, entry).items()}
        calls.append(Call(arguments, _plain(result)))
    return motion_of(calls, axes) or motion_of([*calls, *_worked_out(definition, calls[0])], axes)


def _worked_out(definition: ast.AST, seen: Call) -> Iterator[Call]:
    """Yield more calls of a function that is only a formula, since a run may make too few."""
    body = [it for it in getattr(definition, "body", ()) if not isinstance(it, ast.Expr)]
    if len(body) != 1 or not isinstance(body[0], ast.Return) or (formula := body[0].value) is None:
        return
    names, first = list(seen.arguments), next(iter(seen.arguments.values()), None)
    for pair in _POINTS:
        whole = complex(*pair) if type(first) is complex else pair
        given = pair if type(first) is int and len(names) > 1 else (whole,)
        arguments = {**seen.arguments, **dict(zip(names, given, strict=False))}
        try:
            yield Call(arguments, evaluate(formula, arguments.get))
        except Undefined:
            return


def _grid(value: Value) -> Grid | None:
    return grid_in(value.copy(2)) if value.size <= _LARGEST and has_rows(value) else None


def _lacking(history: History, entries: Sequence[int], yields: Entries) -> list[Orientation]:
    """Return the orientations that no call gives, if each gives several and nothing else."""
    given = set[Orientation]()
    for entry in entries:
        result, frame = history.given_by(entry)[0], history.log.frame.item(entry)
        items = result.items() if result.is_sequence and result.size <= _FEW else []
        if result.raw is None:
            steps = yields[history.log.frame[yields] == frame][: _FEW + 1].tolist()
            items = [history.given_by(it)[0] for it in steps]
        if not 2 < len(items) <= _FEW or not has_rows(items[0]):
            return []
        source = next(filter(None, map(_grid, _arguments(history, entry).values())), None)
        grids = [_grid(it) for it in items]
        turns = [turns_between(source.cells, it.cells) if source and it else () for it in grids]
        if not all(turns):
            return []
        given.update(*turns)
    return [it for it in Orientation if it not in given]
