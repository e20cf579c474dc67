"""Find every number in a program's output, with the part that labels it, if one does."""

import re
from collections.abc import Iterator
from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_LABEL = _words(
    r"(?<![a-z])(?:(?:part[ie]?e?|pt|p|q|star|task|puzzle|problem|teil|deel|day ?\d+(?=[._-]))"
    r"[ _.#-]{0,2}(?:0?(?P<digit>[012])(?!\d|,\d{3})|(?P<name>one|two))(?![a-z])(?:/2| of 2)?"
    r"|(?:answer|ans|solution|soln?|result|res|total|sum)[ _#-]{0,2}(?P<nth>[012]|one|two)"
    r"(?=[\"']?(?:\s*[:=]|\s+(?:is\b|\d)))"
    r"|(?:part[ _-]?|answer_|day ?\d+(?=[ab]\b))(?P<letter>[ab]|ii?)\b"
    r"|(?P<ordinal>first|second|1st|2nd)(?= (?:part|star|answer|solution|half|puzzle)|:)"
    r"|(?P<medal>silver|gold)\b)"
)
_BOTH = _words(r"parts? ?(?:1|one) ?(?:&|and|,|\+) ?(?:part )?(?:2|two)\b")
_EXAMPLE = _words(r"\W*(?:the )?(?:example|sample|test)(?: input| data| case)?\W*")
_ITEM = _words(r"\s*[(\[]?(?P<digit>[0-9ab])[:)\].] ")  # as in "1: 405"
_FIRST = {"1", "one", "a", "i", "first", "1st", "silver"}
_NOT_ANSWERS = _words(
    r"\d[\d.,]{0,30}\s?(?:[nuµμm]?s|m?secs?|[a-z]*seconds?|min|%|[kmg]i?b)\b(?!=)"
    r"|\d+:\d\d(?::\d\d)?(?:[.,]\d+)?(?!\d)|\d{4}-\d\d-\d\d|np\.\w+|\d+ ?[x×] ?\d+(?! ?[x×=\d])"
    r"|(?:time|took|elapsed|duration)\D{0,12}[\d.,]+|\b(?:day|aoc|code|year) ?\d+|\b[xy] ?= ?\d+"
    r"|(?:expect\w*|should be|want\w*|instead of|not|correct(?: \w+)? is)\W{0,4}[\d,]+"
    r"|\s(?://|#) [a-z].*|\b(?:fold|pattern|tile|step|line) #?\d+"
    r"|\b\d+(?:st|nd|rd|th)?(?: sea)? (?:fold|monster|pattern|smudge|corner)s?\b(?![ \w]*[:=])"
    r"|\b\d+(?:st|nd|rd|th)? fold|monsters?(?: found[:=]?|[:=]) ?\d+|^[01]{20,}$"
)
_NUMBER = re.compile(
    r"(?<![\w.])(?<!\d,)-?(?:\d{1,3}(?P<mark>[,_'\u2019\xa0\u202f\u2009])\d{3}(?:(?P=mark)\d{3})*(?![\d\]])"
    r"|\d{1,400}(?:\.\d{1,30})?(?:[eE][+]?\d{1,2})?)(?=[nL]?(?!\w|\.\d))"
    r"|(?<=\d,)-?\d{1,400}(?![\w.])"
)
_WIDE_PICTURE = re.compile(r"^[^\w\n]{100,}$", re.MULTILINE)
_SPACED = re.compile(r"\W*(\d{1,3}(?: \d{3})+)\W*")
_SUM = re.compile(r"\d\s*[*x×+-]\s*\d[^=]*=[^=]*$")
_RESULT = _words(
    r"answer|result|total|sum|product|solution|score|visible|rough|final|submit|\bans\b"
)
_ASIDE = _words(
    r"example|sample|test|demo|debug|running|so far|progress|loaded|parsed|checked|seen|\bread"
)
_FILLER = _words(r"(?:[\W_]|answer|result|solution|total|is|the)*+")
_CRASH = re.compile(
    r'Traceback \(most recent|\s*File ".*", line \d|.*panicked at|panic: |Exception in thread'
    r"|(?:[\w.]+\.)?\w*(?:Error|Exception)\b|\S+\.\w{1,4}:\d+\b|.*[Aa]ssertion.* failed|error\b"
)
_CODE = re.compile(r"print\w*!?\(|console\.log\(|<< ?\"|\s+at \S|\s*assert\b|\s*(?:left|right):")


class Weight(IntEnum):
    """How much a number looks like an answer."""

    ASIDE = 0  # about an example, or the program's progress
    PROSE = 1
    BARE = 2
    WORDED = 3
    LABELLED = 4


class StatedValue(NamedTuple):
    """A value in a program's output, with its line's number and text, and its column."""

    value: int | str
    part: int | None
    weight: Weight
    line: int
    text: str
    column: int = 0


def without_crashes(text: str, to_the_end: bool = False) -> str:
    """Return the text with tracebacks and compilers' messages blanked, so that line
    numbers hold.
    """
    lines, inside = text.split("\n"), False
    for n, line in enumerate(lines):
        starts = _CRASH.match(line[:300]) is not None
        if starts and to_the_end:
            return "\n".join(lines[:n])
        inside = starts or (inside and line.startswith(" "))
        if inside or _CODE.search(line[:300]):
            lines[n] = ""
    return "\n".join(lines)


def abridged(text: str, kept: int = 1000) -> str:
    """Blank an output's wide pictures, and its middle but for the last lines that name a part."""
    lines = [
        line if len(line) <= 2 * kept else f"{line[:kept]} {line[-kept:]}"
        for line in _WIDE_PICTURE.sub("", text).split("\n")
    ]
    middle = range(kept, len(lines) - kept)
    named = [n for n in middle if lines[n][:1].isalpha() and _LABEL.search(lines[n][:60])][-200:]
    shown = {*named, *(n + 1 for n in named)}
    return "\n".join(line if n not in middle or n in shown else "" for n, line in enumerate(lines))


def pieces(text: str) -> Iterator[StatedValue]:
    """Yield each line, cut at its labels.

    A label with nothing after it also heads the lines below. One that counts on past 2, as in
    "puzzle 3", names no part.
    """
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line]
    labels = [[] if _BOTH.search(line) else list(_LABEL.finditer(line)) for _, line in lines]
    counters = {it[0] for found in labels for it in found if it["digit"]}
    counters = {it for it in counters if re.search(rf"\b{re.escape(it[:-1])}[3-9]", text)}
    labels = [[it for it in found if it[0] not in counters] for found in labels]
    items = [_ITEM.match(line) for _, line in lines]
    if not any(labels) and [m[1].lower() for m in items if m] in (["1", "2"], ["a", "b"]):
        labels = [[item] if item else [] for item in items]
    names = {label[label.lastgroup or 0].lower() for found in labels for label in found}
    first = {"0"} if "0" in names and "2" not in names else _FIRST
    heading, examples = None, set[int | None]()  # the parts whose next label is an example's
    for (number, line), found in zip(lines, labels, strict=True):
        parts = [1 if label[label.lastgroup or 0].lower() in first else 2 for label in found]
        examples = {1, 2} if _EXAMPLE.fullmatch(line) else examples
        starts, ends = [0, *(m.end() for m in found)], [*(m.start() for m in found), len(line)]
        cut = [line[start:end] for start, end in zip(starts, ends, strict=True)]
        owners: list[int | None] = [None if found else heading, *parts]
        if found:
            is_bare = not any(map(_NUMBER.search, cut[1:]))
            heading = parts[0] if is_bare and len(found) == 1 else None
            if is_bare and ":" not in cut[-1] and _NUMBER.search(_masked(cut[0])):  # "405 (part 1)"
                owners, heading = [*parts, None], None
        for part, start, piece in zip(owners, starts, cut, strict=True):
            weight = Weight.LABELLED if found and part else Weight.PROSE
            if found and part in examples:
                weight, examples = Weight.ASIDE, examples - {part}
            yield StatedValue(piece, part, weight, number, line, start)


def statements(text: str) -> list[StatedValue]:
    return [each for piece in pieces(text) for each in _numbers(piece)]


def _masked(text: str) -> str:
    text = _BOTH.sub(lambda match: "answer".ljust(len(match[0])), text)
    return _NOT_ANSWERS.sub(lambda match: " " * len(match[0]), text)


def _numbers(piece: StatedValue) -> Iterator[StatedValue]:
    text, weight = _masked(str(piece.value)), piece.weight
    if weight is Weight.LABELLED and (spaced := _SPACED.fullmatch(text)):
        text = text.replace(spaced[1], spaced[1].replace(" ", "_"))
    found = list(_NUMBER.finditer(text))
    if _SUM.search(text):
        found = [match for match in found if match.start() > text.rindex("=")][:1]
    elif weight is Weight.LABELLED and found and _FILLER.fullmatch(text[: found[0].start()]):
        found = found[:1]  # what follows the answer is a remark
    if _ASIDE.search(piece.text):
        weight = Weight.ASIDE
    elif weight is Weight.PROSE and len(found) <= 2:
        is_bare = _FILLER.fullmatch(_NUMBER.sub("", text)) is not None
        weight = Weight.WORDED if _RESULT.search(text) else Weight.BARE if is_bare else weight
    for match in found:
        value = Decimal(match[0].replace(match["mark"] or ",", ""))
        if value == int(value) or weight is Weight.LABELLED:  # a bare fraction is likely a timing
            read = int(value) if value == int(value) else match[0]
            yield piece._replace(value=read, weight=weight, column=piece.column + match.start())
