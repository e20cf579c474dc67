"""Make other mirrors inputs: a few patterns each, some of them the user's own."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from solvers.debugger.check.halving import minimise
from solvers.grids.orientation import TURNS
from solvers.mirrors.generate import generate
from solvers.mirrors.model import Valley
from solvers.words import plural

POPULATION = 120
_COUNTS = (1, 1, 1, 1, 1, 2, 2, 3, 6)  # of patterns: one tells most, and some bugs need several
_LEAST_SIDE, _GREATEST_SIDE = 7, 17  # as in real inputs


def _text_of(patterns: Iterable[Sequence[str]]) -> str:
    return "\n\n".join(map("\n".join, patterns)) + "\n"


def write(valley: Valley) -> str:
    return _text_of(pattern.text for pattern in valley.patterns)


def size(valley: Valley) -> str:
    return plural(len(valley.patterns), "pattern")


def sizes(valley: Valley) -> set[int]:
    return set()


def effort(valley: Valley) -> int:
    return sum(len(each.text) * len(each.text[0]) for each in valley.patterns)


def is_small(valley: Valley) -> bool:
    return len(valley.patterns) <= max(_COUNTS)


def is_cut_from(small: Valley, valley: Valley) -> bool:
    return {p.text for p in small.patterns} <= {p.text for p in valley.patterns}


def member(valley: Valley, random: Random, is_least: bool) -> str:
    def pattern() -> Sequence[str]:
        if not is_least and random.random() < 0.5:
            return random.choice(TURNS).apply(random.choice(valley.patterns).text)
        longest = _LEAST_SIDE if is_least else _GREATEST_SIDE
        return generate(random, patterns=1, longest=longest).text.split()

    return _text_of(pattern() for _ in range(random.choice(_COUNTS[: -2 if is_least else None])))


def variation(valley: Valley, random: Random) -> str:
    patterns = random.sample(valley.patterns, len(valley.patterns))
    return _text_of(random.choice(TURNS).apply(pattern.text) for pattern in patterns)


def shrink(valley: Valley, fails: Callable[[str], bool]) -> None:
    """Keep whole patterns, since programs may count on each having one line for each part."""
    minimise([it.text for it in valley.patterns], lambda patterns: fails(_text_of(patterns)))


def oddity(valley: Valley, random: Random) -> None:
    """Real inputs show everything that these small ones do."""
