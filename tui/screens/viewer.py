"""The viewer: keys in, one drawn view out, and a timer only while something moves."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from tui.controls import Controls
from tui.keys import KEYS, Key
from tui.view.screen import draw_screen
from tui.widgets.canvas import Canvas

_FRAME = 1 / 60


class Viewer(Screen[None]):
    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self.controls = controls
        self.canvas = Canvas(controls.palette)
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if key := KEYS.get(event.key) or KEYS.get(event.character or ""):
            event.stop()
            event.prevent_default()
            self.perform(key)

    def perform(self, key: Key) -> None:
        action = getattr(self, f"action_{key.action}", None) or getattr(self.controls, key.action)
        action(*key.args)
        self.redraw()

    def redraw(self) -> None:
        view = self.controls.view()
        self.canvas.show(partial(draw_screen, view), view.palette)
        if self._timer:
            self._timer.stop()
        wait = self.controls.player.wait()
        self._timer = None if wait is None else self.set_timer(max(wait, _FRAME), self.redraw)

    def action_help(self) -> None:
        from tui.screens.help import Help  # on demand, for a quick start

        self.controls.player.pause()
        self.app.push_screen(Help())

    def action_quit(self) -> None:
        self.app.exit()
