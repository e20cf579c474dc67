"""The level, kind, sentence and JSON fields of the step for each fact of the origami solver."""

from functools import partial

from solvers import limits
from solvers.grids.arrays import to_rows
from solvers.origami import facts
from solvers.origami.facts import Folding
from solvers.origami.letters import HEIGHT, PITCH, picture_of
from solvers.origami.model import Dot, Fold, Sheet, dot_text
from solvers.origami.solve import Rules, solve
from solvers.steps.solver import Narration, Solver, Wording, wording
from solvers.steps.step import CHAPTER, DETAIL, MOVE
from solvers.words import listed, plural


def start(state: Folding, fact: facts.Started) -> Wording:
    (height, width), folds = state.extent.shape, len(state.sheet.folds)
    text = (
        f"A clear sheet of {width}×{height} holds {plural(fact.dots, 'dot')}. "
        f"After {plural(folds, 'fold')} they should line up into letters."
    )
    return wording("start", text, title="The sheet", dots=fact.dots, folds=folds)


def crease(_: Folding, fact: facts.Creased) -> Wording:
    fold, moving, n = fact.fold, len(fact.images), fact.fold.dimension
    side = "to its right" if fold.axis == "x" else "below it"
    text = f"Crease along {fold}. "
    if not moving:
        text += f"No dot lies {side}, so nothing will move."
    elif all(dot[n] + image[n] == 2 * fold.at for dot, image in fact.images.items()):
        text += (
            f"The {plural(moving, 'dot')} {side} will land as far before the crease as "
            f"{'it is' if moving == 1 else 'they are'} now beyond it."
        )
    else:
        text += f"{plural(moving, 'dot')} will move, and not to their mirror images."
    if fact.dropped:
        text += f" It drops {plural(len(fact.dropped), 'dot')} lying on it."
    title = f"Fold {fold.number}: {fold}"
    return wording("crease", text, title=title, fold=fold.number, axis=fold.axis, at=fold.at)


def dot(state: Folding, fact: facts.Moved) -> Wording:
    ((y, x), (to_y, to_x), merged), crease = fact, state.creases[-1]
    fold, gap = crease.fold, fact.dot[crease.fold.dimension] - crease.fold.at
    text = (
        f"Dot {x},{y} is {abs(gap)} {'beyond' if gap > 0 else 'before'} the crease {fold}, so it "
        f"lands on {to_x},{to_y}{' and merges with the dot there' if merged else ''}."
    )
    return wording(
        "dot", text,
        fold=fold.number, moved=facts.order_of(crease)[fact.dot],
        x=x, y=y, to_x=to_x, to_y=to_y, merged=merged,
    )  # fmt: skip


def fold(state: Folding, fact: facts.Folded) -> Wording:
    crease, dots = state.creases[-1], fact.dots
    fold, merged = crease.fold, state.counts[-2] - len(crease.dropped) - dots
    text = (
        f"Folded {'left' if fold.axis == 'x' else 'up'} along {fold}: "
        f"{plural(len(crease.starts), 'dot')} moved and {merged} landed on another, "
        f"which leaves {dots}."
    )
    if fact.is_part1:
        text += f" This count, after the {_first_or_last(fold)} fold, is part 1."
    return wording(
        "fold", text, fold=fold.number, axis=fold.axis, at=fold.at, dots=dots, merged=merged,
        **({"part1": dots} if fact.is_part1 else {}),
    )  # fmt: skip


def read(_: Folding, fact: facts.ReadingStarted) -> Wording:
    text = f"The folds leave {plural(len(fact.picture), 'dot')}. " + (
        f"Read them in cells {PITCH} wide and {HEIGHT} high, one letter to a cell."
        if fact.legible
        else f"They do not match the font, whose letters are {HEIGHT} high and {PITCH} apart."
    )
    return wording("read", text, title="Read the letters")


def letter(_: Folding, fact: facts.LetterRead) -> Wording:
    char, x = fact.char, fact.col
    verdicts = {" ": "are empty: a space", "?": "match no letter in the font"}
    text = f"Columns {x} to {x + PITCH - 1} {verdicts.get(char, f'match the letter {char}')}."
    return wording("letter", text, letter=char, x=x)


def done(_: Folding, fact: facts.Finished) -> Wording:
    picture, word = picture_of(fact.picture), fact.part2
    warnings = [_warning(*loss) for loss in fact.losses]
    if picture is None:
        warnings.append(f"the picture is over the limit of {limits.PICTURE_CELLS:,} cells")
    if "?" in str(word):
        warnings.append("a letter is not in the font, and is given as ?")
    ending = f"the folded sheet spells {word}" if isinstance(word, str) else f"part 2 is {word}"
    ending = "the folded sheet shows no letters to read for part 2" if word is None else ending
    counted = _first_or_last(fact.counted)
    return wording(
        "done", f"The {counted} fold left {plural(fact.part1, 'dot')}, and {ending}.",
        title="Done", part1=fact.part1, part2=word, dots=len(fact.picture),
        picture=None if picture is None else to_rows(picture), warnings=tuple(warnings),
    )  # fmt: skip


def _first_or_last(counted: Fold) -> str:
    return "first" if counted.number == 1 else "last"


def _warning(fold: Fold, dots: tuple[Dot, ...]) -> str:
    names = listed(map(dot_text, dots), most=3)
    return f"fold {fold.number} ({fold}) dropped {plural(len(dots), 'dot')} on its crease: {names}"


NARRATION: Narration = {
    facts.Started: (CHAPTER, start),
    facts.Creased: (CHAPTER, crease),
    facts.Moved: (DETAIL, dot),
    facts.Folded: (MOVE, fold),
    facts.ReadingStarted: (CHAPTER, read),
    facts.LetterRead: (MOVE, letter),
    facts.Finished: (CHAPTER, done),
}


def solver_for(sheet: Sheet, rules: Rules | None = None) -> Solver[Folding]:
    """Return the solver for this input, with the correct rules unless others are given."""
    flat = Folding(sheet, facts.LazyDots(sheet.dots), sheet.extent)
    return Solver(partial(solve, sheet, rules or Rules()), flat, facts.after, NARRATION)
