"""The picture of a program at any step: the view in force there, and what it draws."""

import re
from functools import lru_cache

from solvers.debugger.history.history import History, latest
from solvers.debugger.history.writes import write_at
from solvers.debugger.proposals.evidence import Evidence
from solvers.debugger.proposals.propose import ViewProposal, propose
from solvers.debugger.trace.cells import cell_written
from solvers.debugger.trace.comments import Comments
from solvers.debugger.trace.state import GridEvent, StepState
from solvers.debugger.views.composer import compose, text_of
from solvers.debugger.views.evaluator import NO_MEMBERS, Evaluator, Members, NamedValue
from solvers.debugger.views.layers import BoardLayer, Composition, Slot
from solvers.debugger.views.shapes import Places, Position
from solvers.debugger.views.spec import KEYS, Term, ViewSpec
from solvers.debugger.views.turning import turned_picture
from solvers.grids.arrays import Cell
from solvers.grids.grid import Grid

_PATH = re.compile(r"[\w.]+")


class ProgramPictures:
    """Composes a program's pictures.

    The user's view comes first, then a step's own exhibit, then a comment's, then a proposal.
    """

    def __init__(self, history: History) -> None:
        self._history = history
        self.evaluator = Evaluator(history, history.log.puzzle_input.tile_set)
        self.comments = Comments(history, self.evaluator)
        self.evidence = Evidence(history, self.evaluator)
        self._proposed = lru_cache(256)(lambda anchor: propose(self.evidence, anchor))
        self._composed = lru_cache(64)(self._compose)

    def proposal_at(self, entry: int) -> ViewProposal:
        anchor = latest(self.evidence.anchors, entry)
        return self._proposed(anchor) if anchor >= 0 else ViewProposal()

    def compose(self, state: StepState) -> Composition:
        view, pinned, is_swapped, turn, _ = state.arrangement
        if pinned and view is None and pinned not in _PATH.findall(self.at(state.entry).view):
            is_drawable = type(self.evaluator.outcome(pinned, state.entry).shape) in (Grid, Places)
            view = ViewSpec((Term(pinned),)) if is_drawable else None
        own = state.exhibit if view is None and state.exhibit and state.exhibit.view else None
        picture = self._composed(
            state.entry, own.view if own else view, is_swapped, state.grid_event, state.is_grid_step
        )
        picture = picture._replace(marks=own.marks, written=None) if own else picture
        return turned_picture(picture, turn)

    def at(self, entry: int) -> Composition:
        """Return the picture at an entry, as it is when the user has chosen nothing."""
        return self._composed(entry, None, False, None, False)

    def values_at(
        self, entry: int, view: ViewSpec | None, members: Members = NO_MEMBERS
    ) -> list[NamedValue]:
        """Return the values of the user's view, or else of the one in force."""
        if view is None:
            view = self.comments.view_at(entry, latest(self.evidence.anchors, entry))
        if view is not None:
            return [self._readable(it, entry) for it in self.evaluator.values(view, entry, members)]
        return self._proposed_values(entry)

    def _proposed_values(self, entry: int) -> list[NamedValue]:
        """Return those values of the proposal that hold at this entry, or none without its base."""
        simplified = self.evidence.scope.simplified
        terms = self.proposal_at(entry).view.terms
        view = ViewSpec(tuple(it._replace(source=simplified(it.source, entry)) for it in terms))
        values = self.evaluator.values(view, entry)
        sound = list(filter(_is_sound, values))
        without_heading = [it for it in sound if it.term.key != "heading"]
        has_marker = any(type(it.outcome.shape) is Position for it in without_heading)
        if sound[:1] != values[:1]:
            return []
        return sound if has_marker else without_heading

    def _readable(self, value: NamedValue, entry: int) -> NamedValue:
        """Return a value, or if it is the bare name of a flat map or the like, its reading."""
        term, recorded, shape = value.term, value.outcome.recorded, value.outcome.shape
        if term.key in KEYS or recorded is None:
            return value
        for variable, reading in ((it.variable, it) for it in self.evidence.readings):
            is_misread = shape is None or (reading.kind == "places" and type(shape) is Grid)
            if is_misread and term.source in (variable.path, variable.source):
                own = self.evaluator.outcome(variable.source, entry).recorded
                if own is None or own.identity != recorded.identity:
                    continue
                source = (reading.template_of(recorded.at(entry)) or "{0}").format(term.source)
                key = term.key or value.name.rpartition(".")[2]
                read = self.evaluator.named_value(Term(source, key), entry)
                if source != term.source and read.outcome.shape:
                    return read
        return value

    def _compose(
        self,
        entry: int,
        view: ViewSpec | None,
        is_swapped: bool,
        event: GridEvent | None,
        is_grid_step: bool,
    ) -> Composition:
        # A function's result, or one of a container's many grids, has no variable of its own.
        members = {event.name: event.grid} if event and not _PATH.fullmatch(event.name) else {}
        values = self.values_at(entry, view, members)
        is_proposed = view is None and not (entry >= 0 and self.comments.is_running[entry])
        is_alone = False
        if event and is_proposed and self._takes_over(event, is_grid_step, values, entry):
            values, is_alone = self._values_of(event, entry, members, is_grid_step), True
        picture = compose(values, self.evidence.conventions, is_swapped)
        return picture._replace(
            view=text_of((it.term for it in values), picture, is_swapped),
            written=self._written(entry, values, picture),
            problems=() if is_proposed else picture.problems,
            is_alone=is_alone and is_grid_step and not is_swapped,
        )

    def _takes_over(
        self, event: GridEvent, is_grid_step: bool, values: list[NamedValue], entry: int
    ) -> bool:
        """Return whether to draw a step's own grid, as when it has just been turned or folded."""
        if not is_grid_step:
            return not values and not self.evidence.readings
        is_turned = event.change.kind in ("turn", "fold")
        if not values or (is_turned and self.proposal_at(entry).mirror is None):
            return True
        is_in_loop = self.evidence.loops.around(self._history.log.site.item(entry))
        is_in_view = any(event.name in _PATH.findall(it.term.source) for it in values)
        return event.name.isidentifier() and not (is_in_loop or is_in_view)

    def _values_of(
        self, event: GridEvent, entry: int, members: Members, is_grid_step: bool
    ) -> list[NamedValue]:
        value = self.evaluator.named_value(Term(event.name), entry, members)
        if type(value.outcome.shape) not in (Grid, Places):
            value = self._readable(value, entry)
        shape = value.outcome.shape
        is_narrow = type(shape) is Places and shape.values is None and event.grid.cells is not None
        if is_narrow or (is_grid_step and type(shape) not in (Grid, Places)):
            value = self.evaluator.named_value(Term(event.name), entry, {event.name: event.grid})
        axes = self.evidence.conventions.axes
        if type(value.outcome.shape) is Places and axes != "rc":
            return [value, self.evaluator.named_value(Term(repr(axes), "axes"), entry)]
        return [value] if value.outcome.shape else []

    def _written(self, entry: int, values: list[NamedValue], picture: Composition) -> Cell | None:
        """Return the cell of the picture, or the slot of its board, that an entry writes."""
        if entry < 0 or self._history.log.site_of(entry).kind != "write":
            return None
        if any(type(layer) is BoardLayer for layer in picture.layers):
            return next((slot[:2] for slot in self.seated_by(entry)[1][::-1]), None)
        write = write_at(self._history, entry)
        for value in values:
            recorded, kind = value.outcome.recorded, type(value.outcome.shape)
            held = recorded.at(entry) if recorded and kind in (Grid, Places) else None
            if cell := held and cell_written(held, kind is Grid, picture.coordinates, write):
                return cell
        return None

    def seated_by(self, entry: int) -> tuple[BoardLayer | None, list[Slot]]:
        """Return the proposed board, and those of its slots that this entry has filled."""
        view = self.proposal_at(entry).view
        before, after = (self._board(view, at) for at in (entry - 1, entry))
        old = {(slot.tile, slot.pose) for slot in before.slots} if before else set()
        return after, [it for it in after.slots if (it.tile, it.pose) not in old] if after else []

    def _board(self, view: ViewSpec, entry: int) -> BoardLayer | None:
        layers = compose(self.evaluator.values(view, entry), self.evidence.conventions).layers
        return next((layer for layer in layers if type(layer) is BoardLayer), None)


def _is_sound(value: NamedValue) -> bool:
    """Return whether a proposed value may be drawn. A line is only tried while its call runs."""
    is_old_line = value.has_ended and value.term.key.startswith(("mirror", "fold"))
    is_drawn = bool(value.outcome.shape) or value.term.key in KEYS
    return is_drawn and not (value.outcome.problem or is_old_line)
