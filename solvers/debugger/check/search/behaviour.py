"""What a population shows from outside: when a program fails, and what it gives instead."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from solvers.debugger.check.case import distinct
from solvers.debugger.check.judgement import Match
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.mistake import Mistake
from solvers.debugger.check.outcome import AnswerForm, NoAnswer, PartAnswer, Raised
from solvers.debugger.check.puzzles.table import TRAITS
from solvers.debugger.check.result import Result
from solvers.debugger.check.search.conditions import (
    Counts,
    FailureRule,
    is_borne_out,
    simplest_rule,
)
from solvers.debugger.check.search.population import Population
from solvers.debugger.check.traits import Description
from solvers.words import clipped

_USUALLY = 0.9  # the share of failures that a description must fit
_ENOUGH = 3  # fresh failures that it must fit; for a known mistake, with different errors
_REPLAYED = 8  # inputs on which a known mistake is made


class ConfirmedRule(NamedTuple):
    """A confirmed rule, with its counts on fresh inputs, and one such input of each kind."""

    rule: FailureRule
    matching: Counts
    others: Counts
    failing: Result
    passing: Result


class Instead(NamedTuple):
    """A confirmed description. Of so many fresh inputs that `failed`, it fits the `fitted`."""

    description: Description
    fitted: Sequence[Result]
    failed: int


class Behaviour(NamedTuple):
    """What was confirmed on the fresh inputs, which are `failing`, `passing` or fail `otherwise`.

    `mistakes` are the known ones that give the program's results.
    """

    condition: ConfirmedRule | None = None
    instead: Instead | None = None
    mistakes: Sequence[Match] = ()
    failing: Sequence[Result] = ()
    passing: Sequence[Result] = ()
    otherwise: int = 0


def behaviour_of(lab: Lab, population: Population) -> Behaviour:
    known = [it for it in population.results if lab.fails_alike(it) or lab.passes(it)]
    rule = simplest_rule(
        [population.features_of(it.case, it.data) for it in known],
        [lab.fails_alike(it) for it in known],
        population.features_of(lab.case, lab.original),
    )
    fresh = sorted(population.fresh(rule.holds if rule else None), key=lambda it: len(it.data))
    failing, passing = list(filter(lab.fails_alike, fresh)), list(filter(lab.passes, fresh))
    mistakes = _known_mistakes(lab, population.failing, list(filter(lab.passes, known)))
    return Behaviour(
        rule and _confirmed(rule, population, failing, passing),
        _instead(lab, mistakes, population.failing, failing),
        mistakes,
        failing,
        passing,
        sum(map(lab.fails, fresh)) - len(failing),
    )


def _confirmed(
    rule: FailureRule, population: Population, failing: Sequence[Result], passing: Sequence[Result]
) -> ConfirmedRule | None:
    held = [
        it for it in (*failing, *passing) if rule.holds(population.features_of(it.case, it.data))
    ]
    met, spared = [it for it in failing if it in held], [it for it in passing if it not in held]
    missed = len(failing) - len(met)
    matching, others = Counts(len(met), len(held)), Counts(missed, missed + len(spared))
    if not is_borne_out(matching, others):
        return None
    return ConfirmedRule(rule, matching, others, met[0], spared[0])


def _instead(
    lab: Lab, mistakes: Sequence[Match], learnt: Sequence[Result], fresh: Sequence[Result]
) -> Instead | None:
    """Return the plainest description that fits most, or else a lone known mistake."""
    fitting = [it for it in _descriptions(lab.first, lab.part) if it.fits(lab.first)]
    if len({it.case.expected[lab.part] for it in learnt}) == 1:  # so any result is a constant
        fitting = [it for it in fitting if it.name not in ("constant", "offset")]
    best = max(fitting, key=lambda it: sum(map(it.fits, learnt)), default=None)
    if best and sum(map(best.fits, learnt)) >= _USUALLY * len(learnt):
        fitted = list(filter(best.fits, fresh))
        if len(fitted) >= max(_ENOUGH, _USUALLY * len(fresh)):
            return Instead(best, fitted, len(fresh))
    if len(mistakes) == 1:
        mistake, tried = mistakes[0].mistake, fresh[:_REPLAYED]
        text = f"It gives what the known mistake {mistake.name} does. {mistake.wrong}"
        known = Description(mistake.name, text, partial(_makes, mistake, lab.part))
        errors = {it.error(lab.part) or (it.picture and it.picture.drawn) for it in tried}
        if len(errors) >= _ENOUGH and all(map(known.fits, tried)):
            return Instead(known, tried, len(tried))
    return None


def _descriptions(first: Result, part: int) -> Iterator[Description]:
    outcome, other = first.outcomes[part], 3 - part

    def is_alike(it: Result) -> bool:
        return it.outcomes[part] == outcome

    if isinstance(outcome, Raised):
        line, kind = outcome.crash
        how = f" at line {line}" * bool(line) + f", with {kind}" * kind.isidentifier()
        yield Description("crash", f"It crashes{how}.", is_alike)
    elif isinstance(outcome, NoAnswer):
        printed = f': it prints "{clipped(outcome.instead, 40)}"' * bool(outcome.instead.strip("…"))
        yield Description("no-answer", f"It has no answer to part {part}{printed}.", is_alike)
    elif not isinstance(outcome, PartAnswer):
        yield Description("hang", f"It is stopped before it answers part {part}.", is_alike)
    elif outcome.value is not AnswerForm.STATE:
        value, error = outcome.value, first.error(part)
        if not isinstance(value, AnswerForm):
            yield Description(
                "constant", f"It gives {value}.", lambda it: it.values.get(part) == value
            )
        text = f"It gives part {other}'s answer."
        yield Description(
            "other-part", text, lambda it: it.values.get(part) == it.case.expected[other]
        )
        text = "It gives the sum of both parts' answers."
        yield Description("both-parts", text, lambda it: it.error(part) == it.case.expected[other])
        yield from TRAITS[first.case.puzzle.name].descriptions(first, part)
        if error:
            text = f"It is too {'high' if error > 0 else 'low'} by exactly {abs(error)}."
            yield Description("offset", text, lambda it: it.error(part) == error)


def _variants(mistake: Mistake, part: int, result: Result) -> set[int]:
    """Return the variants of a mistake that do to one part what the program did."""
    value, found = result.values.get(part), set()
    if value is AnswerForm.PICTURE and result.picture and result.picture.is_wrong:
        return {0} if mistake in [match.mistake for match in result.picture.matches] else set()
    for number, replay in enumerate(mistake.replays(result.case.model)):
        theirs = replay.faulty.result
        if part in result.right_parts:
            is_same = not replay.is_wrong_in(part)
        else:
            is_same = "error" in theirs if value is None else theirs.get(f"part{part}") == value
        found |= {number} if is_same else set()
    return found


def _makes(mistake: Mistake, part: int, result: Result) -> bool:
    return bool(_variants(mistake, part, result))


def _known_mistakes(lab: Lab, failing: Sequence[Result], passing: Sequence[Result]) -> list[Match]:
    """Return the mistakes that give the user's result, and the program's others too."""
    first, part = lab.first, lab.part
    tried = [*failing[:_REPLAYED], *passing[:_REPLAYED]]
    if (value := first.values.get(part)) is not None:
        is_drawn = value is AnswerForm.PICTURE
        matches = (
            first.picture.matches if first.picture and is_drawn else lab.case.giving({part: value})
        )
        return [it for it in matches if all(_makes(it.mistake, part, result) for result in tried)]
    # All crashes are alike, so one variant must get stuck on just the same inputs.
    if not (first.run.failed and failing and passing):
        return []
    stuck = distinct(it for it in lab.case.suspects if "error" in it.replay.faulty.result)
    return [
        it
        for it in stuck
        if set.intersection(*(_variants(it.mistake, part, result) for result in tried))
    ]
