"""Everything that the screen shows, as one frozen value."""

from dataclasses import dataclass
from typing import Any

from solvers.step import Step
from tui.drawing.palette import Palette
from tui.scenes.scene import Moment
from tui.show import Show


@dataclass(frozen=True)
class View:
    show: Show
    index: int
    moment: Moment[Any]
    palette: Palette
    playing: int = 0  # 1 forward, -1 in reverse
    speed: float = 1
    notice: str = ""

    @property
    def step(self) -> Step[Any]:
        return self.show.trace.steps[self.index]
