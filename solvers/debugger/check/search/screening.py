"""Test patches against the population: all on one input, and those that pass on more and more."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from solvers.debugger.check.experiment import Experiment, Patches
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.result import Result
from solvers.debugger.check.search.fix import Fix
from solvers.debugger.check.search.trials import Trials

_SCREENS = 3  # more inputs of each kind, failing and passing
_SCREEN_SECONDS, _CONFIRMING_SECONDS = 4, 2
_NEARLY_ALL = 0.8  # of the failing inputs, since a rarer bug may have the same symptom


class Screened(NamedTuple):
    """The indices of the patches that did some good.

    `cures` passed nearly every screen, and come best first. `partial` ones cured the example and
    broke nothing. Those that only `answer` got past a crash or a hang, to a wrong answer.
    `whole` ones made every part of the example right.
    """

    cures: list[int]
    partial: list[int]
    answer: list[int]
    whole: list[int]


class Screening:
    """Tests patches on the inputs that a program fails and passes, each of them smallest first."""

    def __init__(
        self,
        lab: Lab,
        failing: Sequence[Result],
        passing: Sequence[Result],
        libraries: Sequence[str],
        must_finish: bool,
    ) -> None:
        self._lab, self._failing, self._passing = lab, failing, passing
        self._libraries, self._must_finish = libraries, must_finish

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self._lab, self._libraries, (*self._passing, self._failing[0])[0])

    def is_cure(self, result: Result) -> bool:
        """The other part may be left wrong. To put off a crash or drop an answer is no cure."""
        is_better = self._lab.passes(result) and not (self._must_finish or result.run.failed)
        is_silenced = not self._lab.first.answers.keys() <= result.answers.keys()
        return (is_better and not is_silenced) or self._lab.is_right(result)

    def screened(self, candidates: Sequence[Patches], until: float) -> Screened:
        example, part = self._failing[0], self._lab.part
        results = dict(self._trials.results(example, candidates, until))
        left = sorted(index for index, it in results.items() if self.is_cure(it))
        answer = [n for n, it in results.items() if part in it.answers and n not in left]
        for on in _spread(self._passing):
            left = self._curing(on, candidates, left)
        misses = dict.fromkeys(left, 0)
        for on in _spread(self._failing[1:]):
            hopeful = [index for index, count in misses.items() if count < 2]
            for index in set(hopeful).difference(self._curing(on, candidates, hopeful)):
                misses[index] += 1
        whole = [it for it in left if self._lab.is_right(results[it])]
        cures = [it for it in left if misses[it] < 2]
        cures.sort(key=lambda it: (misses[it], it not in whole))
        return Screened(cures, left, [] if part in example.answers else sorted(answer), whole)

    def _curing(self, on: Result, candidates: Sequence[Patches], left: Sequence[int]) -> list[int]:
        until = min(self._lab.clock() + _SCREEN_SECONDS, self._lab.deadline)
        results = self._trials.results(on, [candidates[it] for it in left], until)
        return sorted(left[n] for n, result in results if self.is_cure(result))

    def on_own(self, patches: Patches) -> Result:
        return self._lab.run(Experiment(self._lab.original, patches), spare=True)

    def confirmed(self, patches: Patches) -> Fix | None:
        """Run it as usual: on the user's input, and on as many others as there is time for."""
        if not self.is_cure(after := self.on_own(patches)):
            return None
        cured = self._cured(self._failing, patches)
        if sum(cured) < _NEARLY_ALL * len(cured):
            return None
        kept = self._cured(self._passing, patches)
        return Fix(patches, after, sum(cured), len(cured), len(kept)) if all(kept) else None

    def _cured(self, inputs: Sequence[Result], patches: Patches) -> list[bool]:
        experiments = (Experiment(it.data, patches) for it in inputs)
        seconds = max(
            _CONFIRMING_SECONDS, 6 * (self._lab.usual_seconds(self._failing[0].data) or 0)
        )
        return [self.is_cure(it) for it in self._lab.run_all(experiments, seconds)]


def _spread(results: Sequence[Result]) -> Sequence[Result]:
    """Return a few of them, of all sizes."""
    return results[:: -(len(results) // _SCREENS or 1)][:_SCREENS][::-1]
