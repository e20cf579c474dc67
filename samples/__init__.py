"""The sample inputs and programs that ship with flipstep.

The inputs are generated: `python -m tests.make_samples` writes them again.
"""

from pathlib import Path

# Each input's name, which starts with its puzzle's, and its description.
SAMPLES = {
    "jigsaw": "144 tiles to turn, flip and fit together, and sea monsters to find.",
    "origami": "A sheet of dots that folds twelve times into a word.",
    "mirrors": "100 patterns, each with one mirror and one smudged mirror.",
    "jigsaw-small": "Nine tiles: small enough to follow every detail.",
    "origami-small": "Four folds and a short word.",
    "mirrors-small": "Three small patterns.",
    "jigsaw-turns": "The first tile needs a turn, the second a flip, and the third both.",
    "jigsaw-ambiguous": "Edges that match several tiles, so the search must backtrack.",
    "jigsaw-rectangle": "A board of 3×5, with overlapping monsters.",
    "jigsaw-mistyped": "One border pixel is wrong: the solve stops and says which.",
    "origami-off-centre": "A far side that overhangs, and a dot on the crease.",
    "mirrors-awkward": "A very wide pattern, one with no line and one with several.",
    "jigsaw-traps": "A small board on which every known mistake shows.",
    "origami-traps": "A small sheet on which every known mistake shows.",
    "mirrors-traps": "A few patterns on which every known mistake shows.",
}
# Each program's name, its file, and the sample input that it reads by default.
PROGRAMS = {
    "sample-jigsaw": ("my_jigsaw.py", "jigsaw-small"),
    "sample-origami": ("my_origami.py", "origami"),
    "sample-board": ("my_board.py", "jigsaw-traps"),
    "sample-walk": ("my_walk.py", ""),
}
# Each generator's name, its file, and its function.
GENERATORS = {"sample-sand": ("my_sand.py", "pour")}


def sample_path(name: str) -> Path:
    return sample_file(f"{name}.txt")


def sample_file(file: str) -> Path:
    return Path(__file__).with_name(file)


def program_command(name: str, arguments: list[str]) -> list[str]:
    """Return a sample program's path and its arguments, which default to its sample input."""
    file, sample = PROGRAMS[name]
    given = [str(sample_path(sample))] if sample else []
    return [str(sample_file(file)), *(arguments or given)]
