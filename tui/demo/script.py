"""The demo's script: what is shown, for how long, and what is said about it."""

from dataclasses import dataclass
from random import Random

from samples import sample_path
from solvers import Puzzle, read
from solvers.origami.generate import generate
from solvers.puzzles import PUZZLES, mistakes_of
from tui.render.recording import Recording


@dataclass(frozen=True)
class Beat:
    """Steps `first` to `last` of a show under a caption; or a card, if it has a `title`."""

    recording: Recording
    seconds: float
    caption: str
    first: int = 0
    last: int = 0
    title: str = ""
    close: bool = False  # whether to look at a few tiles only


def _sample(name: str) -> Puzzle:
    return read(sample_path(name).read_bytes())


def _at(recording: Recording, kind: str, nth: int = 0) -> int:
    return [n for n in recording.trace.moves if recording.trace.steps[n].kind == kind][nth]


def _card(recording: Recording, idea: str) -> Beat:
    name, kind = recording.puzzle.name, PUZZLES[recording.puzzle.name]
    return Beat(recording, 3, f"{kind.title}, {kind.year} day {kind.day}: {idea}", title=name)


def _beats(recording: Recording, *cues: tuple[int, float, str]) -> list[Beat]:
    """One beat up to each cue's step, from where the one before it stopped."""
    starts = [0, *(last for last, _, _ in cues)]
    return [
        Beat(recording, seconds, caption, first, last)
        for first, (last, seconds, caption) in zip(starts, cues, strict=False)
    ]


def _jigsaw() -> list[Beat]:
    recording = Recording.of(_sample("jigsaw"))
    assemble, fourth = _at(recording, "assemble"), _at(recording, "place", 3)
    tiles, _, *rest = _beats(
        recording,
        (0, 3, "Every tile was turned and flipped at random. Neighbours share an edge."),
        (fourth, 0, ""),
        (
            _at(recording, "assembled"),
            7,
            "Each tile follows from the ones before it, until the board is whole.",
        ),
        (
            _at(recording, "seek"),
            3.5,
            "The borders have done their job. Without them, it is one picture.",
        ),
        (
            recording.trace.last,
            9,
            "Turn the picture through all 8 orientations, until sea monsters show.",
        ),
    )
    seating = Beat(
        recording,
        6.5,
        "One pair of matching edges fixes how a tile must turn.",
        assemble,
        fourth,
        close=True,
    )
    return [_card(recording, "fit the tiles, find the monsters"), tiles, seating, *rest]


def _origami(text: str | None) -> list[Beat]:
    puzzle = _sample("origami") if text is None else read(generate(Random(0), text=text).text)
    recording = Recording.of(puzzle)
    return [
        _card(recording, "fold the dots into a word"),
        *_beats(
            recording,
            (
                _at(recording, "fold"),
                4.5,
                "A fold reflects the far side onto the near one. Dots that meet merge.",
            ),
            (
                _at(recording, "fold", -1),
                10,
                "Each fold halves the sheet, and the scattered dots begin to line up.",
            ),
            (recording.trace.last, 5, "What is left can be read."),
        ),
    ]


def _mirrors() -> list[Beat]:
    recording = Recording.of(_sample("mirrors-small"))
    mirror = _at(recording, "mirror")
    return [
        _card(recording, "find the line of reflection"),
        *_beats(
            recording,
            (mirror - 1, 6, "Rows are integers, so XOR shows where they differ. Try every line."),
            (mirror, 3, "No cell differs across this line: a mirror."),
            (mirror + 1, 3.5, "Exactly one pair of cells differs across this one: the smudge."),
            (recording.trace.last, 4, "Score each pattern's two lines, and add them up."),
        ),
    ]


def _bug() -> list[Beat]:
    recording = Recording.replaying(
        _sample("jigsaw-traps"), mistakes_of("jigsaw")["interior-turned-backwards"]
    )
    strip, last = recording.opening, recording.trace.last
    return [
        Beat(
            recording,
            3,
            "Every edge matches, and yet the answer is rejected. Why?",
            strip,
            strip,
            "a bug",
        ),
        Beat(
            recording,
            5,
            "Caught: just the quarter-turned tiles differ. They went the wrong way.",
            strip,
            strip,
        ),
        Beat(
            recording,
            4.5,
            "That breaks the monsters that cross them, so part 2 comes out too high.",
            last,
            last,
        ),
        Beat(
            recording,
            3.5,
            "Find yours: flipstep check input.txt -- python day20.py",
            last,
            last,
            "flipstep",
        ),
    ]


def script(text: str | None = None) -> list[Beat]:
    """The tour. Its sheet folds into `text`, if that is given."""
    return [*_jigsaw(), *_origami(text), *_mirrors(), *_bug()]
