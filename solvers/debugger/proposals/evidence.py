"""All that a run confirms about how its variables can be drawn."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from operator import eq

from solvers.debugger.history.history import Entries, History, merged, spread
from solvers.debugger.history.writes import write_at
from solvers.debugger.proposals.boards import BoardFinder
from solvers.debugger.proposals.correspondence import Correspondence
from solvers.debugger.proposals.lines import Mirror, creases_in, mirrors_in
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
        self.conventions = self._conventions(finder)
        self._note_what_loops_carry()
        self.markers = finder.by_loop()
        for marker in self.markers.values():
            finder.find_heading(marker, self.conventions.axes)

        self.mirrors = list(self._mirrors())
        self.creases = list(creases_in(self.variables, known.creases))
        for reading in self.every_reading.values():
            reading.is_state = self._is_state(reading)
        self.readings = [it for it in self.every_reading.values() if self._is_worth_drawing(it)]

    def _conventions(self, finder: MarkerFinder) -> Conventions:
        """Return which way round the program's pairs are, and how it lays out a board."""
        if votes := self._places.axes or finder.axes():
            axes = votes.most_common(1)[0][0]
        else:
            held = [it for it, reading in self.every_reading.items() if reading.kind == "places"]
            held += [variable for marker in finder.found for variable in marker.variables]
            axes = self.source.usual_axes({it.path.rpartition(".")[2] for it in held})
        axes_of = {
            self.scope.unqualified(marker.source(order)): order
            for marker in finder.found
            for order in ("rc", "xy")
            if marker.axes and len(marker.parts) == 2
        }
        layout = self._boards.fullest[2] if self._boards else BoardLayout()
        return Conventions(self.history.log.puzzle_input, axes, axes_of, layout)

    def _mirrors(self) -> Iterator[Mirror]:
        """Yield the comparisons that try a mirror line, and do not only look at a neighbour."""
        known = self.history.log.puzzle_input
        has_patterns = len(self.input.grids) > 1 and not (known.tile_set or known.sheet)
        has_patterns = has_patterns and all(len(it.inks) < 2 for it in self.input.grids)
        for mirror in mirrors_in(self.history, self.variables, self.evaluator):
            if mirror.spreads or has_patterns or (mirror.is_sliced and not known.blocks):
                yield mirror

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
        return [(at, (it[0], it[1])) for at, it in samples if list(map(type, it[:2])) == [int, int]]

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
        for variable, reading in self.every_reading.items():
            if reading.kind != "board":
                yield from (self._indexing(it, reading) for it in self._indexed.get(variable, ()))
            if reading.kind == "places" and reading.template == "{0}":
                yield from (Uses(it, list(self._added(it, variable)), "") for it in variable.writes)

    def _indexing(self, site: int, reading: Reading) -> Uses:
        axes = "" if reading.kind != "map" else "xy" if reading.is_transposed else "rc"
        if not (width := reading.width):
            return Uses(site, self._pairs_at(site), axes)
        samples = self.history.log.indexed[site]
        cells = [(at, divmod(keys[0], width)) for at, keys in samples if type(keys[0]) is int]
        return Uses(site, cells, axes, width)

    def _added(self, site: int, variable: Variable) -> Iterator[tuple[int, Cell]]:
        """Yield a sample of the pairs that a site put into a collection, each after its entry."""
        entries = self.history.entries_of(site)
        sampled = {*entries[:_WRITES_SAMPLED].tolist(), *spread(entries, _WRITES_SAMPLED)}
        for entry in sorted(sampled):
            write, held = write_at(self.history, entry), self.variables.value_of(variable, entry)
            member = write.key if write.target.kind == "dict" else write.value
            if member and held is not None and held.number == write.target.number:
                yield from ((entry, pair) for _, pair in islice(pairs_within(member), 1))

    def _note_what_loops_carry(self) -> None:
        for variable in self.every_reading:
            for site in variable.bindings:
                for loop in self.loops.around(site)[:1]:
                    if self.loops.carries(loop, variable.function, variable.path):
                        self.loops.carrying.add(loop)

    def _is_state(self, reading: Reading) -> bool:
        """Return whether it changes in a loop that counts moves, and outlives an iteration."""
        variable, loops, history = reading.variable, self.loops, self.history
        for block in (loop for site in variable.bindings for loop in loops.around(site)):
            is_iteration = history.log.sites[block].kind == "iteration"
            if is_iteration and loops.carries(block, variable.function, variable.path):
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
        calls = history.entries_of(function)[:_CALLS_SAMPLED].tolist()
        given = [history.identity_given(it, place) for it in calls]
        return site.kind == "entry" and 2 * sum(map(eq, given, given[1:])) > len(given)

    def _is_being_written_out(self, variable: Variable) -> bool:
        """Return whether it is a text that grows by `+=`, as one does before it is printed."""
        log = self.history.log
        lines = (log.code_at(log.sites[it].file, log.sites[it].line) for it in variable.bindings)
        is_text = any(type(it.atom) is str for it in variable.samples)
        return is_text and any("+=" in it for it in lines)

    @cached_property
    def _largest(self) -> int:
        readings = self.every_reading.values()
        sizes = (it.size for it in readings if it.kind != "places" or it.role or it.is_state)
        return max(sizes, default=0)

    def _is_worth_drawing(self, reading: Reading) -> bool:
        if reading.kind == "board":
            return reading.role == "board" or not (self._boards and self._boards.fullest[0])
        if reading.role:
            return True
        variable = reading.variable
        is_lasting = bool(variable.stores) or not all(map(self.loops.around, variable.bindings))
        if reading.kind == "places":
            is_result = variable.writes and is_lasting and not self.history.log.puzzle_input.sheet
            return bool(reading.is_state or is_result)
        is_indexed = self._is_indexed_by_pairs(variable)
        is_tiny = reading.size <= _TINY and 4 * reading.size < self._largest
        if is_tiny or self._is_table(reading, is_indexed):
            return False
        return reading.is_state or is_indexed or is_lasting

    def _is_table(self, reading: Reading, is_indexed: bool) -> bool:
        """Return whether it is only a list of records or edges that happen to be equally long."""
        fullest = max(reading.variable.samples, key=lambda it: it.size)
        shape = self.evaluator.outcome_for(reading.template_of(fullest) or "{0}", fullest).shape
        if type(shape) is not Grid:
            return False
        is_narrow = shape.shape[0] > 3 * shape.shape[1]
        if is_indexed:
            return is_narrow and not shape.is_text and max(shape.inks, default=0) > _LARGEST_KIND
        is_lines = not fullest.is_sequence or type(fullest.items(1)[0].atom) is str
        return (is_narrow and not is_lines) or self.history.log.puzzle_input.is_edges(shape)

    @cached_property
    def anchors(self) -> Entries:
        """The entries after which another view may be due."""
        held = [it.variable for it in self.readings] + [it.variable for it in self.creases]
        held += [variable for mirror in self.mirrors for variable in mirror.variables]
        sites = {site for it in held for site in it.sites}
        sites |= {site for it in self.markers.values() for site in it.sites}
        return merged(map(self.history.entries_of, sites))
