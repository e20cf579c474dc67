"""Cut an input down while the program fails on it in the same way."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from solvers.debugger.check.lab import Lab
from solvers.debugger.check.mistake import Mistake
from solvers.debugger.check.result import Result

Item = TypeVar("Item")

_OTHERWISE = 3


def reductions(
    model: Item, passes: Sequence[Callable[[Item], Iterable[Item]]], keeps: Callable[[Item], bool]
) -> list[Item]:
    """Return each smaller model that `keeps` accepts, until no pass has another; the smallest
    first.
    """
    found = [model]
    while smaller := next((m for each in passes for m in each(found[0]) if keeps(m)), None):
        found.insert(0, smaller)
    return found[:-1]


def study_for(lab: Lab) -> Result:
    """Return a small input on which the program fails as on the user's, for experiments to be quick
    on.
    """
    otherwise = 0  # failures of another kind, which suggest that the size is too small for it
    for texts in lab.case.edits.smaller(lab.case.model):
        for text in texts:
            if lab.fails_alike(result := lab.on(text)):
                return result
            if not lab.is_right(result):
                otherwise += 1
                if otherwise % _OTHERWISE == 0:
                    break
        if otherwise >= 2 * _OTHERWISE:
            break
    return lab.first


def smallest_failing(lab: Lab, study: Result, mistake: Mistake | None) -> Result:
    """Shrink to the sizes that any right program copes with, and below while `mistake` shows."""
    edits = lab.case.edits
    found = [study if edits.is_cut_from(study.case.model, lab.case.model) else lab.first]

    def fails(text: str) -> bool:
        if lab.fails_alike(result := lab.on(text)):
            found.append(result)
        return found[-1] is result

    def shows_mistake(model: object) -> bool:
        return (
            any(replay.is_wrong_in(lab.part) for replay in mistake.replays(model))
            if mistake
            else False
        )

    edits.shrink(found[-1].case.model, fails)
    if mistake and edits.is_small(found[-1].case.model):
        smaller = reductions(found[-1].case.model, edits.PASSES, shows_mistake)
        for model in smaller[:: max(len(smaller) // 3, 1)]:
            if fails(edits.write(model)):
                break
    return found[-1]
