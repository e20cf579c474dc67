"""What the keys do. This is all the viewer's changing state, and it needs no terminal."""

from collections.abc import Callable
from dataclasses import replace

from solvers import InputError
from solvers.step import DETAIL, MOVE
from solvers.trace import beyond
from tui.control.looking import Looking
from tui.control.travel import Travel
from tui.drawing.palette import THEMES, Palette
from tui.player import Player
from tui.scenes.scene import Moment
from tui.show import Show
from tui.view.view import Prompt, View

_LONGEST_ANSWER = 200
_SIDES = ("both", "correct", "faulty")
_NO_MISTAKE = "No mistake is being replayed: m picks one."


class Controls:
    def __init__(self, show: Show, player: Player, palette: Palette) -> None:
        self.show, self.player, self.palette = show, player, palette
        self.travel = Travel(player)
        self.looking = Looking(self.view)
        self.outline = self.source = False
        self.sides = _SIDES[0]
        self.notice = ""
        self.prompt: Prompt | None = None
        self._answered: Callable[[str], str] = str

    def moved_to(self, show: Show) -> "Controls":
        """Fresh controls for another solve, with the same preferences."""
        old = self.player
        player = Player(
            show.trace, show.scene.seconds, old.clock, animate=old.animate, speed=old.speed
        )
        player.seek(show.opening)
        return Controls(show, player, self.palette)

    def view(self) -> View:
        """A frozen snapshot to draw."""
        player, looking = self.player, self.looking
        player.tick()
        lattice = self.show.scene.questions.lattice(player.step)
        steps, (before, after, t) = self.show.trace.steps, player.between()
        return View(
            show=self.show,
            index=player.index,
            moment=Moment(steps[after], steps[before], t),
            between=(before, after),
            palette=self.palette,
            playing=player.direction * player.playing,
            speed=player.speed,
            details=player.level == DETAIL,
            stops=player.stops,
            lens=looking.lens,
            cursor=lattice.clamp(looking.cursor) if lattice and looking.cursor else None,
            page=looking.page,
            outline=self.outline,
            source=self.source,
            sides=self.sides,
            notice=self.notice,
            prompt=self.prompt,
        )

    def do(self, action: Callable[[], str | None]) -> None:
        """Run an action, once any motion is finished, and show what it has to say."""
        self.player.settle()
        try:
            self.notice = action() or ""
        except InputError as error:
            self.notice = str(error)

    def seek_end(self, direction: int) -> None:
        self.player.seek(direction * self.show.trace.last)

    def toggle_play(self) -> None:
        if self.player.playing:
            self.player.pause()
        else:
            self.player.play(1)

    def reverse(self) -> None:
        backwards = self.player.playing and self.player.direction < 0
        self.player.play(1 if backwards else -1)

    def toggle_details(self) -> str:
        self.player.level = MOVE + DETAIL - self.player.level
        return "Play shows details too." if self.player.level == DETAIL else "Play skips details."

    def toggle_outline(self) -> None:
        self.outline = not self.outline

    def toggle_source(self) -> None:
        self.source = not self.source

    def next_theme(self) -> str:
        theme = THEMES[(THEMES.index(self.palette.theme) + 1) % len(THEMES)]
        self.palette = replace(self.palette, theme=theme)
        return f"Theme: {theme}."

    def toggle_braille(self) -> str:
        self.palette = replace(self.palette, braille=not self.palette.braille)
        return f"Braille is {'on' if self.palette.braille else 'off'}."

    def next_side(self) -> str:
        self.sides = _SIDES[(_SIDES.index(self.sides) + 1) % len(_SIDES)]
        return "" if self.show.versus else _NO_MISTAKE

    def next_difference(self, direction: int) -> str:
        if not self.show.versus:
            return _NO_MISTAKE
        differences = self.show.versus.comparison.differences
        found = beyond(differences, self.player.index, direction)
        if found is None:
            return f"No {'later' if direction > 0 else 'earlier'} difference."
        self.player.seek(found)
        return f"Difference {differences.index(found) + 1} of {len(differences)}."

    def next_match(self, direction: int) -> str:
        """With nothing sought, the next thing to see in a replay is a difference."""
        if self.show.versus and self.travel.sought is None:
            return self.next_difference(direction)
        return self.travel.next_match(direction)

    def go_to_change(self) -> str:
        """Jump to the step that last changed the inspected cell."""
        view = self.view()
        if view.cursor is None:
            return self.looking.move_cursor(0, 0) or "Move with h j k l; enter again jumps."
        steps = self.show.trace.steps
        for test, cell in self.show.scene.questions.story(view.step, view.cursor).changes:
            index = self.show.trace.find(view.index + 1, -1, test)
            if index is not None and steps[index] is not view.step:
                self.player.seek(index)
                self.looking.point_at(cell)
                return ""
            if index is not None:
                return "This step is the one that last changed it."
        return "Nothing has changed this cell since the input."

    def ask_step(self) -> None:
        self._ask(self.travel.go_to, "Go to step", f"1 to {self.show.trace.numbers[-1]}")

    def ask_search(self) -> None:
        self._ask(self.travel.search, "Find", f"words, or such as kind={self.show.scene.cover}")

    def ask_breakpoint(self) -> None:
        hint = "a condition; enter for this step; again to clear; - clears all"
        self._ask(self.travel.toggle_breakpoint, "Break on", hint)
        if self.travel.breakpoints:
            self.prompt = Prompt(
                "Break on", f"set: {'; '.join(self.travel.breakpoints)} · - clears all"
            )

    def _ask(self, answered: Callable[[str], str], question: str, hint: str) -> None:
        self.player.pause()
        self.prompt, self._answered = Prompt(question, hint), answered

    def type(self, key: str, text: str) -> None:
        """Give a key, or pasted text, to the open prompt."""
        assert self.prompt
        typed = self.prompt.typed
        if key in ("enter", "escape"):
            self.prompt = None
            self.do(lambda: self._answered(typed) if key == "enter" else None)
            return
        edits = {"backspace": typed[:-1], "ctrl+u": "", "ctrl+w": typed.rstrip().rpartition(" ")[0]}
        typed = edits.get(key, typed + "".join(filter(str.isprintable, text)))
        self.prompt = self.prompt._replace(typed=typed[:_LONGEST_ANSWER])
