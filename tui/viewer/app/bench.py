"""The orientation bench's screen: its keys and mouse."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from solvers import InputError, Orientation
from solvers.debugger.check.bench.finding import BenchResult, BenchSubject
from solvers.words import printable
from tui.draw.motion import phase
from tui.draw.palette import Palette
from tui.scenes.inspector import LETTER_F, Specimen
from tui.viewer.app.canvas import Canvas
from tui.viewer.app.prompt import PromptLine
from tui.viewer.control.controls import Prompt
from tui.viewer.control.player import Clock
from tui.viewer.render.bench import BenchState, card_areas, draw_bench
from tui.viewer.render.finding import draw_finding
from tui.viewer.render.snippets import SNIPPETS

if TYPE_CHECKING:
    from solvers.debugger.check.bench.trial import Trial

_MOVE_SECONDS = 0.45
_MOVES = {
    "right": Orientation.CW, "r": Orientation.CW, "left": Orientation.CCW, "R": Orientation.CCW,
    "f": Orientation.FLIP_LR, "v": Orientation.FLIP_TB, "up": Orientation.FLIP_TB,
    "down": Orientation.FLIP_TB, "t": Orientation.TRANSPOSE,
}  # fmt: skip
_PICKS = {str(n): orientation for n, orientation in enumerate(Orientation, 1)} | {
    "0": Orientation.IDENTITY
}


class BenchScreen(Screen[None]):
    """A screen that shows the eight orientations, or a finding about the user's code."""

    def __init__(
        self, source: Specimen | BenchResult, palette: Palette, clock: Clock, animate: bool
    ) -> None:
        super().__init__()
        self.bench = BenchState(source if isinstance(source, Specimen) else LETTER_F)
        self.palette = palette
        self.finding = source if isinstance(source, BenchResult) else None
        self.subject = self.finding.subject if self.finding else BenchSubject()
        self.history = [self.subject.expression] if self.subject.expression else []
        self.line: PromptLine | None = None
        self._trial: Trial | None = None
        self._opened_on_finding = self.finding is not None
        self._now, self._animates = clock, animate
        self.canvas = Canvas(palette)
        self._moved_at = clock() - _MOVE_SECONDS

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.redraw()

    def on_unmount(self) -> None:
        self._stop_trial()

    async def on_key(self, event: events.Key) -> None:
        event.stop()
        if self.line:
            event.prevent_default()
            await self._type(self.line, event)
        elif event.key == "e":
            self._ask_expression()
        elif self.finding and (
            event.key == "b" or (event.key == "escape" and not self._opened_on_finding)
        ):
            self._leave_finding(self.finding)
        elif event.key in ("escape", "o", "q"):
            self._leave()
        elif self.finding:
            return
        elif event.key in ("s", "tab"):
            self._next_style()
        elif event.key == "y":
            self._copy_snippet()
        elif event.key in _MOVES:
            self.apply(_MOVES[event.key])
        elif event.key in _PICKS:
            self.apply(self.bench.move_to(_PICKS[event.key]))

    def _ask_expression(self) -> None:
        hint = "g is a list of strings, a an array, as in zip(*g[::-1])"
        self.line = PromptLine(Prompt("Expression", hint, self._try), self.history)
        self.mount(self.line)

    def _leave_finding(self, finding: BenchResult) -> None:
        """Show the eight orientations, with the one that the user's code gave in hand."""
        orientation = finding.orientation or self.bench.orientation
        self.finding, self._opened_on_finding = None, False
        self.bench = self.bench.moved(self.bench.move_to(orientation))
        self.redraw()

    def _leave(self) -> None:
        if self is self.app.screen_stack[0]:
            self.app.exit()
        elif self.is_active:  # and not closed by the key before
            self.dismiss()

    def _next_style(self) -> None:
        styles = [*SNIPPETS]
        style = styles[(styles.index(self.bench.style) + 1) % len(styles)]
        self.bench = self.bench._replace(style=style, notice="")
        self.redraw()

    def _copy_snippet(self) -> None:
        code = SNIPPETS[self.bench.style][self.bench.orientation]
        self.app.copy_to_clipboard(code)
        self._set_notice(
            f"Sent {code} to the clipboard. If it does not paste, select it with shift held."
        )

    def on_paste(self, event: events.Paste) -> None:
        if self.line:
            self.line.insert(event.text)

    async def _type(self, line: PromptLine, event: events.Key) -> None:
        if event.key not in ("enter", "escape"):
            await line.press(event)
            return
        self.line = None
        text = line.close(is_accepted=event.key == "enter")
        if text and text.strip():
            self._set_notice(line.prompt.answer(text))

    def _try(self, expression: str) -> str:
        """Start testing an expression in the background, and return a notice."""
        from solvers.debugger.check.bench.trial import Trial  # on demand, for a quick start

        self._stop_trial()
        self._trial = Trial(self.subject._replace(name="", expression=expression))
        self.run_worker(self._await_finding(self._trial))
        return f"Trying {printable(expression)}"

    async def _await_finding(self, trial: "Trial") -> None:
        finding: BenchResult | None
        notice = ""
        try:
            finding = await asyncio.to_thread(trial.run)
        except (InputError, OSError) as error:
            finding, notice = self.finding, str(error)
        if trial is self._trial:
            self.finding, self._trial = finding, None
            self._set_notice(notice)

    def _stop_trial(self) -> None:
        if self._trial:
            self._trial.stop()
        self._trial = None

    def _set_notice(self, notice: str) -> None:
        self.bench = self.bench._replace(notice=notice)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if self.finding:
            return
        for orientation, card in card_areas(*self.size).items():
            if card.contains(event.screen_x, event.screen_y):
                self.apply(self.bench.move_to(orientation))

    def apply(self, move: Orientation) -> None:
        if move is not Orientation.IDENTITY:
            self.bench, self._moved_at = self.bench.moved(move), self._now()
            self.redraw()

    def redraw(self) -> None:
        if self.finding:
            self.canvas.repaint(
                partial(draw_finding, self.finding, self.bench.notice, self.palette)
            )
            return
        t = phase(self._now() - self._moved_at, 0, _MOVE_SECONDS) if self._animates else 1
        self.canvas.repaint(partial(draw_bench, self.bench._replace(t=t), self.palette))
        self.canvas.schedule(0 if t < 1 else None, self.redraw)
