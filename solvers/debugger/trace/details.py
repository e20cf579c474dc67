"""The words and fields of the step that one entry of the journal makes."""

from typing import Any, NamedTuple

from solvers.debugger.history.captions import Captions
from solvers.debugger.history.values import Value
from solvers.debugger.history.writes import Write, WriteKind, write_at
from solvers.debugger.probe.sites import Site
from solvers.debugger.trace.cells import cell_written
from solvers.debugger.trace.changing import Changes
from solvers.debugger.trace.pictures import ProgramPictures
from solvers.debugger.trace.say import quoted, seating
from solvers.debugger.views.layers import Coordinates, slot_fields
from solvers.debugger.views.shapes import Places, Position
from solvers.grids.arrays import Cell
from solvers.grids.grid import Grid
from solvers.words import clipped, plural


class DetailWording(NamedTuple):
    """A step's kind, sentence and fields, and the variables that it changed."""

    kind: str
    text: str
    fields: dict[str, Any]
    changed: tuple[str, ...]


class _Holder(NamedTuple):
    """The drawn variable that a write goes to, and where its cells lie."""

    name: str
    value: Value
    has_rows: bool
    coordinates: Coordinates


class Details:
    """Words the steps that are single entries of the journal: lines, writes and placed tiles."""

    def __init__(self, pictures: ProgramPictures, changes: Changes, captions: Captions) -> None:
        self._pictures, self._changes, self._captions = pictures, changes, captions
        self._history = pictures.evidence.history
        self._holders: dict[tuple[int, int], _Holder | None] = {}
        self._markers: dict[int, tuple[str, Coordinates]] = {}

    def of(self, entry: int, is_move: bool) -> DetailWording:
        log = self._history.log
        site, changes = log.site_of(entry), self._changes.get(log.site.item(entry))
        if site.kind == "show":
            caption = self._pictures.comments.words_at(entry, "text")
            text = clipped(caption or f"Line {site.line} shows {site.label}", 200)
            return DetailWording("show", text, {}, ())
        if site.kind in ("exit", "checkpoint"):
            text = "What was changed while its writes were left out is read again."
            return DetailWording("write" if is_move else "line", text, {"values": {}}, ())
        changed = tuple(self._history.changed_by(entry))
        if site.kind == "write":
            wording = self._write(entry, site, changed)
        else:
            wording = self._line(entry, site, changed, is_move)
        if is_move and changes and changes.what == "marker":
            return self._with_marker(entry, wording)
        if is_move and changes and changes.what == "board":
            return self._place(entry, wording)
        return wording

    def _line(
        self, entry: int, site: Site, changed: tuple[str, ...], is_move: bool
    ) -> DetailWording:
        texts = list(map(self._captions.text, self._history.given_by(entry)))
        function = quoted(site.function)
        if site.kind in ("return", "yield"):
            values = {"return": texts[0]} if texts[0] != "None" else {}
            text = " ".join([function, f"{site.kind}s", *values.values()]) + "."
        else:
            given = dict(zip(site.names, texts, strict=True))
            values = {name: given[name] for name in changed}
            wording = ", ".join(f"{name} = {text}" for name, text in values.items())
            if site.kind == "entry":
                text = f"{function} is called{wording and ' with '}{wording}."
            else:
                code = self._history.log.code_at(site.file, site.line)
                text = f"Line {site.line}: {wording or code}"
        fields: dict[str, Any] = {"values": values}
        if not is_move:
            return DetailWording("line", clipped(text, 200), fields, changed)
        name = ", ".join(site.names) or site.label
        fields |= {"name": name, "key": "", "value": ", ".join(texts)}
        return DetailWording("write", clipped(text, 200), fields, changed)

    def _with_marker(self, entry: int, wording: DetailWording) -> DetailWording:
        """Add the marker's place. One run of a site tells which marker all of its runs move."""
        site, pictures = self._history.log.site.item(entry), self._pictures
        if site not in self._markers:
            marker, axes = pictures.proposal_at(entry).marker, pictures.evidence.conventions.axes
            if marker:
                self._markers[site] = marker.source(axes), pictures.at(entry).coordinates
        if found := self._markers.get(site):
            source, coordinates = found
            if type(shape := pictures.evaluator.outcome(source, entry).shape) is Position:
                at = coordinates.cell_of(shape.pair)
                if self._history.log.sites[site].kind == "write":  # which may change no coordinate
                    name = quoted(pictures.evidence.scope.unqualified(source))
                    wording = wording._replace(text=f"{name} is at row {at[0]}, column {at[1]}.")
                return wording._replace(fields=wording.fields | {"at": at})
        return wording

    def _write(self, entry: int, site: Site, changed: tuple[str, ...]) -> DetailWording:
        write = write_at(self._history, entry)
        held = self._holder(entry)
        cell = held and cell_written(held.value.at(entry), held.has_rows, held.coordinates, write)
        name = held.name if held and cell else site.label
        key, value = (
            self._captions.text(part) if part else "" for part in (write.key, write.value)
        )
        if write.kind is WriteKind.SET_BYTES:  # whose key means nothing to the user
            key = ""
        if held and cell and held.has_rows:
            key = "{}, {}".format(*cell)
            value = value or self._cell_text(held, cell, entry)
            write = write._replace(kind=WriteKind.SET)
        fields: dict[str, Any] = {"name": name, "key": key, "value": value}
        if cell:
            fields["at"] = cell
        is_field = write.target.kind == "object"
        if is_field and write.key:
            fields["key"] = key = str(write.key.atom)
        index = key[1:-1] if key.startswith("(") and key.endswith(")") else key
        part = f"{name}.{key}" if is_field else f"{name}[{index}]"
        if held and cell and held.has_rows and held.value.kind != "array":
            part = part.replace(", ", "][")
        text = _sentence(write, quoted(name), quoted(part), value, bool(changed))
        return DetailWording("write", text, fields, changed)

    def _cell_text(self, held: _Holder, cell: Cell, entry: int) -> str:
        array = held.value.at(entry).array
        return "" if array is None else held.value.inner(array[cell].item()).text

    def _holder(self, entry: int) -> _Holder | None:
        """Return the drawn variable that this write goes to, if there is one."""
        log = self._history.log
        key = log.site.item(entry), log.target.item(entry)
        if key[0] in self._changes and key not in self._holders:
            self._holders[key], coordinates = None, self._pictures.at(entry).coordinates
            for _, name, outcome, _ in self._pictures.values_at(entry, None):
                if outcome.recorded and type(outcome.shape) in (Grid, Places):
                    held = _Holder(name, outcome.recorded, type(outcome.shape) is Grid, coordinates)
                    if key[1] in (held.value.number, *held.value.at(entry).item_numbers()):
                        self._holders[key] = held
        return self._holders.get(key)

    def _place(self, entry: int, wording: DetailWording) -> DetailWording:
        board, seated = self._pictures.seated_by(entry)
        if board is None or not seated:
            return wording
        slot, fields = seated[-1], {"name": board.name} | slot_fields(seated[-1])
        text = seating(slot)
        if len(seated) > 1:
            text = f"{quoted(board.name)} has {plural(len(seated), 'new tile')}. {text}"
        return DetailWording("place", text, fields, wording.changed)


def _sentence(write: Write, name: str, part: str, value: str, is_change: bool) -> str:
    if write.kind is WriteKind.SET:
        return f"{part} = {value}" + ("." if is_change else ", as it was.")
    if write.kind in (WriteKind.ADD, WriteKind.APPEND):
        return f"{name} gains {value}." if is_change else f"{name} has {value} already."
    if write.kind is WriteKind.REMOVE and is_change:
        return f"{name} loses {value}." if value else f"{part} is removed."
    return f"{name} is changed in place." if is_change else f"{name} stays as it was."
