"""The actions that change what a user's trace draws: its view, its flips, and its moves."""

from collections.abc import Callable, Sequence

from solvers import InputError
from solvers.debugger.trace.arranging import program_in, require_drawable
from solvers.debugger.trace.state import Arrangement, StepState
from solvers.debugger.views.functions import VIEW_FUNCTIONS
from solvers.debugger.views.layers import Composition
from solvers.debugger.views.spec import KEYS, ViewSpec, parse_view
from solvers.grids.orientation import PHRASE, Orientation
from solvers.steps.trace import Trace
from solvers.words import listed
from tui.scenes.program.tree import is_drawn


class ViewEditor:
    """Changes the arrangement of the user's trace. Each action returns a notice."""

    def __init__(
        self,
        state: Callable[[], StepState],
        trace: Callable[[], Trace],
        arrange: Callable[[Arrangement], None],
    ) -> None:
        self._state, self._trace, self._arrange = state, trace, arrange

    @property
    def text(self) -> str:
        """The view in force."""
        return self._state().composition.view

    @property
    def words(self) -> Sequence[str]:
        """What a name in a view may be completed to, the variables at this step first."""
        state = self._state()
        here = [name for frame in state.frames for name in state.variables(frame)]
        others = [*(f"{key}=" for key in KEYS), *(f"{name}(" for name in VIEW_FUNCTIONS)]
        return list(dict.fromkeys([*here, *state.shared.names, *others]))

    def set_view(self, text: str) -> str:
        view, arrangement = parse_view(text), self._state().arrangement
        if not view.terms:
            self._arrange(arrangement._replace(view=None))
            return "The view is the program's own again, or else a proposal."
        require_drawable(self._trace(), view)
        self._arrange(arrangement._replace(view=view))
        return "# copies this view as a comment."

    def toggle_layer(self, path: str) -> str:
        """Add a variable to the view, or take out each term that names it."""
        state = self._state()
        terms = parse_view(self.text).terms
        if not path:
            return "Choose a variable to show or hide."
        if is_drawn(path, state.composition):
            kept = (it for it in terms if not is_drawn(path, Composition(view=it.source)))
            self._arrange(state.arrangement._replace(view=ViewSpec(tuple(kept))))
            return f"Hid {path}."
        place = next((n for n, term in enumerate(terms) if term.key in KEYS), len(terms))
        view = ViewSpec((*terms[:place], *parse_view(path).terms, *terms[place:]))
        chosen = state.arrangement._replace(view=view)
        if len(state._replace(arrangement=chosen).composition.layers) <= len(
            state.composition.layers
        ):
            return f"{path} cannot be drawn at this step."
        self._arrange(chosen)
        return f"Showing {path}."

    def swap_pairs(self) -> str:
        arrangement = self._state().arrangement
        self._arrange(arrangement._replace(is_swapped=not arrangement.is_swapped))
        return "Pairs are now read the other way round."

    def flip(self, turn: Orientation) -> str:
        arrangement = self._state().arrangement
        turn = arrangement.turn.then(turn)
        self._arrange(arrangement._replace(turn=turn))
        return f"The picture is {PHRASE[turn].replace('kept', 'back')}."

    def shift_loop(self, direction: int) -> str:
        """Count moves in the next loop out, or in if `direction` is negative."""
        arrangement, program = self._state().arrangement, program_in(self._trace())
        if program is None:
            raise InputError("Each frame is one move: only a program has loops to choose from.")
        shift = arrangement.loop_shift + direction
        levels, lines = program.levels_for(arrangement.view, shift)
        if levels == program.levels_for(arrangement.view, arrangement.loop_shift)[0]:
            return f"There is no loop further {'out' if direction > 0 else 'in'}."
        self._arrange(arrangement._replace(loop_shift=shift, pinned=""))
        if lines:
            return f"A move is one iteration of the loop on line {listed(lines, 4, 'or')}."
        return "A move is a whole run of the loop." if shift > 0 else "Each change is a move."
