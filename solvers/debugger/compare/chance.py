"""What varies between two runs with no edit to cause it: clocks, paths and the order of sets."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from solvers.debugger.compare.statements import Statement
from solvers.debugger.history.history import Frame, History
from solvers.debugger.history.values import Value, is_special

_CLOCK = re.compile(
    r"(time|perf_counter|monotonic|process_time|thread_time)(_ns)?|clock|now|utcnow|today"
    r"|(default_)?timer|timeit|getpid|getrusage|get_traced_memory|id|hash"
)
_ALIAS = re.compile(
    r"\b(?:(?P<set>\w+) = (?:\w+\.)*)?(?P<name>\w+)(?(set)$| as (?P<as>\w+))", re.MULTILINE
)
_PATHS = {"__file__", "argv", "getcwd", "cwd", "abspath", "realpath", "resolve", "mkdtemp"}
_VARYING = re.compile(
    r"(?<!\d)("  # this and the bounds keep a long row of digits from taking quadratic time
    r"\d[\d.,]{0,30}(e-?\d+)?\s*([mµμun]?s|(milli|micro|nano)?sec(ond)?s?)\b|\d+:\d\d:\d\d[.\d]*"
    r"|0x[0-9a-f]{6,}|\d+\.\d{3,}(e-?\d+)?|\d[\d.]{0,30}e-\d+)",
    re.IGNORECASE,
)
_TIMED = re.compile(r"\b(time|timing|took|elapsed|duration|runtime)\b", re.IGNORECASE)
_IN_ORDER = {"pop", "next", "list", "tuple", "deque", "join", "min", "max", "sorted", "extend"}
_TAKES_IN_ORDER = re.compile(r"^For|ListComp|DictComp|Starred|YieldFrom|Tuple Store")
_LOOKED_AT = 20  # members of a container, in search of a set


def steady(line: str) -> str:
    """A line of output without its timings, and with any set's members in order."""
    line = _VARYING.sub("", line)
    if _TIMED.search(line):
        line = re.sub(r"\d+\.\d+", "", line)
    return " ".join(sorted(re.findall(r"[-\w]+", line)) if "{" in line else line.split())


class Chance:
    """It follows the clock's readings from one variable to the next."""

    def __init__(self, sources: Iterable[str]) -> None:
        aliases = [found for source in sources for found in _ALIAS.finditer(source)]
        self._clocks = {it["as"] or it["set"] for it in aliases if _CLOCK.fullmatch(it["name"])}
        self._varying: set[tuple[str, str]] = set()

    def explains(self, call: Frame, statement: Statement, code: str, is_edited: bool) -> bool:
        words = statement.syntax.words
        called = re.findall(r"(\w+)\(", code)
        if any(name in self._clocks or _CLOCK.fullmatch(name) for name in called):
            return True
        is_read = any((call.function, word) in self._varying for word in words)
        return not is_edited and (is_read or bool(words & _PATHS))

    def spread(self, function: str, names: Iterable[str]) -> None:
        self._varying |= {(function, name) for name in names}


def reads_a_set(history: History, entry: int, statement: Statement) -> bool:
    """Whether it may depend on the order of a set of texts or objects."""
    words = statement.syntax.words
    if not words & _IN_ORDER and not _TAKES_IN_ORDER.search(statement.syntax.shape):
        return False
    if words & {"set", "frozenset"} or re.search(r"\bSet(Comp)?\b", statement.syntax.shape):
        return True
    values = [history.lookup(word, max(entry - 1, 0)) for word in words]
    if history.log.site_of(before := max(entry - 1, 0)).kind == "return":
        values += history.given_by(before)
    return any(_has_set(value, 2) for value in values if value)


def reads_a_shuffled_dict(
    new: History, old: History, at: tuple[int, int], words: Iterable[str]
) -> bool:
    """One that was filled from a set has its order."""
    if not any(re.search(r"set\(", source) for source in new.log.sources.values()):
        return False
    for word in words:
        values = new.lookup(word, at[0]), old.lookup(word, at[1])
        mine, theirs = (list(value.mapping or ()) if value else [] for value in values)
        if mine != theirs and set(mine) == set(theirs) and any(map(_is_hashed_by_chance, mine)):
            return True
    return False


def _has_set(value: Value, depth: int) -> bool:
    if (elements := value.elements) is not None:
        return any(map(_is_hashed_by_chance, elements[:_LOOKED_AT]))
    members = islice(value.members(), _LOOKED_AT if depth else 0)
    return any(_has_set(member, depth - 1) for _, member in members)


def _is_hashed_by_chance(raw: Any) -> bool:
    if type(raw) in (tuple, frozenset):
        return is_special(raw) or any(map(_is_hashed_by_chance, raw))
    return raw is None or type(raw) in (str, bytes)
