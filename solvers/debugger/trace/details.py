"""The words and fields of the step that one entry of the journal makes."""

from typing import Any, NamedTuple

from solvers.debugger.history.writes import Write, WriteKind, write_at
from solvers.debugger.probe.sites import Site
from solvers.debugger.trace.picture.choosing import Variable
from solvers.debugger.trace.picture.composer import Composer
from solvers.debugger.trace.picture.events import PictureEvents
from solvers.debugger.trace.picture.layers import Arrangement, MarkerLayer, Slot, slot_fields
from solvers.debugger.trace.picture.touches import cell_written
from solvers.debugger.trace.say import quoted
from solvers.grids.arrays import Cell
from solvers.grids.orientation import PHRASE
from solvers.words import clipped, listed, plural


class DetailWording(NamedTuple):
    """A step's kind, sentence and fields, and the variables that it changed."""

    kind: str
    text: str
    fields: dict[str, Any]
    changed: tuple[str, ...]


class Details:
    """Words the steps that are single entries of the journal: lines, writes and placed tiles."""

    def __init__(self, events: PictureEvents, composer: Composer) -> None:
        self._events, self._composer, self._history = events, composer, events.history
        self._holders: dict[tuple[int, int], Variable | None] = {}
        self._origins: dict[int, Cell] = {}

    def of(self, entry: int, is_move: bool) -> DetailWording:
        log = self._history.log
        site, changed = log.site_of(entry), tuple(self._history.changed_by(entry))
        if site.kind == "write":
            wording = self._write(entry, site, changed)
        else:
            wording = self._line(entry, site, changed, is_move)
        if is_move and site.kind == "write" and log.site.item(entry) in self._events.moved:
            wording = self._with_marker(entry, wording)
        if is_move and log.site.item(entry) in self._events.boards:
            return self._place(entry, wording)
        return wording

    def _line(
        self, entry: int, site: Site, changed: tuple[str, ...], is_move: bool
    ) -> DetailWording:
        texts = [value.text for value in self._history.given_by(entry)]
        function = quoted(site.function)
        if site.kind in ("return", "yield"):
            values = {"return": texts[0]} if texts[0] != "None" else {}
            text = " ".join([function, f"{site.kind}s", *values.values()]) + "."
        else:
            given = dict(zip(site.names, texts, strict=True))
            values = {name: given[name] for name in changed}
            wording = ", ".join(f"{name} = {text}" for name, text in values.items())
            if site.kind == "entry":
                text = (
                    f"{function} is called with {wording}." if wording else f"{function} is called."
                )
            else:
                code = self._history.log.code_at(site.file, site.line)
                text = f"Line {site.line}: {wording or code}"
        fields: dict[str, Any] = {"values": values}
        if not is_move:
            return DetailWording("line", clipped(text, 200), fields, changed)
        fields |= {
            "name": ", ".join(site.names) or site.label,
            "key": "",
            "value": ", ".join(texts),
        }
        if self._history.log.site.item(entry) in self._events.moved:
            layers = self._composer.stage(entry, Arrangement()).composition.layers
            markers = [layer for layer in layers if isinstance(layer, MarkerLayer)]
            if markers:
                fields["at"] = markers[-1].at
        return DetailWording("write", clipped(text, 200), fields, changed)

    def _with_marker(self, entry: int, wording: DetailWording) -> DetailWording:
        """Word a move as the marker's new place, since the write may have changed no coordinate."""
        layers = self._composer.stage(entry, Arrangement()).composition.layers
        for marker in [layer for layer in layers if isinstance(layer, MarkerLayer)][-1:]:
            text = "{} is at row {}, column {}.".format(quoted(marker.name), *marker.at)
            return wording._replace(text=text, fields=wording.fields | {"at": marker.at})
        return wording

    def _write(self, entry: int, site: Site, changed: tuple[str, ...]) -> DetailWording:
        write, held = write_at(self._history, entry), self._holder(entry)
        cell = held and cell_written(self._events.figures, held.value, held.figure, write)
        name = held.name if held and cell else site.label
        key, value = (part.text if part else "" for part in (write.key, write.value))
        if write.kind is WriteKind.SET_BYTES:  # whose key means nothing to the user
            key = ""
        if held and cell and held.figure.rows:
            key = "{}, {}".format(*cell)
            value = value or self._cell_text(held, cell, entry)
            write = write._replace(kind=WriteKind.SET)
        fields: dict[str, Any] = {"name": name, "key": key, "value": value}
        if cell:
            top, left = self._origin(entry)
            fields["at"] = cell[0] - top, cell[1] - left
        is_field = write.target.kind == "object"
        if is_field and write.key:
            fields["key"] = key = str(write.key.atom)
        part = f"{name}.{key}" if is_field else f"{name}[{key.strip('()')}]"
        if held and held.figure.rows and held.value.array is None:
            part = part.replace(", ", "][")
        return DetailWording(
            "write", _sentence(write, name, part, value, bool(changed)), fields, changed
        )

    def _cell_text(self, held: Variable, cell: Cell, entry: int) -> str:
        array = held.value.at(entry).array
        return "" if array is None else held.value.inner(array[cell].item()).text

    def _holder(self, entry: int) -> Variable | None:
        """Return the drawn variable that this write goes to, if there is one."""
        log, figures = self._history.log, self._events.figures
        key = log.site.item(entry), log.target.item(entry)
        if key[0] in self._events.drawn and key not in self._holders:
            found = (
                (name, value, figures.of(name, value))
                for name, value in self._events.touched_by(entry)
            )
            self._holders[key] = next(
                (Variable(n, v, figure) for n, v, figure in found if figure), None
            )
        held = self._holders.get(key)
        return held and held._replace(value=held.value.at(entry))

    def _origin(self, entry: int) -> Cell:
        site = self._history.log.site.item(entry)
        if site not in self._origins:
            self._origins[site] = self._composer.stage(entry, Arrangement()).origin
        return self._origins[site]

    def _place(self, entry: int, wording: DetailWording) -> DetailWording:
        board, seated = self._composer.seated_by(entry)
        if board is None or not seated:
            return wording
        slot, fields = seated[-1], {"name": board.name} | slot_fields(seated[-1])
        text = _seating(slot)
        if len(seated) > 1:
            text = f"{quoted(board.name)} has {plural(len(seated), 'new tile')}. {text}"
        return DetailWording("place", text, fields, wording.changed)


def _sentence(write: Write, name: str, part: str, value: str, is_change: bool) -> str:
    if write.kind is WriteKind.SET:
        return f"{quoted(part)} = {value}" + ("." if is_change else ", as it was.")
    if write.kind in (WriteKind.ADD, WriteKind.APPEND):
        return (
            f"{quoted(name)} gains {value}."
            if is_change
            else f"{quoted(name)} has {value} already."
        )
    if write.kind is WriteKind.REMOVE and is_change:
        return f"{quoted(name)} loses {value}." if value else f"{quoted(part)} is removed."
    return (
        f"{quoted(name)} is changed in place." if is_change else f"{quoted(name)} stays as it was."
    )


def _seating(slot: Slot) -> str:
    text = f"Tile {slot.tile.id} lies at row {slot.row}, column {slot.col}"
    if slot.pose:
        text += f", {PHRASE[slot.pose].removeprefix('kept ')}"
    if slot.bad:
        text += f". It does not fit at its {listed(slot.bad)}"
    return f"{text}."
