"""The panels of the edge index: the edges that match, and those left over."""

from collections.abc import Iterable
from typing import NamedTuple

from solvers.grids.orientation import SIDES
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Tile
from solvers.steps.step import Step
from tui.draw.cells import Span
from tui.draw.roles import Role
from tui.scenes.jigsaw.close_up import edge_spans
from tui.scenes.jigsaw.hand import RIM
from tui.scenes.scene import Panel, text_panel

Lines = list[list[Span]]


class _IndexEntry(NamedTuple):
    """An edge of a tile, and the edge of another tile that matches it, if any."""

    tile: Tile
    edge: str
    match: tuple[Tile, str] | None = None

    @property
    def is_reversed(self) -> bool:
        return self.match is not None and self.match[1].endswith("'")

    def lines(self, width: int) -> Lines:
        if self.match is None:
            return [[*_edge_line("·", self.tile, self.edge, width), ("alone", RIM)]]
        second = _edge_line("└", *self.match, width)
        if self.is_reversed:
            second.append(("reversed" if width > 30 else "rev.", Role.LIT))
        return [_edge_line("┌", self.tile, self.edge, width), second]


def _edge_line(mark: str, tile: Tile, edge: str, width: int) -> list[Span]:
    head = f"{mark} {tile} "
    return [(head, Role.DIM), *edge_spans(edge, tile.named[edge], width - len(head) - 4)]


def _entries(step: Step[Table], tile: Tile) -> list[_IndexEntry]:
    """Return an entry for each of a tile's edges, with the match that is indexed by this step."""
    matches = {
        edge: (other, other_edge)
        for edge, other, other_edge in step.state.edges.pairings(tile, 1)
        if step.kind != "edges" or other.index < tile.index
    }
    return [_IndexEntry(tile, edge, matches.get(edge)) for edge in SIDES]


def _lines(entries: Iterable[_IndexEntry], width: int) -> Lines:
    return [line for entry in entries for line in entry.lines(width)]


def index_panels(step: Step[Table], width: int, height: int) -> list[Panel]:
    """Return the current tile's entries, or some examples once the index is complete."""
    state = step.state
    if step.kind == "edges" and state.held:
        lines = _lines(_entries(step, state.held.tile), width)
        return [text_panel("Filed so far", lines + [[]] * (8 - len(lines)))]
    entries = [entry for tile in state.jigsaw.tiles[:30] for entry in _entries(step, tile)]
    count = max((height - 10) // 7, 1)
    straight = [entry for entry in entries if entry.match and not entry.is_reversed][:count]
    backward = [entry for entry in entries if entry.is_reversed][:count]
    alone = [entry for entry in entries if not entry.match][: count + 2]
    return [
        text_panel("Filed together", _lines([*straight, *backward], width)),
        text_panel(f"Left over: {state.edges.unmatched_count} on the rim", _lines(alone, width)),
    ]
