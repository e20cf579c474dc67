"""The title and the introduction at the top of a page."""

from pathlib import PurePath

from tui.viewer.recordings.recording import Recording

_PROGRAM = (
    "A recording of a program as it ran, which you can step through both ways. "
    "The picture is drawn from its variables, and the lit line is the one that has just run."
)
_TWO_RUNS = (
    "Two versions of a program, recorded and kept in step. "
    "Go to a difference to see where they part, and the line that did it in each."
)
_GRIDS = "The grids that a run gave, one after another. Step through them both ways, or play them."


def title_and_description(recording: Recording) -> tuple[str, str]:
    """Return the page's title, and two sentences for a reader who has not met flipstep."""
    if recording.about:
        return recording.about, recording.scene.description
    file = PurePath(recording.file).name
    title = " · ".join(dict.fromkeys(filter(None, [recording.title, file])))
    if recording.versus and recording.versus.old_run:
        return title, _TWO_RUNS
    return title, _PROGRAM if recording.is_program else _GRIDS
