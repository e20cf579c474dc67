"""The `View`: everything that the screen shows, as one frozen value."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from solvers.grids.arrays import Cell
from solvers.steps.step import Step
from solvers.steps.trace import Trace
from tui.draw.camera import Camera
from tui.draw.palette import Palette
from tui.scenes.scene import AnyScene, Moment
from tui.viewer.recordings.recording import Recording
from tui.viewer.render.zoom import Zoom

if TYPE_CHECKING:
    from tui.scenes.program.tree import VariableRow


#: Which sides of a comparison are drawn.
ShownSides = Literal["both", "main", "other"]


class TreeView(NamedTuple):
    """The rows of the tree of variables, and the index of the selected one."""

    rows: Sequence["VariableRow"]
    selected: int

    def top(self, height: int) -> int:
        """Return the first row to draw, so that the selected row is near the middle."""
        return max(0, min(self.selected - height // 2, len(self.rows) - height))


@dataclass(frozen=True)
class View:
    """A snapshot of the viewer's state, from which the whole screen is drawn."""

    recording: Recording
    #: The index of the current step.
    index: int
    #: How far the picture's animation has got.
    moment: Moment[Any]
    palette: Palette
    #: The indices of the moment's two steps.
    between: tuple[int, int] = (0, 0)
    #: 1 while playing forward, -1 in reverse, and 0 while paused.
    playing: int = 0
    speed: float = 1
    plays_details: bool = False
    #: The sorted indices of the steps that have a breakpoint.
    breakpoints: Sequence[int] = ()
    zoom: Zoom = field(default_factory=Zoom)
    #: The cell that the inspector is open on.
    cursor: Cell | None = None
    inspector_page: int = 0
    #: Whether the outline takes the place of the scene's panels.
    is_outline_full: bool = False
    #: The tree of variables, if it is open.
    tree: TreeView | None = None
    shows_source: bool = False
    source_scroll: int = 0  # in lines
    sides: ShownSides = "both"
    #: The step to draw in place of the recording's own, for the other side of a comparison.
    step_override: Step[Any] | None = None
    #: The camera to use in place of the scene's, so that two sides can share one.
    camera_override: Camera | None = None
    #: The scene to use in place of the recording's, since an image needs finer cameras.
    scene_override: AnyScene | None = None
    #: The demo's caption. While there is one, the sidebar is hidden.
    caption: str = ""
    #: Whether the demo waits for a key at each caption.
    is_lesson: bool = False
    #: A message for the bottom line.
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
