"""The entries of a puzzle's two tables: features of an input, and descriptions of a failure."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from solvers.debugger.check.result import Result


class Feature(NamedTuple):
    """Something in which inputs differ. Its values are words, which fill the `{}` in `phrase`.

    `denial` is the phrase for every value but one.
    """

    name: str
    phrase: str
    denial: str = ""


Features = Mapping[Feature, str]


class Description(NamedTuple):
    """What a program may give in place of the right answer, and whether a result `fits` that."""

    name: str
    text: str
    fits: Callable[[Result], bool]


class Traits(Protocol):
    """A puzzle's `traits.py`. In both tables, the plainest entries come first."""

    def features(self, model: Any, part: int, /) -> Sequence[Features]:
        """Return the features of each piece of an input that is solved by itself."""

    def descriptions(self, first: Result, part: int, /) -> Iterator[Description]:
        """Yield what may describe the user's own wrong answer."""

    def drawing(self, example: Result, part: int, /) -> Sequence[str]:
        """Return a picture of a small input, or of the wrong result beside the true one."""
