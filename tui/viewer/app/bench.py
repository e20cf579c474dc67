"""The orientation bench's keys and mouse."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from solvers import InputError, Orientation
from solvers.debugger.check.bench.finding import Finding, Subject
from solvers.words import printable
from tui.draw.motion import phase
from tui.draw.palette import Palette
from tui.scenes.inspector import LETTER_F, Specimen
from tui.viewer.app.canvas import Canvas
from tui.viewer.app.prompt import PromptLine
from tui.viewer.control.controls import Prompt
from tui.viewer.control.player import Clock
from tui.viewer.render.bench import BenchState, cards_of, draw_bench
from tui.viewer.render.finding import draw_finding
from tui.viewer.render.snippets import SNIPPETS

if TYPE_CHECKING:
    from solvers.debugger.check.bench.trial import Trial

_SECONDS = 0.45
_MOVES = {
    "right": Orientation.CW, "r": Orientation.CW, "left": Orientation.CCW, "R": Orientation.CCW,
    "f": Orientation.FLIP_LR, "v": Orientation.FLIP_TB, "up": Orientation.FLIP_TB,
    "down": Orientation.FLIP_TB, "t": Orientation.TRANSPOSE,
}  # fmt: skip
_PICKS = {str(n): turn for n, turn in enumerate(Orientation, 1)} | {"0": Orientation.IDENTITY}


class BenchScreen(Screen[None]):
    """It shows the eight orientations, or else a finding about the user's code."""

    def __init__(
        self, source: Specimen | Finding, palette: Palette, clock: Clock, animate: bool
    ) -> None:
        super().__init__()
        self.bench = BenchState(source if isinstance(source, Specimen) else LETTER_F)
        self.palette = palette
        self.finding = source if isinstance(source, Finding) else None
        self.subject = self.finding.subject if self.finding else Subject()
        self.history = [self.subject.expression] if self.subject.expression else []
        self.line: PromptLine | None = None
        self._trial: Trial | None = None
        self._opened_on_code = self.finding is not None
        self._now, self._animates = clock, animate
        self.canvas = Canvas(palette)
        self._moved_at = clock() - _SECONDS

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
            hint = "g is a list of strings, a an array, as in zip(*g[::-1])"
            self.line = PromptLine(Prompt("Expression", hint, self._try), self.history)
            self.mount(self.line)
        elif self.finding and (
            event.key == "b" or (event.key == "escape" and not self._opened_on_code)
        ):
            turn = self.finding.orientation or self.bench.turn
            self.finding, self._opened_on_code = None, False
            self.bench = self.bench.moved(self.bench.turn.inverse.then(turn))
            self.redraw()
        elif event.key in ("escape", "o", "q") and len(self.app.screen_stack) == 1:
            self.app.exit()
        elif event.key in ("escape", "o", "q"):
            self.dismiss()
        elif self.finding:
            return
        elif event.key in ("s", "tab"):
            kinds = [*SNIPPETS]
            kind = kinds[(kinds.index(self.bench.spelling) + 1) % len(kinds)]
            self.bench = self.bench._replace(spelling=kind, notice="")
            self.redraw()
        elif event.key == "y":
            self.app.copy_to_clipboard(code := SNIPPETS[self.bench.spelling][self.bench.turn])
            notice = (
                f"Sent {code} to the clipboard. If it does not paste, select it with shift held."
            )
            self.bench = self.bench._replace(notice=notice)
            self.redraw()
        elif event.key in _MOVES:
            self.apply(_MOVES[event.key])
        elif event.key in _PICKS:
            self.apply(self.bench.turn.inverse.then(_PICKS[event.key]))

    def on_paste(self, event: events.Paste) -> None:
        if self.line:
            self.line.insert(event.text)

    async def _type(self, line: PromptLine, event: events.Key) -> None:
        if event.key not in ("enter", "escape"):
            await line.press(event)
            return
        self.line = None
        line.remove()
        if event.key == "enter" and line.input.value.strip():
            self._tell(line.prompt.answer(line.input.value))

    def _try(self, expression: str) -> str:
        from solvers.debugger.check.bench.trial import Trial  # on demand, for a quick start

        self._stop_trial()
        if expression not in self.history[-1:]:
            self.history.append(expression)
        self._trial = Trial(self.subject._replace(name="", expression=expression))
        self.run_worker(self._await_finding(self._trial))
        return f"Trying {printable(expression)}"

    async def _await_finding(self, trial: "Trial") -> None:
        finding: Finding | None
        notice = ""
        try:
            finding = await asyncio.to_thread(trial.run)
        except (InputError, OSError) as error:
            finding, notice = self.finding, str(error)
        if trial is self._trial:
            self.finding, self._trial = finding, None
            self._tell(notice)

    def _stop_trial(self) -> None:
        if self._trial:
            self._trial.stop()
        self._trial = None

    def _tell(self, notice: str) -> None:
        self.bench = self.bench._replace(notice=notice)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if self.finding:
            return
        for turn, card in cards_of(*self.size).items():
            if card.holds(event.screen_x, event.screen_y):
                self.apply(self.bench.turn.inverse.then(turn))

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
        t = phase(self._now() - self._moved_at, 0, _SECONDS) if self._animates else 1
        self.canvas.repaint(partial(draw_bench, self.bench._replace(t=t), self.palette))
        self.canvas.again(0 if t < 1 else None, self.redraw)
