"""Decide which of the values that a program printed are its answers."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from solvers.debugger.check.reading.statements import (
    StatedValue,
    Weight,
    abridged,
    pieces,
    statements,
)

EITHER = 0  # the part of a lone number that nothing places
_NOT_WORDS = {"DONE", "INFO", "NONE", "NULL", "TRUE", "FALSE", "PASS", "FAIL", "TODO", "DEBUG"}

Pool = list[StatedValue]


class Expectation(NamedTuple):
    """Hints from the input alone, which tell a program's answers from its other numbers."""

    ranges: Mapping[int, range]  # by part
    strays: Collection[int]  # often printed in passing: the input's sizes, the example's answers
    cues: Mapping[int, str]  # words that suggest a part
    letters: int = 0  # how many part 2 has, if it is a word


@dataclass
class Claims:
    """The answers `found` in an output, by part.

    `doubts` has the candidates for each part that is ambiguous, or labelled but not legible.
    """

    found: dict[int, StatedValue] = field(default_factory=dict)
    doubts: dict[int, Pool] = field(default_factory=dict)


def read_claims(
    text: str, expect: Expectation, parts: Sequence[int], *, guarded: bool = False
) -> Claims:
    """If `guarded`, as after a crash, an unlabelled number must also be a plausible answer."""
    text, claims = abridged(text), Claims()
    stated = [_cued(each, expect) for each in statements(text)]
    if len(parts) == 2 and (pair := _under_one_label(stated, expect)):
        return Claims(doubts=dict.fromkeys(parts, pair))
    for part in (1, 2):
        own = [each for each in stated if each.part == part]
        if pool := _labelled(own, expect, part, guarded):
            _decide(claims, [part], pool)
    if expect.letters and (word := _word(text, expect.letters)):
        claims.found[2] = word
        claims.doubts.pop(2, None)

    wanted = [part for part in (1, 2) if part not in claims.found and part not in claims.doubts]
    loose = [each for each in stated if each.part is None and _in_order(each, claims)]
    if set(wanted) & set(parts):
        _unlabelled(claims, loose, expect, wanted, parts, guarded)
    for piece in () if guarded else pieces(text):
        if piece.weight is Weight.LABELLED and piece.part and piece.part not in claims.found:
            claims.doubts.setdefault(piece.part, [])
    for table in (claims.found, claims.doubts):
        for part in table.keys() - {EITHER, *parts}:
            del table[part]
    return claims


def read_by(pattern: re.Pattern[str], text: str, part: int) -> StatedValue | None:
    """Return the first group of the last match."""
    matches = [match for match in pattern.finditer(text) if match[1]]
    if not matches:
        return None
    value, start = matches[-1][1].strip(), matches[-1].start(1)
    line, digits = text.count("\n", 0, start), re.sub(r"(?<=\d)[\s,_'](?=\d)", "", value)
    with suppress(ValueError):
        value = int(digits)
    return StatedValue(value, part, Weight.LABELLED, line + 1, text.split("\n")[line])


def _cued(statement: StatedValue, expect: Expectation) -> StatedValue:
    """Give a part each plausible number that is alone on a line whose words suggest that part."""
    if statement.part is None and statement.weight is not Weight.ASIDE:
        for part, cue in expect.cues.items():
            is_cued = _fitting(expect, [part])(statement) and re.search(cue, statement.text, re.I)
            if is_cued and len(statements(statement.text)) == 1:
                return statement._replace(part=part, weight=Weight.WORDED)
    return statement


def _under_one_label(stated: Pool, expect: Expectation) -> Pool:
    """Two numbers that could be the two parts, on a line that was copied with its label."""
    pair = [each for each in stated if each.part and each.value not in expect.strays]
    if len(pair) != 2 or expect.letters:
        return []
    first, second = pair
    is_copied = first.text.replace(str(first.value), str(second.value)) == second.text
    are_parts = _fitting(expect, [1])(first) and _fitting(expect, [2])(second)
    is_twice = first.weight is Weight.LABELLED and is_copied and first.value != second.value
    return pair if is_twice and are_parts else []


def _in_order(statement: StatedValue, claims: Claims) -> bool:
    """Return whether an unlabelled number lies where the part without a label would be printed."""
    first, second = claims.found.get(1), claims.found.get(2)
    if first and first.weight is Weight.LABELLED:
        return statement.line > first.line
    return not (second and second.weight is Weight.LABELLED) or statement.line < second.line


def _part_1_dwarfs(expect: Expectation) -> bool:
    return expect.ranges[1].start > 100 * expect.ranges[2].stop


def _labelled(own: Pool, expect: Expectation, part: int, guarded: bool) -> Pool:
    """Of a part's labelled lines the last counts, since examples and running totals come first."""
    fits = _fitting(expect, [part])
    if guarded:
        own = [each for each in own if each.weight is Weight.LABELLED or fits(each)]
    own = [each for each in own if each.value not in expect.strays] or own
    best = max((each.weight for each in own), default=Weight.ASIDE)
    pool = [each for each in own if each.weight == best]
    if best in (Weight.BARE, Weight.PROSE):  # under a heading
        return _narrowed(pool, 1, fits) if best is Weight.BARE else [*filter(fits, pool)]
    pool = [each for each in pool if each.line == pool[-1].line]
    return [*filter(fits, pool)] or pool if len(pool) > 1 else pool


def _unlabelled(
    claims: Claims,
    loose: Pool,
    expect: Expectation,
    wanted: list[int],
    parts: Sequence[int],
    guarded: bool,
) -> None:
    """Two numbers are the two parts in order, and one is the part that it could be."""
    fits = _fitting(expect, wanted)
    pool = [each for each in loose if each.weight >= Weight.BARE and (not guarded or fits(each))]
    if not guarded and len(pool) < len(wanted):
        prose = [each for each in loose if each.weight is Weight.PROSE and fits(each)]
        prose = [each for each in prose if each.value not in expect.strays]
        pool = sorted(pool + prose * (not pool or len(prose) == 1), key=lambda each: each.line)
    if expect.letters and 1 in wanted:  # a count of the last dots may follow, but is no word
        fits, wanted = _fitting(expect, [1, 2]), [1, 2]
    others = sum(isinstance(each.value, int) for each in claims.found.values())
    for stray in [each for each in pool if each.value in expect.strays]:
        is_needed = (
            fits(stray)
            and len(pool) <= min(len(wanted), 1 if expect.letters else len(parts))
            and not others
        )
        if stray is pool[-1] and len(pool) == len(parts) == 2 and not (is_needed or expect.letters):
            claims.doubts.update(dict.fromkeys(wanted, pool))  # part 2, or an afterthought?
            return
        if len(pool) + others > 1 and not is_needed:
            pool.remove(stray)
    pool = _narrowed(pool, len(wanted), fits)
    if expect.letters:
        pool, wanted = pool[:1] if len(pool) == 2 else pool, [1] * (1 in wanted)
    if len(pool) == 1 < len(wanted):
        could = [part for part in parts if pool[0].value in expect.ranges[part]] or list(parts)
        wanted = could[:1] if len(could) == 1 or guarded else [EITHER]
    if pool and wanted:
        _decide(claims, wanted, pool)
    for part in claims.found.keys() & {*wanted} - {EITHER}:
        if not _could_answer(claims.found[part], part, expect):
            del claims.found[part]


def _could_answer(statement: StatedValue, part: int, expect: Expectation) -> bool:
    """Return whether a number that only its place gives to a part could be that part, right or
    wrong.
    """
    cue = expect.cues.get(part)
    if _fitting(expect, [part])(statement) or (cue and re.search(cue, statement.text, re.I)):
        return True
    if statement.weight is Weight.PROSE:
        return False
    # One that is given as a result may be far out, or an empty product; but it is no mere count.
    is_count = statement.value in range(2, expect.ranges[2].stop)
    return not (part == 1 and is_count and _part_1_dwarfs(expect))


def _fitting(expect: Expectation, parts: Sequence[int]) -> Callable[[StatedValue], bool]:
    ranges = [expect.ranges[part] for part in parts]
    return lambda each: isinstance(each.value, int) and any(each.value in r for r in ranges)


def _narrowed(pool: Pool, count: int, fits: Callable[[StatedValue], bool]) -> Pool:
    """Return the last `count` numbers alone, if only they are called results."""
    worded = [each for each in pool if each.weight is Weight.WORDED]
    is_worded = len(worded) == count and worded[-1] is pool[-1] and all(map(fits, worded))
    return worded if is_worded else pool


def _decide(claims: Claims, parts: Sequence[int], pool: Pool) -> None:
    if len(pool) == len(parts):
        claims.found.update(zip(parts, pool, strict=True))
    else:
        claims.doubts.update(dict.fromkeys(parts, pool))


def _word(text: str, letters: int) -> StatedValue | None:
    """Return the last word in capitals that is labelled as part 2, or is as long as it must be."""
    found = None
    for piece in pieces(text):
        words = re.findall(r"(?<![\w'])[A-Z?]{2,}(?: [A-Z?]+)*(?!\w)", str(piece.value))
        if piece.part == 2 and (alone := re.fullmatch(r"\W*([a-zA-Z?]+)\W*", str(piece.value))):
            words = words or [alone[1].upper()] * (len(alone[1]) == letters)
        for word in words:
            is_labelled = piece.part == 2 and str(piece.value).strip(" :=\"'") == word
            is_likely = len(word) == letters and piece.part != 1 and word not in _NOT_WORDS
            if word.strip("XO? ") and (is_likely or (is_labelled and word not in _NOT_WORDS)):
                weight = piece.weight if is_labelled and is_likely else Weight.PROSE
                is_better = found is None or weight >= found.weight
                found = piece._replace(value=word, weight=weight) if is_better else found
    return found
