"""Everything that the screen shows, as one frozen value."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers.grids.arrays import Cell
from solvers.steps.step import Step
from solvers.steps.trace import Trace, beyond
from tui.draw.camera import Camera
from tui.draw.palette import Palette
from tui.scenes.scene import AnyScene, Moment
from tui.viewer.recordings.recording import Recording
from tui.viewer.render.zoom import Zoom

if TYPE_CHECKING:
    from tui.scenes.program.tree import VariableRow


class TreeView(NamedTuple):
    """The tree of variables, and the place of its chosen row."""

    rows: Sequence["VariableRow"]
    at: int

    def top(self, height: int) -> int:
        return max(0, min(self.at - height // 2, len(self.rows) - height))


@dataclass(frozen=True)
class View:
    recording: Recording
    index: int
    moment: Moment[Any]
    palette: Palette
    between: tuple[int, int] = (0, 0)  # the indices of the moment's two steps
    playing: int = 0  # 1 forward, -1 in reverse
    speed: float = 1
    details: bool = False
    stops: Sequence[int] = ()  # the steps with a breakpoint, in order
    zoom: Zoom = field(default_factory=Zoom)
    cursor: Cell | None = None
    page: int = 0  # of the inspector
    outline: bool = False  # whether it has the whole side
    tree: TreeView | None = None
    source: bool = False
    sides: str = "both"  # of a comparison; or "main", or "other"
    step_override: Step[Any] | None = None  # a faulty step to draw instead
    camera_override: Camera | None = None  # another picture's, to use instead
    scene_override: AnyScene | None = None  # the scene with other cameras, to use instead
    caption: str = ""  # a presenter's, for which the side panels make way
    notice: str = ""

    @property
    def trace(self) -> Trace:
        return self.recording.trace

    @property
    def step(self) -> Step[Any]:
        return self.step_override or self.trace.steps[self.index]

    @property
    def scene(self) -> AnyScene:
        return self.scene_override or self.recording.scene

    def stops_at(self, index: int) -> bool:
        return beyond(self.stops, index - 1, 1) == index
