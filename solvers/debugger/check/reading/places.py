"""The places in a program's output at which a number stands, named alike from run to run."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from solvers.debugger.check.reading.statements import (
    StatedValue,
    Weight,
    abridged,
    statements,
    without_crashes,
)
from solvers.debugger.check.reading.streams import Stream

_NUMBER = re.compile(r"\s*-?\d[\d.]*\s*")
_LIST = re.compile(r"\[[^\]]*(?:\]$|$)")  # at the end of a line, whose length varies with the input
_FROM_EACH_END = 6


class Place(NamedTuple):
    """The `nth` number on the lines of one `form`, a line with its part but no numbers.

    `which` picks one of those lines: by its index, or as having the "least" or "greatest".
    """

    stream: str
    form: str
    nth: int
    which: int | str


@lru_cache(64)
def places_in(stream: Stream) -> dict[Place, StatedValue]:
    """Return the number at each place. The places that are counted from the end come first."""
    on_line: dict[int, list[StatedValue]] = defaultdict(list)
    for it in statements(abridged(without_crashes(stream.text))):
        if it.weight is not Weight.ASIDE and isinstance(it.value, int):
            on_line[it.line].append(it)
    series: dict[tuple[str, int], list[StatedValue]] = defaultdict(list)
    for numbers in on_line.values():
        form = _NUMBER.sub("0", _LIST.sub("[", numbers[0].text)[:200]) + str(numbers[0].part or "")
        if opening := _LIST.search(numbers[0].text):  # whose items are no answers beside a total
            numbers = [it for it in numbers if it.column < opening.start()] or numbers
        for nth, it in enumerate(numbers[:_FROM_EACH_END]):
            series[form, nth].append(it)
    places = {}
    for key, alike in series.items():
        count = min(len(alike), _FROM_EACH_END)
        for index in (*range(-1, -count - 1, -1), *range(count)):
            places[Place(stream.name, *key, index)] = alike[index]
        if len(alike) > 3:  # as when each orientation gets a line
            places[Place(stream.name, *key, "least")] = min(alike, key=lambda it: it.value)
            places[Place(stream.name, *key, "greatest")] = max(alike, key=lambda it: it.value)
    return places
