"""Find each pattern's mirrors.

Read as bits, a row is an integer, and the set bits of two rows' XOR are the cells where they
differ. Summing those over the pairs that face each other gives a line's mismatches: none for
part 1, exactly one for part 2. Columns are the rows of the transposed pattern.
"""

from collections.abc import Iterator

from solvers.mirrors import say
from solvers.mirrors.model import Search, Survey, Valley
from solvers.mirrors.survey import Count, differing_cells, survey
from solvers.step import DETAIL, MOVE, Step


def solve(valley: Valley, level: int, count: Count = differing_cells) -> Iterator[Step[Search]]:
    """Try every line of every pattern, and total the scores of the mirrors."""
    totals = [0, 0]
    warnings: list[str] = []
    yield say.start(Search(valley))

    for pattern in survey(valley.patterns, count):
        state = Search(valley, pattern, 0, (totals[0], totals[1]))
        yield say.pattern(state, pattern)
        if level >= MOVE:
            yield from try_lines(state, pattern, level)

        for part, wanted in ((1, 0), (2, valley.smudges)):
            lines = pattern.lines_with(wanted)
            if lines:
                totals[part - 1] += lines[0].score
            if len(lines) != 1:
                warnings.append(say.not_one_line(pattern, part, lines))
            if level >= MOVE:
                state = Search(valley, pattern, len(pattern.mismatches), (totals[0], totals[1]))
                yield say.score(state, pattern, part, lines)

    yield say.done(Search(valley, None, 0, (totals[0], totals[1])), warnings)


def try_lines(state: Search, survey: Survey, level: int) -> Iterator[Step[Search]]:
    """Go through the lines between rows, then those between columns."""
    for index, mismatches in enumerate(survey.mismatches):
        line = survey.pattern.line(index)
        if level >= DETAIL:
            integers = survey.integers(line.axis)
            for near, far in survey.pattern.pairs(line):
                yield say.pair(state, survey, line, near, far, integers[near] ^ integers[far])

        state = Search(state.valley, survey, index + 1, state.totals)
        yield say.candidate(state, survey, line, mismatches)
