"""The situation at one entry: which readings have a value, and which the running code uses."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from solvers.debugger.history.values import Value
from solvers.debugger.proposals.evidence import Evidence
from solvers.debugger.proposals.readings import Reading
from solvers.debugger.proposals.variables import Variable
from solvers.debugger.views.layers import Coordinates
from solvers.debugger.views.shapes import Places
from solvers.debugger.views.spec import KEYS, Term
from solvers.grids.grid import Grid
from solvers.grids.points import Extent


class Held(NamedTuple):
    """A reading, with its variable's value at one entry and the `template` that draws it."""

    reading: Reading
    value: Value
    template: str
    #: The entry at which it was last set or written to.
    changed: int

    @property
    def source(self) -> str:
        return self.template.format(self.reading.variable.source)

    @property
    def term(self) -> Term:
        name = self.reading.variable.path.rpartition(".")[2]
        return Term(self.source, "" if self.template == "{0}" or name in KEYS else name)


class Situation:
    """Answers questions about the program's variables as they are at one `entry`."""

    def __init__(self, evidence: Evidence, entry: int) -> None:
        self.evidence, self.history, self.entry = evidence, evidence.history, entry
        self.site_number = self.history.log.site.item(entry)
        self.site = self.history.log.sites[self.site_number]
        #: The innermost running call of each function, from the outermost function inwards.
        self.frames = {it.function: it for it in evidence.scope.frames_at(entry)[::-1]}
        self.loops = evidence.loops.around(self.site_number)
        self.coordinates = Coordinates(evidence.conventions.axes)

    def alive(self) -> Iterator[Held]:
        """Yield each reading that has a value, under the outermost of its names."""
        order, seen = list(self.frames), set()
        readings = [it for it in self.evidence.readings if it.variable.function in self.frames]
        for reading in sorted(readings, key=lambda it: order.index(it.variable.function)):
            variable = reading.variable
            value = self.value_of(variable)
            if value is None or value.kind == "unknown" or self.is_left_over(variable):
                continue
            held = Held(reading, value, reading.template_of(value), self._last_change(variable))
            if held.template and (value.identity, held.template) not in seen:
                if self.is_in_play(held):
                    seen.add((value.identity, held.template))
                yield held

    def value_of(self, variable: Variable | None) -> Value | None:
        return self.evidence.variables.value_of(variable, self.entry) if variable else None

    def data_of(self, source: str) -> Any:
        return self.evidence.evaluator.outcome(source, self.entry).data

    def shape_of(self, source: str) -> Any:
        return self.evidence.evaluator.outcome(source, self.entry).shape

    def is_map(self, held: Held) -> bool:
        """Return whether it has a value for every cell within its extent."""
        shape = self.shape_of(held.source)
        return type(shape) is Grid or (type(shape) is Places and shape.is_map)

    def extent_of(self, held: Held) -> Extent:
        shape = self.shape_of(held.source)
        if type(shape) is Grid:
            return shape.extent
        return Extent.of(self.coordinates.cells_of(shape.pairs))

    def bound_at(self, variable: Variable) -> int:
        """Return the entry at which its name was last set, or -1."""
        frame = self.frames[variable.function]
        return self.history.bound_at(frame.number, variable.root, self.entry)

    def _last_change(self, variable: Variable) -> int:
        runs = map(self.history.entries_of, variable.writes | variable.stores)
        counts = ((it, int(it.searchsorted(self.entry, "right"))) for it in runs)
        return max([self.bound_at(variable), *(it.item(n - 1) for it, n in counts if n)])

    def is_left_over(self, variable: Variable) -> bool:
        """Return whether an earlier iteration set it, and the running one does not carry it on."""
        log, bound = self.history.log, self.bound_at(variable)
        line, site = self.frames[variable.function].line, log.site_of(bound)
        for loop in site.blocks[:0:-1]:
            if log.sites[loop].line <= line <= log.sites[loop].last:
                then, now = self.history.entries_of(loop).searchsorted([bound, self.entry], "right")
                is_carried = self.evidence.loops.carries(loop, variable.function, variable.root)
                return bool(then < now) and not is_carried
            if site.kind == "iteration" and loop == site.blocks[-1]:
                return True  # the last item of a loop that is over
        return False

    def is_in_play(self, held: Held) -> bool:
        """Return whether it has just changed, or the loop that is running uses it."""
        variable = held.reading.variable
        if self.site_number in variable.sites:
            return True
        used = self.evidence.source.used_at(self.frames[variable.function]._replace(number=0))
        return variable.root in used and variable.path.rpartition(".")[2] in used

    def is_being_built(self, variable: Variable) -> bool:
        """Return whether this line changes it, or another in the same loop does."""
        innermost = {loop for it in variable.writes for loop in self.evidence.loops.around(it)[:1]}
        return self.site_number in variable.sites or not innermost.isdisjoint(self.loops)

    def is_just_made(self, variable: Variable) -> bool:
        """Return whether a line outside any loop has just set it or changed it."""
        return self.site.kind != "entry" and not self.loops and self.site_number in variable.sites
