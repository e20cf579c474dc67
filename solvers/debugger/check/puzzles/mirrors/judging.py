"""Find the patterns that a user scores wrongly, from their scores, a mistake or a small input."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import product
from operator import ne
from typing import Any

from solvers.debugger.check.case import Case, Given, distinct
from solvers.debugger.check.judgement import Finding, Judgement, Match, summary
from solvers.debugger.check.mistake import MistakeReplay
from solvers.debugger.check.puzzles.mirrors.printed import ScoreList, lists_in
from solvers.debugger.check.reading.claims import Expectation
from solvers.mirrors.facts import Scored
from solvers.mirrors.model import Line, Pattern, Valley
from solvers.mirrors.say import solver_for
from solvers.mirrors.solve import Counts, Rules, mirrors
from solvers.reading import decode
from solvers.steps.solver import Solver
from solvers.words import listed, plural

EXPECTS = "a list of scores, one for each pattern"

Scores = dict[int, list[int]]  # by part


def expectation(valley: Valley) -> Expectation:
    count, rows = len(valley.patterns), sum(max(p.cells.shape) for p in valley.patterns)
    totals = range(20 * count if count >= 10 else count + 1, 100 * rows + 1)
    cues = {1: r"(?:without|no|un) ?smudge", 2: "smudge"}
    return Expectation({1: totals, 2: totals}, {count, 405, 400}, cues)


def judge_grid(
    case: Case, text: str, parts: Sequence[int], *, sure: bool = False
) -> Judgement | None:
    """Judge any scores in a text. If `sure`, only a list whose sum is printed too."""
    valley: Valley = case.model
    count, expected = len(valley.patterns), scores_of(solver_for(valley))
    suspects = [(match, scores_of(match.replay.faulty)) for match in case.suspects]

    def likeness(found: ScoreList, part: int) -> float:
        """Return the share of the scores that are right; a known mistake's list is as
        good as all.
        """
        if (
            any(found.scores)
            and found.scores != expected[part]
            and any(found.scores == s[part] for _, s in suspects)
        ):
            return 0.999
        return sum(map(int.__eq__, found.scores, expected[part])) / count

    ranked = []
    for found in lists_in(text, count) if count >= 5 or not sure else ():
        part = max(parts, key=partial(likeness, found))
        if not sure or str(sum(found.scores)) in text:
            ranked.append((likeness(found, part), found.whole, part, found))
    ranked.sort(key=lambda entry: entry[:2])
    read = {part: found for share, _, part, found in ranked if share >= 0.5}
    if not read and not sure:  # a list that is mostly wrong must be of just the right length
        read = dict([(part, found) for _, whole, part, found in ranked if whole][-1:])
    if not read:
        return None

    got = {part: read[part].scores for part in sorted(read)}
    findings, notes = _wrongly(expected, got), []
    for part in got:
        wrong = sum(finding.fields["part"] == part for finding in findings)
        source = f"{plural(count, 'score')} for part {part} from line {read[part].line} on"
        notes.append(f"Read {source}: {f'{wrong} wrong' if wrong else 'all right'}.")
    if not findings:
        return Judgement(notes=notes, parts=list(got))
    matches = distinct(match for match, theirs in suspects if theirs | got == theirs)
    replay = _scoring(valley, expected | got)
    return Judgement(True, notes, findings, matches=matches, as_replay=replay, parts=list(got))


def first_divergence(valley: Valley, match: Match) -> Judgement:
    """Return where a mistake goes wrong."""
    findings = _wrongly(scores_of(match.replay.correct), scores_of(match.replay.faulty))
    patterns = sorted({finding.fields["pattern"] for finding in findings})
    note = f"goes wrong in pattern{'s' * (len(patterns) > 1)} {listed(patterns)}."
    return Judgement(notes=[note], findings=findings)


def account_for(case: Case, wrong: Given, data: bytes) -> Judgement:
    """Return what a wrong number says by itself: that it includes part 1, or that CRLF
    is to blame.
    """
    lines = decode(data).strip().split("\n")
    if wrong.get(2) == case.expected[1] + case.expected[2]:
        return Judgement(findings=[summary("Part 2 is too high by exactly part 1.")])
    if b"\r" not in data or len(case.model.patterns) < 2:
        return Judgement()
    for (part, got), rows in product(wrong.items(), (lines, [*filter(None, lines)])):
        wanted, columns = case.model.smudges if part == 2 else 0, [*zip(*rows, strict=False)]
        scores = [100 * at for at in _gaps(rows, wanted)] + _gaps(columns, wanted)
        if got in (*scores, sum(scores)):
            text = (
                "The file has CRLF line ends. Split on two LFs it is one pattern, which scores "
                f"{got}."
            )
            return Judgement(findings=[Finding("when", text, {"when": "crlf"}, is_summary=True)])
    return Judgement()


def _gaps(rows: Sequence[Sequence[str]], wanted: int) -> list[int]:
    """Return the mirrors of rows of any lengths, whether those of two lengths count as unlike or
    not.
    """

    def fits(at: int, uneven: int) -> bool:
        count = 0
        for near, far in zip(range(at - 1, -1, -1), range(at, len(rows)), strict=False):
            count += sum(map(ne, rows[near], rows[far])) + uneven * (
                len(rows[near]) != len(rows[far])
            )
            if count > wanted:
                return False
        return count == wanted

    return [at for at in range(1, len(rows)) if fits(at, 0) or fits(at, wanted + 1)]


@lru_cache(64)
def scores_of(solve: Solver[Any]) -> Scores:
    scored = [fact for fact in solve.facts() if isinstance(fact, Scored)]
    return {part: [fact.score for fact in scored if fact.part == part] for part in (1, 2)}


def pattern_finding(pattern: int, part: int, expected: int, got: int) -> Finding:
    text = f"Pattern {pattern} scores {got} in part {part}, and should score {expected}."
    fields = {"pattern": pattern, "part": part, "expected": expected, "got": got}
    return Finding("pattern", text, fields)


def _wrongly(expected: Scores, got: Scores) -> list[Finding]:
    return [
        pattern_finding(number, part, right, score)
        for part, scores in got.items()
        for number, (right, score) in enumerate(zip(expected[part], scores, strict=True), 1)
        if right != score
    ]


def _scoring(valley: Valley, scores: Scores) -> MistakeReplay:
    """Return the solve that gives these scores, each on the line that it stands for if there is
    one.
    """
    given = 0

    def meant(pattern: Pattern, counts: Counts, wanted: int) -> list[Line]:
        nonlocal given
        given = scores[2 if wanted else 1][pattern.number - 1]
        lines = [line for line in counts if line.score == given] or mirrors(pattern, counts, wanted)
        return lines[:1] if given else []

    return MistakeReplay(
        solver_for(valley), solver_for(valley, Rules(mirrors=meant, score=lambda *_: given))
    )
