"""The demo: a viewer that a tour drives, until the presenter takes over."""

from collections.abc import Callable
from functools import partial

from tui.viewer.app.keys import Key
from tui.viewer.app.viewer import Viewer
from tui.viewer.demo.tour import Tour
from tui.viewer.render.card import draw_card
from tui.viewer.render.screen import draw_screen

_YOURS = "Your turn: the viewer's keys work, and space goes back to the tour."


class Demo(Viewer):
    def __init__(self, tour: Tour) -> None:
        super().__init__(tour.controls)
        self.tour, self.touring = tour, True

    def perform(self, key: Key) -> None:
        if key.shown == "space":
            self.tour.toggle_pause()
            self.touring = True
            self.redraw()
            return
        if self.touring:  # any other key is the presenter's
            self.touring = False
            self.take(self.tour.hand_over())
        super().perform(key)

    def do(self, action: Callable[[], str | None]) -> None:
        if not self.touring:  # a stray click must not stop the tour
            super().do(action)

    def redraw(self) -> None:
        if not self.touring:
            self.controls.notice = self.controls.notice or _YOURS
            super().redraw()
            return
        tour = self.tour
        tour.tick()
        if tour.finished:
            self.app.exit()
        elif tour.beat.title:
            card = partial(draw_card, tour.beat.title, tour.beat.caption, tour.palette)
            self.canvas.repaint(card, tour.palette)
        else:
            self.canvas.repaint(partial(draw_screen, tour.view()), tour.palette)
        self.canvas.again(None if tour.finished else tour.wait(), self.redraw)
