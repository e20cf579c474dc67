"""Rank the patches that are worth a run, by what the code did and never by its name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from solvers.debugger.check.lab import Patch
from solvers.debugger.check.search.survey import Survey, SurveyedSpan, Tally

SUSPECT, LIKELY, POSSIBLE, REMOTE, COARSE = range(5)

# Rules that only speak of a result that is much like theirs: to differ at all is suspicious.
_SPECIFIC = {
    **dict.fromkeys(("crop", "trim", "orientations", "stored_edges", "monster"), SUSPECT),
    **dict.fromkeys(("whole", "cell", "dots", "crease"), SUSPECT),
    **dict.fromkeys(("corner", "onward", "factor"), LIKELY),
    "afresh": POSSIBLE,
    "all_edges": POSSIBLE + 0.5,
    "picture": COARSE,
}
# Rules with several options that are each true, of which a program may have taken the wrong one.
_CHOICES = {
    "turn": POSSIBLE,
    "turns": LIKELY,
    "edge": POSSIBLE,
    "direction": POSSIBLE,
    "span": POSSIBLE,
    "half": LIKELY,
}
_ASSEMBLY = {"edge", "direction", "corner", "crop", "trim", "stored_edges", "all_edges", "picture"}
_TURNING = ("turn", "turns", "orientations")
_WHOLE_STAGES = {"picture", "monsters", "score", "score_asked"}
_TURNS = ("cw", "flip-lr", "flip-tb", "ccw", "transpose", "anti-transpose", "half", "identity")
_MEANT = {"origami": ("flip-lr", "flip-tb"), "mirrors": ("transpose",)}
_SELDOM_MEANT = ("half", "identity", "transpose", "anti-transpose")
_OPPOSITE = str.maketrans("TBLR", "BTRL")
_ALIKE, _SAMPLED = 0.3, 600
_BEST = 3  # of the ways to read one span by one rule


class Proposal(NamedTuple):
    """A patch to try. The lowest `rank` goes first.

    `actual` is the option of the same rule that the span always agrees with, if there is one: for
    example, the turn that a faulty helper really makes.
    """

    span: SurveyedSpan
    patch: Patch
    rank: float
    actual: Any = None

    @property
    def is_free_choice(self) -> bool:
        """Whether it swaps one true result for another, and so may cure an input by luck."""
        return self.actual is not None or self.patch.rule in ("corner", "onward", "span")

    @property
    def is_whole_stage(self) -> bool:
        return self.patch.rule in _WHOLE_STAGES


def proposals(survey: Survey, suspects: Sequence[SurveyedSpan], puzzle: str) -> list[Proposal]:
    """`suspects` are where the run was seen to get stuck: what they call comes a little sooner."""
    results: dict[object, dict[str, list[Tally]]] = defaultdict(lambda: defaultdict(list))
    for tally in survey.tallies:
        # Whatever went before a true picture has done no harm, unless it is used again after.
        is_helper = tally.span.kind == "function" and tally.patch.rule in _TURNING
        if (
            not survey.reached
            or is_helper
            or (tally.span.is_late and tally.patch.rule not in _ASSEMBLY)
        ):
            results[tally.span, tally.patch.result][tally.patch.rule].append(tally)
    found: list[Proposal] = []
    usual = (*_MEANT.get(puzzle, ()), *_TURNS)
    for rules in results.values():
        is_true = any(it.is_exact for rule in rules.keys() - {"corner"} for it in rules[rule])
        for tallies in rules.values():
            found += _proposed(sorted(tallies, key=_closeness), is_true, usual)

    turning = {it.span for it in found if it.patch.rule == "turn" and it.actual}

    def order(proposal: Proposal) -> tuple[float, int, int]:
        is_near = any(survey.is_inside(proposal.span, suspect) for suspect in suspects)
        recurs = proposal.span in survey.recurring and proposal.span in suspects
        # One step of a longer turn is patched only after the whole turn.
        is_step = proposal.patch.rule == "turn" and any(
            span is not proposal.span and span.encloses(proposal.span) for span in turning
        )
        return (
            proposal.rank - (1 if recurs else 0.25 if is_near else 0) + is_step / 2,
            survey.size(proposal.span),
            len(proposal.patch.operands),
        )

    return sorted(found, key=order)


def _closeness(tally: Tally) -> tuple[float, bool]:
    return -tally.likeness, tally.patch.option != "identity"


def _proposed(tallies: list[Tally], is_true: bool, usual: Sequence[str]) -> Iterator[Proposal]:
    """For one result and one rule. It `is_true` if some rule always agrees with it."""
    span, rule = tallies[0].span, tallies[0].patch.rule
    exact = next((tally for tally in tallies if tally.is_exact), None)
    if rule == "corner":  # any corner faces some way, and nearly all programs want the top left
        for tally in (
            it for it in tallies if it.differing and it.agreeing + it.differing >= span.visits
        ):
            yield Proposal(
                span, tally.patch, LIKELY if tally.patch.option == "TL" else REMOTE + 0.5
            )
    elif rule in _CHOICES and exact:
        yield from _other_choices(tallies, exact, usual)
    elif rule in _CHOICES:
        yield from _nearest_choices(tallies, is_true, usual)
    elif rule in _SPECIFIC and not exact:
        for n, tally in enumerate([tally for tally in tallies if tally.differing][:2]):
            is_remote = n or not (tally.is_usual or rule in ("cell", "onward", "afresh"))
            yield Proposal(
                span, tally.patch, max(REMOTE, _SPECIFIC[rule]) if is_remote else _SPECIFIC[rule]
            )
    elif rule in _SPECIFIC:
        if exact and span.kind == "function":  # it may be right for a tile, and not the picture
            yield Proposal(span, exact.patch, REMOTE)
    elif not is_true or span.is_expression:
        for n, tally in enumerate([tally for tally in tallies if not tally.is_exact][:_BEST]):
            if not tally.differing and span.visits < _SAMPLED:
                continue  # it would change nothing
            if tally.likeness >= _ALIKE and not is_true:
                yield Proposal(span, tally.patch, LIKELY + 0.5 - tally.likeness + n / 2)
            elif (
                not is_true
                and tally.is_usual
                and (span.kind == "function" or rule.startswith("fold"))
            ):
                yield Proposal(span, tally.patch, POSSIBLE - tally.likeness + n / 2)
            elif tally.likeness:
                yield Proposal(span, tally.patch, REMOTE + 0.99 - tally.likeness / 2)
    elif exact and span.visits >= _SAMPLED:  # it may go wrong later than it was watched
        yield Proposal(span, exact.patch, REMOTE)


def _nearest_choices(
    tallies: list[Tally], is_true: bool, usual: Sequence[str]
) -> Iterator[Proposal]:
    """For a result that is none of the rule's options every time."""
    span, patch = tallies[0][:2]
    options = [tally for tally in tallies if tally.patch.operands == patch.operands]
    if (
        patch.option == "identity"
        and tallies[0].agreeing
        and span.kind not in ("function", "slice")
    ):
        return  # it only passes grids on
    if patch.rule == "turn":
        options.sort(
            key=lambda it: (
                -round(it.likeness, 1),
                it is not tallies[0] or not it.likeness,
                usual.index(it.patch.option),
            )
        )
    # A helper that is told how far to turn agrees with each option now and then.
    is_told = sum(tally.agreeing > 0 for tally in options) > 1
    for n, tally in enumerate(options):
        if is_told or is_true or not tally.is_usual:
            rank: float = REMOTE + 0.5
        elif span.kind == "function":
            rank = SUSPECT + 0.5
        elif tally.likeness:
            rank = LIKELY + 0.5
        else:
            rank = POSSIBLE + 0.5 if span.is_expression else REMOTE
        if rank < REMOTE or tally.likeness or n < 2:
            yield Proposal(span, tally.patch, min(rank + n / 5, REMOTE + 0.99))


def _other_choices(tallies: list[Tally], exact: Tally, usual: Sequence[str]) -> Iterator[Proposal]:
    span, patch = exact[:2]
    options = [tally for tally in tallies if tally.patch.operands == patch.operands]
    is_helper = span.kind == "function"
    actual, rank = patch.option, float(_CHOICES[patch.rule])
    if patch.rule == "turn":
        if actual == "identity" and not is_helper and span.kind != "slice":
            if not span.code.endswith(")"):
                return  # it only looks a grid up
            rank = REMOTE + 0.5
        rank -= is_helper + (actual in _SELDOM_MEANT) / 2
        options.sort(key=lambda tally: usual.index(tally.patch.option))
    elif patch.rule == "edge":
        likeliest = [actual.translate(_OPPOSITE), actual[0] if actual[1:] else f"{actual}'"]
        options.sort(key=lambda tally: (*likeliest, tally.patch.option).index(tally.patch.option))
    others = [tally for tally in options if tally is not exact and tally.differing]
    for n, tally in enumerate(others):
        yield Proposal(
            span, tally.patch, min(rank + n / (8 if is_helper else 3), REMOTE + 0.99), actual
        )
    if is_helper and patch.rule == "turn":  # it may be right for a tile, and not for the picture
        yield Proposal(span, patch, POSSIBLE)
