"""The orientation bench's keys and mouse."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from solvers import Orientation
from tui.app.canvas import Canvas
from tui.control.player import Clock
from tui.drawing.motion import phase
from tui.drawing.palette import Palette
from tui.render.bench import Bench, cards_of, draw_bench
from tui.render.spellings import SPELLINGS
from tui.scenes.inspector import Specimen

_SECONDS = 0.45
_MOVES = {
    "right": Orientation.CW, "r": Orientation.CW, "left": Orientation.CCW, "R": Orientation.CCW,
    "f": Orientation.FLIP_LR, "v": Orientation.FLIP_TB, "up": Orientation.FLIP_TB,
    "down": Orientation.FLIP_TB, "t": Orientation.TRANSPOSE,
}  # fmt: skip
_PICKS = {str(n): turn for n, turn in enumerate(Orientation, 1)} | {"0": Orientation.IDENTITY}


class BenchScreen(Screen[None]):
    def __init__(self, specimen: Specimen, palette: Palette, clock: Clock, animate: bool) -> None:
        super().__init__()
        self.bench, self.palette = Bench(specimen), palette
        self._now, self._animates = clock, animate
        self.canvas = Canvas(palette)
        self._moved_at = clock() - _SECONDS

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key in ("escape", "o", "q") and len(self.app.screen_stack) == 1:
            self.app.exit()
        elif event.key in ("escape", "o", "q"):
            self.dismiss()
        elif event.key in ("s", "tab"):
            kinds = [*SPELLINGS]
            kind = kinds[(kinds.index(self.bench.spelling) + 1) % len(kinds)]
            self.bench = self.bench._replace(spelling=kind, notice="")
            self.redraw()
        elif event.key == "y":
            self.app.copy_to_clipboard(code := SPELLINGS[self.bench.spelling][self.bench.turn])
            notice = (
                f"Sent {code} to the clipboard. If it does not paste, select it with shift held."
            )
            self.bench = self.bench._replace(notice=notice)
            self.redraw()
        elif event.key in _MOVES:
            self.apply(_MOVES[event.key])
        elif event.key in _PICKS:
            self.apply(self.bench.turn.inverse.then(_PICKS[event.key]))

    def on_click(self, event: events.Click) -> None:
        for turn, card in cards_of(*self.size).items():
            if card.holds(event.screen_x, event.screen_y):
                self.apply(self.bench.turn.inverse.then(turn))

    def apply(self, move: Orientation) -> None:
        if move is not Orientation.IDENTITY:
            self.bench, self._moved_at = self.bench.moved(move), self._now()
            self.redraw()

    def redraw(self) -> None:
        t = phase(self._now() - self._moved_at, 0, _SECONDS) if self._animates else 1
        self.canvas.repaint(partial(draw_bench, self.bench._replace(t=t), self.palette))
        self.canvas.again(0 if t < 1 else None, self.redraw)
