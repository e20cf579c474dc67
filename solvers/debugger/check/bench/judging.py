"""From what a helper gave for each sample to a finding. A name must hold for every sample."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from solvers.debugger.check.bench.finding import BenchResult, BenchSubject, Doubt, Reach
from solvers.debugger.probe.bench.samples import F
from solvers.grids.arrays import Shape
from solvers.grids.orientation import MATRIX, Orientation, turns_between

Seen = Mapping[str, Any]  # a line of the probe's report, or a part of one
Turns = tuple[Orientation | None, ...]
_TILES = ((10, 10), (8, 8))  # with and without a border
_LARGEST_SAMPLE = 24


def judge(subject: BenchSubject, ways: Sequence[Seen]) -> BenchResult | None:
    """Return the finding for what the probe reported, or None if every call raised."""
    by_setting = defaultdict(list)
    for way in ways:
        if not way.get("is_again") and (finding := _of_way(subject, way)):
            by_setting[way.get("setting", "")].append(_over_calls(finding, way, ways))
    findings = [_likeliest(by_setting[setting]) for setting in sorted(by_setting)]
    if len(findings) < 2:
        return findings[0] if findings else None
    first, settings = findings[0], tuple(text for one in findings for text in one.settings)
    changes = any(finding.changes_argument for finding in findings)
    if len({(finding.turns, finding.doubt) for finding in findings}) == 1:
        narrowest = max(findings, key=lambda finding: finding.reach.value)
        return replace(narrowest, settings=settings, changes_argument=changes)
    if any(finding.is_several for finding in findings):
        return first
    # Beside settings that turn an object's grid, one that leaves it alone is the identity.
    turns = tuple(
        Orientation.IDENTITY
        if one.doubt in (Doubt.UNTOUCHED, Doubt.IDLE) or _does_nothing(one)
        else one.orientation
        for one in findings
    )
    named = [finding for finding in findings if finding.orientation]
    if not named:
        return first
    narrowest = max(named, key=lambda finding: finding.reach.value)
    chosen = replace(narrowest, is_several=True, is_chosen=True, changes_argument=changes)
    return replace(chosen, turns=turns, settings=settings)


def _over_calls(finding: BenchResult, way: Seen, ways: Sequence[Seen]) -> BenchResult:
    """Withdraw a name if the program's later calls, with the same setting, earn another."""
    for later in ways:
        if later.get("is_again") and all(later[key] == way[key] for key in ("takes", "setting")):
            turns = _steady(later["calls"])
            if not finding.doubt and turns and all(turns) and set(turns) != set(finding.turns):
                return replace(finding, doubt=Doubt.STATEFUL, turns=finding.turns + turns)
    return finding


def _does_nothing(finding: BenchResult) -> bool:
    return finding.doubt is Doubt.NO_GRID and finding.result == "None"


def _likeliest(findings: Sequence[BenchResult]) -> BenchResult:
    """Return the finding for the first way to hold a grid that gets a name by no accident.

    Code that merely sorts rows would otherwise pass, given points, for the identity.
    """
    answered = [one for one in findings if one.doubt not in (Doubt.NO_GRID, Doubt.UNTOUCHED)]
    if not answered:
        return findings[0]
    first = answered[0]
    keeps_cells = sum(map(len, first.before)) == sum(map(len, first.after))
    for finding in answered:
        is_alike = bool(finding.pairs) == bool(first.pairs) and "one string" not in finding.takes
        turns = set(finding.orientations) - {Orientation.IDENTITY}
        if not finding.doubt and (finding is first or (turns and (is_alike or not keeps_cells))):
            return finding
    return first


def _of_way(subject: BenchSubject, way: Seen) -> BenchResult | None:
    calls = [call for call in way["calls"] if "error" not in call]
    if not calls:
        return None
    by_shape = defaultdict(list)
    for call in way["calls"]:
        by_shape[_shape(call)].append(call)
    steady = {shape: turns for shape, some in by_shape.items() if (turns := _steady(some))}
    # The size on which it does best is the one that it was written for.
    best = min(steady, key=lambda shape: steady[shape].count(None), default=None)
    shown = min(calls, key=lambda call: (not call["grids"], tuple(call["given"]) != F))
    typical = by_shape[best][0] if best else shown
    finding = BenchResult(
        subject,
        tuple(shown["given"]),
        tuple(shown["grids"][0]["rows"]) if shown["grids"] else (),
        is_several=typical["is_several"],
        is_cut=typical["is_cut"],
        changes_argument=any(call["changes"] for call in calls),
        in_place=typical["in_place"],
        about_origin=any(min(grid["at"] or [0]) < 0 for grid in typical["grids"]),
        result=typical["result"],
        takes=way.get("takes", ""),
        is_recorded=way.get("is_recorded", False),
        pairs=way["pairs"],
        settings=(way["setting"],) if way.get("setting") else (),
    )
    if best is None:
        return _unnamed(finding, shown, way)
    turns = steady[best]
    shapes = tuple(shape for shape in steady if Counter(steady[shape]) == Counter(turns))
    finding = replace(finding, turns=turns, shapes=shapes)
    if way.get("is_part") and set(turns) == {Orientation.IDENTITY}:
        return replace(finding, doubt=Doubt.UNTOUCHED)
    if turns == (Orientation.IDENTITY,):
        if not (busy := way.get("busy")):
            return replace(finding, doubt=Doubt.IDLE)
        if busy[0] != busy[1]:
            return replace(
                finding, doubt=Doubt.NO_ORIENTATION, before=tuple(busy[0]), after=tuple(busy[1])
            )
    if finding.in_place and finding.result in ("True", "False"):
        return replace(finding, doubt=Doubt.SEARCH)
    reach = _reach(shapes, list(by_shape))
    is_contradicted = any(None not in steady[shape] for shape in steady if shape not in shapes)
    if reach is None or is_contradicted:
        return replace(finding, doubt=Doubt.UNSTEADY)
    return replace(finding, reach=reach)


def _unnamed(finding: BenchResult, shown: Seen, way: Seen) -> BenchResult:
    if not shown["grids"]:
        is_untouched = way.get("is_part") and shown["result"] == "None"
        return replace(finding, doubt=Doubt.UNTOUCHED if is_untouched else Doubt.NO_GRID)
    results = [call["grids"] for call in way["calls"] if call.get("grids")]
    if len(results) > 1 and all(result == results[0] for result in results):
        return replace(finding, doubt=Doubt.UNRELATED)
    turn = _turn_between(finding.before, finding.after)
    if turn and shown["grids"][0]["at"] not in (None, [0, 0]):
        return replace(finding, doubt=Doubt.MOVED, turns=(turn,))
    if turn:
        return replace(finding, doubt=Doubt.UNSTEADY, turns=(turn,))
    return replace(finding, doubt=Doubt.NO_ORIENTATION)


def _reach(shapes: Sequence[Shape], tried: Sequence[Shape]) -> Reach | None:
    if len(shapes) == len(tried):
        return Reach.ALL
    if all(shape in shapes for shape in tried if shape[0] == shape[1]):
        return Reach.SQUARES
    is_usual = all(shape in _TILES or min(shape) >= _LARGEST_SAMPLE for shape in shapes)
    return Reach.SOME_SIZES if is_usual else None


def _steady(calls: Sequence[Seen]) -> Turns:
    """Return the turns that all of these calls gave, in any order, if any has a name."""
    first, *rest = (tuple(_turn(call, grid) for grid in call.get("grids", ())) for call in calls)
    return first if any(first) and all(Counter(first) == Counter(other) for other in rest) else ()


def _turn(call: Seen, grid: Seen) -> Orientation | None:
    turn = _turn_between(call["given"], grid["rows"])
    if turn is None or grid["at"] in (None, [0, 0]):
        return turn
    far_corner = np.array(MATRIX[turn]) @ (np.array(_shape(call)) - 1)
    return turn if grid["at"] == np.minimum(far_corner, 0).tolist() else None


def _shape(call: Seen) -> Shape:
    return len(call["given"]), len(call["given"][0])


def _turn_between(before: Sequence[str], after: Sequence[str]) -> Orientation | None:
    """Return the orientation of a sample that a result is. No sample is symmetric."""
    return next(iter(turns_between(before, after)), None)
