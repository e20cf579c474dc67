"""Explain a wrong part 1 by its corners, and a wrong part 2 by its monsters."""

from itertools import combinations_with_replacement
from math import prod

from solvers.debugger.check.case import Case, Given
from solvers.debugger.check.judgement import Finding, Judgement, summary
from solvers.debugger.check.puzzles.jigsaw.frames import board_of
from solvers.jigsaw.model import Jigsaw
from solvers.words import listed, plural

_MOST_FACTORS = 12


def _missed(case: Case, answer: object) -> Finding | None:
    """Return the monsters that would account for an answer to part 2."""
    jigsaw: Jigsaw = case.model
    total, cells = case.answers.extras["monsters"], int(jigsaw.monster.sum())
    if not isinstance(answer, int) or answer <= case.expected[2]:
        return None
    if answer == jigsaw.pixels[:, 1:-1, 1:-1].sum():
        there = plural(total, "monster")
        text = f"No monster was found: {answer} is every # in the picture, which holds {there}."
        return Finding("monsters", text, {"missed": total})
    count, rest = divmod(answer - case.expected[2], cells)
    if rest or count >= total:
        return None
    text = f"Part 2 is too high by {plural(count, 'monster')} of {cells} cells; there are {total}."
    return Finding("monsters", text, {"missed": count})


def _false_corners(jigsaw: Jigsaw, answer: object) -> str | None:
    """Return the tiles that a product has in place of some corners, if no others give it."""
    if not isinstance(answer, int) or answer < 2:
        return None
    board = board_of(jigsaw)
    corners = {pose.tile.id for pose in board.corners.values()}
    factors = [each for each in jigsaw.ids if each > 1 and answer % each == 0][:_MOST_FACTORS]
    found = [
        each
        for count in (3, 4, 5)
        for each in combinations_with_replacement(factors, count)
        if prod(each) == answer
    ]
    if len(found) != 1:
        return None
    tiles = found[0]
    faults = [f"{tile} is no corner" for tile in dict.fromkeys(tiles) if tile not in corners]
    faults += [f"corner {tile} is left out" for tile in sorted(corners.difference(tiles))]
    return f"Part 1 is {' × '.join(map(str, tiles))}: {listed(faults)}." if faults else None


def account_for(case: Case, wrong: Given, data: bytes) -> Judgement:
    """Return what a wrong number says by itself."""
    corners, answer = _false_corners(case.model, wrong.get(1)), wrong.get(2)
    findings = [summary(corners)] if corners else []
    total = case.answers.extras["monsters"]
    if finding := _missed(case, answer):
        # A great many faults leave no monster, so that alone names none of them.
        is_telling = finding.fields["missed"] < total
        findings.append(finding._replace(is_summary=True))
        return Judgement(findings=findings, is_telling=is_telling)
    if isinstance(answer, int) and total > 3:
        taken, cells = case.model.pixels[:, 1:-1, 1:-1].sum() - answer, case.model.monster.sum()
        share, rest = divmod(taken, total)
        if not rest and share in (1, cells - 1, cells + 1, case.model.monster.size):
            text = f"Part 2 is every # less {share} for each monster, which has {cells}."
            findings.append(summary(text))
    return Judgement(findings=findings)
