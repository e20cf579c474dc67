"""Hypotheses about a failure, and `prove`, which alone turns one into a `Cause`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from solvers.debugger.check.judgement import Finding
from solvers.debugger.check.lab import Experiment, Lab
from solvers.debugger.check.result import Result


class Fact(Protocol):
    """An observation or a claim. It is put into words only when the report is."""

    @property
    def finding(self) -> Finding: ...


class Prediction(NamedTuple):
    """A test that experiments must pass: `at_least` so many of them, or else all."""

    experiments: Sequence[Experiment]
    holds: Callable[[Result], bool]
    at_least: int | None = None


@dataclass(frozen=True)
class Hypothesis:
    """A claim about the cause of a failure, with the experiments that would prove it.

    If it is true, `control` fails as the first run did, and `cure`, which differs in one thing, is
    right. A known mistake has no cure, and rests on its `further` predictions. A claim about one
    part `is_partial`: the other may stay wrong.
    """

    claim: object
    control: Experiment
    cure: Experiment | None
    further: Iterable[Prediction] = ()
    is_partial: bool = False


@dataclass(frozen=True)
class Cause:
    """A proved claim, with the results that prove it."""

    claim: object
    failing: Result
    passing: Result | None
    further: tuple[Result, ...]


def prove(lab: Lab, hypothesis: Hypothesis) -> Cause | None:
    failing, passing = lab.run(hypothesis.control), None
    if not lab.fails_alike(failing):
        return None
    if hypothesis.cure:
        passing = lab.run(hypothesis.cure, spare=bool(hypothesis.cure.patches))
        if not (lab.is_better if hypothesis.is_partial else lab.is_right)(passing):
            return None
    further: list[Result] = []
    for prediction in hypothesis.further:
        if (results := _borne_out(lab, prediction)) is None:
            return None
        further += results
    if passing is None and not further:
        return None
    return Cause(hypothesis.claim, failing, passing, tuple(further))


def _borne_out(lab: Lab, prediction: Prediction) -> list[Result] | None:
    experiments, holds, at_least = prediction
    wanted, results = at_least or len(experiments), list[Result]()
    for done, experiment in enumerate(experiments):
        if len(results) == wanted or len(results) + len(experiments) - done < wanted:
            break
        if holds(result := lab.run(experiment, spare=True)):
            results.append(result)
    return results if len(results) == wanted else None


def pair(
    lab: Lab, claim: Fact, pairs: Sequence[tuple[str, str]], is_partial: bool = False
) -> Hypothesis:
    """Return the claim that the first of a pair of inputs fails, and the second is right.

    The first pair is made from the user's input. It must also hold for one of the fresh ones.
    """
    (control, cure), *fresh = ([Experiment(lab.saved(text)) for text in texts] for texts in pairs)

    def further() -> Iterable[Prediction]:
        # A fresh input may well not meet the fault at all.
        failing = (texts for texts in fresh if lab.fails(lab.run(texts[0], spare=True)))
        fresh_control, fresh_cure = next(failing, fresh[0])
        yield Prediction([fresh_control], lab.fails)
        yield Prediction([fresh_cure], lab.is_better if is_partial else lab.is_right)

    return Hypothesis(claim, control, cure, further(), is_partial)


class RuledOut(NamedTuple):
    """A possible cause that the experiments excluded."""

    what: str

    @property
    def finding(self) -> Finding:
        return Finding("", f"Ruled out: {self.what}.")


class Only(NamedTuple):
    """The claim that a program fails on one kind of input only. `when` names that for the JSON."""

    when: str
    words: str

    @property
    def finding(self) -> Finding:
        return Finding("when", self.words, {"when": self.when})
