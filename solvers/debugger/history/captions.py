"""Short texts that say more than a value does by itself: an object's name, an integer's bits."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from solvers.debugger.history.history import History, spread
from solvers.debugger.history.input_bits import BitSource, InputBits
from solvers.debugger.history.values import Value

_SAMPLED, _FELLOWS = 30, 50  # values of a variable; objects of a class
_LONGEST = 70  # integers in a pattern
_SHORT = 12  # characters of a field that names an object


class Captions:
    """Words the values of one run. Whatever it says of a value, the run has confirmed."""

    def __init__(self, history: History) -> None:
        self._history, self._known = history, history.log.puzzle_input
        self._naming_field, self._table_for = cache(self._field_of), cache(self._table_of)

    @cached_property
    def _tables(self) -> list[InputBits]:
        return [it for ink in "#." if (it := InputBits(self._known, ink)).sources]

    def text(self, value: Value) -> str:
        """Return a value's text. An object has the field that tells it from its fellows."""
        if value.kind != "object" or (name := self._naming_field(value.type_name)) is None:
            return value.text
        if (field := value.get(name)) is None or field.atom is None:
            return value.text
        if self._is_id(field.atom):
            return f"{value.type_name} {field.atom}"
        is_bare = value.text.startswith("<")
        return f"{value.type_name}({name}={field.text}, …)" if is_bare else value.text

    def _is_id(self, atom: object) -> bool:
        is_number = type(atom) in (int, str) and str(atom)[:_SHORT].isdecimal()
        return is_number and int(str(atom)[:_SHORT]) in self._known.tiles_by_id

    def _field_of(self, type_name: str) -> str | None:
        history = self._history
        numbers = history.instances.get(type_name, [])[:_FELLOWS]
        columns: dict[str, list[object]] = {}
        for number in numbers:
            writes = history.writes_to(number)[:_FELLOWS]
            for name, it in (history.object_at(number, writes.item(-1)).fields or {}).items():
                if type(it.atom) in (int, str) and len(it.text) <= _SHORT:
                    columns.setdefault(name, []).append(it.atom)
        whole = {name: it for name, it in columns.items() if len(it) == len(numbers)}
        ids = (name for name, it in whole.items() if all(map(self._is_id, it)))
        distinct = (name for name, it in whole.items() if 1 < len(set(it)) == len(it))
        return next(ids, None) or next(distinct, None)

    def note(self, value: Value, name: str = "", holders: Sequence[Value] = ()) -> str:
        """Return an integer's bits and source, or whose lines a list of integers are; or ""."""
        if type(value.atom) is int:
            return str(self.source_of(value, name, holders) or "")
        owner = next((owner for _, owner in self._owners(value)), "") if value.is_sequence else ""
        return owner and f"▪ from {owner}"

    def source_of(
        self, value: Value, name: str = "", holders: Sequence[Value] = ()
    ) -> BitSource | None:
        """Return the line of the input that an integer was made from.

        The evidence is the variable of this `name`, or else the `holders` that it is a member of.
        """
        if type(value.atom) is not int or not any(value.atom in it.sources for it in self._tables):
            return None
        for holder in holders:
            for table, owner in self._owners(holder):
                if (found := table.source_of(value.atom, [owner])) and found.owner == owner:
                    return found
        history = self._history
        frames = history.in_scope(value.entry) if name else []
        frame = next(
            (it for it in frames if history.variable(it, name, value.entry) == value), None
        )
        own = frame and self._table_for(name, frame.function)
        if not own:
            return None
        near = (held for it in frames[:3] for held in history.variables(it, value.entry).values())
        owners = [owner for held in near for table, owner in self._owners(held) if table is own]
        return own.source_of(value.atom, owners)

    def _owners(self, holder: Value) -> Iterator[tuple[InputBits, str]]:
        """Yield the tile or pattern whose lines a list's integers, or an object's, all are."""
        if holder.kind not in ("list", "tuple", "object", "record") or holder.size > _LONGEST:
            return
        members = holder.items() if holder.is_sequence else (holder.fields or {}).values()
        numbers = [it.atom for it in members if type(it.atom) is int]
        for table in self._tables if len(numbers) > 2 else ():
            if holder.is_sequence:
                owner = table.owner_of(numbers) if len(numbers) == holder.size else None
            else:  # which has other numbers too, such as its id
                ids = [f"tile {it}" for it in numbers if self._is_id(it)]
                own = [n for n in numbers if (it := table.source_of(n, ids)) and it.owner in ids]
                owner = table.owner_of(own)
            if owner is not None:
                yield table, owner

    def _table_of(self, name: str, function: str) -> InputBits | None:
        """Return the table that explains every integer that a variable was seen to hold."""
        history, numbers = self._history, []
        for entry in spread(history.settings_of(name, function), _SAMPLED):
            atom = history.identity_given(entry, history.log.site_of(entry).names.index(name))
            numbers += [atom] if type(atom) is int else []
        return next((it for it in self._tables if it.explains(numbers)), None)
