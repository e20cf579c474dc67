"""Recognise what varies between runs without any edit: clocks, paths and the order of sets.

Running a version twice would show some of this. But it would double the wait at each save, and a
rounded timing can come out the same in both runs.
"""

import re
from collections.abc import Iterable

from solvers.debugger.compare.statements import Statement
from solvers.debugger.history.equality import is_hashed_by_chance
from solvers.debugger.history.history import Frame, History
from solvers.debugger.history.values import Value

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


def without_timings(line: str) -> str:
    """Return a line of output without its timings, and with any set's members in order."""
    line = _VARYING.sub("", line)
    if _TIMED.search(line):
        line = re.sub(r"\d+\.\d+", "", line)
    return " ".join(sorted(re.findall(r"[-\w]+", line)) if "{" in line else line.split())


class ChanceTracker:
    """Follows the readings of clocks, and paths, from one variable to the next."""

    def __init__(self, sources: Iterable[str]) -> None:
        aliases = [found for source in sources for found in _ALIAS.finditer(source)]
        self._clocks = {it["as"] or it["set"] for it in aliases if _CLOCK.fullmatch(it["name"])}
        self._varying: set[tuple[str, str]] = set()

    def explains(self, call: Frame, statement: Statement, code: str, is_edited: bool) -> bool:
        """Return whether a statement reads a clock, a path, or a variable that came from one."""
        words = statement.syntax.words
        called = re.findall(r"(\w+)\(", code)
        if any(name in self._clocks or _CLOCK.fullmatch(name) for name in called):
            return True
        is_read = any((call.function, word) in self._varying for word in words)
        return not is_edited and (is_read or bool(words & _PATHS))

    def spread(self, function: str, names: Iterable[str]) -> None:
        self._varying |= {(function, name) for name in names}


def reads_a_set(history: History, entry: int, statement: Statement) -> bool:
    """Return whether a statement may depend on the order of a set of texts or objects."""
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
    """Return whether a named dict differs only in its order, as one filled from a set can."""
    if not any(re.search(r"set\(", source) for source in new.log.sources.values()):
        return False
    for word in words:
        values = new.lookup(word, at[0]), old.lookup(word, at[1])
        keys, old_keys = (it.items() if it and it.kind == "dict" else [] for it in values)
        order, old_order = ([key.identity for key in some] for some in (keys, old_keys))
        is_reordered = order != old_order and set(order) == set(old_order)
        if is_reordered and any(map(is_hashed_by_chance, keys)):
            return True
    return False


def _has_set(value: Value, depth: int) -> bool:
    if value.kind == "set":
        return any(map(is_hashed_by_chance, value.items(_LOOKED_AT)))
    members = value.members(stop=_LOOKED_AT if depth else 0)
    return any(_has_set(member, depth - 1) for _, member in members)
