"""Find each pattern's mirrors.

Read as bits, a row is an integer, and the set bits of two rows' XOR are the cells where they
differ. Summing those over the pairs that face each other gives a line's mismatches: none for
part 1, exactly one for part 2. Columns are the rows of the transposed pattern.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from solvers.mirrors import say
from solvers.mirrors.model import Line, Scan, Survey, Valley
from solvers.mirrors.survey import Count, differing_cells, survey_all
from solvers.steps.step import DETAIL, MOVE, Step


def score_of(_: Survey, line: Line) -> int:
    return line.score


@dataclass(frozen=True)
class Rules:
    """The parts of the method that a mistake can swap."""

    count: Count = differing_cells
    choose: Callable[[Survey, int], list[Line]] = Survey.lines_with
    score: Callable[[Survey, Line], int] = score_of


RULES = Rules()


def solve(valley: Valley, level: int, rules: Rules = RULES) -> Iterator[Step[Scan]]:
    """Try every line of every pattern, and total the scores of the mirrors."""
    totals = [0, 0]
    warnings: list[str] = []
    yield say.start(Scan(valley))

    for survey in survey_all(valley.patterns, rules.count):
        state = Scan(valley, survey, 0, (totals[0], totals[1]))
        yield say.pattern(state, survey)
        if level >= MOVE:
            yield from try_lines(state, survey, level)

        for part, mismatches in ((1, 0), (2, valley.smudges)):
            lines = rules.choose(survey, mismatches)
            score = rules.score(survey, lines[0]) if lines else 0
            totals[part - 1] += score
            if len(lines) != 1:
                warnings.append(say.not_one_line(survey, part, lines))
            if level >= MOVE:
                state = Scan(valley, survey, len(survey.mismatches), (totals[0], totals[1]))
                yield say.score(state, survey, part, lines, score)

    yield say.done(Scan(valley, None, 0, (totals[0], totals[1])), warnings)


def try_lines(state: Scan, survey: Survey, level: int) -> Iterator[Step[Scan]]:
    """Go through the lines between rows, then those between columns."""
    pattern = survey.pattern
    for index, mismatches in enumerate(survey.mismatches):
        line = pattern.line(index)
        pairs = pattern.pairs(line)
        if level >= DETAIL:
            rows = survey.integers(line.axis)
            for near, far in pairs:
                yield say.pair(state, pattern.number, line, rows, near, far)

        state = Scan(state.valley, survey, index + 1, state.totals)
        yield say.candidate(state, pattern.number, line, len(pairs), mismatches)
