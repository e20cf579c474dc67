"""The unit of the demo's script."""

from dataclasses import dataclass

from tui.viewer.recordings.recording import Recording


@dataclass(frozen=True)
class Slide:
    """A caption, shown for some seconds while the steps from index `first` to `last` play."""

    recording: Recording
    seconds: float
    caption: str
    first: int = 0
    last: int = 0
    #: If it is given, the slide is a title card and shows no steps.
    title: str = ""
    #: At 80×24, the source leaves no room for a whole board.
    shows_source: bool = False


def moves_of(recording: Recording, kind: str) -> list[int]:
    """Return the indices of the moves of one kind."""
    return [n for n in recording.trace.moves if recording.trace.steps[n].kind == kind]
