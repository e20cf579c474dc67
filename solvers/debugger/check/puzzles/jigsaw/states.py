"""The jigsaw as the probe needs it, and how far a recorded board is right."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from solvers.debugger.check.judgement import Finding
from solvers.debugger.check.puzzles.jigsaw.frames import board_of, upright
from solvers.debugger.running.run import Event
from solvers.grids.arrays import Cell, to_rows
from solvers.grids.orientation import MATRIX, PHRASE, TURNS, Orientation
from solvers.jigsaw.model import Jigsaw, Pose, Tile
from solvers.jigsaw.sea import picture_of

Slots = Mapping[Cell, tuple[Tile, Orientation | None]]  # with no turn where only ids are held


class BoardProgress(NamedTuple):
    """Of the tiles in a variable, so many are `right`. `odd` is the first that cannot be."""

    name: str
    filled: int
    right: int
    total: int
    odd: Tile | None
    next: Pose | None

    @property
    def is_wrong(self) -> bool:
        return self.odd is not None

    @property
    def is_whole(self) -> bool:
        return self.right == self.total

    @property
    def finding(self) -> Finding:
        text = f"In `{self.name}`, {self.right} of {self.total} tiles lie as in a true board"
        if self.odd:
            return Finding(
                "",
                f"{text}. It fills {self.filled} slots, and tile {self.odd} is the first that no "
                "true board has so.",
            )
        if self.next:
            return Finding(
                "", f"{text}; the next should be {self.next.tile}, {PHRASE[self.next.turn]}."
            )
        return Finding("", f"{text}.")


def world_of(jigsaw: Jigsaw) -> tuple[Any, ...]:
    board = board_of(jigsaw, upright(jigsaw))
    tiles = {tile.id: to_rows(tile.pixels) for tile in jigsaw.tiles}
    return tiles, to_rows(picture_of(board)), to_rows(jigsaw.monster)


def progress_in(jigsaw: Jigsaw, events: Sequence[Event]) -> BoardProgress | None:
    """Return the variable that is most like a board."""
    total = len(jigsaw.ids)
    for name in (event[1] for event in events if event[0] == "state" and event[3] == "picture"):
        return BoardProgress(name, total, total, total, None, None)
    boards = [
        (name, _slots(jigsaw, held))
        for kind, name, _, _, held in (e for e in events if e[0] == "state")
    ]
    laid = [found for name, slots in boards for found in _readings(jigsaw, name, slots)]
    return max(laid, key=lambda it: (it.right, not it.is_wrong, it.next is not None), default=None)


def _slots(jigsaw: Jigsaw, held: Mapping[Cell, Any]) -> Slots:
    tiles = {tile.id: tile for tile in jigsaw.tiles}
    slots = {slot: (tiles[n], turn and Orientation(turn)) for slot, (n, turn) in held.items()}
    is_board = len({tile for tile, _ in slots.values()}) == len(slots)  # and no table of poses
    return slots if is_board else {}


def _readings(jigsaw: Jigsaw, name: str, slots: Slots) -> Iterator[BoardProgress]:
    """Yield its slots may be numbered along any axes, and a flat list may go row by row."""
    width = board_of(jigsaw).shape[1]
    is_flat = len({row for row, _ in slots}) == 1
    wrapped = {divmod(col, width): held for (_, col), held in slots.items()}
    for numbered in (slots, wrapped) if is_flat else (slots,):
        for axes in TURNS if len(numbered) > 1 else ():
            (a, b), (c, d) = MATRIX[axes]
            moved = {(a * r + b * k, c * r + d * k): held for (r, k), held in numbered.items()}
            for frame in TURNS:
                if laid := _judged(jigsaw, name, moved, frame, may_be_wrong=not is_flat):
                    yield laid


def _judged(
    jigsaw: Jigsaw, name: str, slots: Slots, frame: Orientation, may_be_wrong: bool
) -> BoardProgress | None:
    true = board_of(jigsaw, frame).poses
    homes = {pose.tile: slot for slot, pose in true.items()}
    (row, col), (tile, _) = next(iter(slots.items()))
    down, across = homes[tile][0] - row, homes[tile][1] - col
    wanted = {slot: true.get((slot[0] + down, slot[1] + across)) for slot in slots}
    placed = [slot for slot, pose in wanted.items() if pose and pose.tile is slots[slot][0]]
    right = [slot for slot in placed if slots[slot][1] in (None, true[homes[slots[slot][0]]].turn)]
    if len(placed) < 2 or (len(placed) == 2 < len(slots)):
        return None  # as any list of tiles may have by chance
    # A tile that lies as given may be yet to be turned, or have its turn noted elsewhere.
    odd = [
        s
        for s in slots
        if s not in placed or (s not in right and slots[s][1] is not Orientation.IDENTITY)
    ]
    is_sure = may_be_wrong and len(right) >= 3 and 4 * len(right) >= len(slots)
    laid = {(r + down, c + across) for r, c in right}
    beside = (
        s
        for s in sorted(true)
        if s not in laid
        and {(s[0] - 1, s[1]), (s[0], s[1] - 1), (s[0] + 1, s[1]), (s[0], s[1] + 1)} & laid
    )
    has_turns = any(turn for _, turn in slots.values())
    following = next((true[slot] for slot in beside), None) if has_turns else None
    return BoardProgress(
        name,
        len(slots),
        len(right),
        len(true),
        slots[odd[0]][0] if odd and is_sure else None,
        following,
    )
