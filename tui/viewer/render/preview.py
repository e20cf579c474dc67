"""The picker's preview: a still picture of a typical step."""

from tui.draw.cells import BOLD, Cells
from tui.draw.palette import Palette
from tui.draw.roles import Role
from tui.scenes.scene import still
from tui.viewer.recordings.recording import Recording
from tui.viewer.recordings.sides import sides_of
from tui.viewer.render.bars import wrapped
from tui.viewer.render.picture import draw_picture
from tui.viewer.render.view import View


def draw_preview(
    recording: Recording, about: str, palette: Palette, width: int, height: int
) -> Cells:
    cells, trace, versus = Cells.blank(width, height), recording.trace, recording.versus
    if height < 6:
        return cells
    typical = [n for n in trace.moves if trace.steps[n].kind == recording.scene.cover]
    index = typical[len(typical) * 2 // 5] if typical else trace.last
    step = sides_of(recording)[0].step_at(recording.opening if versus else index)
    view = View(recording, index, still(step), palette, step_override=step)
    draw_picture(cells.part(1, 0, width - 2, height - 3), view)
    cells.centre(height - 3, recording.about, Role.BRIGHT + BOLD)
    for y, line in enumerate(wrapped(about, width - 2, 2), height - 2):
        cells.centre(y, line, Role.DIM)
    return cells
