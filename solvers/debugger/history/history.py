"""The `History`: every variable of a recorded run, at every entry of its journal."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.history.log import Log
from solvers.debugger.history.replay import Content, Replay
from solvers.debugger.history.values import ANY_ENTRY, CODE, NOTHING, UNRECORDED, Value
from solvers.debugger.probe.events import COPY, UNSEEN
from solvers.debugger.probe.sites import Site

Entries = NDArray[np.intp]  # indices into the journal
OPENING = ("module", "entry", "halted")  # the kinds of site that begin a frame
_DEEPEST, _COPIES_READ = 1000, 20_000


def merged(parts: Iterable[Entries]) -> Entries:
    """Return the entries of all the parts, in order."""
    return np.sort(np.concatenate([np.zeros(0, np.intp), *parts]))


def latest(entries: Entries, entry: int) -> int:
    """Return the last of the sorted entries that is not after this one, or -1."""
    count = int(entries.searchsorted(entry, "right"))
    return entries.item(count - 1) if count else -1


def spread(entries: Entries, count: int) -> list[int]:
    """Return at most so many of the entries, evenly spaced from the first to the last."""
    places = np.linspace(0, len(entries) - 1, min(count, len(entries))).astype(int)
    return entries[places].tolist()  # type: ignore[no-any-return]


class Frame(NamedTuple):
    """A call on the stack. Its `number` is 0 if it is not recorded, and its `line` 0 if unknown."""

    number: int
    file: str
    line: int
    function: str


class _Groups:
    """An index of one column of the journal: it gives the entries that have a value."""

    def __init__(self, column: NDArray[np.int32]) -> None:
        self._order = np.argsort(column, kind="stable")
        values = np.arange(-1, int(column.max(initial=0)) + 2)
        self._starts = np.searchsorted(column[self._order], values)

    def __getitem__(self, value: int) -> Entries:
        if value + 2 >= len(self._starts):
            return self._order[:0]
        return self._order[self._starts.item(value + 1) : self._starts.item(value + 2)]


class History:
    """A recorded run that can be read at any entry, as it was just after that entry.

    It replays one object at a time, so a question costs only what it looks at. Reading changes its
    caches, so only one thread may use it.
    """

    def __init__(self, log: Log) -> None:
        self.log, self.length = log, len(log.written)
        self._by_target, self._by_site = _Groups(log.target), _Groups(log.site)
        self._replays: dict[int, tuple[Sequence[int], Replay]] = {}
        self._bindings = lru_cache(4096)(self._index_frame)
        self._kinds = lru_cache(4096)(self._kind_of)
        self.settings_of = lru_cache(256)(self._index_settings)

    @cached_property
    def instances(self) -> dict[str, list[int]]:
        """The numbers of the first objects of each of the program's own classes."""
        found: defaultdict[str, dict[int, None]] = defaultdict(dict)
        for entry in self.entries_of(UNSEEN)[:_COPIES_READ].tolist():
            write = self.log.written[entry]
            if write[:2] == (COPY, "object"):
                found[write[2]][self.log.target.item(entry)] = None
        return {name: list(numbers) for name, numbers in found.items()}

    def entries_of(self, site: int) -> Entries:
        return self._by_site[site]

    def entries_where(self, kinds: Iterable[str]) -> NDArray[np.bool_]:
        """Return, for each entry, whether its site is of one of these kinds."""
        wanted = set(kinds)
        is_wanted = np.array([site.kind in wanted for site in self.log.sites])
        return np.asarray(is_wanted[self.log.site])

    def writes_to(self, number: int) -> Entries:
        """Return the entries that change an object or a frame. The first one creates it."""
        return self._by_target[number]

    def content(self, number: int, entry: int) -> Content:
        if entry == ANY_ENTRY:
            return self._kinds(number)
        entries, replay = self._replay(number)
        return replay.after(bisect_right(entries, entry))

    def _kind_of(self, number: int) -> Content:
        """Return an object's kind and type, with no items."""
        for entry in self.writes_to(number)[:1].tolist():
            how, *copied = self.log.written[entry]
            if how == COPY:
                return Content(copied[0], copied[1], ())
        return Content("opaque", "", "not recorded")

    def first_step_of(self, number: int) -> int:
        """Return the entry of the step that first saw an object, or that began a frame."""
        return self.next_step(self.writes_to(number).item(0) if number else 0)

    def next_step(self, entry: int) -> int:
        """Return the first entry from this one on that is not only a copy of an object."""
        while entry < self.length - 1 and self.log.site.item(entry) < 0:
            entry += 1
        return int(entry)

    def given_by(self, entry: int) -> list[Value]:
        """Return the values that an entry gives to its site's names, or returns."""
        site = self.log.site_of(entry)
        count = 1 if site.kind in ("return", "yield") else len(site.names)
        return [self.value(raw, entry) for raw in self.log.written[entry][:count]]

    def identity_given(self, entry: int, place: int) -> object:
        """Return, quickly, the `identity` of one of the values that an entry gives."""
        return self.log.written[entry][place]

    def kept_by(self, entry: int) -> dict[str, Value]:
        """For a pass over a `# flipstep:` comment, return the variables that it names."""
        names, raws = self.log.site_of(entry).reads, self.log.written[entry]
        return {name: self.value(raw, entry) for name, raw in zip(names, raws, strict=True)}

    def unchanged_span(self, number: int, entry: int) -> range:
        """Return the entries at which an object holds what it does at this one."""
        entries = self.writes_to(number).data
        count = bisect_right(entries, entry)
        stop = entries[count] if count < len(entries) else self.length + 1
        return range(entries[count - 1] if count else -1, stop)

    def last_write(self, number: int, entry: int) -> int:
        """Return the latest entry up to this one that wrote to an object, or -1."""
        return latest(self.writes_to(number), entry)

    def _replay(self, number: int) -> tuple[Sequence[int], Replay]:
        if number not in self._replays:
            entries, written = self.writes_to(number), self.log.written
            writes = [written[entry] for entry in entries.tolist()]
            self._replays[number] = entries.data, Replay(writes)
        return self._replays[number]

    def value(self, raw: object, entry: int) -> Value:
        return Value(raw, entry, self.content)

    def object_at(self, number: int, entry: int) -> Value:
        return self.value((..., number), entry)

    def caller_at(self, entry: int) -> tuple[int, int]:
        """For an entry that begins a frame, return the calling frame's number and its line."""
        caller, line = self.log.written[entry][-2:]
        return caller, line

    def output_sizes(self, entry: int) -> tuple[int, int]:
        """For an entry that notes output, return the bytes so far on stdout and on stderr."""
        stdout, stderr = self.log.written[entry]
        return stdout, stderr

    def stack(self, entry: int) -> list[Frame]:
        """Return the call stack, innermost first, up to a thousand frames."""
        if not 0 <= entry < self.length:
            return []
        site, number = self.log.site_of(entry), self.running.item(entry)
        frames, line = [], site.line
        if self.log.frame.item(entry) == 0:
            line = 0
            if site.line:
                frames.append(Frame(0, site.file, site.line, site.function))
        while number and len(frames) < _DEEPEST and len(openings := self.writes_to(number)):
            opening = self.log.site_of(openings.item(0))
            line = line or (opening.line if opening.kind == "halted" else 0)
            frames.append(Frame(number, opening.file, line, opening.function))
            number, line = self.caller_at(openings.item(0))
        return frames

    def in_scope(self, entry: int) -> list[Frame]:
        """Return the stack, and then the top level of each other file that has run."""
        stack = self.stack(entry)
        files = {frame.file for frame in stack if frame.function == "<module>"}
        modules = [frame for born, frame in self._modules if born <= entry]
        return stack + [frame for frame in modules if frame.file not in files]

    @cached_property
    def _modules(self) -> list[tuple[int, Frame]]:
        log = self.log
        return [
            (entry, Frame(log.frame.item(entry), log.site_of(entry).file, -1, "<module>"))
            for entry in np.flatnonzero(self.entries_where(["module"])).tolist()
        ]

    @cached_property
    def callers(self) -> NDArray[np.int32]:
        """For each frame's number, that of its caller."""
        log, openings = self.log, np.flatnonzero(self.entries_where(OPENING))
        callers = np.zeros(int(log.frame.max(initial=0)) + 1, np.int32)
        callers[log.frame[openings]] = [log.written[entry][-2] for entry in openings.tolist()]
        return callers

    @cached_property
    def running(self) -> NDArray[np.int32]:
        """For each entry, the innermost recorded frame that has not returned or yielded."""
        frame = self.log.frame
        after = np.where(self.entries_where(["return", "yield"]), self.callers[frame], frame)
        latest = np.maximum.accumulate(np.where(frame != 0, np.arange(self.length), 0))
        return np.asarray(np.where(frame != 0, frame, after[latest]))

    @cached_property
    def depths(self) -> NDArray[np.int32]:
        """For each entry, how many calls deep it is."""
        callers = self.callers.tolist()
        depths = [-1] * len(callers)
        for number in np.unique(self.log.frame[self.log.frame != 0]).tolist():
            depths[number] = depths[callers[number]] + 1
        return np.asarray(np.array(depths, np.int32)[self.running] + (self.log.frame == 0))

    def variables(self, frame: Frame, entry: int) -> dict[str, Value]:
        """Return a frame's variables, oldest first. Functions and modules are left out."""
        values = {name: self.variable(frame, name, entry) for name in self._bindings(frame.number)}
        return {name: value for name, value in values.items() if value is not None}

    def variable(self, frame: Frame, name: str, entry: int) -> Value | None:
        bound = self.bound_at(frame.number, name, entry)
        if bound < 0:
            return None
        raw = self.log.written[bound][self.log.site_of(bound).names.index(name)]
        if self.log.closed and self._is_left_out(frame, name, entry):
            raw = UNRECORDED
        return None if raw in (NOTHING, CODE) else Value(raw, entry, self.content)

    def lookup(self, name: str, entry: int) -> Value | None:
        """Return the variable of this name in the innermost frame that has one."""
        values = (self.variable(frame, name, entry) for frame in self.in_scope(entry))
        return next((value for value in values if value is not None), None)

    def locals_of(self, frame: Frame) -> Collection[str]:
        """Return the names that a frame sets at any time."""
        return self._bindings(frame.number).keys()

    def left_by_last_call(self, name: str, function: str, entry: int) -> Value | None:
        """Return the value that a name was last given, in this function or else in any."""
        settings = self.settings_of(name, function)
        if not (count := int(settings.searchsorted(entry, "right"))):
            return None
        bound = settings.item(count - 1)
        raw = self.log.written[bound][self.log.site_of(bound).names.index(name)]
        closings = (at for _, at in self._closed_sites.get(name, ()))
        if self.log.site_of(bound).kind != "entry" and any(bound < at <= entry for at in closings):
            raw = UNRECORDED
        return None if raw in (NOTHING, CODE) else self.value(raw, entry)

    def _index_settings(self, name: str, function: str) -> Entries:
        """Return the entries that set a name, in this function or else in any."""
        sites = enumerate(self.log.sites)
        return merged(
            self.entries_of(n)
            for n, it in sites
            if name in it.names and function in ("", it.function)
        )

    def bound_at(self, frame: int, name: str, entry: int) -> int:
        """Return the entry that last set a variable, or -1."""
        entries = self._bindings(frame).get(name, ())
        count = bisect_right(entries, entry)
        return entries[count - 1] if count else -1

    def _index_frame(self, number: int) -> dict[str, list[int]]:
        bindings: defaultdict[str, list[int]] = defaultdict(list)
        entries, sites = self.writes_to(number) if number else self.writes_to(0)[:0], self.log.sites
        for entry, site in zip(entries.tolist(), self.log.site[entries].tolist(), strict=True):
            for name in sites[site].names:
                bindings[name].append(entry)
        return dict(bindings)

    def _is_left_out(self, frame: Frame, name: str, entry: int) -> bool:
        """Return whether code that is no longer recorded may have set a variable."""
        if self.log.site_of(self.writes_to(frame.number).item(0)).kind == "halted":
            return False
        for site, closed in self._closed_sites.get(name, ()):
            if closed > entry or site.file != frame.file:
                continue
            if site.kind == "shared":
                return True
            if site.function == frame.function:
                is_inside = frame.line == 0 or site.line <= frame.line <= site.last
                is_read = (
                    self.log.site_of(entry).kind == "exit" and self.log.frame[entry] == frame.number
                )
                if is_inside and not is_read:
                    return True
        return False

    @cached_property
    def _closed_sites(self) -> dict[str, list[tuple[Site, int]]]:
        """For each variable's name, the sites that set it and were closed, and at which entry."""
        found = defaultdict(list)
        for number, entry in self.log.closed.items():
            site = self.log.sites[number]
            for name in site.names if site.kind == "shared" else site.assigns:
                found[name].append((site, entry))
        return found

    def changed_by(self, entry: int) -> list[str]:
        """Return the variables that this entry gave another value, or whose object it changed."""
        site, target = self.log.site_of(entry), self.log.target.item(entry)
        if site.kind == "write":
            return list(site.changed) if self.is_change(entry) else []
        changed = []
        for name, raw in zip(site.names, self.log.written[entry], strict=False):
            before = self.bound_at(target, name, entry - 1)
            names = self.log.site_of(before).names
            old = self.log.written[before][names.index(name)] if before >= 0 else NOTHING
            if (type(old), old) != (type(raw), raw) and raw != CODE:
                changed.append(name)
        return changed

    def is_change(self, entry: int) -> bool:
        """Return whether a write made any difference to its object."""
        number, write = self.log.target.item(entry), self.log.written[entry]
        return self.content(number, entry - 1).would_change(write)
