"""The panels about one tile: as given and as it is now, and its edges."""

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
from tui.scenes.jigsaw.hand import RIM, Hand, neighbours_of, slot_of
from tui.scenes.marks import EDGE_INKS, EDGE_KEY, Turn, edge_tags, letter_bitmap, tile_bitmap
from tui.scenes.scene import Panel, text_panel
from tui.scenes.seams import MARGIN, neighbour_strip

_AS_GIVEN: Turn = (Orientation.IDENTITY, Orientation.IDENTITY, 1)
_LETTER = 10  # cells each way, in which an F is well formed
UNINDEXED = ("start", "index", "edges")


def close_up(step: Step[Table], hand: Hand, width: int, rows: int) -> Panel:
    """A loose tile between its neighbours, as large as fits in this many columns and rows."""
    side = step.state.jigsaw.side
    neighbours = {} if step.kind in UNINDEXED else neighbours_of(step.state, hand.pose, None)
    margin = MARGIN if neighbours else 0
    scale = min((width - 6) / (side + 2 * margin), 2 * (rows - 2) / (side + 2 * margin))
    scale = min(int(scale), 3) or max(scale, 0.05)

    def draw(cells: Cells, palette: Palette) -> None:
        lens = Lens.on(cells, Camera(side / 2, side / 2, scale))
        layers: list[Layer] = []
        for n, other in neighbours.items():
            layers += neighbour_strip(n, other.pixels, hand.pose.pixels, lens.sight)
        tags = list(edge_tags(Box(0, 0, side, side), hand.turn, lens.sight, margin))
        layers += [tile_bitmap(hand.pose.tile.pixels, hand.turn), *tags]
        layers += [_beside(tags[n], str(other.tile), scale) for n, other in neighbours.items()]
        draw_inset(cells, layers, lens, palette)

    return Panel(f"Tile {hand.pose.tile}", round((side + 2 * margin) * scale / 2) + 2, draw)


def _beside(tag: Label, name: str, scale: float) -> Label:
    """A neighbour's id: after the tag of a top or bottom edge, and below that of a side."""
    if tag.anchor == 0.5:
        return Label(tag.x + 2 / scale, tag.y, name, Role.INK + BOLD, anchor=0)
    return Label(tag.x, tag.y + 2 / scale, name, Role.INK + BOLD, anchor=tag.anchor)


def given_and_now(hand: Hand, width: int, rows: int) -> Panel:
    side, half = _LETTER, width // 2
    tags = 6 * (half >= 16)
    scale = min((half - 1 - tags) / side, 2 * (rows - 3) / side)
    scale = min(int(scale), 3) or max(scale, 0.05)

    def draw(panel: Cells, palette: Palette) -> None:
        for x, words, turn in ((0, "as given", _AS_GIVEN), (half, hand.pose.turn.value, hand.turn)):
            panel.part(x - 1, 0, half + 1, 1).centre(0, words, Role.LIT if x else Role.DIM)
            part = panel.part(x, 1, half, panel.height - 1)
            lens = Lens.on(part, Camera(side / 2, side / 2, scale))
            layers: list[Layer] = [letter_bitmap(side, turn)]
            if tags:
                layers += edge_tags(Box(0, 0, side, side), turn, lens.sight)
            draw_inset(part, layers, lens, palette)

    title = f"An F turned like {hand.pose.tile}"
    return Panel(title, round(side * scale / 2) + 1 + tags // 3, draw)


def edge_spans(name: str, content: str, room: int) -> list[Span]:
    """An edge's name and its cells, in its own colour."""
    content = content if len(content) <= room else content[: max(room, 1) - 1] + "…"
    return [(f"{name:<3}", EDGE_INKS[name[0]] + BOLD), (content + " ", EDGE_INKS[name[0]])]


def edge_table(step: Step[Table], pose: Pose, width: int) -> Panel:
    """What lies along each side of the pose, and the neighbour's edge that it meets."""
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
    return text_panel(
        "Edges", [*lines, [(EDGE_KEY[-width:] if width > 27 else "' is reversed", Role.DIM)]]
    )
