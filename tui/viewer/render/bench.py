"""The orientation bench: one tile in all eight orientations, and in the one made by hand."""

from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Bits
from solvers.grids.orientation import NUMPY, SIDE_NAMES, Orientation
from solvers.words import listed
from tui.draw.camera import Box, Camera, fit
from tui.draw.cells import BOLD, Area, Cells
from tui.draw.glyphs import size_of
from tui.draw.layers import Bitmap, Layer
from tui.draw.palette import Palette
from tui.draw.raster import draw_inset
from tui.draw.roles import Role
from tui.draw.sight import Lens
from tui.scenes.inspector import Specimen
from tui.scenes.marks import EDGE_INKS, EDGE_KEY, edge_tags, marked, marked_bitmap
from tui.scenes.seams import MARGIN, edge_of, neighbour_strip
from tui.viewer.render.bars import draw_keys, draw_sentence
from tui.viewer.render.screen import draw_too_small
from tui.viewer.render.sidebar import draw_title
from tui.viewer.render.snippets import SNIPPETS

_SMALLEST, _BELOW = (64, 18), 6  # rows for the spellings, the sentence and the keys
_HINTS = (
    ("→ ←", "turn"), ("f", "flip-lr"), ("v", "flip-tb"), ("t", "transpose"), ("e", "try code"),
    ("1-8", "pick"), ("0", "as given"), ("s", "spelling"), ("y", "copy"), ("esc", "leave"),
)  # fmt: skip


class BenchState(NamedTuple):
    """The specimen, which was in orientation `was` until `move` was applied to it."""

    specimen: Specimen
    was: Orientation = Orientation.IDENTITY
    move: Orientation = Orientation.IDENTITY
    t: float = 1
    spelling: str = "numpy"  # the kind that is copied
    notice: str = ""

    @property
    def turn(self) -> Orientation:
        return self.was.then(self.move)

    def moved(self, move: Orientation) -> "BenchState":
        return BenchState(self.specimen, self.turn, move, spelling=self.spelling)

    def fits(self, turn: Orientation) -> dict[int, bool]:
        """For each side with a neighbour, whether their edges match in this orientation."""
        cells = turn.apply(self.specimen.cells)
        return {
            side: np.array_equal(edge_of(cells, side), edge_of(other, side + 2))
            for side, (_, other) in self.specimen.neighbours.items()
        }

    @property
    def sentence(self) -> str:
        if self.move is Orientation.IDENTITY:
            text = "As given. Turn and flip it to see how orientations compose."
        else:
            text = f"{self.was} then {self.move} is {self.turn}, which {self.turn.inverse} undoes."
        names = {side: name for side, (name, _) in self.specimen.neighbours.items()}
        verdicts = [
            f"{SIDE_NAMES[side]} {'matches' if fits else 'misses'} {names[side]}"
            for side, fits in self.fits(self.turn).items()
        ]
        return f"{text} Its {listed(verdicts)}." if verdicts else text


def cards_of(width: int, height: int) -> dict[Orientation, Area]:
    """Two rows of four cards, leaving room for the tile in hand if the screen has any."""
    wide, tall = (width - _hand_width(width)) // 4, (height - _BELOW - 1) // 2
    cards = (Area(n % 4 * wide, 1 + n // 4 * tall, wide, tall) for n in range(8))
    return dict(zip(Orientation, cards, strict=True))


def _hand_width(width: int) -> int:
    return width * 3 // 10 if width >= 110 else 0


def draw_bench(bench: BenchState, palette: Palette, width: int, height: int) -> Cells:
    screen = Cells.blank(width, height, Role.PANEL)
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        draw_too_small(screen, _SMALLEST)
        return screen
    x = screen.write(1, 0, "Orientation bench", Role.INK + BOLD)
    screen.write(x, 0, f"  {bench.specimen.name}", Role.BRIGHT + BOLD)
    if x + len(bench.specimen.name) + len(EDGE_KEY) + 6 < width:
        screen.write(width - len(EDGE_KEY) - 1, 0, EDGE_KEY, Role.DIM)
    for turn, area in cards_of(width, height).items():
        _card(screen.part(area.x + 1, area.y, area.width - 1, area.height), bench, turn, palette)
    if hand := _hand_width(width):
        _hand(screen.part(width - hand + 1, 1, hand - 1, height - _BELOW - 1), bench, palette)
    for y, (kind, code) in enumerate(SNIPPETS.items(), height - _BELOW):
        mark, ink = ("►", Role.LIT) if kind == bench.spelling else (" ", Role.DIM)
        screen.spans(1, y, [(f"{mark} {kind:<13}", ink), (code[bench.turn], Role.LINE)])
    draw_sentence(screen, Area(0, height - 3, width, 2), bench.notice or bench.sentence)
    draw_keys(screen.part(0, height - 1, width, 1), _HINTS)
    return screen


def _card(cells: Cells, bench: BenchState, turn: Orientation, palette: Palette) -> None:
    specimen, chosen = bench.specimen, turn is bench.turn
    cells.part(0, 0, cells.width, 1).fill(Role.PANEL, "─", Role.RULE)
    name = f"{list(Orientation).index(turn) + 1} {turn} "
    cells.write(0, 0, name, *((Role.VOID + BOLD, Role.LIT) if chosen else (Role.TEXT + BOLD,)))
    cells.write(0, 1, NUMPY[turn], Role.LINE)
    tall = cells.height >= 11
    grid, rows = turn.apply(specimen.cells), cells.height - 2 - 3 * tall
    room = cells.part(0, 2, cells.width - 8 * (not tall), rows)
    box = Box(0, 0, *grid.shape[::-1])
    camera = fit(box, size_of(room), most=4)
    rows = max(min(rows, int(np.ceil(box.height * camera.scale / 2))), 1)
    room = room.part(0, 0, int(np.ceil(box.width * camera.scale)), rows)
    draw_inset(room, [Bitmap(turn.apply(marked(specimen.cells)))], Lens.on(room, camera), palette)
    # The edges that now lie at the top, right, bottom and left.
    edges = [
        (f"{'▲►▼◄'[n]}{name:<3}", EDGE_INKS[name[0]]) for n, name in enumerate(turn.inverse.edges)
    ]
    x, y = (0, 2 + rows) if tall else (room.width + 1, 2)
    for spans in [edges] if tall else [edges[:2], edges[2:]]:
        cells.spans(x, y, spans)
        y += 1
    sides = [side for side, fits in bench.fits(turn).items() if fits]
    fitting = [f"{'▲►▼◄'[side]}{specimen.neighbours[side][0]}" for side in sides]
    if specimen.neighbours:
        ink = Role.GOOD if fitting else Role.DIM
        words = ["fits " + (" ".join(fitting[:2]) or "none"), " ".join(fitting[2:])]
        for n, text in enumerate(words if tall else ["fits", *(fitting or ["none"])]):
            cells.write(x, y + n, text, ink)
    if turn is specimen.placed:
        cells.write(max(cells.width - 6, len(NUMPY[turn]) + 1), 1, "● now", Role.BRIGHT)


def _hand(cells: Cells, bench: BenchState, palette: Palette) -> None:
    draw_title(cells.part(0, 0, cells.width, 1), f"In hand · {bench.turn}")
    specimen, room = bench.specimen, cells.part(0, 1, cells.width, cells.height - 1)
    height, width = specimen.cells.shape
    margin = MARGIN if specimen.neighbours else 0
    span = max(height, width) + 2 * margin
    scale = fit(Box(0, 0, span, span), (room.width - 7, 2 * room.height - 6)).scale
    lens = Lens.on(room, Camera(width / 2 - 0.5 / scale, height / 2, scale))
    now: Bits | None = bench.turn.apply(specimen.cells) if bench.t >= 1 else None
    turn = bench.was, bench.turn, bench.t
    layers: list[Layer] = []
    for side, (_, other) in specimen.neighbours.items():
        layers += neighbour_strip(side, other, now, lens.sight)
    layers.append(marked_bitmap(specimen.cells, turn))
    layers += edge_tags(Box(0, 0, width, height), turn, lens.sight, margin)
    draw_inset(room, layers, lens, palette)
