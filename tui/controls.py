"""What the keys do. This is all the viewer's changing state, and it needs no terminal."""

from tui.drawing.palette import Palette
from tui.player import Player
from tui.show import Show
from tui.view.view import View


class Controls:
    def __init__(self, show: Show, player: Player, palette: Palette) -> None:
        self.show, self.player, self.palette = show, player, palette

    def view(self) -> View:
        """A frozen snapshot to draw."""
        player = self.player
        player.tick()
        return View(
            show=self.show,
            index=player.index,
            moment=player.moment(),
            palette=self.palette,
            playing=player.direction * player.playing,
            speed=player.speed,
        )

    def advance(self, direction: int, level: int) -> None:
        self.player.advance(direction, level)

    def first(self) -> None:
        self.player.seek(0)

    def last(self) -> None:
        self.player.seek(self.show.trace.last)

    def toggle_play(self) -> None:
        if self.player.playing:
            self.player.pause()
        else:
            self.player.play(1)

    def change_speed(self, direction: int) -> None:
        self.player.change_speed(direction)
