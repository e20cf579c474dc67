"""The `Scene`: the pure functions and tables that say how one kind of trace is shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from solvers.steps.step import State, Step
from tui.draw.camera import Camera, Size, blend
from tui.draw.cells import Cells, Span
from tui.draw.layers import Layer, Picture
from tui.draw.legend import Legend, rows_of
from tui.draw.motion import phase
from tui.draw.palette import Palette
from tui.draw.roles import TEXTURE, Role
from tui.draw.sight import Sight
from tui.scenes.inspector import Inspector


@dataclass(frozen=True)
class Moment(Generic[State]):
    """A point in the animation from `before` to `step`, as `t` goes from 0 to 1.

    At 1, the picture must depend only on `step`.
    """

    step: Step[State]
    before: Step[State]
    t: float = 1.0


def still(step: Step[State]) -> Moment[State]:
    """Return the moment at which a step's animation is over."""
    return Moment(step, step)


class Panel(NamedTuple):
    """A titled part of the sidebar."""

    title: str
    #: The height that it gets if there is room.
    rows: int
    draw: Callable[[Cells, Palette], None]
    #: The height below which it is left out. By default it needs all its rows.
    least: int | None = None
    #: For each row, the index of the step that a click on it goes to.
    steps: Sequence[int] = ()


def text_panel(title: str, lines: Sequence[Sequence[Span]], focus: int | None = None) -> Panel:
    """Return a panel of lines. With a `focus`, it may shrink and scroll to show that line."""

    def draw(cells: Cells, _: Palette) -> None:
        first = max(0, min((focus or 0) - cells.height // 2, len(lines) - cells.height))
        for y, spans in enumerate(lines[first : first + cells.height]):
            cells.spans(0, y, spans)

    return Panel(title, len(lines), draw, None if focus is None else min(3, len(lines)))


def key_panel(meanings: Mapping[Role, str]) -> Panel:
    """Return a panel that says what the picture's inks mean."""

    def draw(cells: Cells, palette: Palette) -> None:
        for y, (role, meaning) in enumerate(meanings.items()):
            swatch = chr(TEXTURE[role]) if palette.depth == "none" or role is Role.FAULT else "■"
            cells.spans(0, y, [(swatch * 2, role), (f" {meaning}", Role.DIM)])

    return Panel("Key", len(meanings), draw)


class FaultMarks(NamedTuple):
    """Marks to lay over a faulty picture, and what they mean."""

    layers: Sequence[Layer]
    meaning: str


@dataclass(frozen=True, eq=False)
class Scene(Generic[State]):
    """How to show the steps of one puzzle, or of a traced program."""

    #: Where the camera rests on a step.
    camera_on: Callable[[Step[State], Size], Camera]
    #: The picture's layers from the bottom up. Those that are off screen may be left out.
    layers: Callable[[Moment[State], Sight], Iterable[Layer]]
    #: The panels, most important first, for a sidebar of this many columns and rows.
    panels: Callable[[Moment[State], int, int], list[Panel]]
    inspector: Inspector[State]
    #: For each kind of move, its line in the outline, to be formatted with its fields.
    briefs: Mapping[str, str]
    #: How long each kind of step takes to show at its slowest.
    seconds: Mapping[str, float]
    #: The kind of step that best shows what the puzzle is about.
    cover: str
    #: The puzzle in two sentences, for an exported page.
    description: str = ""
    #: What each ink means, for the help and a page's key, unless the `legend` says.
    ink_meanings: Mapping[Role, str] = field(default_factory=dict)
    #: The same, for kinds of step whose inks mean something else.
    ink_meanings_by_kind: Mapping[str, Mapping[Role, str]] = field(default_factory=dict)
    #: Returns what each of a step's marks means, for those that are no ink.
    signs: Callable[[Step[State]], Mapping[str, str]] = lambda _: {}
    #: For each numbered thing, such as a "tile", the kind of step to go to. Its field has its name.
    things: Mapping[str, str] = field(default_factory=dict)
    #: The kind of step that gives the answer to part 1, if that comes before the last step.
    part1_kind: str | None = None
    #: For kinds of step in which the camera glides, the values of `t` between which it does.
    travel: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    #: The camera during an animation, for a scene that needs more than `travel`.
    camera_during: Callable[[Moment[State], Size], Camera] | None = None
    #: Marks for a faulty step's picture, given the correct step. If it returns None, each cell
    #: that differs is marked.
    mark_faults: Callable[[Step[State], Step[State], Sight], FaultMarks | None] = lambda *_: None
    #: Given a faulty solve's nearest step and a correct step that it skips, why it skips that.
    #: If a reason is given, their pictures are not compared.
    skipped: Callable[[Step[State], Step[State]], str] = lambda *_: ""
    #: Words for the top left of the picture.
    caption: Callable[[Step[State]], str] = lambda _: ""
    #: What the inks mean, in place of a caption. The camera keeps its rows clear.
    legend: Callable[[Step[State]], Legend] = lambda _: ()
    #: The scale at which its cells show numbers too long for one character, if it has any.
    numbers_at: Callable[[Step[State]], int | None] = lambda _: None
    #: Whether to draw tiny cells in braille. Sparse dots suit it, but dense ones blur to grey.
    dotted: bool = False
    #: Kinds whose picture needs the screen's whole width, with the panels below it.
    wide: frozenset[str] = frozenset()

    def picture(self, moment: Moment[State], sight: Sight) -> Picture:
        layers = tuple(self.layers(moment, sight))
        return Picture(layers, self.caption(moment.step), self.legend(moment.step))

    def fine_camera_on(self, step: Step[State], size: Size, density: int, margin: int) -> Camera:
        """Return the camera for a screen with `density` pixels in place of each of a terminal's.

        `margin` is the columns and rows that are left free around the picture.
        """
        width, height = (density * (length - margin) for length in size)
        camera = self.camera_on(step, (width, height))
        return camera._replace(scale=camera.scale / density)

    def room(self, step: Step[State], size: Size) -> Size:
        """Return the size that is left for the picture, below the legend."""
        return size[0], max(size[1] - 2 * rows_of(self.legend(step), size[0]), 1)

    def camera(self, moment: Moment[State], size: Size) -> Camera:
        room = self.room(moment.step, size)
        return self._camera(moment, room).lowered(size[1] - room[1])

    def _camera(self, moment: Moment[State], size: Size) -> Camera:
        if self.camera_during and moment.t < 1:
            return self.camera_during(moment, size)
        end = self.camera_on(moment.step, size)
        if moment.t >= 1 or moment.step.kind not in self.travel:
            return end
        share = phase(moment.t, *self.travel[moment.step.kind])
        return blend(self.camera_on(moment.before, size), end, share)


AnyScene = Scene[Any]
