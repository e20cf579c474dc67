"""The table of each puzzle's experiments on its input."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from solvers.debugger.check.lab import Lab
from solvers.debugger.check.proof import Fact, Hypothesis
from solvers.debugger.check.puzzles.jigsaw import hypotheses as jigsaw
from solvers.debugger.check.puzzles.mirrors import hypotheses as mirrors
from solvers.debugger.check.puzzles.origami import hypotheses as origami
from solvers.debugger.check.result import Result


class Methods(Protocol):
    """A puzzle's `hypotheses.py`: it experiments on the input. `study` is a small failing one."""

    def observe(self, lab: Lab, study: Result, /) -> Iterator[Fact]: ...
    def hypotheses(
        self, lab: Lab, study: Result, seen: Sequence[Fact], /
    ) -> Iterator[Hypothesis]: ...


METHODS: dict[str, Methods] = {"jigsaw": jigsaw, "origami": origami, "mirrors": mirrors}
