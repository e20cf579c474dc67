"""Generate an origami input by writing a word and unfolding it."""

from collections.abc import Collection, Iterable
from itertools import zip_longest
from random import Random

from solvers import limits
from solvers.answers import Generated
from solvers.errors import InputError
from solvers.origami.letters import FONT, HEIGHT, PITCH, PUZZLE_LETTERS, write
from solvers.origami.model import Dot, Fold, as_xy, dot_text

AWKWARD = ("off-centre", "dot-on-crease", "fold-beyond", "not-letters", "short-of-edge")
_LONGEST_TEXT = 200


def generate(
    random: Random,
    awkward: Collection[str] = (),
    *,
    text: str | None = None,
    dots: int | None = None,
    folds: int = 12,
) -> Generated:
    """Return a sheet of about this many dots that folds into the text."""
    word = _word(random, text)
    picture = _by_column(write(word))
    if "not-letters" in awkward:
        picture = [
            (row, col)
            for col in range(PITCH * len(word))
            for row in range(HEIGHT)
            if (row + col) % 3
        ]
    if not 1 <= folds <= 64:
        raise InputError("--folds takes 1 to 64", found=str(folds))
    creases = _creases(PITCH * len(word), folds)
    count = dots or min(len(picture) * 8, len(picture) * (2**folds + 1) // 2)
    if count < len(picture):
        raise InputError(f"--dots is too low: the text needs {len(picture)}", found=str(count))
    limits.require(count, min(limits.DOTS, len(picture) * 2**folds * 3 // 4 + 1), "dots")

    once_folded = {_unfold(random, dot, creases[1:]) for dot in picture}
    wanted = min(count * 5 // 6, len(picture) * 2 ** (folds - 1))
    while len(once_folded) < wanted:
        once_folded.add(_unfold(random, random.choice(picture), creases[1:]))
    sheet = _undo_first_fold(random, _by_column(once_folded), creases[0], count)
    part1: int | None = len(once_folded)

    if "short-of-edge" in awkward:
        edge = 2 * creases[0].at
        sheet = _by_column({(row, edge - col if col > edge - 2 else col) for row, col in sheet})
    if "dot-on-crease" in awkward:
        sheet.append((0, creases[0].at))
    if "fold-beyond" in awkward:
        creases.append(Fold(0, "y", HEIGHT + 3))
    if "off-centre" in awkward:
        sheet, creases = _off_centre(sheet, creases)
        part1 = None
    random.shuffle(sheet)
    lines = [*map(dot_text, sheet), ""]
    lines += [f"fold along {fold}" for fold in creases]
    part2 = None if "not-letters" in awkward else word
    return Generated("\n".join(lines) + "\n", part1, part2)


def _word(random: Random, text: str | None) -> str:
    if text is None:
        return "".join(random.choices(PUZZLE_LETTERS, k=8))
    word = text.strip().upper()
    if not 0 < len(word) <= _LONGEST_TEXT or not set(word) <= FONT.keys():
        raise InputError(f"--text takes 1 to {_LONGEST_TEXT} letters A to Z or spaces", found=text)
    return word


def _creases(width: int, count: int) -> list[Fold]:
    """Return central folds that alternate between the axes, as in real inputs."""
    across = max(1, count * 5 // 12)
    xs = [Fold(0, "x", (width + 1) * 2**n - 1) for n in reversed(range(across))]
    ys = [Fold(0, "y", (HEIGHT + 1) * 2**n - 1) for n in reversed(range(count - across))]
    return [fold for pair in zip_longest(xs, ys) for fold in pair if fold]


def _mirrored(dot: Dot, fold: Fold) -> Dot:
    row, col = dot
    return (row, 2 * fold.at - col) if fold.axis == "x" else (2 * fold.at - row, col)


def _unfold(random: Random, dot: Dot, creases: list[Fold]) -> Dot:
    """Return a random dot that these folds would bring to this one."""
    for fold in reversed(creases):
        if random.random() < 0.5:
            dot = _mirrored(dot, fold)
    return dot


def _undo_first_fold(random: Random, dots: list[Dot], fold: Fold, count: int) -> list[Dot]:
    """Undo the first fold, putting some dots on both sides so that it merges them."""
    doubled = random.sample(dots, max(0, min(count - len(dots), len(dots))))
    sheet = {_unfold(random, dot, [fold]) for dot in dots}
    return _by_column(sheet.union(doubled, (_mirrored(dot, fold) for dot in doubled)))


def _off_centre(sheet: list[Dot], creases: list[Fold]) -> tuple[list[Dot], list[Fold]]:
    """Cut off the first few columns, so that the first fold is off centre. The word stays."""
    cut = 3
    sheet = _by_column({_mirrored(dot, creases[0]) if dot[1] < cut else dot for dot in sheet})
    creases = [fold._replace(at=fold.at - cut) if fold.axis == "x" else fold for fold in creases]
    return [(row, col - cut) for row, col in sheet], creases


def _by_column(dots: Iterable[Dot]) -> list[Dot]:
    """Sort dots by x and then y. What a seed generates depends on this order."""
    return sorted(dots, key=as_xy)
