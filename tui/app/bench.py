"""The orientation bench's keys and mouse."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from solvers import Orientation
from tui.app.canvas import Canvas
from tui.control.player import Player
from tui.drawing.motion import phase
from tui.drawing.palette import Palette
from tui.render.bench import Bench, cards_of, draw_bench
from tui.scenes.inspector import Specimen

_SECONDS = 0.45
_MOVES = {
    "right": Orientation.CW, "r": Orientation.CW, "left": Orientation.CCW, "R": Orientation.CCW,
    "f": Orientation.FLIP_LR, "v": Orientation.FLIP_TB, "up": Orientation.FLIP_TB,
    "down": Orientation.FLIP_TB, "t": Orientation.TRANSPOSE,
}  # fmt: skip
_PICKS = {str(n): turn for n, turn in enumerate(Orientation, 1)} | {"0": Orientation.IDENTITY}


class BenchScreen(Screen[None]):
    def __init__(self, specimen: Specimen, palette: Palette, player: Player) -> None:
        super().__init__()
        self.bench, self.palette, self.player = Bench(specimen), palette, player
        self.canvas = Canvas(palette)
        self._moved_at = player.clock() - _SECONDS

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key in ("escape", "o", "q"):
            self.dismiss()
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
            self.bench, self._moved_at = self.bench.moved(move), self.player.clock()
            self.redraw()

    def redraw(self) -> None:
        t = phase(self.player.clock() - self._moved_at, 0, _SECONDS) if self.player.animate else 1
        self.canvas.repaint(partial(draw_bench, self.bench._replace(t=t), self.palette))
        self.canvas.again(0 if t < 1 else None, self.redraw)
