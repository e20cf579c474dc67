"""All that a run confirms about how its variables can be drawn."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from operator import eq

from solvers.debugger.history.history import Entries, History, merged, spread
from solvers.debugger.history.writes import write_at
from solvers.debugger.proposals.boards import BoardFinder
from solvers.debugger.proposals.correspondence import Correspondence
from solvers.debugger.proposals.lines import creases_in, mirrors_in
from solvers.debugger.proposals.loops import Loops
from solvers.debugger.proposals.maps import MapFinder, has_rows, is_even
from solvers.debugger.proposals.markers import MarkerFinder, Uses
from solvers.debugger.proposals.places import PlaceFinder, pairs_within
from solvers.debugger.proposals.readings import Reading
from solvers.debugger.proposals.source import Source
from solvers.debugger.proposals.variables import Variable, Variables
from solvers.debugger.views.boards import BoardLayout
from solvers.debugger.views.composer import Conventions
from solvers.debugger.views.evaluator import Evaluator
from solvers.grids.arrays import Cell
from solvers.grids.grid import Grid

_TINY = 25  # cells, up to which a grid beside a far larger one is a window or a table
_LARGEST_KIND = 99  # of number in a narrow grid, beyond which they are ids or codes
_WRITES_SAMPLED, _CALLS_SAMPLED = 12, 200


class Evidence:
    """The confirmed `readings`, `markers`, `mirrors` and `creases` of a run, and its conventions.

    `every_reading` also has those that are true, but too slight to propose.
    """

    def __init__(self, history: History, evaluator: Evaluator) -> None:
        assert evaluator.scope
        self.history, self.evaluator, self.scope = history, evaluator, evaluator.scope
        known = history.log.puzzle_input
        self.source = Source(history.log)
        self.loops = Loops(history, self.source)
        self.variables = Variables(history, self.scope)
        self.input = Correspondence(known, list(self._text_grids()))
        self._indexed = self._indexed_variables()

        self._boards = BoardFinder(evaluator, known) if known.tile_set else None
        self.maps = MapFinder(evaluator, self.input)
        self._places = PlaceFinder(evaluator, self.input, has_dots=known.sheet is not None)
        self.every_reading = self._find_readings()

        finder = MarkerFinder(history, self.variables, self.loops, evaluator, self.scope)
        for uses in self._uses():
            finder.fit(uses)
        votes = self._places.axes or finder.axes()
        held = [it for it, reading in self.every_reading.items() if reading.kind == "places"]
        held += [variable for marker in finder.found for variable in marker.variables]
        names = {it.path.rpartition(".")[2] for it in held}
        axes = votes.most_common(1)[0][0] if votes else self.source.usual_axes(names)
        self._note_what_loops_carry()
        self.markers = finder.by_loop()
        for marker in self.markers.values():
            finder.find_heading(marker, axes)
        axes_of = {
            self.scope.unqualified(marker.source(order)): order
            for marker in finder.found
            for order in ("rc", "xy")
            if marker.axes and len(marker.parts) == 2
        }
        layout = self._boards.fullest[2] if self._boards else BoardLayout()
        self.conventions = Conventions(known, axes, axes_of, layout)

        is_one_of_many = len(self.input.grids) > 1 and not (known.tile_set or known.sheet)
        mirrors = mirrors_in(history, self.variables, evaluator)
        self.mirrors = [
            it
            for it in mirrors
            if it.spreads or is_one_of_many or (it.is_sliced and not known.blocks)
        ]
        self.creases = list(creases_in(self.variables, known.creases))
        for reading in self.every_reading.values():
            reading.is_state = self._is_state(reading)
        self.readings = [it for it in self.every_reading.values() if self._is_worth_drawing(it)]

    def _text_grids(self) -> Iterator[Grid]:
        """Yield the grids of text that the program holds, unless it has a file of them."""
        for variable in () if self.history.log.puzzle_input.blocks else self.variables:
            for value in variable.samples:
                if has_rows(value) and is_even(value):
                    shape = self.evaluator.outcome_for("{0}", value).shape
                    if type(shape) is Grid and shape.is_text:
                        yield shape

    def _indexed_variables(self) -> dict[Variable, list[int]]:
        """Return the sites at which each variable was seen to be indexed by a number or a pair."""
        log, found = self.history.log, defaultdict(list)
        for number, samples in log.indexed.items():
            site, (entry, keys) = log.sites[number], samples[0]
            if keys[0] is not None and (
                variable := self.variables.named(site.label, entry, site.function)
            ):
                found[variable].append(number)
        return dict(found)

    def _pairs_at(self, site: int) -> list[tuple[int, Cell]]:
        samples = self.history.log.indexed[site]
        return [
            (at, (keys[0], keys[1]))
            for at, keys in samples
            if list(map(type, keys[:2])) == [int, int]
        ]

    def _is_indexed_by_pairs(self, variable: Variable) -> bool:
        """Return whether both of the keys by which some line indexes it are worked out."""
        sites = self.history.log.sites
        return any(
            len({second for _, (_, second) in pairs}) > 2 or len(sites[site].reads) > 1
            for site in self._indexed.get(variable, ())
            if (pairs := self._pairs_at(site))
        )

    def _find_readings(self) -> dict[Variable, Reading]:
        variables = list(self.variables)
        pairs = [pair for site in self.history.log.indexed for _, pair in self._pairs_at(site)]
        used = {*pairs, *((second, first) for first, second in pairs)}
        found: dict[Variable, Reading] = {}
        for variable in (it for it in variables if not self._is_being_written_out(it)):
            is_paired = self._is_indexed_by_pairs(variable)
            is_keyed = any(it.kind in ("dict", "set") for it in variable.samples)
            reading = self._boards and self._boards.reading_of(variable, variables)
            as_map = None if reading else self.maps.reading_of(variable, variable in self._indexed)
            if as_map and as_map.kind == "places":
                reading = self._places.reading_of(variable, used, is_paired, as_map.template)
            elif as_map and (as_map.role or is_paired) and not is_keyed:
                reading = as_map
            if reading := reading or self._places.reading_of(variable, used, is_paired) or as_map:
                found[variable] = reading
        return found

    def _uses(self) -> Iterator[Uses]:
        """Yield the places that each site indexed on a map, or put into a collection."""
        history = self.history
        for variable, reading in self.every_reading.items():
            axes = "" if reading.kind != "map" else "xy" if reading.is_transposed else "rc"
            for site in self._indexed.get(variable, ()) if reading.kind != "board" else ():
                if reading.width:
                    keys = [
                        (at, keys[0])
                        for at, keys in history.log.indexed[site]
                        if type(keys[0]) is int
                    ]
                    yield Uses(
                        site,
                        [(at, divmod(key, reading.width)) for at, key in keys],
                        axes,
                        reading.width,
                    )
                else:
                    yield Uses(site, self._pairs_at(site), axes)
            for site in (
                variable.writes if reading.kind == "places" and reading.template == "{0}" else ()
            ):
                entries, places = history.entries_of(site), []
                for entry in sorted(
                    {*entries[:_WRITES_SAMPLED].tolist(), *spread(entries, _WRITES_SAMPLED)}
                ):
                    write = write_at(history, entry)
                    held = self.variables.value_of(variable, entry)
                    if held is None or held.number != write.target.number:
                        continue
                    member = write.key if write.target.kind == "dict" else write.value
                    places += (
                        [(entry, pair) for _, pair in list(pairs_within(member))[:1]]
                        if member
                        else []
                    )
                yield Uses(site, places, "")

    def _note_what_loops_carry(self) -> None:
        for variable in self.every_reading:
            for site in variable.bindings:
                for loop in self.loops.around(site)[:1]:
                    if self.loops.carries(loop, variable.function, variable.path):
                        self.loops.carrying.add(loop)

    def _is_state(self, reading: Reading) -> bool:
        """Return whether it changes in a loop that counts moves, and outlives an iteration."""
        variable, loops, history = reading.variable, self.loops, self.history
        for site in variable.bindings:
            if any(
                loops.carries(loop, variable.function, variable.path)
                for loop in loops.around(site)
                if history.log.sites[loop].kind == "iteration"
            ):
                return True
        for site in variable.stores | variable.writes:
            if (loop := loops.move_loop(site, site in variable.stores)) is not None:
                if not any(loop in loops.around(binding) for binding in variable.bindings):
                    return True
                if loop in variable.bindings and self._is_handed_down(variable, loop):
                    return True
        return False

    def _is_handed_down(self, variable: Variable, function: int) -> bool:
        """Return whether most calls of a recursion get the same object as the call before."""
        history, site = self.history, self.history.log.sites[function]
        place = list(site.names).index(variable.root)
        given = [
            history.identity_given(it, place)
            for it in history.entries_of(function)[:_CALLS_SAMPLED].tolist()
        ]
        return site.kind == "entry" and 2 * sum(map(eq, given, given[1:])) > len(given)

    def _is_being_written_out(self, variable: Variable) -> bool:
        """Return whether it is a text that grows by `+=`, as one does before it is printed."""
        log = self.history.log
        lines = (log.code_at(log.sites[it].file, log.sites[it].line) for it in variable.bindings)
        return any(type(it.atom) is str for it in variable.samples) and any(
            "+=" in it for it in lines
        )

    @cached_property
    def _largest(self) -> int:
        return max(
            it.size
            for it in self.every_reading.values()
            if it.kind != "places" or it.role or it.is_state
        )

    def _is_worth_drawing(self, reading: Reading) -> bool:
        variable = reading.variable
        is_passing = (
            all(self.loops.around(site) for site in variable.bindings) and not variable.stores
        )
        if reading.kind == "board":
            return reading.role == "board" or not (self._boards and self._boards.fullest[0])
        if reading.kind == "places":
            is_result = (
                variable.writes and not is_passing and not self.history.log.puzzle_input.sheet
            )
            return bool(reading.role or reading.is_state or is_result)
        if reading.role:
            return True
        is_indexed = self._is_indexed_by_pairs(variable)
        if (reading.size <= _TINY and 4 * reading.size < self._largest) or self._is_table(
            reading, is_indexed
        ):
            return False
        return reading.is_state or is_indexed or not is_passing

    def _is_table(self, reading: Reading, is_indexed: bool) -> bool:
        """Return whether it is only a list of records or edges that happen to be equally long."""
        fullest = max(reading.variable.samples, key=lambda it: it.size)
        shape = self.evaluator.outcome_for(reading.template_of(fullest) or "{0}", fullest).shape
        if type(shape) is not Grid:
            return False
        if is_indexed:
            return (
                shape.shape[0] > 3 * shape.shape[1]
                and not shape.is_text
                and max(shape.inks, default=0) > _LARGEST_KIND
            )
        is_narrow = (
            type(fullest.items(1)[0].atom if fullest.is_sequence else "") is not str
            and shape.shape[0] > 3 * shape.shape[1]
        )
        return is_narrow or self.history.log.puzzle_input.is_edges(shape)

    @cached_property
    def anchors(self) -> Entries:
        """The entries after which another view may be due."""
        held = [it.variable for it in self.readings] + [it.variable for it in self.creases]
        held += [variable for mirror in self.mirrors for variable in mirror.variables]
        sites = set[int]().union(
            *(it.sites for it in held), *(it.sites for it in self.markers.values())
        )
        return merged(map(self.history.entries_of, sites))
