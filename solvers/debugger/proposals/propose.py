"""Propose a view: choose, from what the run has confirmed, what belongs together at one entry.

When in doubt it draws less, since a missing layer is easy to add and a false one misleads.
"""

from collections.abc import Iterator
from math import prod
from typing import Any, NamedTuple

from solvers.debugger.history.history import Frame
from solvers.debugger.history.values import Value
from solvers.debugger.proposals.evidence import Evidence
from solvers.debugger.proposals.lines import Mirror
from solvers.debugger.proposals.maps import TRANSPOSED
from solvers.debugger.proposals.markers import Marker
from solvers.debugger.proposals.readings import Reading
from solvers.debugger.proposals.variables import Variable
from solvers.debugger.views.layers import Coordinates
from solvers.debugger.views.shapes import Places, Position, Tiles
from solvers.debugger.views.spec import KEYS, Term, ViewSpec
from solvers.grids.arrays import Cell
from solvers.grids.grid import Grid
from solvers.grids.points import Extent

_SHAPES: dict[str, list[type]] = {"map": [Grid], "places": [Places], "board": [Tiles]}
_SMALL = 25  # places, up to which some of the input may be only a template
_MOST_OVERLAYS = 3
_ON_THE_MAP = 0.9  # the share of a layer that must be
_ALIKE = 0.8  # the share of their places from which two layers are the same thing
_MOST_MARKERS = 3  # up to which a list of moving positions is drawn as markers


class ViewProposal(NamedTuple):
    """A view whose names are all qualified by their functions, and what it was made from."""

    view: ViewSpec = ViewSpec()
    drawn: tuple["Held", ...] = ()
    marker: Marker | None = None
    mirror: Mirror | None = None


class Held(NamedTuple):
    """A reading, with its variable's value at one entry and the `template` that draws it."""

    reading: Reading
    value: Value
    template: str
    #: The entry at which it was last set or written to.
    changed: int

    @property
    def term(self) -> Term:
        variable = self.reading.variable
        source, name = self.template.format(variable.source), variable.path.rpartition(".")[2]
        return Term(source, "" if self.template == "{0}" or name in KEYS else name)


def propose(evidence: Evidence, entry: int) -> ViewProposal:
    """Return the view for an entry at which something that can be drawn has just changed."""
    return _Proposer(evidence, entry).proposal()


class _Proposer:
    def __init__(self, evidence: Evidence, entry: int) -> None:
        self._evidence, self._history, self._entry = evidence, evidence.history, entry
        self._number = self._history.log.site.item(entry)
        self._site = self._history.log.sites[self._number]
        self._frames = {it.function: it for it in evidence.scope.frames_at(entry)[::-1]}
        self._coordinates = Coordinates(evidence.conventions.axes)

    def proposal(self) -> ViewProposal:
        alive = list(self._alive())
        held = [it for it in alive if self._is_in_play(it)]
        # What moves on the input's one map may never name it.
        has_map = any(
            it.reading.role or (it.reading.kind == "map" and not it.reading.is_overlay)
            for it in held
        )
        if held and not has_map and len(self._evidence.input.grids) == 1:
            held += [it for it in alive if it.reading.role == "all"][-1:]
        elif not has_map and (masks := [it for it in held if it.reading.is_overlay]):
            held += [
                it for it in alive if it.reading.size == masks[0].reading.size and it not in held
            ][-1:]
        tried = list(filter(self._is_being_tried, self._evidence.mirrors))
        # If one index serves both rows and columns, which of them it is now is not known.
        mirror = tried[0] if len({(it.compared, it.axis) for it in tried}) == 1 else None
        base = self._base(held, mirror)
        if base is None:
            return ViewProposal()
        if base.reading.kind == "board":
            return ViewProposal(ViewSpec((base.term,)), (base,))
        base, line = self._with_line(base, mirror)
        overlays = self._overlays(base, held, alive)
        terms = [term for it in (base, *overlays) for term in self._terms_of(it)]
        if marker := self._marker(base):
            source = marker.source(self._coordinates.axes)
            terms.append(Term(source, "" if source == marker.variables[0].source else "at"))
            terms += [Term(marker.heading, "heading")] if marker.heading else []
        terms += line or (self._crease(base) if base.reading.role else [])
        has_pairs = marker or any(it.reading.kind == "places" for it in (base, *overlays))
        if has_pairs and self._coordinates.axes != "rc":
            terms.append(Term(repr(self._coordinates.axes), "axes"))
        return ViewProposal(
            ViewSpec(tuple(terms)), (base, *overlays), marker, mirror if line else None
        )

    def _shape(self, held: Held) -> Any:
        source = held.template.format(held.reading.variable.source)
        return self._evidence.evaluator.outcome(source, self._entry).shape

    def _alive(self) -> Iterator[Held]:
        """Yield each reading that has a value, under the outermost of its names."""
        order, seen = list(self._frames), set()
        readings = [it for it in self._evidence.readings if it.variable.function in self._frames]
        for reading in sorted(readings, key=lambda it: order.index(it.variable.function)):
            variable = reading.variable
            value = self._evidence.variables.value_of(variable, self._entry)
            if value is None or value.kind == "unknown" or self._is_left_over(variable):
                continue
            held = Held(reading, value, reading.template_of(value), self._last_change(variable))
            if held.template and (value.identity, held.template) not in seen:
                if self._is_in_play(held):
                    seen.add((value.identity, held.template))
                yield held

    def _bound_at(self, variable: Variable) -> int:
        frame = self._frames[variable.function]
        return self._history.bound_at(frame.number, variable.root, self._entry)

    def _last_change(self, variable: Variable) -> int:
        runs = map(self._history.entries_of, variable.writes | variable.stores)
        counts = ((it, int(it.searchsorted(self._entry, "right"))) for it in runs)
        return max([self._bound_at(variable), *(it.item(n - 1) for it, n in counts if n)])

    def _is_left_over(self, variable: Variable) -> bool:
        """Return whether an earlier iteration set it, and the running one does not carry it on."""
        history, bound = self._history, self._bound_at(variable)
        frame, site = self._frames[variable.function], history.log.site_of(bound)
        for loop in site.blocks[:0:-1]:
            if self._is_running(loop, frame):
                starts = history.entries_of(loop)
                is_earlier = starts.searchsorted(bound, "right") < starts.searchsorted(
                    self._entry, "right"
                )
                return bool(is_earlier) and not self._evidence.loops.carries(
                    loop, variable.function, variable.root
                )
            if site.kind == "iteration" and loop == site.blocks[-1]:
                return True  # the last item of a loop that is over
        return False

    def _is_running(self, loop: int, frame: Frame | None) -> bool:
        site = self._history.log.sites[loop]
        return frame is not None and site.line <= frame.line <= site.last

    def _is_in_play(self, held: Held) -> bool:
        """Return whether it has just changed, or the loop that is running uses it."""
        variable = held.reading.variable
        if self._number in variable.sites:
            return True
        frame = self._frames[variable.function]._replace(number=0)
        used = self._evidence.source.used_at(frame)
        if "." in variable.path:
            return variable.path.rpartition(".")[2] in used and variable.root in used
        return variable.path in used

    def _is_being_built(self, variable: Variable) -> bool:
        """Return whether this line changes it, or another in the same loop does."""
        loops = self._evidence.loops
        running = set(loops.around(self._number))
        is_in_loop = any(running.intersection(loops.around(it)[:1]) for it in variable.writes)
        return is_in_loop or self._number in variable.sites

    def _is_just_made(self, held: Held) -> bool:
        """Return whether a line outside any loop has just set it or changed it."""
        is_plain = self._site.kind != "entry" and not self._evidence.loops.around(self._number)
        return is_plain and self._number in held.reading.variable.sites

    def _is_map(self, held: Held) -> bool:
        shape = self._shape(held)
        return type(shape) is Grid or (type(shape) is Places and shape.is_map)

    def _extent(self, held: Held) -> Extent:
        shape = self._shape(held)
        return (
            shape.extent
            if type(shape) is Grid
            else Extent.of(self._coordinates.cells_of(shape.pairs))
        )

    def _base(self, held: list[Held], mirror: Mirror | None) -> Held | None:
        """Return the bottom layer: what is compared, the board, the map, or else the
        main places.
        """
        if any(it.reading.kind == "map" and type(self._shape(it)) is Grid for it in held):
            held = [it for it in held if it.reading.kind != "places" or it.reading.role]
        held = [it for it in held if type(self._shape(it)) in _SHAPES[it.reading.kind]]
        for it in held if mirror and mirror.compared else ():
            value = (
                mirror
                and mirror.compared
                and self._evidence.variables.value_of(mirror.compared, self._entry)
            )
            if value and it.value.identity == value.identity and it.reading.role:
                return it
        boards = [it for it in held if type(self._shape(it)) is Tiles]
        flat = [it for it in held if it.reading.kind != "board" and it not in boards]
        maps = [
            it for it in flat if (it.reading.kind == "map" or it.reading.role) and self._is_map(it)
        ]
        if (known := self._history.log.puzzle_input).tile_set:
            joined = [it for it in maps if known.is_joined(min(self._extent(it).shape))]
            newest = max([*boards, *joined], key=lambda it: it.changed, default=None)
            if newest in boards:
                return max(boards, key=lambda it: (it.reading.size, -len(it.template), it.changed))
            maps = joined or maps
        if maps:
            under = [it for it in maps if not it.reading.is_overlay]
            return max(
                under or maps,
                key=lambda it: (
                    self._is_just_made(it),
                    it.reading.is_state,
                    prod(self._extent(it).shape),
                    it.changed,
                ),
            )
        # Of the input's own places, the largest kind is the map, unless it is only a template.
        moving = [it for it in flat if it.reading.is_state and not it.reading.role]
        given = [it for it in flat if it.reading.role and (it.reading.size > _SMALL or not moving)]
        if given:
            role = max(
                given, key=lambda it: (not it.reading.is_state, it.reading.size)
            ).reading.role
            return max(
                (it for it in given if it.reading.role == role),
                key=lambda it: (it.reading.is_state, it.changed),
            )
        return max(
            flat, key=lambda it: (it.reading.is_state, it.reading.size, it.changed), default=None
        )

    def _overlays(self, base: Held, held: list[Held], alive: list[Held]) -> list[Held]:
        """Return what lies on the base, less whatever repeats another layer."""
        chosen: list[Held] = []
        valued = [it.reading for it in alive if it.reading.has_values and not it.reading.role]
        for it in sorted(
            held, key=lambda it: (not it.reading.has_values, not it.reading.is_state, -it.changed)
        ):
            reading = it.reading
            if it is base or reading.kind == "board" or reading.variable is base.reading.variable:
                continue
            if (
                not reading.has_values
                and not reading.role
                and any(_repeats(reading, other) for other in valued)
            ):
                continue
            if not (reading.role or reading.is_state or self._is_being_built(reading.variable)):
                continue
            if reading.role and not (reading.is_state or base.reading.role or self._is_map(base)):
                continue
            if reading.kind == "map":
                if not reading.is_overlay:
                    continue
                new = it.value.at(
                    self._history.first_step_of(it.value.number) if it.value.number else self._entry
                )
                it = it._replace(template=self._evidence.maps.overlay_template(it.template, new))
            if self._lies_on(it, base) and not any(
                _repeats(reading, other.reading) for other in (base, *chosen)
            ):
                chosen.append(it)
        chosen = chosen[:_MOST_OVERLAYS]
        return sorted(
            chosen,
            key=lambda it: (
                not it.reading.role,
                it.value.is_sequence and it.reading.kind == "places",
                -it.reading.size,
            ),
        )

    def _lies_on(self, held: Held, base: Held) -> bool:
        shape, extent = self._shape(held), self._extent(base)
        if type(shape) is Grid:
            return self._is_map(base) and shape.shape == extent.shape
        if type(shape) is not Places:
            return False
        if not len(shape.pairs) or not self._is_map(base):
            return True
        cells = self._coordinates.cells_of(shape.pairs[:: len(shape.pairs) // 500 + 1])
        inside = ((cells - extent.low >= -1) & (cells - extent.high <= 1)).all(axis=1)
        return bool(inside.mean() >= _ON_THE_MAP)

    def _terms_of(self, held: Held) -> list[Term]:
        """Return a layer's term; or for a few positions that move in place, one for each."""
        value, reading = held.value, held.reading
        is_few = value.kind == "list" and 0 < value.size == reading.size <= _MOST_MARKERS
        is_few = is_few and not any(
            self._history.log.site_of(it).kind == "write"
            for it in self._history.writes_to(value.number)[:3].tolist()
        )
        if is_few and reading.kind == "places" and reading.is_state and held.template == "{0}":
            return [Term(f"{reading.variable.source}[{n}]") for n in reversed(range(value.size))]
        return [held.term]

    def _marker(self, base: Held) -> Marker | None:
        """Return the marker of the innermost running loop, or of one that is about to start."""
        evidence, sites = self._evidence, self._history.log.sites
        running = [evidence.markers.get(loop) for loop in evidence.loops.around(self._number)]
        coming = [
            marker
            for loop, marker in evidence.markers.items()
            if sites[loop].blocks[:-1] == tuple(self._site.blocks)
            and self._site.line < sites[loop].line
        ]
        for marker in filter(None, [*coming[:1], *running]):
            if all(
                it.function in self._frames and not self._is_stray(it, marker)
                for it in marker.variables
            ):
                shape = evidence.evaluator.outcome(
                    marker.source(self._coordinates.axes), self._entry
                ).shape
                if type(shape) is Position and self._is_near(
                    self._coordinates.cell_of(shape.pair), base
                ):
                    return marker
        return None

    def _is_stray(self, variable: Variable, marker: Marker) -> bool:
        """Return whether a marker's name was last set by some other loop."""
        sites, bound = self._history.log.sites, self._bound_at(variable)
        around = {*self._evidence.loops.around(marker.loop), *sites[marker.loop].blocks}
        blocks = self._history.log.site_of(bound).blocks
        return bound < 0 or not (marker.loop in blocks or around.issuperset(blocks[1:]))

    def _is_near(self, cell: Cell, base: Held) -> bool:
        low, high = self._extent(base)
        return not self._is_map(base) or all(
            a - 1 <= at <= b + 1 for a, at, b in zip(low, cell, high, strict=True)
        )

    def _is_being_tried(self, mirror: Mirror) -> bool:
        site = self._history.log.sites[mirror.site]
        frame = self._frames.get(site.function)
        if (
            frame is None
            or frame.line < 0
            or any(self._bound_at(it) < 0 or self._is_left_over(it) for it in mirror.variables)
        ):
            return False
        blocks = self._history.log.site_of(self._bound_at(mirror.variables[0])).blocks
        return set(blocks) <= set(site.blocks)

    def _with_line(self, base: Held, mirror: Mirror | None) -> tuple[Held, list[Term]]:
        """Return the base the way round that the input has it, and the term for the mirror line."""
        evidence, shape = self._evidence, self._shape(base)
        if mirror is None or not (base.reading.role or mirror.compared is base.reading.variable):
            return base, []
        if type(shape) is Grid and evidence.input.is_transposed(shape):
            base = base._replace(template=TRANSPOSED.format(base.template))
        is_transposed = base.template.count("'transpose'") == 1
        compared = mirror.compared and evidence.variables.value_of(mirror.compared, self._entry)
        height, width = (it + 1 for it in self._extent(base).high)
        if compared and compared.identity == base.value.identity:
            is_upright = bool(mirror.axis) != is_transposed
        elif not compared or compared.kind == "atom":  # one of its rows
            is_upright = not is_transposed
        elif height != width and compared.size in (height, width):
            is_upright = (compared.size == width) != bool(mirror.axis)
        else:
            return base, []
        at = evidence.evaluator.outcome(mirror.source, self._entry).data
        if type(at) is not int or not 0 < at < (width if is_upright else height):
            return base, []
        return base, [Term(mirror.source, "mirror_col" if is_upright else "mirror_row")]

    def _crease(self, base: Held) -> list[Term]:
        """Return the crease that was last named, while the sheet still lies across it."""
        evidence = self._evidence
        named = [
            it
            for it in evidence.creases
            if it.variable.function in self._frames and not self._is_left_over(it.variable)
        ]
        for crease in sorted(named, key=lambda it: -self._bound_at(it.variable))[:1]:
            at, high = (
                evidence.evaluator.outcome(crease.source, self._entry).data,
                self._extent(base).high,
            )
            for fold in self._history.log.puzzle_input.creases:
                if fold.at == at and at < high[fold.dimension] <= 2 * at + 1:
                    return [Term(crease.source, f"fold_{fold.axis}")]
        return []


def _repeats(one: Reading, other: Reading) -> bool:
    """Return whether two layers would show the same thing, perhaps at different times."""
    if one.role and (
        one.role == other.role or (other.role == "all" and (one.role == "dots" or not one.is_state))
    ):
        return True
    shared = len(one.pairs & other.pairs)
    is_like = shared >= _ALIKE * max(len(one.pairs), len(other.pairs), 1)
    return is_like and not other.role and one.size >= _ALIKE * other.size
