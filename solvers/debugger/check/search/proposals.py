"""The true values that are worth a try, by what the code did and never by its name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from solvers.debugger.check.experiment import Patch
from solvers.debugger.check.search.survey import Survey, SurveyedSpan, Tally

# Rules whose options are each true of some correct helper.
_CHOICES = ("turn", "turns", "edge")
_WHOLE_STAGES = ("picture", "monsters", "score", "score_asked")
_OF_A_HELPER = (*_CHOICES, "crop", "stored_edges", "reversal", "orientations")
_USUAL_TURNS = ("cw", "flip-lr", "flip-tb", "ccw", "transpose")
_BEST = 3  # of the ways to read one result by one rule


class Proposal(NamedTuple):
    """A patch to try, and its `likeness`, from 0 to 1, to what the span gives already.

    `actual` is the option of the same rule that the span always agrees with, if there is one: for
    example, the turn that a faulty helper really makes.
    """

    span: SurveyedSpan
    patch: Patch
    likeness: float
    actual: Any = None

    @property
    def is_whole_stage(self) -> bool:
        return self.patch.rule in _WHOLE_STAGES

    @property
    def is_helper(self) -> bool:
        """Whether it is a function that only turns, crops or reads one grid."""
        return self.span.kind == "function" and self.patch.rule in _OF_A_HELPER


def proposals(survey: Survey) -> list[Proposal]:
    """Return those for functions first, and of each kind the nearest to the truth."""
    results: dict[object, dict[str, list[Tally]]] = defaultdict(lambda: defaultdict(list))
    for tally in survey.tallies:
        results[tally.span, tally.patch.result][tally.patch.rule].append(tally)
    found = [
        proposal
        for rules in results.values()
        for tallies in rules.values()
        for proposal in _proposed(sorted(tallies, key=_distance))
    ]
    return sorted(found, key=lambda it: (it.span.kind != "function", -it.likeness))


def innermost_first(cures: Sequence[Proposal], survey: Survey) -> list[Proposal]:
    """Return first what makes a wrong value, and last what may only pass it on."""

    def holds(outer: Proposal, inner: Proposal) -> bool:
        is_smaller = survey.size(inner.span) < survey.size(outer.span)
        is_only_a_step = outer.is_helper and outer.span.encloses(inner.span)
        return is_smaller and survey.is_inside(inner.span, outer.span) and not is_only_a_step

    def order(it: Proposal) -> tuple[int, ...]:
        is_function, size = it.span.kind == "function", survey.size(it.span)
        if it.is_whole_stage and not is_function:  # of which an inner loop does only a part
            return True, True, True, -size
        return it.is_whole_stage, any(holds(it, other) for other in cures), not is_function, size

    return sorted(cures, key=order)


def _distance(tally: Tally) -> tuple[float, int]:
    option = tally.patch.option
    return -tally.likeness, (*_USUAL_TURNS, option).index(option)


def _proposed(tallies: list[Tally]) -> Iterator[Proposal]:
    """Yield the proposals for one result and one rule."""
    span, patch = tallies[0][:2]
    exact = next((it for it in tallies if it.is_exact), None)
    is_choice = patch.rule in _CHOICES and span.kind == "function"
    if patch.rule == "corner":  # any corner faces some way, and nearly all programs want top left
        tallies = [it for it in tallies if it.agreeing + it.differing >= span.visits]
        yield from (Proposal(span, it.patch, 0.5) for it in tallies if it.differing)
        return
    if exact and exact.patch.option == "identity":  # it only passes a grid on
        return
    if exact and span.kind == "function":  # it may be right for a tile, and not for the picture
        yield Proposal(span, exact.patch, 0)
    if is_choice:
        tallies = [
            it for it in tallies if it.patch.operands == (exact or tallies[0]).patch.operands
        ]
    elif exact:
        return
    for it in [it for it in tallies if it.differing][: None if is_choice else _BEST]:
        yield Proposal(span, it.patch, 1 if exact else it.likeness, exact and exact.patch.option)
