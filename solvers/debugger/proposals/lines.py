"""Find the mirror line that a program is trying, and the crease that it is folding along."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import Any, NamedTuple

from solvers.debugger.history.history import History
from solvers.debugger.history.values import Value
from solvers.debugger.proposals.variables import Variable, Variables
from solvers.debugger.views.evaluator import Evaluator
from solvers.origami.model import Fold

_AGREEING, _TESTED = 0.9, 40
_NEAR = 4  # entries, within which two reads are of one comparison


class Mirror(NamedTuple):
    """A line at `source`, across the `axis` of what `site` reads: 0 for its first index.

    `compared` is that variable, if it is recorded. It `spreads` if rows that are further apart
    were seen to be compared about the same line.
    """

    site: int
    compared: Variable | None
    axis: int
    source: str
    variables: tuple[Variable, ...]
    spreads: bool
    is_sliced: bool


def _line_between(before: Any, after: Any) -> int | None:
    """Return the line about which two indices, or two slices, are mirror images."""
    if type(before) is type(after) is int and 0 <= before < after and (before + after) % 2:
        return (before + after + 1) // 2
    if type(before) is type(after) is tuple:
        start, stop, step = before
        end = start + 1 if step == -1 and start is not None else stop
        return int(end) if end and end == after[0] and after[2] is None else None
    return None


def _are_together(history: History, one: int, other: int) -> bool:
    """Return whether two entries are close, and in one iteration."""
    between = range(min(one, other) + 1, max(one, other) + 1)
    return len(between) <= _NEAR and all(
        history.log.site_of(it).kind != "iteration" for it in between
    )


def mirrors_in(history: History, variables: Variables, evaluator: Evaluator) -> Iterator[Mirror]:
    """Yield a line for each two sites that read one container on either side of it."""
    log = history.log
    for first, second in permutations(log.indexed, 2):
        site, other = log.sites[first], log.sites[second]
        if (site.function, site.label, site.blocks) != (other.function, other.label, other.blocks):
            continue
        reads = zip(log.indexed[first], log.indexed[second], strict=False)
        paired = [
            (max(a, b), one, two) for (a, one), (b, two) in reads if _are_together(history, a, b)
        ]
        for axis in range(min((min(len(a), len(b)) for _, a, b in paired), default=0)):
            lines = [
                (entry, _line_between(a[axis], b[axis]))
                for entry, a, b in paired
                if a[:axis] == b[:axis]
            ]
            found = [(entry, line) for entry, line in lines if line]
            if len(found) < 0.5 * len(paired) or len({line for _, line in found}) < 2:
                continue
            ends = {
                (a[axis], b[axis]) for _, a, b in paired if type(a[axis]) is type(b[axis]) is int
            }
            spreads = (
                sum((before - 1, after + 1) in ends for before, after in ends) > len(ends) // 8
            )
            apart = {
                entry
                for entry, a, b in paired
                if type(a[axis]) is type(b[axis]) is int and b[axis] - a[axis] > 1
            }
            wide = [it for it in found if it[0] in apart]
            compared = variables.named(site.label, found[0][0], site.function)
            for source, held in _expressions(variables, site.function, found[-1][0]):
                # Any two neighbours have a line between them, so it must also fit wider pairs.
                if all(_gives(evaluator, source, some[:_TESTED]) for some in (found, wide)):
                    yield Mirror(
                        first, compared, axis, source, held, spreads and bool(wide), not ends
                    )
                    break


def _gives(evaluator: Evaluator, source: str, lines: Sequence[tuple[int, int]]) -> bool:
    """Return whether an expression is nearly always the line that was seen at each entry."""
    hits = sum(evaluator.outcome(source, entry).data == line for entry, line in lines)
    return hits >= _AGREEING * len(lines)


def _expressions(
    variables: Variables, function: str, entry: int
) -> Iterator[tuple[str, tuple[Variable, ...]]]:
    values = ((it, variables.value_of(it, entry)) for it in variables if it.function == function)
    numbers = [it for it, value in values if value and type(value.atom) is int]
    yield from ((it.source + offset, (it,)) for offset in ("", " + 1") for it in numbers)
    yield from (
        (f"({a.source} + {b.source} + 1) // 2", (a, b)) for a, b in combinations(numbers, 2)
    )


class NamedCrease(NamedTuple):
    """An expression that is always where one of the input's folds lies."""

    source: str
    variable: Variable


def creases_in(variables: Variables, folds: Sequence[Fold]) -> Iterator[NamedCrease]:
    places = {fold.at for fold in folds}
    for variable in variables if places else ():
        options = [dict(_numbers_in(sample)) for sample in variable.samples]
        for template in options[0] if options else ():
            if all(option.get(template) in places for option in options):
                yield NamedCrease(template.format(variable.source), variable)


def _numbers_in(value: Value) -> Iterator[tuple[str, int]]:
    """Yield each number that a fold held in this way may have, after its template."""
    parts = value.members() if value.is_sequence and value.size == 2 else [("", value)]
    for name, part in parts:
        if type(part.atom) is int:
            yield f"{{0}}{name}", part.atom
        elif (
            type(part.atom) is str
            and len(part.atom) < 30
            and (last := part.atom.split("=")[-1].strip()).isdecimal()
        ):
            yield (
                f"int({{0}}{name}.split('=')[-1])" if "=" in part.atom else f"int({{0}}{name})",
                int(last[:18]),
            )
