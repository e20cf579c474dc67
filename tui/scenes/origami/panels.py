"""The origami's sidebar."""

from solvers.origami.facts import Folding
from solvers.origami.model import dot_text
from solvers.steps.step import Step
from tui.draw.cells import BOLD, Span
from tui.draw.roles import Role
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
        return [*_reflection(step, width), key_panel(_KEY)]
    word = " ".join(letter.char for letter in state.letters)
    word = word or ("no letters" if step.kind == "done" else "…")
    return [
        number_panel("Part 1 · after fold 1", state.counts[1], width, 3 * height),
        text_panel("Letters read", [[], [(word.center(width), Role.LIT + BOLD)]]),
    ]


def _reflection(step: Step[Folding], width: int) -> list[Panel]:
    """Return a panel on where one dot lands: the one that is moving, or else the first."""
    crease = step.state.creases[-1] if step.state.creases else None
    if crease is None or not len(crease.starts):
        return []
    fold = crease.fold
    n = max(step.fields.get("moved", 1), 1) - 1 if step.kind == "dot" else 0
    start, end = (int(dots[n, fold.dimension]) for dots in (crease.starts, crease.ends))
    half = (width - 3) // 2
    near, far = (f" {abs(value - fold.at)} ".center(half, "─") for value in (end, start))
    landing = ("•", Role.MERGED) if crease.merges[n] else ("●", Role.LIT)
    leaving = ("●", Role.GHOST)
    if step.kind == "crease":  # as in the picture, where it has not moved yet
        landing, leaving = leaving, ("●", Role.LIT)
    names = [(f"{end:<{half // 2 + 1}}", Role.LIT), (f"{fold!s:^{half + 1}}", Role.LINE)]
    lines: list[list[Span]] = [
        [landing, ("◄" + near[1:], Role.DIM), ("│", Role.LINE), (far, Role.DIM), leaving],
        [*names, (f"{start:>{half - half // 2 + 1}}", Role.DIM)],
    ]
    if end == 2 * fold.at - start:  # a faulty fold may put it elsewhere
        lines.append([(f"{end} = 2 × {fold.at} − {start}", Role.TEXT)])
    title = f"Dot {dot_text(crease.starts[n])} lands on {dot_text(crease.ends[n])}"
    return [text_panel(title, lines)]
