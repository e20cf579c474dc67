"""The panels about the tile in hand: a close-up, its orientation, and its edges."""

from solvers.grids.orientation import SIDE_NAMES, Orientation
from solvers.jigsaw.edges import opposite
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Pose
from solvers.steps.step import Step
from tui.draw.camera import Box, Camera
from tui.draw.cells import BOLD, Cells, Span
from tui.draw.layers import Label, Layer
from tui.draw.palette import Palette
from tui.draw.raster import draw_inset
from tui.draw.roles import Role
from tui.draw.sight import Lens
from tui.scenes.glossary import TURN_MEANINGS
from tui.scenes.jigsaw.hand import RIM, UNINDEXED, Hand, neighbours_of, slot_of
from tui.scenes.marks import EDGE_INKS, EDGE_KEY, Turning, edge_tags, letter_bitmap, tile_bitmap
from tui.scenes.scene import Panel, text_panel
from tui.scenes.seams import MARGIN, neighbour_strip

_AS_GIVEN = Turning(Orientation.IDENTITY, Orientation.IDENTITY, 1)
_LETTER_SIDE = 10  # cells each way, which is enough for a clear F


def close_up(step: Step[Table], hand: Hand, width: int, rows: int) -> Panel:
    """Return a panel of a loose tile between its neighbours, within so many columns and rows."""
    side = step.state.jigsaw.side
    neighbours = {} if step.kind in UNINDEXED else neighbours_of(step.state, hand.pose, None)
    margin = MARGIN if neighbours else 0
    scale = _panel_scale(min(width - 6, 2 * (rows - 2)) / (side + 2 * margin))

    def draw(cells: Cells, palette: Palette) -> None:
        lens = Lens.on(cells, Camera(side / 2, side / 2, scale))
        layers: list[Layer] = []
        for n, other in neighbours.items():
            layers += neighbour_strip(n, other.pixels, hand.pose.pixels, lens.sight)
        tags = list(edge_tags(Box(0, 0, side, side), hand.turn, lens.sight, margin))
        layers += [tile_bitmap(hand.pose.tile.pixels, hand.turn), *tags]
        layers += [
            _neighbour_label(tags[n], str(other.tile), scale) for n, other in neighbours.items()
        ]
        draw_inset(cells, layers, lens, palette)

    return Panel(f"Tile {hand.pose.tile}", round((side + 2 * margin) * scale / 2) + 2, draw)


def _panel_scale(largest: float) -> float:
    """Return a whole scale of at most 3, or a fraction if not even 1 fits."""
    return min(int(largest), 3) if largest >= 1 else max(largest, 0.05)


def _neighbour_label(tag: Label, name: str, scale: float) -> Label:
    """Return a neighbour's id, after the tag of a top or bottom edge or below any other."""
    if tag.anchor == 0.5:
        return Label(tag.x + 2 / scale, tag.y, name, Role.INK + BOLD, anchor=0)
    return Label(tag.x, tag.y + 2 / scale, name, Role.INK + BOLD, anchor=tag.anchor)


def given_and_now(hand: Hand, width: int, rows: int) -> Panel:
    """Return a panel with an F as given, beside one that is turned like the tile."""
    side, half = _LETTER_SIDE, width // 2
    has_tags = half >= 16
    tag_columns, tag_rows = (6, 2) if has_tags else (0, 0)
    scale = _panel_scale(min((half - 1 - tag_columns) / side, 2 * (rows - 3) / side))

    def draw(panel: Cells, palette: Palette) -> None:
        for x, words, turn in ((0, "as given", _AS_GIVEN), (half, hand.pose.turn.value, hand.turn)):
            panel.part(x - 1, 0, half + 1, 1).centre(0, words, Role.LIT if x else Role.DIM)
            part = panel.part(x, 1, half, panel.height - 2)
            lens = Lens.on(part, Camera(side / 2, side / 2, scale))
            layers: list[Layer] = [letter_bitmap(side, turn)]
            if has_tags:
                layers += edge_tags(Box(0, 0, side, side), turn, lens.sight)
            draw_inset(part, layers, lens, palette)
        meaning = TURN_MEANINGS[hand.pose.turn]
        line = f"{hand.pose.turn}: {meaning}"
        panel.write(0, panel.height - 1, line if len(line) <= width else meaning, Role.DIM)

    title = f"An F turned like {hand.pose.tile}"
    return Panel(title, round(side * scale / 2) + 2 + tag_rows, draw)


def edge_spans(name: str, content: str, room: int) -> list[Span]:
    """Return an edge's name and its cells, in the edge's own colour."""
    content = content if len(content) <= room else content[: max(room, 1) - 1] + "…"
    return [(f"{name:<3}", EDGE_INKS[name[0]] + BOLD), (content + " ", EDGE_INKS[name[0]])]


def edge_table(step: Step[Table], pose: Pose, width: int) -> Panel:
    """Return a panel of the edge on each side of a pose, and the edge that it meets."""
    state, edges, lines = step.state, step.state.edges, []
    neighbours = {} if step.kind in UNINDEXED else neighbours_of(state, pose, slot_of(step))
    for side, given in enumerate(edges.labels[pose.turn]):
        content = edges.along(pose, side)
        verdict: list[Span] = []
        if other := neighbours.get(side):
            same = content == edges.along(other, opposite(side))
            theirs = edges.labels[other.turn][opposite(side)]
            text = f"{'=' if same else '×'} {other.tile} "
            verdict = [(text, Role.GOOD if same else Role.FAULT), (theirs, EDGE_INKS[theirs[0]])]
        elif step.kind not in UNINDEXED and edges.is_unmatched(pose.tile, content):
            verdict = [("rim", RIM)]
        where = f"{SIDE_NAMES[side]:<7}" if state.shape and width >= 32 else ""
        spans = edge_spans(given, content, width - len(where) - 13)
        lines.append([(where, Role.DIM), *spans, *verdict])
    key = EDGE_KEY[-width:] if width > 27 else "' is reversed"
    return text_panel("Edges", [*lines, [(key, Role.DIM)]])
