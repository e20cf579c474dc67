"""Find the readings under which a variable is a collection of places."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from solvers.debugger.history.values import Value
from solvers.debugger.proposals.correspondence import Correspondence
from solvers.debugger.proposals.readings import Reading
from solvers.debugger.proposals.variables import Variable
from solvers.debugger.views.evaluator import Evaluator
from solvers.debugger.views.shapes import Places
from solvers.grids.arrays import Cell
from solvers.grids.points import Extent
from solvers.grids.values import read_position

_FIRST = 200  # members, by which two collections are compared
_SPARSEST = 50  # cells of its rectangle for each member, beyond which pairs are no picture
_USED = 0.3  # the share of two numbers in a longer tuple that must be seen in use
_MOST_PARTS = 8


def pair_in(value: Value) -> Cell | None:
    """Return the two numbers of a value that is a position."""
    if value.kind == "atom":
        return read_position(value.atom) if type(value.atom) is complex else None
    is_small = value.size == 2 or value.kind in ("object", "record")
    return read_position(value.copy(1)) if is_small else None


def pairs_within(member: Value) -> Iterator[tuple[str, Cell]]:
    """Yield each part of a member that may be a position, after the text that picks it out."""
    if pair := pair_in(member):
        yield "", pair
    elif member.kind in ("tuple", "list", "record", "object") and member.size <= _MOST_PARTS:
        parts = list(member.members())
        nested = [(name, pair) for name, part in parts if (pair := pair_in(part))]
        if nested and member.kind == "list" and len(nested) == len(parts):
            return  # a path
        yield from nested
        for name, part in parts if not nested else ():  # as in `(cost, (x, y, heading))`
            if (
                part.kind == "tuple"
                and 2 < part.size <= 4
                and (pair := read_position(part.copy(1)[:2]))
            ):
                nested.append((name, pair))
                yield f"{name}[:2]", pair
        numbers = [part.atom for _, part in parts] if member.kind != "object" else []
        for at in range(len(numbers) - 1):
            if pair := (read_position(tuple(numbers[at : at + 2]))):
                yield f"[{at or ''}:{at + 2}]", pair


class PlaceFinder:
    """Tests whether a variable's pairs are places.

    `axes` counts which way the input says they run.
    """

    def __init__(
        self, evaluator: Evaluator, correspondence: Correspondence, has_dots: bool
    ) -> None:
        self._evaluator, self._input, self._has_dots = evaluator, correspondence, has_dots
        self.axes: Counter[str] = Counter()

    def reading_of(
        self, variable: Variable, used: set[Cell], is_indexed: bool, template: str = ""
    ) -> Reading | None:
        """Return a variable's reading as places. `used` has pairs that were seen to be places."""
        samples = [it for it in variable.samples if it.size and _is_collection(it)]
        template = template or _template(samples, used)
        if not template:  # such as each elf's place by its number, which only the input can confirm
            members = (
                it
                for sample in samples
                if sample.kind == "dict"
                for _, it in sample.members(stop=1)
            )
            by_key = any(map(pair_in, members)) and self.reading_of(
                variable, used, False, "{0}.values()"
            )
            return by_key if by_key and by_key.role else None
        shapes = dict.fromkeys(self._evaluator.outcome_for(template, it).shape for it in samples)
        found = [it for it in shapes if type(it) is Places and len(it.pairs)]
        if not found:
            return None
        fullest = max(found, key=lambda it: len(it.pairs))
        pairs = frozenset(map(tuple, fullest.pairs[:_FIRST].tolist()))
        reading = Reading(variable, "places", template, size=len(fullest.pairs), pairs=pairs)
        reading.has_values = fullest.values is not None
        matches = [match for it in found if (match := self._input.match(it))]
        self.axes.update(match.axes for match in matches if match.axes)
        if matches:
            reading.role = matches[0].role
        elif all(np.abs(it.pairs).max() <= 1 for it in found):
            return None  # directions
        elif not (is_indexed or self._has_dots or 2 * len(pairs & used) > len(pairs)) and _is_thin(
            fullest
        ):
            return None
        if reading.has_values and not matches and fullest.values:
            self._hide_blank(reading, found[0])
        return reading

    def _hide_blank(self, reading: Reading, first: Places) -> None:
        """Leave out the one value, such as infinity, that a dict starts with in every cell."""
        if first.is_map and first.values and type(first.values[0]) is not str:
            [(blank, count)] = Counter(first.values).most_common(1)
            if count >= len(first.values) - 1 and type(blank) is not bool:
                text = repr(blank) if np.isfinite(blank) else f"float('{blank}')"
                reading.template = f"without({reading.template}, {text})"


def _is_thin(places: Places) -> bool:
    return prod(Extent.of(places.pairs).shape) > _SPARSEST * max(len(places.pairs), _MOST_PARTS)


def _is_collection(value: Value) -> bool:
    if value.kind == "array":
        return value.ndim == 2
    is_few = value.kind == "tuple" and value.size < 5  # such as a position and its heading
    return value.kind in ("list", "tuple", "set", "dict") and not is_few


def _template(samples: Sequence[Value], used: set[Cell]) -> str:
    """Return the template for the part of each member that is most like the places in use."""
    if any(it.kind == "array" for it in samples):
        return "{0}"
    options: dict[str, set[Cell]] = {}
    for member in (member for sample in samples for member in sample.items(12)):
        for part, pair in pairs_within(member):
            options.setdefault(part, set()).add(pair)
    if not options or "" in options:
        return "{0}" if options else ""

    def likeness(part: str) -> tuple[int, float]:
        pairs = options[part]
        # A number that never passes 1 is more likely half of a heading.
        far_axes = sum(max(map(abs, axis)) > 1 for axis in zip(*pairs, strict=True))
        return far_axes, round(len(pairs & used) / len(pairs), 1)

    best, kind = max(options, key=likeness), samples[0].kind
    is_leading = best == "[:2]" and kind in ("set", "dict")
    if ":" in best and not is_leading and likeness(best)[1] < _USED:
        return ""  # rows of numbers, which nothing shows to hold places
    if best == next(iter(options)) and (":" not in best or is_leading):
        return "{0}"  # which is how it is read anyway
    if kind == "dict":
        return f"{{{{it{best}: value for it, value in {{0}}.items()}}}}"
    return f"[it{best} for it in {{0}}]"
