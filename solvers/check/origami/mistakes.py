"""Mistakes that people make in folding. Most swap the rule that reflects a dot."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from solvers.check.mistake import Mistake, Replay, amended, restated
from solvers.grids import Ints
from solvers.orientation import Orientation
from solvers.origami import say
from solvers.origami.letters import read_letters
from solvers.origami.model import Extent, Fold, Folding, Sheet, distinct
from solvers.origami.solve import Reflect, Rules, on_crease, reflect, solve
from solvers.steps.step import Step

Ending = Callable[[Step[Folding]], Step[Folding]]


def identity(step: Step[Folding]) -> Hashable:
    return step.kind, *map(step.fields.get, ("fold", "x", "y"))


def outcome(step: Step[Folding]) -> object:
    if step.kind == "fold":
        return step.state.dots.tobytes()
    return [step.fields.get(key) for key in ("letter", "part1", "part2", "picture")]


def _reflecting(sheet: Sheet, rule: Reflect, folded: Sheet | None = None) -> Iterator[Replay]:
    """The replays with this rule. Some programs drop the dots that stray onto a crease."""
    kept = Rules(rule, lambda values, _: np.zeros(len(values), bool))
    for rules, variant in ((kept, ""), (Rules(rule, on_crease), "dropping dots on a crease")):
        yield Replay(partial(solve, sheet), partial(solve, folded or sheet, rules=rules), variant)


def _beyond(move: Reflect) -> Callable[[Sheet], Iterator[Replay]]:
    """The replays in which the dots beyond the crease move like this."""
    return lambda sheet: _reflecting(sheet, lambda v, f: np.where(v > f.at, move(v, f), v))


def _sized_from_dots(sheet: Sheet) -> Iterator[Replay]:
    def flipped(values: Ints, fold: Fold) -> Ints:
        earlier = [other.at for other in sheet.folds[: fold.number - 1] if other.axis == fold.axis]
        size = earlier[-1] if earlier else int(sheet.dots[:, fold.column].max()) + 1
        return size - 1 - values

    yield from _beyond(flipped)(sheet)
    for replay in _beyond(lambda values, _: values.max(initial=0) - values)(sheet):
        yield replace(replay, variant="measuring the dots again for each fold")


def _axes_swapped(sheet: Sheet) -> Iterator[Replay]:
    folds = tuple(fold._replace(axis="yx"[fold.column]) for fold in sheet.folds)
    return _reflecting(sheet, reflect, replace(sheet, folds=folds))


def _ending(change: Ending) -> Callable[[Sheet], list[Replay]]:
    """The replay that folds correctly, and then reports wrongly."""
    return lambda sheet: [Replay(partial(solve, sheet), amended(partial(solve, sheet), change))]


def showing(done: Step[Folding], dots: Ints) -> Step[Folding]:
    """The last step as it would be with these dots."""
    return say.done(replace(done.state, dots=dots, letters=read_letters(dots)))


def turned(dots: Ints, turn: Orientation) -> Ints:
    """The dots turned as a picture, with its top left corner staying where it is."""
    extent = Extent.of(dots)
    xs, ys = (dots - extent.low).T
    ys, xs = turn.move(ys, xs, extent.size[::-1])
    return distinct(np.stack([xs, ys], axis=1) + extent.low)


def _printed(turn: Orientation, done: Step[Folding]) -> Step[Folding]:
    return showing(done, turned(done.state.dots, turn))


def _counting(part: int, what: str, count: Callable[[Folding], int]) -> Ending:
    return lambda done: restated(
        done,
        f"Part {part} is given as {count(done.state)}: {what}.",
        **{f"part{part}": count(done.state)},
    )


MISTAKES = (
    Mistake(
        "sized-from-dots",
        _sized_from_dots,
        "The sheet is sized from the farthest dot and flipped, "
        "but the dots stop short of its edge.",
        "The far side lands a few cells off: part 1 is too high and the letters are smeared.",
        "A fold at k sends v to 2k - v, on a sheet 2k + 1 across.",
        hidden=True,
    ),
    Mistake(
        "axes-swapped",
        _axes_swapped,
        "x folds are applied to y, and y folds to x.",
        "The result is tall and narrow, and spells nothing.",
        "A fold along x changes the first number of each dot: the column.",
        hidden=True,
    ),
    Mistake(
        "slide",
        _beyond(lambda values, fold: values - fold.at - 1),
        "The far side slides over the near side instead of reflecting.",
        "Few dots merge, and the picture is nearly solid.",
        "A fold at k sends v to 2k - v, not to v - k - 1.",
        hidden=True,
    ),
    Mistake(
        "off-by-one",
        _beyond(lambda values, fold: 2 * fold.at - values + 1),
        "A dot beyond the crease lands one cell short.",
        "Hardly a dot merges in the first fold, and the letters are smeared.",
        "A fold at k sends v to 2k - v, with no + 1.",
    ),
    Mistake(
        "near-onto-far",
        lambda sheet: _reflecting(sheet, lambda values, fold: abs(values - fold.at) - 1),
        "The near side is folded onto the far side.",
        "Part 1 is right, and the letters come out turned halfway round.",
        "Fold left and up: only dots beyond the crease move.",
        hidden=True,
    ),
    Mistake(
        "printed-upside-down",
        _ending(partial(_printed, Orientation.FLIP_TB)),
        "The dots are right, but are printed with y growing upward.",
        "The letters are upside down, in the right order.",
        "Print row 0 first, or invert the plot's y axis.",
        hidden=True,
    ),
    Mistake(
        "printed-transposed",
        _ending(partial(_printed, Orientation.TRANSPOSE)),
        "The dots are right, but are printed with x as the row.",
        "The letters run down the screen, mirrored.",
        "Loop over y outside and x inside.",
        hidden=True,
    ),
    Mistake(
        "count-after-all-folds",
        _ending(_counting(1, "the dots after every fold", lambda state: len(state.dots))),
        "Part 1 counts the dots after every fold.",
        "The count is far too low.",
        "Count after the first fold only.",
    ),
    Mistake(
        "duplicates-kept",
        _ending(_counting(1, "merged dots count twice", lambda state: len(state.sheet.dots))),
        "Dots that meet are still counted twice.",
        "Part 1 equals the number of dots in the input.",
        "Keep the dots in a set.",
    ),
    Mistake(
        "dot-count-for-letters",
        _ending(_counting(2, "the dots that are left", lambda state: len(state.dots))),
        "Part 2 is given as the number of dots.",
        "The answer is a number, where the site wants capital letters.",
        "Print the dots, and read the letters.",
    ),
)
