"""Make other mirrors inputs from the user's: equivalent, smaller and fresh ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from solvers.debugger.check.halving import minimise
from solvers.debugger.check.puzzles.mirrors.judging import lines_of
from solvers.mirrors.generate import generate
from solvers.mirrors.model import Pattern, Valley
from solvers.words import plural

RUNS, _STUDIED = 120, 10


def text_of(patterns: Sequence[Pattern]) -> str:
    return "\n\n".join("\n".join(pattern.text) for pattern in patterns) + "\n"


def write(valley: Valley) -> str:
    return text_of(valley.patterns)


def size(valley: Valley) -> str:
    return plural(len(valley.patterns), "pattern")


def sizes(valley: Valley) -> set[int]:
    return set()


def effort(valley: Valley) -> int:
    return sum(len(each.text) * len(each.text[0]) for each in valley.patterns)


def is_small(valley: Valley) -> bool:
    return len(valley.patterns) <= 2


def is_cut_from(small: Valley, valley: Valley) -> bool:
    return {p.text for p in small.patterns} <= {p.text for p in valley.patterns}


def smaller(valley: Valley) -> Iterator[Iterator[str]]:
    """Yield a few patterns at a time: enough that a patch does not put them all right by chance."""
    patterns = valley.patterns
    if len(patterns) > 3 * _STUDIED:
        yield (text_of(patterns[at:][:_STUDIED]) for at in range(0, len(patterns), _STUDIED)[:30])


def tiny(valley: Valley) -> list[str]:
    """Return a few inputs that are much less work than this one."""
    patterns = valley.patterns
    return [text_of([pattern]) for pattern in (patterns[0], patterns[-1])] if patterns[1:] else []


def fresh(valley: Valley, random: Random) -> str:
    return generate(random).text


def frames(valley: Valley) -> list[str]:
    return []


def harmless(valley: Valley, random: Random) -> Iterator[tuple[str, str, str]]:
    """Yield each change, in a word and in words, and the text that it gives."""
    yield "order", "the patterns in reverse order", text_of(valley.patterns[::-1])


def shrink(valley: Valley, fails: Callable[[str], bool]) -> None:
    """Keep whole patterns, since programs may count on each having one line for each part."""
    minimise(valley.patterns, lambda patterns: fails(text_of(patterns)))


def _fewer_rows(valley: Valley) -> Iterator[Valley]:
    (pattern, *others), size = valley.patterns, len(valley.patterns[0].text)
    # A row's partner may have to go with it.
    for gone in [*combinations(range(size), 1), *combinations(range(size), 2)] if size < 30 else ():
        if not others and size - len(gone) > 1:
            rows = tuple(row for n, row in enumerate(pattern.text) if n not in gone)
            # Programs may count on one line for each part.
            if all(len(lines_of(Pattern(1, rows), n)) == 1 for n in (0, valley.smudges)):
                yield replace(valley, patterns=(Pattern(1, rows),))


def _fewer_columns(valley: Valley) -> Iterator[Valley]:
    def transposed(valley: Valley) -> Valley:
        return replace(
            valley, patterns=tuple(Pattern(1, (*p.transposed,)) for p in valley.patterns)
        )

    return map(transposed, _fewer_rows(transposed(valley)))


PASSES = (_fewer_rows, _fewer_columns)
