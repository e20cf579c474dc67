"""The steps of a folding, each with its sentence."""

from solvers import limits
from solvers.grids import to_rows
from solvers.origami.letters import HEIGHT, PITCH, picture_of, word_of
from solvers.origami.model import Crease, Folding, Letter
from solvers.steps.step import Step, chapter, detail, move
from solvers.words import listed, plural


def start(state: Folding) -> Step[Folding]:
    width, height = state.extent.size
    dots, folds = len(state.dots), len(state.sheet.folds)
    text = (
        f"A clear sheet of {width}×{height} holds {plural(dots, 'dot')}. "
        f"After {plural(folds, 'fold')} they should line up into letters."
    )
    return chapter("start", state, text, title="The sheet", dots=dots, folds=folds)


def crease(state: Folding) -> Step[Folding]:
    crease = state.creases[-1]
    fold, moving = crease.fold, len(crease.movers)
    side = "to its right" if fold.axis == "x" else "below it"
    text = f"Crease along {fold}. "
    if moving:
        text += (
            f"The {plural(moving, 'dot')} {side} will land as far before the crease as "
            f"{'it is' if moving == 1 else 'they are'} now beyond it."
        )
    else:
        text += f"No dot lies {side}, so nothing will move."
    if len(crease.dropped):
        text += f" It drops {plural(len(crease.dropped), 'dot')} lying on it."
    title = f"Fold {fold.number}: {fold}"
    return chapter("crease", state, text, title=title, fold=fold.number, axis=fold.axis, at=fold.at)


def dot(state: Folding, mover: int) -> Step[Folding]:
    crease = state.creases[-1]
    fold, row = crease.fold, crease.movers[mover]
    (x, y), (to_x, to_y) = crease.before[row].tolist(), crease.landed[row].tolist()
    merged = bool(crease.merges[mover])
    gap = (x, y)[fold.column] - fold.at
    text = (
        f"Dot {x},{y} is {abs(gap)} {'beyond' if gap > 0 else 'before'} the crease {fold}, so it "
        f"lands on {to_x},{to_y}{' and merges with the dot there' if merged else ''}."
    )
    return detail(
        "dot", state, text,
        fold=fold.number, moved=mover + 1, x=x, y=y, to_x=to_x, to_y=to_y, merged=merged,
    )  # fmt: skip


def fold(state: Folding) -> Step[Folding]:
    crease = state.creases[-1]
    fold, moved, dots = crease.fold, len(crease.movers), len(crease.after)
    merged = len(crease.before) - dots
    text = (
        f"Folded {'left' if fold.axis == 'x' else 'up'} along {fold}: {plural(moved, 'dot')} "
        f"moved and {merged} landed on another, which leaves {dots}."
    )
    answer = {"part1": dots} if fold.number == 1 else {}
    if answer:
        text += " This count, after the first fold, is part 1."
    return move(
        "fold", state, text,
        fold=fold.number, axis=fold.axis, at=fold.at, dots=dots, merged=merged, **answer,
    )  # fmt: skip


def read(state: Folding, letters: tuple[Letter, ...]) -> Step[Folding]:
    text = f"The folds leave {plural(len(state.dots), 'dot')}. " + (
        f"Read them in cells {PITCH} wide and {HEIGHT} high, one letter to a cell."
        if letters
        else f"They do not match the font, whose letters are {HEIGHT} high and {PITCH} apart."
    )
    return chapter("read", state, text, title="Read the letters")


def letter(state: Folding) -> Step[Folding]:
    char, x, _ = state.letters[-1]
    verdicts = {" ": "are empty: a space", "?": "match no letter in the font"}
    text = f"Columns {x} to {x + PITCH - 1} {verdicts.get(char, f'match the letter {char}')}."
    return move("letter", state, text, letter=char, x=x)


def done(state: Folding) -> Step[Folding]:
    part1, word = len(state.creases[0].after), word_of(state.letters)
    picture = picture_of(state.dots)
    warnings = [_dropped(crease) for crease in state.creases if len(crease.dropped)]
    if picture is None:
        warnings.append(f"the picture is over the limit of {limits.PICTURE_CELLS:,} cells")
    if word and "?" in word:
        warnings.append("a letter is not in the font, and is given as ?")
    text = f"The first fold left {plural(part1, 'dot')}, and the folded sheet " + (
        f"spells {word}." if word else "shows no letters to read for part 2."
    )
    return chapter(
        "done", state, text,
        title="Done", part1=part1, part2=word, dots=len(state.dots),
        picture=None if picture is None else to_rows(picture), warnings=tuple(warnings),
    )  # fmt: skip


def _dropped(crease: Crease) -> str:
    dots = listed((f"{x},{y}" for x, y in crease.dropped.tolist()), most=3)
    count = plural(len(crease.dropped), "dot")
    return f"fold {crease.fold.number} ({crease.fold}) dropped {count} on its crease: {dots}"
