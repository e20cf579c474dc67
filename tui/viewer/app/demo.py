"""The demo's screen."""

from collections.abc import Callable
from functools import partial

from tui.viewer.app.keys import KEYMAP
from tui.viewer.app.viewer import Hotkey, Viewer
from tui.viewer.demo.tour import Tour
from tui.viewer.render.bars import LESSON_HINTS, TOUR_HINTS
from tui.viewer.render.card import draw_card
from tui.viewer.render.screen import draw_screen

# `]` and `[` are also PageDown and PageUp, which a presenter's remote sends.
_TURNS = {"space": 1, "→": 1, "enter": 1, "]": 1, "←": -1, "[": -1}
_HANDED_OVER = "Your turn: the viewer's keys work, and space goes back to the tour."


class Demo(Viewer):
    """A viewer that a tour drives, until the presenter presses a key to take over."""

    def __init__(self, tour: Tour) -> None:
        super().__init__(tour.controls, KEYMAP)
        self.tour, self.touring = tour, True

    def perform(self, key: Hotkey) -> None:
        if self.touring and self.tour.is_lesson and key.label in _TURNS:
            self.tour.turn(_TURNS[key.label])
            self.redraw()
            return
        if key.label == "space":
            self.tour.toggle_pause()
            self.touring = True
            self.redraw()
            return
        if self.touring:  # any other key is the presenter's
            self.touring = False
            self.set_controls(self.tour.hand_over())
        super().perform(key)

    def do(self, action: Callable[[], str | None]) -> None:
        if not self.touring:  # a stray click must not stop the tour
            super().do(action)

    def redraw(self) -> None:
        if not self.touring:
            self.controls.notice = self.controls.notice or _HANDED_OVER
            super().redraw()
            return
        tour = self.tour
        tour.tick()
        if tour.finished:
            self.app.exit()
        elif tour.slide.title:
            hints = LESSON_HINTS if tour.is_lesson else TOUR_HINTS
            card = partial(
                draw_card, tour.slide.title, tour.slide.caption, tour.palette, hints=hints
            )
            self.canvas.repaint(card, tour.palette)
        else:
            self.canvas.repaint(partial(draw_screen, tour.view()), tour.palette)
        self.canvas.schedule(None if tour.finished else tour.wait(), self.redraw)
