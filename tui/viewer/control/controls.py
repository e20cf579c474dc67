"""The viewer's changing state, and the actions that its keys perform."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers import InputError
from solvers.steps.step import DETAIL, MOVE
from solvers.steps.trace import Origin, beyond
from tui.draw.palette import THEMES, Palette
from tui.scenes.scene import Moment
from tui.viewer.control.player import Clock, Player
from tui.viewer.control.search import StepSearch
from tui.viewer.control.viewport import Viewport
from tui.viewer.recordings.recording import Recording
from tui.viewer.recordings.sides import sides_of, users_side
from tui.viewer.render.view import ShownSides, View

if TYPE_CHECKING:
    from solvers.debugger.trace.state import Arrangement
    from tui.viewer.control.variable_tree import VariableTree
    from tui.viewer.control.view_editor import ViewEditor

_NEXT_SIDES: dict[ShownSides, ShownSides] = {"both": "main", "main": "other", "other": "both"}
_NO_MISTAKE = "No mistake is being replayed: m picks one."


class Prompt(NamedTuple):
    """A question for the bottom line. `answer` takes what was typed, and returns a notice."""

    question: str
    hint: str
    answer: Callable[[str], str]
    #: The text to start with.
    draft: str = ""
    #: The words that tab completes.
    words: Sequence[str] = ()


class Controls:
    """The state of the viewer on one recording.

    An action is a method, here or on one of the parts such as `player` and `viewport`. It may
    return a notice for the bottom line, or raise InputError.
    """

    def __init__(
        self,
        recording: Recording,
        palette: Palette,
        clock: Clock,
        *,
        animate: bool = True,
        speed: float = 1,
    ) -> None:
        player = Player(
            recording.trace, recording.scene.seconds, clock, animate=animate, speed=speed
        )
        player.seek(recording.opening)
        self.recording, self.player, self.palette = recording, player, palette
        self.search = StepSearch(player, recording.scene.things)
        self.viewport = Viewport(self.view)
        self.is_outline_full = False
        self.shows_source = recording.is_program
        self._scroll = 0, 0  # the step whose source is scrolled, and by how many lines
        self.is_tree_open = False
        self.sides: ShownSides = "both"
        self.notice = ""
        self.prompt: Prompt | None = None

    def for_recording(self, recording: Recording) -> "Controls":
        """Return new controls for another recording, with the same preferences."""
        old = self.player
        return Controls(recording, self.palette, old.clock, animate=old.animate, speed=old.speed)

    def view(self) -> View:
        """Return a snapshot to draw."""
        player, viewport = self.player, self.viewport
        player.tick()
        lattice = self.recording.scene.inspector.lattice(player.step)
        steps, (before, after, t) = self.recording.trace.steps, player.between()
        return View(
            recording=self.recording,
            index=player.index,
            moment=Moment(steps[after], steps[before], t),
            between=(before, after),
            palette=self.palette,
            playing=player.direction * player.playing,
            speed=player.speed,
            plays_details=player.level == DETAIL,
            breakpoints=player.stops,
            zoom=viewport.zoom,
            cursor=lattice.clamp(viewport.cursor) if lattice and viewport.cursor else None,
            inspector_page=viewport.inspector_page,
            is_outline_full=self.is_outline_full,
            tree=self.tree.view() if self.is_tree_open else None,
            shows_source=self.shows_source,
            source_scroll=self._source_scroll,
            sides=self.sides,
            notice=self.notice,
        )

    def presentation_view(self, speed: float) -> View:
        """Return a snapshot for a demo or a film, whose stops and level are not the user's own."""
        return replace(self.view(), breakpoints=(), plays_details=False, speed=speed)

    def do(self, action: Callable[[], str | None]) -> None:
        """Finish any animation, run an action, and show its notice or its error."""
        self.player.settle()
        try:
            self.notice = action() or ""
        except InputError as error:
            self.notice = str(error)

    def toggle_details(self) -> str:
        self.player.level = DETAIL if self.player.level == MOVE else MOVE
        return "Play shows details too." if self.player.level == DETAIL else "Play skips details."

    def toggle_outline(self) -> None:
        self.is_outline_full = not self.is_outline_full

    def toggle_source(self) -> None:
        self.shows_source = not self.shows_source

    @property
    def _source_scroll(self) -> int:
        index, lines = self._scroll
        return lines if index == self.player.index else 0

    def scroll_source(self, lines: int) -> None:
        """Scroll the source pane, until the step changes."""
        self.shows_source = True
        if source := sides_of(self.recording)[-1].source_at(self.player.index):
            line, last = source.origin.line, source.file_text.count("\n")
            self._scroll = (
                self.player.index,
                max(-line, min(self._source_scroll + lines, last - line)),
            )

    def next_theme(self) -> str:
        theme = THEMES[(THEMES.index(self.palette.theme) + 1) % len(THEMES)]
        self.palette = replace(self.palette, theme=theme)
        return f"Theme: {theme}."

    def toggle_braille(self) -> str:
        self.palette = replace(self.palette, braille=not self.palette.braille)
        return f"Braille is {'on' if self.palette.braille else 'off'}."

    def next_side(self) -> str:
        self.sides = _NEXT_SIDES[self.sides]
        return "" if self.recording.versus else _NO_MISTAKE

    def next_difference(self, direction: int) -> str:
        if not self.recording.versus:
            return _NO_MISTAKE
        differences = self.recording.versus.comparison.differences
        found = beyond(differences, self.player.index, direction)
        if found is None:
            return f"No {'later' if direction > 0 else 'earlier'} difference."
        self.player.seek(found)
        return f"Difference {differences.index(found) + 1} of {len(differences)}."

    def next_match(self, direction: int) -> str:
        """Go to the search's next match. With no search, go to the next difference if any."""
        if self.recording.versus and self.search.query is None:
            return self.next_difference(direction)
        return self.search.next_match(direction)

    def go_to_change(self) -> str:
        """Jump to the step that last changed the inspected cell."""
        view = self.view()
        if view.cursor is None:
            return self.viewport.move_cursor(0, 0) or "Move with h j k l; enter again jumps."
        is_changed_now = False
        for when, cell in self.recording.scene.inspector.story(view.step, view.cursor).changes:
            index = when if isinstance(when, int) else view.trace.find(view.index + 1, -1, when)
            if index is not None and index < view.index:
                self.player.seek(index)
                self.viewport.point_at(cell)
                return ""
            is_changed_now = is_changed_now or index == view.index
            # Changes given by index are a list of writes, and each press goes back to the next.
            if is_changed_now and not isinstance(when, int):
                break
        if is_changed_now:
            return "This step is the one that last changed it."
        return "Nothing has changed this cell since the input."

    def ask_step(self) -> None:
        self._ask("Go to step", f"1 to {self.recording.trace.numbers[-1]}", self.search.go_to)

    def ask_search(self) -> None:
        scene = self.recording.scene
        hint = f"words, {next(iter(scene.things))} and its number, or such as kind={scene.cover}"
        if self.recording.is_program:
            hint = "words, line=19, or such as: if len(seen) == 100"
        self._ask("Find", hint, self.search.find)

    def ask_breakpoint(self) -> None:
        hint = "a condition; enter for this step; again to clear; - clears all"
        if self.recording.is_program:
            hint = "line=19, or if x > 3; enter for this step; - clears all"
        if self.search.breakpoints:
            hint = f"set: {'; '.join(self.search.breakpoints)} · - clears all"
        self._ask("Break on", hint, self.search.toggle_breakpoint)

    @cached_property
    def tree(self) -> "VariableTree":
        from tui.viewer.control.variable_tree import VariableTree  # on demand, for a quick start

        return VariableTree(self._users_state, self._arrange)

    def _users_state(self) -> Any:
        return users_side(self.recording).step_at(self.player.index).state

    def current_line(self) -> Origin | None:
        """Return the current line of the user's program as it is now, if a program is shown."""
        side = users_side(self.recording)
        origin = side.trace.origins[side.index_at(self.player.index)]
        return origin if self.recording.is_program else None

    def toggle_tree(self) -> str:
        if not self.recording.is_program:
            return "Only a traced program has variables to open."
        self.player.pause()
        self.is_tree_open = not self.is_tree_open
        return ""

    def go_to_origin(self) -> str:
        if (
            not self.recording.is_program
            or users_side(self.recording).trace is not self.recording.trace
        ):
            return "Only a traced program has values to follow back."
        from tui.viewer.control.leads import origin_at  # on demand, for a quick start

        row = self.tree.selected_row() if self.is_tree_open else None
        lead = origin_at(self._users_state(), row)
        self.player.seek(lead.step)
        return lead.text

    def ask_pin(self) -> str:
        if not self.recording.is_program:
            return "Only a traced program has variables to pin."
        self._ask("Pin", "a variable to follow; enter alone unpins", self._pin)
        return ""

    def _pin(self, name: str) -> str:
        assert self.recording.arrangement
        name = name.strip()
        self._arrange(self.recording.arrangement._replace(pinned=name))
        return f"Pinned {name}: ← and → go to its changes." if name else "Nothing is pinned."

    @property
    def editor(self) -> "ViewEditor":
        from tui.viewer.control.view_editor import ViewEditor  # on demand, for a quick start

        if self.recording.arrangement is None:
            raise InputError("Only a trace of your own has a view to change.")
        return ViewEditor(
            self._users_state, lambda: users_side(self.recording).trace, self._arrange
        )

    def ask_view(self) -> None:
        editor, hint = self.editor, "such as grid, seen, at=(r, c); enter alone for the usual view"
        self.player.pause()
        self.prompt = Prompt("View", hint, editor.set_view, editor.text, editor.words)

    def _arrange(self, arrangement: "Arrangement") -> None:
        assert self.recording.arrange
        self.show(self.recording.arrange(arrangement))

    def show(self, recording: Recording) -> None:
        """Switch to another recording of the same program, and stay at the same index."""
        self.recording = recording
        self.player.switch_trace(recording.trace)

    def _ask(self, question: str, hint: str, answer: Callable[[str], str]) -> None:
        self.player.pause()
        self.prompt = Prompt(question, hint, answer)
