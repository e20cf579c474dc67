"""The `Population`: many small legal inputs, and what the program makes of each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from random import Random

from solvers.debugger.check.case import Case
from solvers.debugger.check.experiment import Experiment
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.puzzles.table import TRAITS
from solvers.debugger.check.result import Result
from solvers.debugger.check.saving import Saving
from solvers.debugger.check.traits import Features

_LEAST, _FIRST = 8, 14  # members of the least size, which come first; and those to begin with
_FEW = 8  # members that are run however long they take
_RARE = 8  # failures, below which variations of one are added
_VARIATIONS, _AT_FULL_SIZE = 16, 4
_SIFTED = 12  # members that are made, at most, for each that is run
_QUICK_SECONDS, _ROUND_SECONDS, _SLOW_SECONDS = 1.5, 4, 20


def small_inputs(case: Case, seed: int = 0) -> Iterator[str]:
    """Yield the same endless series for the same input."""
    random = Random(seed)
    for _ in range(_LEAST if seed == 0 else 0):
        yield case.inputs.member(case.model, random, True)
    while True:
        yield case.inputs.member(case.model, random, False)


def _variations(case: Case, seed: int = 0) -> Iterator[str]:
    random = Random(seed)
    while True:
        yield case.inputs.variation(case.model, random)


class Population:
    """The members that have been run to learn from. Each is judged as the lab now reads output."""

    def __init__(self, lab: Lab) -> None:
        self._lab, self._members = lab, list[Experiment]()
        self._series: Callable[[int], Iterator[str]] = partial(small_inputs, lab.case)
        self._texts, self._random = self._series(0), Random(0)
        #: The user's own way to save a file, and any other that is seen to matter.
        self.savings = [lab.saving]
        self.is_full_size = False
        #: For a rare bug, the members that were made from its example.
        self.variations: list[Result] = []

    @property
    def results(self) -> list[Result]:
        return [self._lab.run(it) for it in self._members]

    @property
    def failing(self) -> list[Result]:
        """Those that fail as the user's input does, the smallest first."""
        return sorted(filter(self._lab.fails_alike, self.results), key=lambda it: len(it.data))

    def features_of(self, case: Case, data: bytes) -> list[Features]:
        saved = Saving.of(data).features if len(self.savings) > 1 else {}
        own = TRAITS[case.puzzle.name].features(case.model, self._lab.part)
        return [{**saved, **it} for it in own]

    def begin(self) -> list[Result]:
        """Run a few members, unless that has been done."""
        if not self._members:
            self._add(islice(self._texts, _FIRST), _QUICK_SECONDS)
        return self.results

    def fill(self, is_patient: bool = True) -> None:
        """Run the rest, for as long as there is time."""
        wanted = self._lab.case.inputs.POPULATION - len(self._members)
        seconds = _ROUND_SECONDS if is_patient else _QUICK_SECONDS
        self._add(islice(self._texts, max(wanted, 0)), seconds)

    def passes_at_full_size(self) -> bool:
        texts = islice(_variations(self._lab.case), _AT_FULL_SIZE)
        results = self._lab.run_all(self._saved(texts), _QUICK_SECONDS)
        return any(map(self._lab.passes, results))

    def use_full_size(self) -> list[Result]:
        """Start again with inputs as large as the user's, for a program that counts on that."""
        self._series, self.is_full_size = partial(_variations, self._lab.case), True
        self._texts, self._members = self._series(0), []
        return self.begin()

    def vary(self, example: Result) -> None:
        """Add what the example suggests: the savings that cure it, and for a rare bug its like."""
        lab = self._lab
        whole = (*self.failing, example)[0]  # as one that is cut down may fail for other reasons
        text = whole.case.inputs.write(whole.case.model)
        saved = {it.saved(text): it for it in lab.saving.others()}
        results = lab.run_all(map(Experiment, saved), _ROUND_SECONDS)
        self.savings += [saved[it.data] for it in results if lab.passes(it)]
        self.fill()
        if len(self.failing) < _RARE:
            known = len(self._members)
            self._add(islice(_variations(example.case), _VARIATIONS), _ROUND_SECONDS)
            self.variations = self.results[known:]

    def fresh(self, is_wanted: Callable[[Sequence[Features]], bool] | None) -> list[Result]:
        """Run new members. If few are wanted, others are passed over, up to two for each."""
        # With no rule to test, fewer do.
        count = self._lab.case.inputs.POPULATION // (1 if is_wanted else 2)
        made = islice(self._saved(self._series(1)), _SIFTED * count)
        return self._run(islice(self._sifted(made, is_wanted), count), _ROUND_SECONDS)

    def _sifted(
        self, made: Iterable[Experiment], is_wanted: Callable[[Sequence[Features]], bool] | None
    ) -> Iterator[Experiment]:
        counts = {True: 0, False: 0}
        for it in made:
            if case := self._lab.case_of(it.data):
                kind = is_wanted is None or is_wanted(self.features_of(case, it.data))
                if is_wanted is None or counts[kind] <= 2 * counts[not kind] + _FEW:
                    counts[kind] += 1
                    yield it

    def _saved(self, texts: Iterable[str]) -> Iterator[Experiment]:
        return (Experiment(self._random.choice(self.savings).saved(text)) for text in texts)

    def _run(self, experiments: Iterator[Experiment], seconds: float) -> list[Result]:
        started = self._lab.clock()
        results = self._lab.run_all(islice(experiments, _FEW), _SLOW_SECONDS)
        spent = self._lab.clock() - started
        # A slow program gets a few times as long, or there would be too little to learn from.
        longer = min(3 * spent, _SLOW_SECONDS - spent) if seconds >= _ROUND_SECONDS else 0
        left = max(seconds - spent, longer)
        return results + self._lab.run_all(experiments, left)

    def _add(self, texts: Iterable[str], seconds: float) -> None:
        added = (Experiment(it.data) for it in self._run(self._saved(texts), seconds))
        self._members = list(dict.fromkeys(chain(self._members, added)))


def shrunk(lab: Lab, result: Result, seconds: float) -> Result:
    """Return the smallest part of an input that is found, in the time, to fail in the same way."""
    found, until = [result], lab.clock() + seconds

    def fails(text: str) -> bool:
        if lab.clock() < until and lab.fails_alike(smaller := lab.on(text)):
            found.append(smaller)
            return True
        return False

    result.case.inputs.shrink(result.case.model, fails)
    return found[-1]
