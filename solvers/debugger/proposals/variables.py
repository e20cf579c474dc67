"""Each variable of a run, with samples of its values and the sites that change it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from solvers.debugger.history.history import Frame, History, spread
from solvers.debugger.history.values import Value
from solvers.debugger.history.writes import write_at
from solvers.debugger.views.scope import NameScope, qualified

BINDING = ("entry", "iteration", "line", "shared")  # the kinds of site that set variables
_SAMPLES = 4  # runs of one line
_LATER = (200, 20_000)  # entries after which a new container is sampled again
_FEW_WRITES = 30_000  # up to which a container is also sampled as it ends
_MOST_ROWS = 5000
_ATTRIBUTES_DEEP = 2


@dataclass(eq=False)
class Variable:
    """A variable of one function, or an attribute of one: its `path` may be `self.rows`."""

    function: str
    path: str
    samples: list[Value] = field(default_factory=list)
    #: The sites that set the name that its path starts with.
    bindings: set[int] = field(default_factory=set)
    #: The sites that set it as an attribute.
    stores: set[int] = field(default_factory=set)
    #: The sites that write to its value, or to its rows or cells.
    writes: set[int] = field(default_factory=set)

    @property
    def root(self) -> str:
        return self.path.partition(".")[0]

    @property
    def source(self) -> str:
        """The expression for it in a view."""
        return qualified(self.function, self.path)

    @property
    def sites(self) -> set[int]:
        return self.bindings | self.stores | self.writes


def with_attributes(
    name: str, value: Value, depth: int = _ATTRIBUTES_DEEP, owner: str = ""
) -> Iterator[tuple[str, Value]]:
    """Yield a value and its attributes, but not others of its class, such as neighbours."""
    if value.kind not in ("object", "record"):
        yield name, value
    elif (kind := value.type_name) != owner:
        yield name, value
        for part, inner in list(value.members()) if depth else ():
            yield from with_attributes(name + part, inner, depth - 1, kind)


class Variables:
    """The variables of a run, by their function and path. A few runs of a line stand for all."""

    def __init__(self, history: History, scope: NameScope) -> None:
        self._history, self._scope = history, scope
        self.by_name: dict[tuple[str, str], Variable] = {}
        self._parts: dict[tuple[int, int], set[int]] = {}
        sites = enumerate(history.log.sites)
        sampled = [(n, it) for n, it in sites if it.kind in (*BINDING, "write")]
        # In the order of the run, so that each object is replayed only forward.
        runs = sorted(e for n, _ in sampled for e in spread(history.entries_of(n), _SAMPLES))
        for entry in runs:
            if history.log.site_of(entry).kind == "write":
                self._note_write(entry)
            else:
                self._note_binding(entry)

    def __iter__(self) -> Iterator[Variable]:
        return iter(list(self.by_name.values()))

    def of(self, function: str, path: str) -> Variable:
        if (function, path) not in self.by_name:
            variable = self.by_name[function, path] = Variable(function, path)
            if variable.root != path:
                variable.bindings = self.of(function, variable.root).bindings
        return self.by_name[function, path]

    def named(self, path: str, entry: int, function: str) -> Variable | None:
        """Return the variable that a function's code means by this path."""
        functions = [function, *(frame.function for frame in self._scope.frames_at(entry))]
        root = path.partition(".")[0]
        owner = next((it for it in functions if (it, root) in self.by_name), "")
        return self.by_name.get((owner, path))

    def value_of(self, variable: Variable, entry: int) -> Value | None:
        """Return a variable's value, if its function is running and it has one."""
        frames = (it for it in self._scope.frames_at(entry) if it.function == variable.function)
        values = (self._history.variable(frame, variable.root, entry) for frame in frames)
        value = next(filter(None, values), None)
        for attribute in variable.path.split(".")[1:]:
            value = value and value.get(attribute)
        return value

    def in_frames(self, frames: Iterable[Frame], entry: int) -> Iterator[tuple[Variable, Value]]:
        for frame in frames:
            for name, held in self._history.variables(frame, entry).items():
                for path, value in with_attributes(name, held):
                    yield self.of(frame.function, path), value

    def _note_binding(self, entry: int) -> None:
        history, log = self._history, self._history.log
        owner = log.site_of(history.writes_to(log.target.item(entry)).item(0)).function
        for name, value in zip(log.site_of(entry).names, history.given_by(entry), strict=True):
            self.of(owner, name).bindings.add(log.site.item(entry))
            times = [entry]
            if value.number:
                writes = history.writes_to(value.number)
                times += [min(entry + gap, history.length - 1) for gap in _LATER]
                times += writes[-1:].tolist() if 1 < len(writes) <= _FEW_WRITES else []
            for time in sorted({time for time in times if time >= entry}):
                for path, inner in with_attributes(name, value.at(time)):
                    if inner.kind != "unknown":
                        self.of(owner, path).samples.append(inner)

    def _note_write(self, entry: int) -> None:
        write, site = write_at(self._history, entry), self._history.log.site.item(entry)
        target = write.target.number
        for variable, value in self.in_frames(self._scope.frames_at(entry), entry):
            if value.number == target and value.kind == "object":
                if write.key and write.value:
                    stored = self.of(variable.function, f"{variable.path}.{write.key.atom}")
                    stored.stores.add(site)
                    stored.samples.append(write.value)
                variable.writes.add(site)
            elif value.number == target or target in self.parts_of(value):
                variable.writes.add(site)
                variable.samples += [] if variable.samples else [value]

    def parts_of(self, value: Value) -> set[int]:
        """Return the numbers of the rows that a container holds, and of their cells."""
        history = self._history
        if not value.number:
            return value.inner_numbers() if value.kind == "tuple" else set()
        if len(writes := history.writes_to(value.number)) > _FEW_WRITES:  # which are slow to replay
            value = value.at(min(value.entry, writes.item(_MOST_ROWS)))
        key = value.number, history.last_write(value.number, value.entry)
        if key not in self._parts:
            rows = value.inner_numbers()
            cells = (history.object_at(row, value.entry).inner_numbers() for row in rows)
            self._parts[key] = rows.union(*cells) if len(rows) <= _MOST_ROWS else rows
        return self._parts[key]
