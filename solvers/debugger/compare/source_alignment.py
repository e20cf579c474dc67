"""Pair the statements of two versions of a program, and tell which of them were edited."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from pathlib import PurePath

from solvers.debugger.compare.statements import Statement, Syntax, aligned, statements_of
from solvers.debugger.history.log import Log
from solvers.debugger.probe.sites import Site

_Outlines = Mapping[str, Sequence[Syntax]]
_Spot = tuple[str, str, int]  # a file's role, a function, and an index in its outline


class SourceVersion:
    """The source of one of two runs.

    A label is a key that a statement or a site shares with its partner in the other version. A
    file's role is the name by which it is paired, and a function's outline is its statements.
    """

    def __init__(self, log: Log) -> None:
        self.log = log
        self.roles = {file: _role_of(file, log) for file in log.sources}
        self.partners: dict[_Spot, tuple[Hashable, Syntax]] = {}
        self.renamed: dict[str, str] = {}

    def outlines(self, role: str) -> _Outlines:
        files = [statements_of(self.log, file) for file, its in self.roles.items() if its == role]
        return {it.function: it.outline for statements in files for it in statements.values()}

    def statement(self, file: str, line: int) -> Statement | None:
        return statements_of(self.log, file).get(line)

    def _partner(self, file: str, line: int) -> tuple[Hashable, Syntax] | None:
        it = self.statement(file, line)
        return self.partners.get((self.roles[file], it.function, it.index)) if it else None

    def label(self, file: str, line: int) -> Hashable:
        """Return the label of the statement on a line, or None if the other version lacks it."""
        return partner[0] if (partner := self._partner(file, line)) else None

    def is_reshaped(self, file: str, line: int) -> bool:
        """Return whether more has changed in a statement than the names of its variables."""
        it, partner = self.statement(file, line), self._partner(file, line)
        return not it or not partner or it.syntax.shape != partner[1].shape

    def is_edited(self, file: str, line: int) -> bool:
        """Return whether a statement has changed by more than the renaming of a variable."""
        it, partner = self.statement(file, line), self._partner(file, line)
        if not it or not partner or self.is_reshaped(file, line):
            return True
        lost = partner[1].words - it.syntax.words
        is_renamed = bool(lost) and all(lost.isdisjoint(other.words) for other in it.outline)
        return it.syntax.text != partner[1].text and not is_renamed

    def is_in_edited_function(self, file: str, line: int) -> bool:
        if not (it := self.statement(file, line)):
            return False
        spots = [(self.roles[file], it.function, index) for index in range(len(it.outline))]
        return it.outline != tuple(self.partners.get(spot, (0, None))[1] for spot in spots)

    def site_labels(self) -> list[Hashable]:
        seen = Counter[Hashable]()
        return [self._site_label(site, seen) for site in self.log.sites]

    def _site_label(self, site: Site, seen: Counter[Hashable]) -> Hashable:
        if site.kind in ("module", "entry", "return") and site.function != "<lambda>":
            function = self.renamed.get(site.function, site.function)
            return self.roles.get(site.file), function, site.kind
        if (statement := self.label(site.file, site.line)) is None:
            return None
        seen[statement, site.kind] += 1
        return statement, site.kind, seen[statement, site.kind]


def _role_of(file: str, log: Log) -> str:
    """Return a file's module name, or "" for the script, which may have been renamed."""
    path = _module_of(file)
    if sum(_module_of(other).name == path.name for other in log.sources) > 1:
        return "/".join(path.parts[-2:])
    return "" if PurePath(file).name == log.name else path.name


def _module_of(file: str) -> PurePath:
    """Return one path for a module and for the package that it may have become."""
    path = PurePath(file)
    return path.parent if path.name == "__init__.py" else path.with_suffix("")


def align_sources(new_log: Log, old_log: Log) -> tuple[SourceVersion, SourceVersion]:
    new, old = SourceVersion(new_log), SourceVersion(old_log)
    for role in set(new.roles.values()):
        mine, theirs = new.outlines(role), old.outlines(role)
        for name, former in _functions(mine, theirs).items():
            if (last := former.rpartition(".")[2]) != name.rpartition(".")[2]:
                old.renamed[last] = name.rpartition(".")[2]
            for before, after in _statements(theirs[former], mine[name]).items():
                label = role, name, after
                new.partners[label] = label, theirs[former][before]
                old.partners[role, former, before] = label, mine[name][after]
    return new, old


def _functions(new: _Outlines, old: _Outlines) -> dict[str, str]:
    """Return each function's old name: its own, or that of a lost one with the same shape."""
    gone = {tuple(it.shape for it in old[name]): name for name in old if name not in new}
    formers = {
        name: name if name in old else gone.pop(tuple(it.shape for it in outline), "")
        for name, outline in new.items()
    }
    return {name: former for name, former in formers.items() if former}


def _statements(old: Sequence[Syntax], new: Sequence[Syntax]) -> dict[int, int]:
    """Map old indices to new, for statements that kept their order and are alike, or only moved."""
    in_order = aligned(old, new)
    pairs = {i: j for i, j in in_order.items() if old[i] == new[j]}
    left = {new[j]: j for j in sorted({*range(len(new))} - {*pairs.values()})}
    counts = Counter(old) + Counter(new)
    pairs |= {i: left[it] for i, it in enumerate(old) if it in left and counts[it] == 2}
    taken = set(pairs.values())
    return {
        i: j for i, j in in_order.items() if j not in taken and _could_be_edit_of(old[i], new[j])
    } | pairs


def _could_be_edit_of(old: Syntax, new: Syntax) -> bool:
    is_print = "print" in old.words, "print" in new.words
    return is_print[0] == is_print[1] and (old.shape == new.shape or old.targets == new.targets)
