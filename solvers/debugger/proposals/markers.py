"""Find where the program is: the variables that stay nearest to the cells that it really uses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, permutations
from typing import NamedTuple

from solvers.debugger.history.history import Entries, History, merged, spread
from solvers.debugger.history.values import Value
from solvers.debugger.proposals.loops import Loops
from solvers.debugger.proposals.places import pair_in, pairs_within
from solvers.debugger.proposals.variables import Variable, Variables
from solvers.debugger.views.evaluator import Evaluator
from solvers.debugger.views.layers import HEADINGS, Coordinates
from solvers.debugger.views.scope import NameScope
from solvers.debugger.views.shapes import Position
from solvers.grids.arrays import Cell
from solvers.grids.axes import letters_of

_AGREEING = 0.9  # the share of samples that a reading must explain
_USES, _MOVES = 24, 30  # that are sampled
_ARROWS = {"up": "^", "right": ">", "down": "v", "left": "<"}


class Uses(NamedTuple):
    """A sample of the places that one site used, each after its entry.

    `axes` says how the pairs run, or is "" if they are the program's own. `width` is a flat map's.
    """

    site: int
    places: Sequence[tuple[int, Cell]]
    axes: str
    width: int = 0


@dataclass(eq=False)
class Marker:
    """A position: one expression, or two of one number each. `axes` is as for its `Uses`."""

    parts: tuple[str, ...]
    variables: tuple[Variable, ...]
    axes: str
    rank: tuple[float, ...]
    #: The loop that moves it.
    loop: int = -1
    heading: str = ""
    heading_variables: tuple[Variable, ...] = field(default=())

    def source(self, axes: str) -> str:
        """Return the expression for it, in a view with these axes."""
        is_reversed = self.axes not in ("", axes)
        if len(self.parts) == 2:
            return "({}, {})".format(*self.parts[:: -1 if is_reversed else 1])
        return self.parts[0] + "[::-1]" * is_reversed

    @property
    def sites(self) -> set[int]:
        return set[int]().union(*(it.sites for it in (*self.variables, *self.heading_variables)))


class MarkerFinder:
    """Fits markers to uses. `axes` counts what they show of how the program's pairs run."""

    def __init__(
        self,
        history: History,
        variables: Variables,
        loops: Loops,
        evaluator: Evaluator,
        scope: NameScope,
    ) -> None:
        self._history, self._variables, self._loops = history, variables, loops
        self._evaluator, self._scope = evaluator, scope
        self._in_scope = cache(self._values_in_scope)
        self.found: list[Marker] = []

    def _values_in_scope(self, entry: int) -> dict[Variable, Value]:
        frames = self._scope.frames_at(entry)
        return dict(self._variables.in_frames(frames[::-1], entry))

    def fit(self, uses: Uses) -> None:
        """Add the marker that best explains these uses, if any does."""
        places = uses.places[:: len(uses.places) // _USES + 1]
        if len({pair for _, pair in places}) < 2:
            return
        numbers: dict[Variable, list[tuple[int, Cell]]] = {}
        pairs: dict[tuple[Variable, str], list[tuple[Cell, Cell]]] = {}
        for entry, used in places:
            for variable, value in self._in_scope(entry).items():
                if type(value.atom) is int:
                    numbers.setdefault(variable, []).append((value.atom, used))
                    if uses.width:
                        text = f"divmod({variable.source}, {uses.width})"
                        pairs.setdefault((variable, text), []).append(
                            (divmod(value.atom, uses.width), used)
                        )
                elif value.kind != "dict" and value.kind != "set":
                    for part, pair in (
                        pairs_within(value) if value.kind != "object" or pair_in(value) else ()
                    ):
                        pairs.setdefault((variable, variable.source + part), []).append(
                            (pair, used)
                        )
        options = [
            *self._of_pairs(uses, pairs, len(places)),
            *self._of_numbers(uses, numbers, len(places)),
        ]
        self.found += sorted(options, key=lambda marker: marker.rank)[:1]

    def _of_pairs(
        self, uses: Uses, pairs: dict[tuple[Variable, str], list[tuple[Cell, Cell]]], count: int
    ) -> Iterator[Marker]:
        for (variable, text), seen in pairs.items():
            for axes in ("rc", "xy") if uses.axes and not uses.width else (uses.axes,):
                order = -1 if axes != uses.axes else 1
                gaps = [
                    _gap([(pair[::order][n], used[n]) for pair, used in seen], count)
                    for n in (0, 1)
                ]
                if max(gaps) < 2 and len({pair for pair, _ in seen}) > 1:
                    yield Marker((text,), (variable,), axes, (*self._rank(variable), 0, sum(gaps)))

    def _of_numbers(
        self, uses: Uses, numbers: dict[Variable, list[tuple[int, Cell]]], count: int
    ) -> Iterator[Marker]:
        names = list(self._history.log.sites[uses.site].reads)
        fitting: list[list[tuple[Variable, float]]] = [[], []]
        for variable, seen in numbers.items():
            for axis in (0, 1):
                gap = _gap([(number, used[axis]) for number, used in seen], count)
                is_still = len({number for number, _ in seen}) == 1
                if gap < 2 and not (is_still and len({used[axis] for _, used in seen}) > 1):
                    fitting[axis].append((variable, gap))
        for first, gap in fitting[0]:
            for second, other_gap in fitting[1]:
                if first is not second and first.function == second.function:
                    ranks = map(max, self._rank(first), self._rank(second))
                    is_in_order = [it for it in names if it in (first.root, second.root)][:1] == [
                        first.root
                    ]
                    rank = (
                        *ranks,
                        1 + (not letters_of(first.path, second.path)),
                        gap + other_gap,
                        not is_in_order,
                    )
                    yield Marker((first.source, second.source), (first, second), uses.axes, rank)

    def _rank(self, variable: Variable) -> tuple[float, ...]:
        """Return a key that puts a walker before the cell ahead of it, or a neighbour."""
        loops = [self._loops.around(site) for site in variable.sites]
        sites = self._history.log.sites
        lines = [sites[site].line for site in variable.sites if self._loops.around(site)]
        is_carried = any(self._is_carried(variable, around[0]) for around in loops if around)
        return max(map(len, loops), default=0) or 99, not is_carried, min(lines, default=0)

    def _is_carried(self, variable: Variable, loop: int) -> bool:
        if self._loops.carries(loop, variable.function, variable.root):
            return True
        # What is changed in place, or from another function, lasts if it is always the same one.
        sites = self._history.log.sites
        if any(sites[site].kind == "iteration" for site in variable.bindings):
            return False
        root = self._variables.of(variable.function, variable.root)
        is_one = (
            bool(variable.stores or variable.writes)
            and len({it.identity for it in root.samples}) <= 2
        )
        return is_one or any(sites[site].kind == "shared" for site in variable.bindings)

    def axes(self) -> Counter[str]:
        """Return how often the markers show the program's pairs to be "rc", and how often "xy"."""
        known = {it.parts[:: 1 if it.axes == "rc" else -1] for it in self.found if it.axes}
        votes = Counter(
            it.axes
            for it in self.found
            if it.axes and len(it.parts) == 1 and "divmod" not in it.parts[0]
        )
        for marker in self.found:
            if not marker.axes and len(marker.parts) == 2:
                votes.update({"rc": marker.parts in known, "xy": marker.parts[::-1] in known})
        return +votes

    def by_loop(self) -> dict[int, Marker]:
        """Return the best marker of each loop that moves one. A sweep's indices are no marker."""
        loops, best = self._loops, dict[int, Marker]()
        for marker in sorted(self.found, key=lambda marker: marker.rank):
            for variable in marker.variables:
                for loop in {loop for site in variable.sites for loop in loops.around(site)[:1]}:
                    if self._is_carried(variable, loop) and loops.iterations(loop) > 1:
                        loops.carrying.add(loop)
        for marker in sorted(self.found, key=lambda marker: marker.rank):
            for site in sorted(marker.sites, key=lambda it: -len(self._history.entries_of(it))):
                moving = loops.move_loop(site, is_whole=False)
                own = [it for it in loops.around(site) if loops.iterations(it) > 1][:1]
                if moving is not None and own == [moving] and marker.loop < 0:
                    marker.loop = moving
                    best.setdefault(moving, marker)
        return best

    def find_heading(self, marker: Marker, axes: str) -> None:
        """Give a marker the heading that predicts its moves, if there is one."""
        entries = merged(map(self._history.entries_of, marker.sites))
        moves = list(self._moves(marker.source(axes), entries))
        steps = [(entry, way) for entry, way in moves if way in HEADINGS]
        if len(steps) < max(2, len(moves) // 2):
            return
        is_straight = len({way for _, way in moves}) == 1
        for source, variables in self._headings(steps, marker, axes):
            # A constant predicts any stretch that goes one way, so it must predict every move.
            settings = (self._history.entries_of(site) for it in variables for site in it.sites)
            if not is_straight and sum(map(len, settings)) <= len(variables):
                continue
            for lag in (0, 1):  # it may be set with the new place, or be what led there
                misses = (self._way_of(source, entry - lag, axes) != way for entry, way in steps)
                allowed = int((1 - _AGREEING) * len(steps))
                if not any(islice(filter(None, misses), allowed, None)):
                    marker.heading, marker.heading_variables = source, variables
                    return

    def _moves(self, source: str, entries: Entries) -> Iterator[tuple[int, Cell]]:
        for entry in sorted({*entries[:_MOVES].tolist(), *spread(entries, _MOVES)}):
            before, after = (self._evaluator.outcome(source, at).shape for at in (entry - 1, entry))
            if type(before) is type(after) is Position and before != after:
                yield entry, (after.pair[0] - before.pair[0], after.pair[1] - before.pair[1])

    def _way_of(self, source: str, entry: int, axes: str) -> Cell | None:
        outcome = self._evaluator.outcome(source, entry)
        if type(outcome.shape) is Position:
            return outcome.shape.pair
        ways = {_ARROWS[name]: Coordinates(axes).cell_of(way) for way, name in HEADINGS.items()}
        return ways.get(outcome.data) if type(outcome.data) is str else None

    def _headings(
        self, steps: list[tuple[int, Cell]], marker: Marker, axes: str
    ) -> Iterator[tuple[str, tuple[Variable, ...]]]:
        """Yield what may be a heading: a vector, an arrow, two numbers, or a key to a table."""
        scope = self._in_scope(steps[-1][0])
        own = [it for it in scope if it not in marker.variables]
        own.sort(key=lambda it: -len(it.sites))
        small = [it for it in own if type(scope[it].atom) is int and abs(scope[it].atom) <= 1]
        keys = [
            it for it in own if type(scope[it].atom) in (int, str) or scope[it].kind == "record"
        ]
        yield from (
            (it.source, (it,))
            for it in own
            if pair_in(scope[it]) or scope[it].atom in _ARROWS.values()
        )
        for one, other in permutations(small, 2):
            if one.sites & other.sites or letters_of(one.path, other.path):
                yield f"({one.source}, {other.source})", (one, other)
        tables = [
            it
            for it in own
            if 4 <= scope[it].size <= 9 and all(pair_in(part) for _, part in scope[it].members())
        ]
        yield from ((f"{table.source}[{key.source}]", (key,)) for table in tables for key in keys)
        for key in keys:  # whose meaning is learnt from the moves
            seen = ((self._variables.value_of(key, entry), way) for entry, way in steps)
            arrows = {
                it.atom: _ARROWS[HEADINGS[Coordinates(axes).cell_of(way)]] for it, way in seen if it
            }
            if None not in arrows and 2 < len(arrows) == len(set(arrows.values())):
                yield f"{arrows}.get({key.source})", (key,)


def _gap(numbers: list[tuple[int, int]], count: int) -> float:
    """Return the mean distance within these pairs of numbers, or 2 if too many are over 1."""
    near = [gap for one, other in numbers if (gap := abs(one - other)) <= 1]
    return sum(near) / len(near) if len(near) >= _AGREEING * count else 2
