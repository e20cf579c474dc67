"""Which grid each of a program's grids came from, and what its helpers do."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.debugger.probe.sites import Site
from solvers.debugger.trace.changes import NEW, SAME, Change, named_change, recoloured, turns
from solvers.debugger.trace.say import variable_in
from solvers.debugger.trace.state import GridEvent, Helper
from solvers.grids.grid import Grid
from solvers.grids.orientation import Orientation
from solvers.grids.points import distinct

_SOURCES = 4  # that are tried for one grid
_TELLING = 6  # inked cells, below which two unrelated grids may match by chance
Named = dict[str, GridEvent]
_Place = tuple[str, str]  # a file, and the name of a function in it


class Arrival(Enum):
    """How a grid came to a line."""

    BOUND = auto()  # to a variable, or as a result
    ALIASED = auto()  # to a variable, straight from another
    CHANGED = auto()  # in place
    STORED = auto()  # in a container
    HELD = auto()  # as one of a container's many


@dataclass
class Activation:
    """One call of a function: the grids that it was given, and those that its variables hold."""

    given: Named = field(default_factory=dict)
    holds: Named = field(default_factory=dict)
    #: The latest entry at which each variable was seen to hold a grid.
    seen_at: dict[str, int] = field(default_factory=dict)


class Lineage:
    """Links each new grid to the earlier one that it came from, as the run is read in order."""

    def __init__(self, known: PuzzleInput) -> None:
        self._puzzle_input = known
        self._pose_of = cache(known.pose_of)
        dots = known.sheet and Grid(points=distinct(known.sheet.dots))
        self._input: Named = {"": GridEvent(dots)} if dots else {}
        self._latest: dict[Grid, GridEvent] = {}
        self._of_object: dict[int, GridEvent] = {}
        self._of_tile: dict[int, GridEvent] = {}
        self._recent: deque[GridEvent] = deque(maxlen=3)
        self._stale: set[tuple[str, str]] = set()  # variables that may have changed unseen
        self._closed: set[_Place] = set()
        self._turns: dict[tuple[str, int], list[GridEvent]] = {}
        self._made_at = Counter[tuple[str, int]]()  # grids, by file and line
        self._results: dict[_Place, list[GridEvent]] = {}

    def close(self, site: Site) -> None:
        self._stale |= {(site.function, name) for name in (*site.names, *site.changed)}
        if site.kind in ("entry", "yield"):
            self._closed.add((site.file, site.function))

    def see(
        self, site: Site, now: Activation, name: str, grid: Grid, how: Arrival, number: int
    ) -> GridEvent:
        """Return the grid's latest showing; or, if this is news, a new one that has no step yet.

        `number` is that of the object that holds it, if it can be changed in place.
        """
        if how is Arrival.CHANGED and number in self._of_object:
            now.holds[name] = self._of_object[number]
        event = self._news(site, now, name, grid, how)
        if event:
            event.pose = self._pose_of(grid)
            self._latest[grid] = event
            self._recent.appendleft(event)
            if event.pose:
                self._of_tile[event.pose.tile.id] = event
            self._note_turn(site, event)
            self._made_at[site.file, site.line] += 1
        event = event or self._latest[grid]
        if number:
            self._of_object[number] = event
        if how in (Arrival.BOUND, Arrival.ALIASED, Arrival.CHANGED):
            now.holds[name] = event
        if site.kind == "entry" and how is not Arrival.HELD:
            now.given[name] = event
        return event

    def restated(self, name: str, event: GridEvent, before: GridEvent | None) -> GridEvent:
        """Return a new event for a grid that has been shown, as a variable's next value."""
        change = before and recoloured(before.grid, event.grid, True)
        again = GridEvent(
            event.grid, name, change or NEW, before if change else None, pose=event.pose
        )
        self._latest[event.grid] = again
        return again

    def _news(
        self, site: Site, now: Activation, name: str, grid: Grid, how: Arrival
    ) -> GridEvent | None:
        earlier, own = self._latest.get(grid), now.holds.get(name)
        if site.kind == "entry" or how in (Arrival.HELD, Arrival.ALIASED):
            return None if earlier else self._unlinked(name, grid)
        if how is Arrival.STORED and earlier:
            return GridEvent(grid, name, SAME, earlier)
        is_at_hand = bool(earlier and earlier is self._recent[0])
        if site.kind in ("return", "yield") and (made := self._result(site, now, name, grid)):
            # A result that its last step has just made is only told again as a sum of several.
            is_told = (
                earlier
                and earlier.author
                and earlier.source
                and made.source
                and earlier.source.grid is made.source.grid
            )
            is_passed_on = site.kind == "yield" or (
                earlier and earlier.name == name == f"{site.function}()"
            )
            return None if is_at_hand and (is_told or is_passed_on) else made
        read = {
            label: event
            for label, event in now.holds.items()
            if (variable := variable_in(label)) in site.reads
            or (how is Arrival.CHANGED and label == name)
            if (site.function, variable) not in self._stale
        }
        is_moved = how is Arrival.CHANGED and own is not None and own.grid is not grid
        if (is_at_hand and not is_moved) or any(
            event and event.grid is grid for event in (own, *read.values())
        ):
            return None
        # The variable's own earlier value comes first, since another grid may match by chance.
        sources = {it: read[it] for it in read.keys() & {name}} | read
        sources |= now.given if how is Arrival.CHANGED else {}
        made = self._named(name, grid, sources, site.function)
        # A line that only picks a grid out, as a loop does, has not changed the one before.
        if made or (earlier and how is not Arrival.CHANGED):
            return made
        unlinked, is_one = self._unlinked(name, grid), how is Arrival.CHANGED
        for label, source in ({name: own} if own and is_one else read).items():
            is_other = unlinked.source or (source.pose and self._pose_of(grid))
            if not is_other and (change := recoloured(source.grid, grid, is_one)):
                return GridEvent(grid, name, change, source, label)
        return unlinked

    def _named(self, name: str, grid: Grid, sources: Named, author: str = "") -> GridEvent | None:
        for label, source in [*sources.items()][:_SOURCES]:
            if change := named_change(source.grid, grid, self._puzzle_input.creases):
                return GridEvent(grid, name, change, source, label, author)
        return None

    def _result(self, site: Site, now: Activation, name: str, grid: Grid) -> GridEvent | None:
        """Return what a function gives back, as a turn, fold or crop of what it was given."""
        results = self._results.setdefault((site.file, site.function), [])
        made = self._named(name, grid, now.given, site.function)
        if made is None and len(now.given) == 1:
            [(label, given)] = now.given.items()
            if given.grid is grid and (site.kind == "yield" or name.endswith("()")):
                # What looks unchanged may yet be a turn, of a symmetric grid.
                same = Change("turn", turns(grid, grid))
                results.append(GridEvent(grid, name, same, given, label, site.function))
                return results[-1] if len(same.fits) > 1 and grid.inks else None
            if not self._pose_of(grid):
                change = recoloured(given.grid, grid, False)
                results.append(GridEvent(grid, name, change or NEW, change and given))
        if made:
            results.append(made)
            self._note_turn(site, made)
        return made

    def _note_turn(self, site: Site, event: GridEvent) -> None:
        if event.author and event.change.kind == "turn":
            self._turns.setdefault((site.file, site.line), []).append(event)

    def _unlinked(self, name: str, grid: Grid) -> GridEvent:
        """Return a grid that no variable explains, which may still be a plain change to a recent
        one.
        """
        pose = self._pose_of(grid) or self._pose_of(grid, border=False)
        recent = [self._of_tile.get(pose.tile.id)] if pose else self._recent
        sources = {event.name: event for event in [*recent][::-1] if event}
        sources |= self._input
        is_telling = len(grid.dots) >= _TELLING or (
            grid.cells is not None and grid.cells.size > 8 and len(grid.dots) > 2
        )
        made = self._named(name, grid, sources) if is_telling else None
        return made or GridEvent(grid, name)

    def settle(self) -> tuple[Helper, ...]:
        """Name each symmetric turn by what its line did elsewhere, and count what helpers did."""
        for made in self._turns.values():
            always = set(Orientation).intersection(*(event.change.fits for event in made))
            for event in made if always else ():
                fits = tuple(turn for turn in event.change.fits if turn in always)
                event.change = Change("turn", fits)
        return tuple(
            helper
            for place, made in self._results.items()
            if any(event.source and event.source.grid is not event.grid for event in made)
            for helper in self._tally(place[1], made, place in self._closed)
        )

    def turning_lines(self) -> tuple[Helper, ...]:
        """Return what each line that turns a grid does, for turns that have no helper."""
        return tuple(
            it._replace(does=f"{it.does}, but not always")
            if 2 * len(made) < self._made_at[file, line]
            else it
            for (file, line), made in self._turns.items()
            for it in self._tally(f"line {line}", made, False)
        )

    def _tally(self, name: str, made: Sequence[GridEvent], more: bool) -> list[Helper]:
        """Return each thing that was done, and how often, with a step that shows it."""
        steps = {
            _does(it.change): number - 1
            for it in made[::-1]
            if (number := it.step_number or self._latest.get(it.grid, it).step_number)
        }
        counts = Counter(_does(event.change) for event in made)
        if "fold" in counts and len(counts) > 1:
            odd = min(
                (at for it, at in steps.items() if it != "fold"), default=steps.get("fold", 0)
            )
            return [Helper(name, "fold, but not always", len(made), more, odd, is_odd=True)]
        return [Helper(name, it, n, more, steps.get(it, 0)) for it, n in counts.most_common()]


def _does(change: Change) -> str:
    if change.kind == "turn":
        return " or ".join(change.fits[:2])
    return "something else" if change is NEW else change.kind
