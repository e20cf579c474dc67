"""The demo's script: what is shown, for how long, and what is said about it."""

from collections.abc import Callable
from functools import partial
from random import Random

from samples import sample_path
from solvers import Puzzle, read
from solvers.origami.generate import generate
from tui.viewer.demo.slide import Slide, moves_of
from tui.viewer.recordings.recording import Recording
from tui.viewer.recordings.solves import solve_recording


def _sample(name: str) -> Puzzle:
    return read(sample_path(name).read_bytes())


def _card(recording: Recording, idea: str) -> Slide:
    return Slide(recording, 2.5, f"{recording.about}: {idea}", title=recording.title)


def _slides(
    recording: Recording, cues: dict[str, tuple[int, float]], first: int = 0
) -> list[Slide]:
    """Return consecutive slides. `cues` maps each caption to its last step and its seconds."""
    slides = []
    for caption, (last, seconds) in cues.items():
        slides.append(Slide(recording, seconds, caption, first, last))
        first = last
    return slides


def _jigsaw() -> list[Slide]:
    solve = solve_recording(_sample("jigsaw-turns"))
    placements, (whole,) = moves_of(solve, "place"), moves_of(solve, "assembled")
    end = solve.trace.last
    cues = {
        "A corner has two edges that match nothing. Turn them to the outside.": (
            placements[0],
            3.5,
        ),
        "The shared edge fixes how the next tile lies. This one needs a flip.": (
            placements[1],
            3.5,
        ),
        "This one needs a turn and a flip, which together transpose it.": (placements[2], 3.5),
        "Each tile follows from the ones before it, until the board is whole.": (whole, 4),
        "The borders have done their job. Without them, it is one picture.": (whole + 2, 3),
        "Turn the picture through all 8 orientations, until sea monsters show.": (end, 6),
    }
    return [
        _card(solve, "fit the tiles, find the monsters"),
        Slide(solve, 3, "Every tile was turned and flipped at random. Neighbours share an edge."),
        *_slides(solve, cues, moves_of(solve, "assemble")[0]),
    ]


def _origami(text: str | None) -> list[Slide]:
    puzzle = _sample("origami") if text is None else read(generate(Random(0), text=text).text)
    solve = solve_recording(puzzle)
    folds = moves_of(solve, "fold")
    cues = {
        "A fold reflects the far side onto the near one. Dots that meet merge.": (folds[0], 4),
        "Each fold halves the sheet, and the scattered dots begin to line up.": (folds[-1], 7.5),
        "What is left can be read.": (solve.trace.last, 2.5),
    }
    return [_card(solve, "fold the dots into a word"), *_slides(solve, cues)]


def _mirrors() -> list[Slide]:
    solve = solve_recording(_sample("mirrors-small"))
    mirror = moves_of(solve, "mirror")[0]
    cues = {
        "Rows are integers, so XOR shows where they differ. Try every line.": (mirror - 1, 5),
        "No cell differs across this line: a mirror.": (mirror, 2.5),
        "Exactly one pair of cells differs across this one: the smudge.": (mirror + 1, 3.5),
        "Score each pattern's two lines, and add them up.": (solve.trace.last, 3),
    }
    return [_card(solve, "find the line of reflection"), *_slides(solve, cues)]


def _debug() -> list[Slide]:
    from tui.viewer.demo.debugging import debugging  # on demand, since it imports the recorder

    return debugging()


def script(text: str | None = None, part: str | None = None) -> list[Slide]:
    """Return the whole tour, or one part. The origami folds into `text`, if that is given."""
    origami = partial(_origami, text)
    parts: dict[str, Callable[[], list[Slide]]]
    parts = {"jigsaw": _jigsaw, "origami": origami, "mirrors": _mirrors, "debug": _debug}
    return [slide for name, slides in parts.items() if part in (None, name) for slide in slides()]
