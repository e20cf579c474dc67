"""The side panels of the folding."""

from solvers.origami.facts import Folding
from solvers.steps.step import Step
from tui.drawing.cells import BOLD, Span
from tui.drawing.roles import Role
from tui.scenes.answers import number_panel
from tui.scenes.origami.picture import READING
from tui.scenes.scene import Moment, Panel, key_panel, text_panel

_KEY = {
    Role.INK: "before the crease",
    Role.LIT: "beyond it, or moved",
    Role.GHOST: "its mirror image",
    Role.MERGED: "• two dots merged",
}


def panels(moment: Moment[Folding], width: int, height: int) -> list[Panel]:
    step, state = moment.step, moment.step.state
    if step.kind not in READING:
        return [_folds(step, width), key_panel(_KEY)]
    word = " ".join(letter.char for letter in state.letters)
    word = word or ("no letters" if step.kind == "done" else "…")
    return [
        _folds(step, width),
        number_panel("Part 1 · after fold 1", state.counts[1], width, 3 * height),
        text_panel("Letters read", [[], [(word.center(width), Role.LIT + BOLD)]]),
    ]


def _folds(step: Step[Folding], width: int) -> Panel:
    """Every fold, with the number of dots that it leaves."""
    state, folds = step.state, step.state.sheet.folds
    begun = len(state.creases)
    most = len(state.sheet.dots)
    names = max(len(str(fold)) for fold in folds)
    lines: list[list[Span]] = []
    for fold in folds:
        current = fold.number == begun and step.kind not in READING
        ink = Role.LIT + BOLD if current else Role.TEXT if fold.number <= begun else Role.DIM
        name = f"{'►' if current else ' '}{fold.number:>3} {fold!s:<{names}}  "
        lines.append([(name, ink)])
        if fold.number < len(state.counts):
            dots = state.counts[fold.number]
            count = f"{dots:>{len(str(most))}} "
            bar = "■" * max(1, round(dots / most * (width - len(name) - len(count))))
            lines[-1] += [(count, ink), (bar, Role.LIT if current else Role.INK)]
    return text_panel("Folds · dots left", lines, max(begun - 1, 0))
