"""Read a program's answers from its output, giving it every benefit of the doubt."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

_LABEL = re.compile(
    r"(?<![a-z])(?:(?:part|pt|p|star|task|answer|ans|solution|result|puzzle)[ _.#-]{0,2}"
    r"(?:(?P<one>1|one)|(?P<two>2|two))(?![\w.]*\d)(?![a-z])|"
    r"part[ _](?:(?P<a>a|i)|(?P<b>b|ii))\b|(?P<first>first (?:part|star|answer)|silver)|"
    r"(?P<second>second (?:part|star|answer)|gold|roughness))",
    re.IGNORECASE,
)
_NOISE = re.compile(
    r"\d[\d.,]{0,30}\s?(?:[nuµμm]?s|secs?|[a-z]*seconds?|min|%|[kmg]i?b)\b|\d+:\d\d(?::\d\d)?[.,\d]*"
    r"|(?:time|took|elapsed|duration)\D{0,12}[\d.,]+|\bday ?\d+|\b(?:aoc|code) ?20\d\d|np\.\w+",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"(?<![\w.])-?\d{1,400}(?:\.\d{1,30})?(?:[eE][+]?\d{1,2})?(?=[nL]?(?!\w|\.\d))"
)
_GROUPED = re.compile(r"(?<![\d,])\d{1,3}(?:[,_]\d{3})+(?![\d,])")
_ANSWER_WORD = re.compile(
    r"answer|result|total|sum|product|solution|score|count|visible", re.IGNORECASE
)
_ASIDE = re.compile(r"example|sample|test|expect", re.IGNORECASE)
_FILLER = re.compile(r"(?:\W|answer|result|solution|total|is)*+", re.IGNORECASE)


class Number(NamedTuple):
    """A number that was printed: on which line, under which part's label, and if alone there."""

    value: int
    line: int
    source: str
    part: int | None
    alone: bool


def abridged(text: str, wanted: Iterable[object] = (), kept: int = 1000) -> str:
    """A long output with its middle blanked, but for some lines that hold a wanted value."""
    lines = text.split("\n")
    for n, line in enumerate(lines):
        if len(line) > 2 * kept:
            lines[n] = f"{line[:kept]} {line[-kept:]}"
    shown = {*range(kept), *range(len(lines) - kept, len(lines))}
    for value in map(str, wanted):
        shown.update([n for n, line in enumerate(lines) if value in line][-50:])
    return "\n".join(line if n in shown else "" for n, line in enumerate(lines))


def labelled(text: str) -> Iterator[tuple[int, str, int | None, str]]:
    """Each line's number and text, cut into pieces with the part that labels each."""
    heading = None
    for number, line in enumerate(text.split("\n"), 1):
        if not line:
            continue
        rest = _NOISE.sub(" ", line)
        labels = list(_LABEL.finditer(rest))
        parts: list[int | None] = [1 if m.lastgroup in ("one", "a", "first") else 2 for m in labels]
        pieces = [
            rest[a:b]
            for a, b in zip(
                [0, *(m.end() for m in labels)], [*(m.start() for m in labels), None], strict=True
            )
        ]
        closing = bool(labels) and _FILLER.fullmatch(pieces[-1]) is not None
        if closing and _NUMBER.search(pieces[0]) and ":" not in pieces[-1]:  # as in "405 (part 1)"
            parts.append(None)
            closing = False
        else:
            # A label with nothing after it heads the lines below, up to one with a result.
            answers = _FILLER.fullmatch(re.sub(r"[\d_]", "", pieces[0])) or _ANSWER_WORD.search(
                pieces[0]
            )
            parts.insert(0, heading if answers else None)
            heading = None if answers and _NUMBER.search(pieces[0]) else heading
        if labels:
            columns = len(labels) > 1 and not any(map(_NUMBER.search, pieces))  # a table's head
            heading = parts[-1] if closing and not columns else None
        for part, piece in zip(parts, pieces, strict=True):
            yield number, line, part, piece


def numbers(text: str) -> list[Number]:
    found = []
    for line, source, part, piece in labelled(text):
        if len(grouped := _GROUPED.findall(piece)) == 1 and not _NUMBER.search(
            _GROUPED.sub("", piece)
        ):
            piece = piece.replace(grouped[0], re.sub("[,_]", "", grouped[0]))
        values = [Decimal(token) for token in _NUMBER.findall(piece)]
        bare = _FILLER.fullmatch(_NUMBER.sub("", piece)) is not None
        alone = bare and len(values) <= (1 if part else 2)
        found += [Number(int(v), line, source, part, alone) for v in values if v == int(v)]
    return found


def read_answers(
    text: str, expected: Mapping[int, int], suspected: Mapping[int, Container[object]]
) -> dict[int, Number]:
    """The number that the text gives for each part, if it gives one.

    The right value counts wherever it stands, unless a label plainly gives another after it.
    `suspected` holds the values that known mistakes give.
    """
    printed = numbers(text)
    answers: dict[int, Number] = {}
    for part, value in expected.items():
        mine = [n for n in printed if n.part in (None, part)]
        stated = [n for n in mine[-2000:] if n.part and n.alone and not _ASIDE.search(n.source)]
        right = [n for n in mine if n.value == value and not any(n is a for a in answers.values())]
        right = [n for n in right if n.part or not stated or (n.alone and n.line > stated[-1].line)]
        if right:
            answers[part] = max(right, key=lambda n: (n.part is not None, n.alone))

    for part in sorted(expected.keys() - answers.keys(), reverse=True):
        free = [n for n in printed if n.part in (None, part)]
        free = [n for n in free if not any(n is taken for taken in answers.values())]
        ranked = [
            (_rank(n, expected[part], suspected[part]), at, n) for at, n in enumerate(free[-2000:])
        ]
        if ranked and any((best := max(ranked))[0][1:]):
            answers[part] = best[2]
    if len(answers) == 2 and not any(
        n.part or n.value in expected.values() for n in answers.values()
    ):
        answers = dict(zip((1, 2), sorted(answers.values(), key=printed.index), strict=True))
    return answers


def _rank(number: Number, expected: int, suspected: Container[object]) -> tuple[bool, ...]:
    """How much a wrong number looks like the program's answer."""
    near = expected / 3 <= number.value <= expected * 3
    worded = _ANSWER_WORD.search(number.source) is not None
    known = not number.part and (number.value > 9 or number.alone) and number.value in suspected
    in_earnest = not _ASIDE.search(number.source)
    return (
        in_earnest,
        number.part is not None,
        known,
        near and (number.alone or worded),
        number.alone,
        worded,
        near,
    )


def read_word(text: str, expected: str) -> tuple[str, int, str] | None:
    """The letters that the text gives for part 2, with their line's number and text."""
    found = None
    for line, source, part, piece in labelled(text):
        if re.search(rf"(?<![A-Z]){re.escape(expected)}(?![A-Z])", source, re.IGNORECASE):
            return expected, line, source
        word = re.fullmatch(r"[^\w?]*([A-Z?]{2,})[^\w?]*", piece)
        if word and len(word[1]) == len(expected) and part != 1 and word[1].strip("XO?"):
            found = word[1], line, source
    return found
