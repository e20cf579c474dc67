"""The orientation bench: a grid in all eight orientations, and "in hand" as the user turns it."""

from math import ceil
from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Bits
from solvers.grids.orientation import NUMPY, SIDE_NAMES, Orientation
from solvers.words import listed
from tui.draw.camera import Box, Camera, fit
from tui.draw.cells import BOLD, Area, Cells, Span
from tui.draw.glyphs import size_of
from tui.draw.layers import Bitmap, Layer
from tui.draw.palette import Palette
from tui.draw.raster import draw_inset
from tui.draw.roles import Role
from tui.draw.sight import Lens
from tui.scenes.inspector import Specimen
from tui.scenes.marks import EDGE_INKS, EDGE_KEY, Turning, edge_tags, marked, marked_bitmap
from tui.scenes.seams import MARGIN, edge_of, neighbour_strip
from tui.viewer.render.bars import draw_key_hints, draw_sentence
from tui.viewer.render.screen import refuse_if_too_small
from tui.viewer.render.sidebar import draw_title
from tui.viewer.render.snippets import SNIPPETS

SMALLEST_BENCH = (64, 18)
_FOOTER_ROWS = 6  # for the snippets, the sentence and the key hints
_ARROWS = "▲►▼◄"  # by side
_HINTS = (
    ("→ ←", "turn"), ("f", "flip-lr"), ("v", "flip-tb"), ("t", "transpose"), ("e", "try code"),
    ("1-8", "pick"), ("0", "as given"), ("s", "spelling"), ("y", "copy"), ("esc", "leave"),
)  # fmt: skip


class BenchState(NamedTuple):
    """A specimen on the bench, and the latest turn or flip that the user has applied to it."""

    specimen: Specimen
    #: The orientation before the latest move.
    previous: Orientation = Orientation.IDENTITY
    move: Orientation = Orientation.IDENTITY
    #: How far the move's animation has got, from 0 to 1.
    t: float = 1
    #: The key in `SNIPPETS` of the code that is copied.
    style: str = "numpy"
    notice: str = ""

    @property
    def orientation(self) -> Orientation:
        return self.previous.then(self.move)

    def move_to(self, orientation: Orientation) -> Orientation:
        """Return the move that leads from the current orientation to this one."""
        return self.orientation.inverse.then(orientation)

    def moved(self, move: Orientation) -> "BenchState":
        return BenchState(self.specimen, self.orientation, move, style=self.style)

    def fits(self, orientation: Orientation) -> dict[int, bool]:
        """Return, for each side with a neighbour, whether the edges match in this orientation."""
        cells = orientation.apply(self.specimen.cells)
        return {
            side: np.array_equal(edge_of(cells, side), edge_of(other, side + 2))
            for side, (_, other) in self.specimen.neighbours.items()
        }

    @property
    def sentence(self) -> str:
        if self.move is Orientation.IDENTITY:
            text = "As given. Turn and flip it to see how orientations compose."
        else:
            result = self.orientation
            text = f"{self.previous} then {self.move} is {result}, which {result.inverse} undoes."
        names = {side: name for side, (name, _) in self.specimen.neighbours.items()}
        verdicts = [
            f"{SIDE_NAMES[side]} {'matches' if fits else 'misses'} {names[side]}"
            for side, fits in self.fits(self.orientation).items()
        ]
        return f"{text} Its {listed(verdicts)}." if verdicts else text


def card_areas(width: int, height: int) -> dict[Orientation, Area]:
    """Return two rows of four cards. A wide screen keeps room for the grid in hand."""
    wide, tall = (width - _hand_width(width)) // 4, (height - _FOOTER_ROWS - 1) // 2
    cards = (Area(n % 4 * wide, 1 + n // 4 * tall, wide, tall) for n in range(8))
    return dict(zip(Orientation, cards, strict=True))


def _hand_width(width: int) -> int:
    return width * 3 // 10 if width >= 110 else 0


def draw_bench(bench: BenchState, palette: Palette, width: int, height: int) -> Cells:
    screen = Cells.blank(width, height, Role.PANEL)
    if refuse_if_too_small(screen, SMALLEST_BENCH):
        return screen
    x = screen.write(1, 0, "Orientation bench", Role.INK + BOLD)
    screen.write(x, 0, f"  {bench.specimen.name}", Role.BRIGHT + BOLD)
    if x + len(bench.specimen.name) + len(EDGE_KEY) + 6 < width:
        screen.write(width - len(EDGE_KEY) - 1, 0, EDGE_KEY, Role.DIM)
    for orientation, area in card_areas(width, height).items():
        _draw_card(
            screen.part(area.x + 1, area.y, area.width - 1, area.height),
            bench,
            orientation,
            palette,
        )
    if hand := _hand_width(width):
        _draw_hand(
            screen.part(width - hand + 1, 1, hand - 1, height - _FOOTER_ROWS - 1), bench, palette
        )
    for y, (style, code) in enumerate(SNIPPETS.items(), height - _FOOTER_ROWS):
        mark, ink = ("►", Role.LIT) if style == bench.style else (" ", Role.DIM)
        screen.spans(1, y, [(f"{mark} {style:<13}", ink), (code[bench.orientation], Role.LINE)])
    draw_sentence(screen, Area(0, height - 3, width, 2), bench.notice or bench.sentence)
    draw_key_hints(screen.part(0, height - 1, width, 1), _HINTS)
    return screen


def _draw_card(cells: Cells, bench: BenchState, orientation: Orientation, palette: Palette) -> None:
    """Draw the specimen in one orientation, with its edges and the neighbours that it fits."""
    specimen = bench.specimen
    cells.part(0, 0, cells.width, 1).fill(Role.PANEL, "─", Role.RULE)
    name = f"{list(Orientation).index(orientation) + 1} {orientation} "
    if orientation is bench.orientation:
        cells.write(0, 0, name, Role.VOID + BOLD, Role.LIT)
    else:
        cells.write(0, 0, name, Role.TEXT + BOLD)
    cells.write(0, 1, NUMPY[orientation], Role.LINE)
    if orientation is specimen.placed:
        cells.write(max(cells.width - 6, len(NUMPY[orientation]) + 1), 1, "● now", Role.BRIGHT)

    # A tall card has its notes below the picture, and a short one has them beside it.
    is_tall = cells.height >= 11
    rows = cells.height - (5 if is_tall else 2)
    room = cells.part(0, 2, cells.width - (0 if is_tall else 8), rows)
    bitmap = Bitmap(orientation.apply(marked(specimen.cells)))
    box = Box(0, 0, *bitmap.roles.shape[::-1])
    camera = fit(box, size_of(room), most=4)
    rows = max(min(rows, ceil(box.height * camera.scale / 2)), 1)
    room = room.part(0, 0, ceil(box.width * camera.scale), rows)
    draw_inset(room, [bitmap], Lens.on(room, camera), palette)
    x, top = (0, 2 + rows) if is_tall else (room.width + 1, 2)
    for y, spans in enumerate(_card_notes(bench, orientation, is_tall), top):
        cells.spans(x, y, spans)


def _card_notes(bench: BenchState, orientation: Orientation, is_wide: bool) -> list[list[Span]]:
    """Return lines that name the edge now on each side, and the neighbours that fit."""
    edges: list[Span] = [
        (f"{arrow}{edge:<3}", EDGE_INKS[edge[0]])
        for arrow, edge in zip(_ARROWS, orientation.inverse.edges, strict=True)
    ]
    lines = [edges] if is_wide else [edges[:2], edges[2:]]
    neighbours = bench.specimen.neighbours
    if not neighbours:
        return lines
    sides = [side for side, fits in bench.fits(orientation).items() if fits]
    names = [f"{_ARROWS[side]}{neighbours[side][0]}" for side in sides] or ["none"]
    texts = ["fits " + " ".join(names[:2]), " ".join(names[2:])] if is_wide else ["fits", *names]
    return lines + [[(text, Role.GOOD if sides else Role.DIM)] for text in texts]


def _draw_hand(cells: Cells, bench: BenchState, palette: Palette) -> None:
    """Draw the specimen large and animated, between strips of its neighbours."""
    draw_title(cells.part(0, 0, cells.width, 1), f"In hand · {bench.orientation}")
    specimen, room = bench.specimen, cells.part(0, 1, cells.width, cells.height - 1)
    height, width = specimen.cells.shape
    margin = MARGIN if specimen.neighbours else 0
    span = max(height, width) + 2 * margin
    scale = fit(Box(0, 0, span, span), (room.width - 7, 2 * room.height - 6)).scale
    lens = Lens.on(room, Camera(width / 2 - 0.5 / scale, height / 2, scale))
    now: Bits | None = bench.orientation.apply(specimen.cells) if bench.t >= 1 else None
    motion = Turning(bench.previous, bench.orientation, bench.t)
    layers: list[Layer] = []
    for side, (_, other) in specimen.neighbours.items():
        layers += neighbour_strip(side, other, now, lens.sight)
    layers.append(marked_bitmap(specimen.cells, motion))
    layers += edge_tags(Box(0, 0, width, height), motion, lens.sight, margin)
    draw_inset(room, layers, lens, palette)
