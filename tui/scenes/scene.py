"""What a scene is: pure functions from a step to a picture, its panels and its cells' stories."""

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
    """A time `t` on the way from `before` to `step`. At 1, only `step` may matter."""

    step: Step[State]
    before: Step[State]
    t: float = 1.0


def still(step: Step[State]) -> Moment[State]:
    return Moment(step, step)


class Panel(NamedTuple):
    """A titled part of the side. It gets `rows` if there is room, and is left out below `least`."""

    title: str
    rows: int
    draw: Callable[[Cells, Palette], None]
    least: int | None = None


def text_panel(title: str, lines: Sequence[Sequence[Span]], focus: int | None = None) -> Panel:
    """A panel of lines. With a focus, it can shrink and scroll to keep that line in view."""

    def draw(cells: Cells, _: Palette) -> None:
        first = max(0, min((focus or 0) - cells.height // 2, len(lines) - cells.height))
        for y, spans in enumerate(lines[first : first + cells.height]):
            cells.spans(0, y, spans)

    return Panel(title, len(lines), draw, None if focus is None else min(3, len(lines)))


def key_panel(meanings: Mapping[Role, str]) -> Panel:
    """What the picture's inks mean."""

    def draw(cells: Cells, palette: Palette) -> None:
        for y, (role, meaning) in enumerate(meanings.items()):
            swatch = chr(TEXTURE[role]) if palette.depth == "none" or role is Role.FAULT else "■"
            cells.spans(0, y, [(swatch * 2, role), (f" {meaning}", Role.DIM)])

    return Panel("Key", len(meanings), draw)


class Faults(NamedTuple):
    """Marks to lay over a faulty picture, and what they mean."""

    layers: Sequence[Layer]
    meaning: str


@dataclass(frozen=True, eq=False)
class Scene(Generic[State]):
    """One puzzle's way of being seen."""

    #: Where the camera rests on a step.
    camera_on: Callable[[Step[State], Size], Camera]
    #: The picture from the bottom up. What is out of sight may be left out.
    layers: Callable[[Moment[State], Sight], Iterable[Layer]]
    #: The side panels, most needed first, for a side of this many columns and rows.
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
    #: What each ink means, for a page's key. Inks that the `legend` explains need no entry.
    ink_meanings: Mapping[Role, str] = field(default_factory=dict)
    #: The same, for kinds of step whose inks mean something else.
    ink_meanings_by_kind: Mapping[str, Mapping[Role, str]] = field(default_factory=dict)
    #: The kind of step that gives the answer to part 1, if that comes before the last step.
    part1_kind: str | None = None
    #: For kinds where the camera moves, the part of the step that it takes.
    travel: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    #: Or else the camera in mid-step, where that does not start from the step before.
    camera_during: Callable[[Moment[State], Size], Camera] | None = None
    #: Marks a faulty step's picture against the correct one's, and gives a key; or else nothing,
    #: to have the cells that differ marked.
    mark_faults: Callable[[Step[State], Step[State], Sight], Faults | None] = lambda *_: None
    #: Why a faulty solve, at the first step, has nothing to set against the correct one's second.
    #: If it says so, their pictures are not compared.
    skipped: Callable[[Step[State], Step[State]], str] = lambda *_: ""
    #: Words for the top left of the picture.
    caption: Callable[[Step[State]], str] = lambda _: ""
    #: Or else what its inks mean, in rows that the camera keeps clear.
    legend: Callable[[Step[State]], Legend] = lambda _: ()
    #: The scale at which its cells show numbers too long for one character, if it has any.
    numbers_at: Callable[[Step[State]], int | None] = lambda _: None
    #: Whether far-off cells suit braille: sparse dots do, but dense ones turn to grey.
    dotted: bool = False
    #: Kinds whose picture needs the screen's whole width, with the panels below it.
    wide: frozenset[str] = frozenset()

    def picture(self, moment: Moment[State], sight: Sight) -> Picture:
        layers = tuple(self.layers(moment, sight))
        return Picture(layers, self.caption(moment.step), self.legend(moment.step))

    def fine_camera_on(self, step: Step[State], size: Size, density: int, margin: int) -> Camera:
        """Return the camera for a screen with `density` pixels in place of each of a terminal's."""
        width, height = (density * (length - margin) for length in size)
        camera = self.camera_on(step, (width, height))
        return camera._replace(scale=camera.scale / density)

    def room(self, step: Step[State], size: Size) -> Size:
        """What the legend leaves of a screen."""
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
