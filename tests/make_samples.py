"""The recipe of each sample. Run `python -m tests.make_samples` to write them again."""

from random import Random

from samples import sample_path
from solvers.puzzles import PUZZLES

RECIPES = {
    "jigsaw": (1, [], {}),
    "origami": (1, [], {"text": "FLIPSTEP"}),
    "mirrors": (1, [], {}),
    "jigsaw-small": (2, [], {"size": (3, 3)}),
    "origami-small": (2, [], {"text": "FOLD", "folds": 4, "dots": 90}),
    "mirrors-small": (2, [], {"patterns": 3, "longest": 9}),
    "jigsaw-turns": (54, [], {"size": (6, 6), "monsters": 5}),
    "jigsaw-ambiguous": (3, ["ambiguous-edges"], {"size": (5, 5), "side": 7}),
    "jigsaw-rectangle": (3, ["overlapping-monsters"], {"size": (3, 5)}),
    "jigsaw-mistyped": (3, ["mistyped-pixel"], {"size": (4, 4)}),
    "origami-off-centre": (3, ["off-centre", "dot-on-crease"], {"text": "ASKEW", "folds": 3}),
    "mirrors-awkward": (3, ["wide", "no-line", "several-lines"], {"patterns": 1, "longest": 9}),
    "jigsaw-traps": (8, [], {"size": (6, 6), "monsters": 9}),
    "origami-traps": (0, ["short-of-edge"], {"text": "TRAPS", "folds": 4, "dots": 130}),
    "mirrors-traps": (4, [], {"patterns": 6, "longest": 9}),
}


def make(name):
    seed, awkward, options = RECIPES[name]
    return PUZZLES[name.split("-")[0]].generate(Random(seed), awkward, **options)


if __name__ == "__main__":
    for name in RECIPES:
        sample_path(name).write_text(make(name).text, newline="\n")
