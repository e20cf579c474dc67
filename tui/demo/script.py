"""The demo's script: what is shown, for how long, and what is said about it."""

from dataclasses import dataclass
from random import Random

from samples import sample_path
from solvers import Puzzle, read
from solvers.origami.generate import generate
from tui.render.programs import sample_recording
from tui.render.recording import Recording
from tui.render.solves import solving


@dataclass(frozen=True)
class Beat:
    """Steps `first` to `last` of a recording under a caption; or a card, if it has a `title`."""

    recording: Recording
    seconds: float
    caption: str
    first: int = 0
    last: int = 0
    title: str = ""


def _sample(name: str) -> Puzzle:
    return read(sample_path(name).read_bytes())


def _at(recording: Recording, kind: str, nth: int = 0) -> int:
    return [n for n in recording.trace.moves if recording.trace.steps[n].kind == kind][nth]


def _card(recording: Recording, idea: str) -> Beat:
    return Beat(recording, 3, f"{recording.about}: {idea}", title=recording.title)


def _beats(recording: Recording, cues: dict[str, tuple[int, float]], first: int = 0) -> list[Beat]:
    """Under each caption, a beat up to its step, from where the one before it stopped."""
    starts = [first, *(last for last, _ in cues.values())]
    return [
        Beat(recording, seconds, caption, first, last)
        for first, (caption, (last, seconds)) in zip(starts, cues.items(), strict=False)
    ]


def _jigsaw() -> list[Beat]:
    solve = solving(_sample("jigsaw"))
    seated, whole, end = _at(solve, "place", 3), _at(solve, "assembled"), solve.trace.last
    turning = "One pair of matching edges fixes how a tile must turn."
    cues = {
        "Each tile follows from the ones before it, until the board is whole.": (whole, 7),
        "The borders have done their job. Without them, it is one picture.": (whole + 2, 3.5),
        "Turn the picture through all 8 orientations, until sea monsters show.": (end, 9),
    }
    return [
        _card(solve, "fit the tiles, find the monsters"),
        Beat(solve, 3, "Every tile was turned and flipped at random. Neighbours share an edge."),
        Beat(solve, 6.5, turning, _at(solve, "assemble"), seated),
        *_beats(solve, cues, seated),
    ]


def _origami(text: str | None) -> list[Beat]:
    puzzle = _sample("origami") if text is None else read(generate(Random(0), text=text).text)
    solve = solving(puzzle)
    first, last = _at(solve, "fold"), _at(solve, "fold", -1)
    cues = {
        "A fold reflects the far side onto the near one. Dots that meet merge.": (first, 4.5),
        "Each fold halves the sheet, and the scattered dots begin to line up.": (last, 10),
        "What is left can be read.": (solve.trace.last, 5),
    }
    return [_card(solve, "fold the dots into a word"), *_beats(solve, cues)]


def _mirrors() -> list[Beat]:
    solve = solving(_sample("mirrors-small"))
    mirror = _at(solve, "mirror")
    cues = {
        "Rows are integers, so XOR shows where they differ. Try every line.": (mirror - 1, 6),
        "No cell differs across this line: a mirror.": (mirror, 3),
        "Exactly one pair of cells differs across this one: the smudge.": (mirror + 1, 3.5),
        "Score each pattern's two lines, and add them up.": (solve.trace.last, 4),
    }
    return [_card(solve, "find the line of reflection"), *_beats(solve, cues)]


def _bug() -> list[Beat]:
    traced = sample_recording()
    trace, crash = traced.trace, traced.opening
    early = ((n, trace.steps[n]) for n in range(300))
    turns = [n for n, step in early if step.kind == "grid" and step.fields["function"] == "rotate"]
    why = "Someone's own solver crashes. Why?"
    caught = "Caught on its own line: `rotate` only transposes, so turns are missed."
    yours = "Find yours: flipstep trace -- python day20.py"
    return [
        Beat(traced, 2.5, why, crash, crash, "a bug"),
        Beat(
            traced,
            3,
            "flipstep records it unchanged, and can step back from the crash.",
            crash,
            crash,
        ),
        Beat(traced, 7, caught, turns[0] - 1, turns[3]),
        Beat(traced, 3.5, yours, turns[3], turns[3], "flipstep"),
    ]


def script(text: str | None = None) -> list[Beat]:
    """The tour. Its sheet folds into `text`, if that is given."""
    return [*_jigsaw(), *_origami(text), *_mirrors(), *_bug()]
