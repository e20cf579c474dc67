"""One stretch of the tour, and ways to find its steps."""

from dataclasses import dataclass

from tui.viewer.recordings.recording import Recording


@dataclass(frozen=True)
class Slide:
    """Steps `first` to `last` of a recording under a caption; or a card, if it has a `title`."""

    recording: Recording
    seconds: float
    caption: str
    first: int = 0
    last: int = 0
    title: str = ""
    source: bool = False  # whether to show it, which at 80×24 leaves no room for a whole board


def moves_of(recording: Recording, kind: str) -> list[int]:
    return [n for n in recording.trace.moves if recording.trace.steps[n].kind == kind]
